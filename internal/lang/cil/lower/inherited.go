package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// A class that the caller wrote is the caller's code only in the methods that it overrides.

// isExtensible reports whether another assembly can derive from a type, or implement it.
func (p *Program) isExtensible(d *types.Def) bool {
	return !d.IsSealed() && (p.hasFriends() || d.Visible() &&
		(d.IsInterface() || slices.ContainsFunc(d.Named(".ctor"), func(c *types.MethodDef) bool { return c.IsPublic() || c.IsProtected() })))
}

// extensibleTypes lists those of the target. Generic ones have a Var for each parameter.
func (p *Program) extensibleTypes() []*types.Type {
	if p.extensible == nil {
		p.extensible = []*types.Type{}
		for _, row := range p.Target.TypeRows() {
			_ = md.Try(func() { // no object has a type that cannot be loaded
				if t := p.Target.Def(row).Generic(); p.isExtensible(t.Def) && slices.Collect(t.Ancestry) != nil {
					p.extensible = append(p.extensible, t)
				}
			})
		}
	}
	return p.extensible
}

// tryInherited adds to the stand-in of a virtual call the cases in which the caller's class inherits the method from the program.
// It lists the types that such a class may extend.
func (b *builder) tryInherited(static *types.Type, m *types.Method) (extended []*types.Type) {
	if static.Def == nil || static.Is("System.Object") || static.Def.Library && static.Def.Module != b.Target {
		return nil
	}
	bases := b.extensibleTypes()
	if static.Def.Module != b.Target {
		bases = []*types.Type{static}
	}
	var tried []*types.Method
	for _, t := range bases {
		if len(t.Args) > 0 && len(t.Args) == len(static.Args) && t.Def.Of(static.Args...).AssignableTo(static) {
			t = t.Def.Of(static.Args...)
		} else if !t.MayBeAssignableTo(static) {
			continue
		}
		if !t.AssignableTo(static) || t.Open && !slices.Equal(t.Args, static.Args) {
			b.If(b.Choose(layout.Bool, no), func() { b.giveUp("a call of " + m.String() + ", which generic classes implement,") }, nil)
			continue
		}
		extended = append(extended, t)
		body := t.Override(m)
		if body == nil || body.Library && body.Module != b.Target || slices.Contains(tried, body) {
			continue
		}
		tried = append(tried, body)
		b.If(b.passesFor(body.Owner, b.Params[0]), func() {
			b.If(b.Choose(layout.Bool, no), func() { b.Return(b.Call(b.override(t, m), b.Params[1:]...)...) }, nil)
		}, nil)
	}
	return extended
}

// tryOverridden adds the cases in which the caller's class, which cannot name the receiver's static type, overrides the method of a class that can.
func (b *builder) tryOverridden(extended []*types.Type, m *types.Method) {
	for _, t := range extended {
		if open := t.Overridable(m); open != nil {
			b.If(b.passesFor(t, b.Params[0]), func() { b.supplied(b.virtualName(open), ir.IfSupplied) }, nil)
		}
	}
}

// heirTag is that of a class of the caller's that overrides only the abstract methods of a type.
func (p *Program) heirTag(t *types.Type) ir.Value {
	heir := p.dynamicType(t, "heir", func(m *types.Method) *ir.Func {
		if t.Override(m) != nil {
			return nil
		}
		return p.helperLike(m, m.String()+" of a subclass of "+t.String(), t.Key+m.Key, func(b *builder) {
			b.Return(b.Emit(ir.Instr{Kind: ir.Hole, Text: b.virtualName(m), Args: append(words{b.tagOf(b.Params[0])}, b.Params...)}, b.fn.Results...)...)
		})
	})
	return ir.Int(int64(heir.ID))
}
