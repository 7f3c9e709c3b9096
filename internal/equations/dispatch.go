package equations

import (
	"cmp"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// world is the constants that a run can get hold of. The IDs of its functions and types are among them.
type world struct {
	statics heap.Statics
	seen    map[term.Term]bool
	numbers []term.Term
	objects []Static
}

func (w *world) noteStored(constant term.Term) {
	if w.noteAddress(constant); constant.Sort() == term.I64 && !w.seen[constant] {
		w.seen[constant], w.numbers = true, append(w.numbers, constant)
	}
}

func (w *world) noteAddress(constant term.Term) {
	id := heap.ObjectOf(constant)
	if constant.Sort() != term.Addr || id == 0 || heap.MayBeFresh(constant) || w.seen[id.Address()] {
		return
	}
	object := w.statics.Object(id)
	if w.seen[id.Address()], w.objects = true, append(w.objects, Static{id, object}); object == nil {
		return
	}
	for column := range object.Columns {
		for _, word := range column.Words {
			if column.Region.Role != ir.Scalar {
				w.noteStored(word)
			}
		}
	}
}

// dispatch is the symbol for all the indirect calls of one kind, or for the tests for one class.
// It is a merge over the IDs in the world, and so grows until the world has stopped growing.
type dispatch struct {
	*Symbol
	in       *ir.Instr
	operands []term.Term
	guarded  bool
	at       ir.Position
	cases    []Case
	tried    int
}

func (b *builder) dispatch(in *ir.Instr, operands []term.Term, guarded bool, at ir.Position) *Symbol {
	for _, d := range b.dispatches {
		if o := d.in; o.Kind == in.Kind && o.Text == in.Text && o.Func == in.Func && o.Type == in.Type && o.WithContext == in.WithContext && d.guarded == guarded {
			return d.Symbol
		}
	}
	name := "call " + cmp.Or(in.Text, "a value")
	if in.Kind == ir.Is {
		name = "is " + in.Type.Name
		b.noteStored(term.Int(0))
	}
	d := &dispatch{Symbol: b.newSymbol(nil, name), in: in, operands: operands, guarded: guarded, at: at}
	b.dispatches = append(b.dispatches, d)
	return d.Symbol
}

func (b *builder) extendDispatches() {
	for _, d := range b.dispatches {
		for ; d.tried < len(b.numbers); d.tried++ {
			if h := b.selected(d, b.numbers[d.tried].Uint()); h != nil {
				d.cases = append(d.cases, Case{term.Eq(d.operands[0], b.numbers[d.tried]), h})
			}
		}
	}
}

// selected returns nil if the number is not an ID that the instruction can meet.
func (b *builder) selected(d *dispatch, id uint64) Heap {
	if d.in.Kind == ir.Is {
		t := b.pieces.Program.TypeByID(id)
		if t == nil && id != 0 {
			return nil
		}
		answer := Assignment{b.word(passing{result, 0, term.Bool}), term.Truth(t != nil && d.in.Type.Includes(t))}
		return b.definite(nil, append(b.noException(d.guarded), answer))
	}
	fn, first := b.pieces.Callee(d.in, id)
	if fn == nil || !sameSorts(fn.Params, d.in.Func.Params[first:]) || !sameSorts(fn.Results, d.in.Func.Results) || !lowers(fn) {
		return nil
	}
	return compose(b.definite(nil, b.pass(fn, d.in, d.operands[first:])), b.entry(fn, d.guarded))
}

// lowers is false for an operation on a type that it does not apply to, which no run selects.
func lowers(fn *ir.Func) (ok bool) {
	defer func() { ok = recover() == nil }()
	return fn.Body() != nil
}

func sameSorts(a, b []*ir.Region) bool {
	return slices.EqualFunc(a, b, func(x, y *ir.Region) bool { return x.Sort == y.Sort })
}

func (b *builder) closeDispatches() {
	for _, d := range b.dispatches {
		other := term.True
		for _, c := range d.cases {
			other = term.And(other, term.Not(c.Guard))
		}
		supplied := &Unmodelled{What: "a function or a type from the input", Position: d.at, Supplied: true}
		d.Body, b.Unmodelled = b.merge(append(d.cases, Case{other, supplied}), false), append(b.Unmodelled, supplied)
	}
}
