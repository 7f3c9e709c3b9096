package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// A class that the caller wrote is the caller's code only in the methods that it overrides.

// extensibleTypes lists those of the target. Generic ones have a Var for each parameter.
func (p *Program) extensibleTypes() []*types.Type {
	if p.extensible == nil {
		p.extensible = []*types.Type{}
		for _, row := range p.Target.TypeRows() {
			_ = md.Try(func() { // no object has a type that cannot be loaded
				if t := p.Target.Def(row).Generic(); t.Def.IsExtensible() && slices.Collect(t.Ancestry) != nil {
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
		others := false // whether other instances of t may pass too
		if len(t.Args) > 0 && len(t.Args) == len(static.Args) && t.Def.Of(static.Args...).AssignableTo(static) {
			others = t.Def != static.Def && (!t.AssignableTo(static.Def.Of(t.Args...)) || static.HasVariance() && slices.ContainsFunc(static.Args, (*types.Type).IsReference))
			t = t.Def.Of(static.Args...)
		} else if !t.MayBeAssignableTo(static) {
			continue
		}
		unfit := !t.AssignableTo(static) || t.Open && !slices.Equal(t.Args, static.Args)
		if unfit || others {
			b.If(b.Choose(layout.Bool, no), func() { b.giveUp("a call of " + m.String() + ", which generic classes implement,") }, nil)
		}
		if unfit {
			continue
		}
		extended = append(extended, t)
		if body := inheritedBody(t, m); body != nil && !slices.Contains(tried, body) {
			tried = append(tried, body)
			b.tryHeir(t, m)
		}
	}
	return extended
}

// inheritedBody is what a subclass of t runs for m if it does not override that. It is nil for the harmless methods of Object.
func inheritedBody(t *types.Type, m *types.Method) *types.Method {
	if body := t.Override(m); body != nil && !body.Owner.Is("System.Object") {
		return body
	}
	return nil
}

// tryHeir adds the case in which the receiver inherits the method that t has for m.
func (b *builder) tryHeir(t *types.Type, m *types.Method) {
	b.If(b.passesFor(t.Override(m).Owner, b.Params[0]), func() {
		b.If(b.Choose(layout.Bool, no), func() { b.Return(b.Call(b.override(t, m), b.Params[1:]...)...) }, nil)
	}, nil)
}

// hasHeirs reports whether a class of the caller's that extends t can behave as no object of exactly t does.
func hasHeirs(t *types.Type) bool {
	if t.IsInterface() || !t.Def.IsExtensible() {
		return false
	}
	for class := range t.Ancestry {
		if !class.Is("System.Object") && slices.ContainsFunc(class.Def.Methods(), (*types.MethodDef).IsOverridable) ||
			slices.ContainsFunc(class.Listed(), func(i *types.Type) bool { return i.Def.Visible() }) {
			return true
		}
	}
	return !t.IsConcrete()
}

// tryOverridden adds the cases in which the caller's class, which cannot override m in the receiver's static type, does so in one of its subtypes.
func (b *builder) tryOverridden(extended []*types.Type, m *types.Method) {
	for _, t := range extended {
		if open := t.Overridable(m); open != nil {
			b.If(b.passesFor(t, b.Params[0]), func() { b.supplied(b.virtualName(open), ir.IfSupplied) }, nil)
		}
	}
}

// heirTag is that of a class of the caller's that extends a type, and may override whatever it can.
func (p *Program) heirTag(t *types.Type) ir.Value {
	heir := p.dynamicType(t, "heir", func(m *types.Method) *ir.Func {
		inherits := t.Override(m) != nil
		if inherits && t.Overridable(m) == nil {
			return nil
		}
		return p.helperLike(m, m.String()+" of a subclass of "+t.String(), t.Key+m.Key, func(b *builder) {
			if inherits {
				b.If(b.Choose(layout.Bool, yes), func() { b.Return(b.Call(b.override(t, m), b.Params...)...) }, nil)
			}
			b.Return(b.Emit(ir.Instr{Kind: ir.Hole, Text: b.virtualName(m), Args: append(words{b.tagOf(b.Params[0])}, b.Params...)}, b.fn.Results...)...)
		})
	})
	return ir.Int(int64(heir.ID))
}
