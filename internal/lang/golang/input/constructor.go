package input

import (
	"go/types"
	"maps"
	"strings"
)

// constructed calls a constructor, or gives "". For an argument, the Variant says how many to pass over.
func (w *planner) constructed(t *types.Named, pointer bool) (text string) {
	skip := 0
	if w.depth == 1 {
		skip = w.plan.Variant
	}
	for _, fn := range w.plan.Constructors(t) {
		trial := *w
		trial.values, trial.writer = nil, new(*w.writer)
		trial.imports = maps.Clone(w.imports)
		trial.statements, trial.params, trial.driver.Args, trial.driver.Numbers = nil, nil, nil, nil
		if trial.tryToConstruct(fn, pointer) == nil {
			if skip--; skip < 0 {
				return w.construct(fn, pointer)
			}
		}
	}
	return ""
}

func (w *planner) tryToConstruct(fn *types.Func, pointer bool) (err error) {
	defer catchRefusal(&err)
	w.construct(fn, pointer)
	return nil
}

func (w *planner) construct(fn *types.Func, pointer bool) string {
	outer, sig := w.constructing, fn.Signature()
	w.constructing = true
	var args []string
	for i := range sig.Params().Len() {
		if w.word = -1; i < sig.Params().Len()-1 || !sig.Variadic() {
			args = append(args, w.make(sig.Params().At(i).Type(), false))
		}
	}
	w.constructing = outer
	text := w.qualified(fn) + "(" + strings.Join(args, ", ") + ")"
	_, givesPointer := sig.Results().At(0).Type().(*types.Pointer)
	if sig.Results().Len() > 1 || pointer && !givesPointer {
		name := w.fresh("v")
		switch {
		case sig.Results().Len() == 1:
			w.statements = append(w.statements, name+" := "+text)
		case w.values != nil:
			w.statements = append(w.statements, name+", _ := "+text)
		default:
			w.statements = append(w.statements, name+", cosymError := "+text, "if cosymError != nil { return }")
		}
		text = name
	}
	switch {
	case pointer && !givesPointer:
		return "&" + text
	case givesPointer && !pointer:
		return "*" + text
	}
	return text
}
