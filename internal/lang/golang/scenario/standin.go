package scenario

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"cosym/internal/lang/golang/history"
	"cosym/internal/lang/golang/query"
)

// anyTypes are tried for a parameter of any type, after the solver has had its choice.
var anyTypes = []string{"int", "*cosymNumbers", "[]cosymNumbers", "cosymRecord", "*cosymRecord", "string", "[]int32"}

var maxVariants = len(anyTypes) + 2

// argument gives the expression for an open parameter.
func (w *writer) argument(param history.Param) string {
	name, t, text := param.Name(), param.Type(), ""
	switch u := t.Underlying().(type) {
	case *types.Signature:
		text = w.function(name, u)
	case *types.Interface:
		if u.Empty() && w.variant > 0 && w.variant <= len(anyTypes) {
			typ := anyTypes[w.variant-1]
			return w.data(param, typ, nil, strings.ContainsAny(typ, "*["))
		} else if !u.Empty() && w.variant < maxVariants-1 {
			text = w.implementation(param, u)
		}
	}
	if text != "" {
		return text
	}
	switch t.Underlying().(type) {
	case *types.Slice, *types.Map, *types.Pointer, *types.Interface:
		return w.data(param, w.Type(t), t, w.mayHaveLiteral(t))
	}
	return w.column(name, w.Type(t))
}

// data is a column. If the last call may write to it, it is looked at afterwards.
func (w *writer) data(param history.Param, typ string, t types.Type, writable bool) string {
	value := w.column(param.Name(), typ)
	if name := strings.TrimPrefix(value, "tt."); writable && param.Of == nil {
		w.watched = append(w.watched, Check{Value: value, Want: Title(name), Subject: name + " afterwards", Type: t, TypeText: typ, IfChanged: true})
	}
	return value
}

// function writes a literal whose behaviour depends on columns, or gives "" to leave the choice to the solver.
func (w *writer) function(name string, sig *types.Signature) string {
	params, results := slices.Collect(sig.Params().Variables()), slices.Collect(sig.Results().Variables())
	if w.variant == maxVariants-1 || sig.Variadic() || slices.ContainsFunc(results, func(v *types.Var) bool { return !isBasic(v.Type()) && !isError(v.Type()) }) {
		return ""
	}
	var heads, returned []string
	for _, p := range params {
		heads = append(heads, w.Type(p.Type()))
	}
	for _, r := range results {
		returned = append(returned, w.Type(r.Type()))
	}
	literal := func(head, body string) string {
		return fmt.Sprintf("func(%s) (%s) { %s }", head, strings.Join(returned, ", "), body)
	}
	if len(params) > 0 && len(results) == 1 && query.Is(params[0].Type(), types.IsOrdered) {
		switch same := types.Identical; {
		case len(params) == 1 && same(results[0].Type(), boolType):
			return literal("v "+heads[0], "return v "+[...]string{"==", "<="}[w.variant%2]+" "+w.column(name+"At", heads[0]))
		case len(params) == 1 && same(results[0].Type(), params[0].Type()):
			return literal("v "+heads[0], fmt.Sprintf("\nif v == %s {\nreturn %s\n}\nreturn v\n", w.column(name+"From", heads[0]), w.column(name+"To", heads[0])))
		case len(params) == 2 && same(params[0].Type(), params[1].Type()) && same(results[0].Type(), boolType) && w.variant%2 == 0:
			return literal("v, other "+heads[0], "return v < other")
		}
	}
	var values []string
	for _, r := range results {
		if isError(r.Type()) {
			values = append(values, [...]string{"nil", w.Names.Standard("errors") + `.New("failed")`}[w.variant%2])
		} else {
			values = append(values, w.column(name+"Result", w.Type(r.Type())))
		}
	}
	if len(values) > 0 {
		return literal(strings.Join(heads, ", "), "return "+strings.Join(values, ", "))
	}
	calls := w.declare("calls", "0")
	w.watched = append(w.watched, Check{Of: calls, Value: calls, Want: Title(calls), Subject: calls, Type: types.Typ[types.Int]})
	return literal(strings.Join(heads, ", "), calls+"++")
}

// implementation gives a value with the methods of an interface, or "".
func (w *writer) implementation(param history.Param, methods *types.Interface) string {
	var names []string
	for method := range methods.Methods() {
		names = append(names, method.Name())
	}
	fits := func(name string) bool {
		return types.Implements(types.NewPointer(w.Planner.Source.Lookup("bytes").Types.Scope().Lookup(name).Type()), methods)
	}
	faulty, bytes := w.variant == 1 && len(names) == 1, w.Names.Standard("bytes")
	switch named, _ := types.Unalias(param.Type()).(*types.Named); {
	case fits("Reader") && faulty && names[0] == "Read":
		return "&cosymBrokenReader{" + w.column(param.Name(), "[]byte") + "}"
	case fits("Reader") && names[0] != "Len":
		return bytes + ".NewReader(" + w.column(param.Name(), "[]byte") + ")"
	case fits("Buffer") && !slices.Contains(names, "String"):
		value := "new(" + bytes + ".Buffer)"
		if faulty && names[0] == "Write" {
			value = "&cosymFullWriter{room: " + w.column("room", "uint8") + "}"
		} else if slices.Contains(names, "Read") {
			value = bytes + ".NewBuffer(" + w.column(param.Name(), "[]byte") + ")"
		}
		out := w.declare("out", value)
		w.watched = append(w.watched, Check{Of: out, Value: out + ".String()", Want: Title(out), Subject: "output", Type: textType})
		return out
	case slices.Contains(names, "Swap") && !slices.ContainsFunc(names, func(name string) bool { return !strings.Contains("Len Less Swap Push Pop", name) }):
		list := w.declare("ints", "cosymInts("+w.column(param.Name(), "[]int")+")")
		w.watched = append(w.watched, Check{Of: list, Value: "[]int(" + list + ")", Want: Title(list), Subject: list, Type: types.NewSlice(types.Typ[types.Int])})
		return "&" + list
	case named != nil && named.String() == "context.Context":
		return w.Names.Of(named.Obj().Pkg()) + ".Background()"
	case named != nil && named.Obj().Pkg() != nil:
		return w.implementer(param, named.Obj().Pkg(), methods)
	}
	return ""
}

// implementer takes one of the variables and types that come with an interface, or with the package under test.
func (w *writer) implementer(param history.Param, from *types.Package, methods *types.Interface) string {
	var found []types.Object
	for _, pkg := range slices.Compact([]*types.Package{from, w.Home.Types}) {
		for _, name := range pkg.Scope().Names() {
			object := pkg.Scope().Lookup(name)
			named, _ := object.Type().(*types.Named)
			if _, isType := object.(*types.TypeName); object.Exported() && types.Implements(object.Type(), methods) &&
				(isVariable(object) || isType && named != nil && named.TypeParams() == nil && !types.IsInterface(named) && w.mayHaveLiteral(named)) {
				found = append(found, object)
			}
		}
	}
	if len(found) == 0 {
		return ""
	}
	// Types come first, the widest of them before the others, since their values can vary.
	weight := func(object types.Object) int64 {
		if isVariable(object) {
			return 0
		}
		return w.Planner.Source.Sizes.Sizeof(object.Type())
	}
	slices.SortStableFunc(found, func(a, b types.Object) int { return int(weight(b) - weight(a)) })
	chosen := found[w.variant%len(found)]
	if isVariable(chosen) {
		return w.Name(chosen)
	}
	return w.column(param.Name(), w.Type(chosen.Type()))
}
