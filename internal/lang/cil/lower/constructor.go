package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// newObject is a constructor with the allocation before it. The object may be of a subclass, whose overrides see it half made.
// A constructor that shows it to no one works on a local, which no call out can be taken to see, and that is then copied.
func (d description) newObject(m *types.Method) *ir.Func {
	constructor, confined := d.Func(m), false
	f := d.helper("new "+m.String(), m.Key, d.Layouts.Regions(m.Params()[1:]...), oneObject, func(b *builder) {
		fields := m.Owner.InstanceFields()
		x, tag := b.allocate(m.Owner), b.tag(m.Owner)
		if !m.Def.IsSealed() {
			tag = b.Choose(layout.Tag, tag)
		}
		this := x
		if confined && !slices.ContainsFunc(fields, func(f *types.Field) bool { return md.Try(func() { b.Layouts.SlotOf(f) }) != nil }) {
			this = made(m.Owner, b.Emit(ir.Instr{Kind: ir.Local}, layout.Reference)[0])
			b.Store(layout.Tag, this.word(), zero, tag)
			b.call(m, append([]item{this}, b.items(m.Params()[1:], b.Params)...))
		}
		b.Store(layout.Tag, x.word(), zero, tag)
		b.Announce(m.Owner.Key, ir.Makes, x.word(), zero)
		if this.word() == x.word() {
			b.call(m, append([]item{x}, b.items(m.Params()[1:], b.Params)...))
			fields = nil
		}
		for _, f := range fields {
			b.storeField(x, f, b.loadField(this, f))
		}
		b.Return(x.word())
	})
	lower := f.Lower
	f.Lower = func() *ir.Body { // the constructor cannot be lowered under the lock
		confined = confines(constructor, 0, d.Parts)
		return lower()
	}
	return f
}

// confines reports whether a function uses an address in a parameter only to read and write there, itself or through some others.
func confines(f *ir.Func, param int, others []*ir.Func) bool {
	i := slices.Index(others, f)
	if i < 0 || f.Contract != nil {
		return false
	}
	others = slices.Delete(slices.Clone(others), i, i+1)
	// The parameters are the first registers.
	c := confinement{same: map[ir.Value]bool{{Reg: ir.Reg(param)}: true}, within: map[ir.Value]bool{}, body: f.Body(), others: others}
	for count := 0; count != len(c.same)+len(c.within); {
		count = len(c.same) + len(c.within)
		for _, block := range c.body.Blocks {
			for k := range block.Instrs {
				if !c.allows(&block.Instrs[k]) {
					return false
				}
			}
		}
	}
	return true
}

// confinement has the registers that hold an address and nothing else, and those that hold a field of it.
type confinement struct {
	same, within map[ir.Value]bool
	body         *ir.Body
	others       []*ir.Func
}

func (c confinement) allows(in *ir.Instr) bool {
	for i, dst := range in.Dst {
		if to := (ir.Value{Reg: dst}); in.Kind == ir.Move && c.same[in.Args[i]] {
			c.same[to] = true
		} else if c.same[to] {
			return false
		}
	}
	for i, arg := range in.Args {
		switch {
		case !c.same[arg] && !c.within[arg], in.Kind == ir.Object, in.Kind == ir.Move && c.same[arg]:
		case (in.Kind == ir.Load || in.Kind == ir.Store) && i == 0:
		case in.Kind == ir.Compute && in.Op == term.OpEq:
		case in.Kind == ir.Opaque && in.Text == ir.Lost: // a run that gets there is given up
		case in.Kind == ir.Field:
			c.within[ir.Value{Reg: in.Dst[0]}] = true
		case in.Kind != ir.Call || !confines(in.Func, i, c.others):
			return false
		}
	}
	return true
}
