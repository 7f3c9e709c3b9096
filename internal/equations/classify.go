package equations

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// maxInlined bounds the instructions of a callee that is part of its caller's definite heaps.
const maxInlined = 400

// shape is what can be told of a function from its code.
type shape struct {
	// inline says that it has no loops, is short, and calls only such functions.
	inline       bool
	size         int
	partial      bool // a path may end with no return and no failure
	readsContext bool
}

func (b *builder) shapeOf(fn *ir.Func) shape {
	if known, ok := b.shapes[fn]; ok {
		return known
	}
	b.shapes[fn] = shape{} // what a recursive call sees
	s := shape{inline: true}
	for _, block := range fn.Body().Blocks {
		s.inline = s.inline && block.Loop == nil
		for i := range block.Instrs {
			in := &block.Instrs[i]
			if s.size++; b.stops(in) {
				s.inline = false
			} else if in.Kind == ir.Call {
				s.size, s.partial = s.size+b.shapes[in.Func].size, s.partial || b.shapes[in.Func].partial
			}
			s.readsContext = s.readsContext || in.Kind == ir.Context
			s.partial = s.partial || in.Kind == ir.Assume || in.Kind == ir.Halt
		}
	}
	s.inline = s.inline && s.size <= maxInlined
	b.shapes[fn] = s
	return s
}

// stops reports whether an instruction ends a definite heap.
func (b *builder) stops(in *ir.Instr) bool {
	if in.Kind == ir.Call {
		return !b.shapeOf(in.Func).inline
	}
	return in.Kind.Calls() || in.Kind == ir.Mismatch || in.Kind == ir.Rethrow || in.Kind == ir.Is && in.Type.Includes != nil || b.obstacle(in) != ""
}

// obstacle names an instruction that can have no equation.
func (b *builder) obstacle(in *ir.Instr) string {
	switch {
	case in.Kind == ir.Opaque:
		return in.Text
	case in.Kind == ir.Hole || in.Kind == ir.Clobber:
		return "a call of code that is not known"
	case in.Kind == ir.Key:
		return "a map key that is more than a number"
	case in.Kind == ir.Check && in.Site.Raise != nil && !b.shapeOf(in.Site.Raise).inline:
		return "the making of an exception"
	}
	return ""
}

// mismatch is the instruction as a loop, since it has no definite effect.
func (b *builder) mismatch(region *ir.Region) *ir.Func {
	if b.mismatches[region] != nil {
		return b.mismatches[region]
	}
	address, number := ir.Plain(term.Addr), ir.Plain(term.I64)
	f := &ir.Func{Name: "mismatch", Params: []*ir.Region{address, number, address, number, number}, Results: []*ir.Region{number}}
	f.Lower = func() *ir.Body {
		c := ir.NewBuilder(f)
		at, count := c.NewRegs(number), c.Params[4]
		word := func(run []ir.Value) ir.Value { return c.Load(region, run[0], c.Op(term.OpAdd, run[1], at[0])) }
		c.Set(at, ir.Int(0))
		c.While(func() ir.Value { return c.Op(term.OpSLt, at[0], count) }, func() {
			c.If(c.Not(c.Op(term.OpEq, word(c.Params), word(c.Params[2:]))), func() { c.Return(at...) }, nil)
			c.Set(at, c.Op(term.OpAdd, at[0], ir.Int(1)))
		})
		c.Return(count)
		return c.Finish()
	}
	b.mismatches[region] = f
	return f
}
