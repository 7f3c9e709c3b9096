package input

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

func (s speller) Call(fn *ssa.Function, args []string) string { return s.callWith(fn, args) }

func (s speller) Fresh() string { return s.fresh("v") }

// Harness writes that of the World's Sequel, and gives the imports that it needs.
func Harness(world World) (harness handout.Harness, imports map[string]string, err error) {
	defer catchRefusal(&err)
	w := &writer{World: world, inside: true, imports: map[string]string{}}
	return world.Sequel.Harness(speller{w}), w.imports, nil
}

// isEarlier reports whether a parameter of the function being called stands for the earlier calls of a Sequel.
func (w *writer) isEarlier(fn *ssa.Function, i int) bool {
	if w.History != nil {
		return w.Sequel != nil && handout.IsEarlier(w.History.Params[i].Name())
	}
	return w.Sequel != nil && handout.IsEarlier(fn.Params[i].Name())
}

// earlierCalls writes the arguments that such a parameter gives.
func (w *writer) earlierCalls(t types.Type, code term.Term) (text string) {
	results := query.TupleTypes(t.(*types.Signature).Results())
	for _, hole := range w.callsOf(code, "") {
		if more := hole.Results[len(hole.Results)-1]; w.Model.Holds(more) {
			text += w.valueList(results[:len(results)-1], hole.Results) + handout.Separator
		}
	}
	return text
}
