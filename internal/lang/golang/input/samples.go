package input

import (
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/models"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// This file writes the values in interfaces whose types callers cannot name.

var importInSource = regexp.MustCompile(`\{[a-z/]+\}`)

// sample writes a real value of the library. The engine gets its model, since the real one's package may not be loaded.
func (w *writer) sample(s models.Sample, as types.Type) string {
	isModel := !strings.Contains(s.Type, ".")
	if w.Names != nil {
		refuse("it needs a %s of the library's", as)
	}
	w.modelled = w.modelled || isModel
	if isModel && w.forEngine {
		name := models.SampleFunc + s.Type
		if decl := "func " + name + "() any"; !slices.Contains(w.decls, decl) {
			w.decls = append(w.decls, decl)
		}
		return name + "().(" + w.typeText(as) + ")"
	}
	return importInSource.ReplaceAllStringFunc(s.Source, func(braced string) string {
		imported := strings.Trim(braced, "{}")
		return w.qualifier(types.NewPackage(imported, path.Base(imported)))
	})
}

// wrapped writes a value of an unexported type as a call of a function that only wraps its arguments in one, or gives "".
func (w *writer) wrapped(t types.Type, words []term.Term) string {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Exported() || w.Functions == nil {
		return ""
	}
	for _, fn := range w.Functions(named.Obj().Pkg()) {
		parts := wrappedParts(fn, t)
		if parts == nil {
			continue
		}
		var args []string
		for i, param := range fn.Params {
			part := layout.Field{Layout: w.Layouts.Of(t)}
			if parts[i] != whole {
				part = part.Fields[parts[i]]
			}
			args = append(args, w.value(param.Type(), words[part.First:][:len(part.Words)], false))
		}
		return w.callWith(fn, args)
	}
	return ""
}

// whole stands for the index of a field where a parameter is all of a value.
const whole = -1

// wrappedParts gives for each parameter the field that it becomes, if fn does nothing but return such a t in an interface.
func wrappedParts(fn *ssa.Function, t types.Type) (parts []int) {
	if len(fn.Blocks) != 1 || len(fn.Params) == 0 || fn.TypeParams().Len() > 0 || fn.Signature.Results().Len() != 1 {
		return nil
	}
	returns := false
	for in := range query.Instructions(fn) {
		switch in := in.(type) {
		case *ssa.MakeInterface:
			returns = types.Identical(in.X.Type(), t)
		case *ssa.Alloc, *ssa.FieldAddr, *ssa.Store, *ssa.UnOp, *ssa.ChangeType, *ssa.Return, *ssa.DebugRef:
		default:
			return nil
		}
	}
	for _, param := range fn.Params {
		for _, user := range *param.Referrers() {
			if store, ok := user.(*ssa.Store); ok {
				if field, ok := store.Addr.(*ssa.FieldAddr); ok && types.Identical(field.X.Type(), types.NewPointer(t)) {
					parts = append(parts, field.Field)
				}
			} else if change, ok := user.(*ssa.ChangeType); ok && types.Identical(change.Type(), t) {
				parts = append(parts, whole)
			}
		}
	}
	if !returns || len(parts) != len(fn.Params) {
		return nil
	}
	return parts
}

// embedded writes a sample as a part of a value of a larger interface, whose other methods must not be called.
func (w *writer) embedded(sample types.Type, words []term.Term, as types.Type) string {
	parts := words[1:]
	if layout.Boxed(sample) {
		parts = w.record(sample, words[1])
	}
	rest, whole := w.fresh(stubStem), w.fresh(stubStem)
	w.decls = append(w.decls, "type "+rest+" struct{ "+w.typeText(as)+" }", "type "+whole+" struct{ "+w.typeText(sample)+"; "+rest+" }")
	return whole + "{" + w.value(sample, parts, true) + ", " + rest + "{}}"
}
