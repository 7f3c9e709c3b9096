package equations

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// origin is the first word of an exception. A function whose caller can catch leaves it 0 when it returns.
func (b *builder) origin() *Variable { return b.word(passing{exception, 0, term.I64}) }

func (b *builder) noException(guarded bool) []Assignment {
	if !guarded {
		return nil
	}
	return []Assignment{{b.origin(), term.Int(0)}}
}

func (b *builder) unlessThrown(returned *Symbol, thrown Heap) *Symbol {
	s, none := b.newSymbol(returned.Func, returned.Name+" or its exception"), term.Eq(b.origin().Cell, term.Int(0))
	s.Body = b.merge([]Case{{none, returned}, {term.Not(none), thrown}}, false)
	return s
}

// unwind takes the exception to the block's handler, to the caller, or out of the program.
func (b *builder) unwind(from exec.Start, block *ir.Block) Heap {
	switch {
	case block.Handler != nil:
		var caught []Assignment
		for i, reg := range from.Func.Body().Caught {
			if slices.Contains(block.Handler.Live, reg) {
				v := b.register(from.Func, reg)
				caught = append(caught, Assignment{v, b.word(passing{exception, i, v.Cell.Sort()}).Cell})
			}
		}
		return compose(b.definite(nil, caught), b.block(from, block.Handler))
	case from.Guarded:
		return Composition{}
	case b.uncaught == nil:
		b.uncaught = b.newSymbol(nil, "uncaught")
	}
	return b.uncaught
}

// closeUncaught needs all the exceptions to be known.
func (b *builder) closeUncaught() {
	if b.uncaught == nil {
		return
	}
	var cases []Case
	for i, f := range b.pieces.Raised {
		cases = append(cases, Case{term.Eq(b.origin().Cell, exec.Origin(i)), failure(f)})
	}
	b.uncaught.Body = b.merge(cases, false)
}
