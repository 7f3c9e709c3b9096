package scenario

import (
	"go/types"
	"slices"

	"cosym/internal/lang/golang/query"
)

// Check is a value that a test compares with a column.
type Check struct {
	// Of is the variable that Value is a part of. Guard, if not empty, must hold for it to be evaluated.
	Of, Value, Guard string
	// Want is the name of the column, and Subject what a message calls the value; for a sole result, nothing.
	Want, Subject string
	Type          types.Type
	TypeText      string
	// IfChanged says that it is an argument, which is worth a column only if the call changes it.
	IfChanged bool
	// Fallback says that it is worth a column only if the check before cannot have one.
	Fallback bool
}

// Guarded is a statement that runs only if the value is there.
func (c Check) Guarded(statement string) string {
	if c.Guard == "" {
		return statement
	}
	return "if " + c.Guard + " {\n" + statement + "\n}"
}

func (w *writer) add(c Check) {
	if c.Want = unique(w.columns, "want"+c.Want); c.TypeText == "" {
		c.TypeText = w.Type(c.Type)
	}
	w.Checks = append(w.Checks, c)
}

var textType, boolType = types.Typ[types.String], types.Typ[types.Bool]

func isError(t types.Type) bool { return t == types.Universe.Lookup("error").Type() }

func (w *writer) checkResults(results *types.Tuple) {
	others := slices.DeleteFunc(slices.Collect(results.Variables()), func(v *types.Var) bool { return isError(v.Type()) })
	for result := range results.Variables() {
		t, label := result.Type(), ""
		if isError(t) {
			name := unique(w.declared, "err")
			w.Results = append(w.Results, name)
			w.add(Check{Of: name, Value: "cosymMessage(" + name + ")", Want: "Err", Subject: "error", Type: textType})
			continue
		} else if len(others) > 1 && result.Name() != "" && result.Name() != "_" {
			label = Title(result.Name())
		}
		name := unique(w.declared, "got"+label)
		label, w.Results = name[len("got"):], append(w.Results, name)
		whole := Check{Of: name, Value: name, Want: label, Type: t}
		if len(others) > 1 {
			whole.Subject = name
		}
		if elem := sequenceOf(t); elem != nil && w.mayHaveLiteral(elem) {
			whole.Value, whole.Type = "cosymTake("+name+", int("+w.column("stopAfter", "uint8")+"))", types.NewSlice(elem)
		}
		literal := w.mayHaveLiteral(whole.Type)
		if literal {
			w.add(whole)
		}
		if query.IsNullable(t) {
			w.add(Check{Of: name, Value: name + " == nil", Want: label + "Nil", Subject: "(" + name + " == nil)", Type: boolType, Fallback: literal})
		}
		if !literal || query.IsNullable(t) {
			w.checkObject(name, t, label, name+" != nil")
		}
	}
}

// sequenceOf is T for an iter.Seq[T], and otherwise nil.
func sequenceOf(t types.Type) types.Type {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == "iter" && named.Obj().Name() == "Seq" {
		return named.TypeArgs().At(0)
	}
	return nil
}

// mayHaveLiteral reports whether a test can spell the type, and some of its values other than nil.
func (w *writer) mayHaveLiteral(t types.Type) bool {
	if !w.Names.CanSpell(t) {
		return false
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return u.Kind() != types.UnsafePointer && u.Kind() != types.Uintptr
	case *types.Struct:
		return !query.AnyField(u, query.IsHidden)
	case *types.Pointer:
		return !query.IsPointer(u.Elem()) && w.mayHaveLiteral(u.Elem())
	case *types.Signature, *types.Chan:
		return false
	}
	return true
}

const maxGetters = 3

// telling are the methods that say the most about a value. They are trusted to change nothing.
var telling = []string{"String", "Error", "Len", "Sum32", "Sum64"}

// checkObject looks at a value through its exported fields and the methods that only read it.
func (w *writer) checkObject(name string, t types.Type, label, guard string) {
	if !query.IsNullable(t) {
		guard = ""
	}
	part := func(selector, suffix string, t types.Type) {
		value := name + "." + selector + suffix
		w.add(Check{Of: name, Value: value, Guard: guard, Want: label + selector, Subject: value, Type: t})
	}
	receiver, inner := t, t
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		inner = pointer.Elem()
	} else if !types.IsInterface(t) {
		receiver = types.NewPointer(t)
	}
	if structure, ok := inner.Underlying().(*types.Struct); ok && !w.mayHaveLiteral(t) {
		for f := range structure.Fields() {
			if f.Exported() && w.mayHaveLiteral(f.Type()) {
				part(f.Name(), "", f.Type())
			}
		}
	}
	var best, others []*types.Func
	for selection := range types.NewMethodSet(receiver).Methods() {
		method := selection.Obj().(*types.Func)
		if sig := method.Signature(); !method.Exported() || sig.Params().Len() > 0 || sig.Results().Len() != 1 || !isBasic(sig.Results().At(0).Type()) {
			continue
		} else if slices.Contains(telling, method.Name()) {
			best = append(best, method)
		} else if !types.IsInterface(t) && method.Name() != "Cap" && method.Name() != "Available" && !w.Writes(method) { // those two are the runtime's choice
			others = append(others, method)
		}
	}
	if len(best) == 0 {
		best = others
	}
	for _, method := range best[:min(len(best), maxGetters)] {
		if result := method.Signature().Results().At(0).Type(); w.mayHaveLiteral(result) {
			part(method.Name(), "()", result)
		}
	}
}

func isBasic(t types.Type) bool {
	_, ok := t.Underlying().(*types.Basic)
	return ok
}
