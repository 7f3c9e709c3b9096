package lower

import (
	"maps"
	"slices"
	"strings"

	"cosym/internal/ir"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// The caller's own code is trusted not to throw. What a hidden field holds may instead have been made by the target.

// maxMade bounds the types that a proof tries for an object in a hidden field.
const maxMade = 8

// supplied ends the stand-in of an indirect call with a call of the caller's own code, if a question about its target allows that.
func (b *builder) supplied(name, question string) {
	b.If(b.Not(b.ask(question, b.Params[0])), func() { b.returnUnknown(ir.UnknownTarget) }, nil)
	b.Return(b.callOut(b.virtuals[name])...)
}

func (b *builder) returnUnknown(what string) { b.Return(b.opaque(what, b.fn.Results, b.Params)...) }

// callOut calls the caller's code for m with the parameters of a stand-in. That code may use what it is given.
func (b *builder) callOut(m *types.Method) words {
	rest := b.Params[1+len(b.Layouts.Regions(m.Params()[0])):]
	for _, t := range m.Params()[1:] {
		count := len(b.Layouts.Regions(t))
		onlyShown := t.Is("System.Object") && m.Owner.Is("System.Object") // to Equals
		// The engine itself refuses a delegate, and what leads to one.
		if !t.IsDelegate() && !onlyShown && t.IsReference() && b.mayCarry(t) {
			b.If(b.Not(b.searching()), func() { b.handOutAside(t, rest[:count], route{}.intoPart()) }, nil)
		}
		rest = rest[count:]
	}
	return b.Emit(ir.Instr{Kind: ir.Hole, Text: b.virtualName(m), Args: b.Params}, b.fn.Results...)
}

// madeTypes lists the target's own types, and the others that its code constructs or gets from other assemblies. Those may be abstract.
func (p *Program) madeTypes() []*types.Type {
	if p.made != nil {
		return p.made
	}
	made, seen := []*types.Type{}, map[*types.Type]bool{}
	for _, u := range p.usesOf(".ctor") {
		_ = md.Try(func() { // no object has a type that cannot be loaded
			if in, scope := u.code[0], u.user.Generic().Scope(); in.Op == md.Newobj && !scope.IsArrayMethod(in.Token()) {
				if t := scope.Callee(in.Token()).Owner; !seen[t] && (t.Def.Module != p.Target || t.IsDelegate()) {
					seen[t], made = true, append(made, t)
				}
			}
		})
	}
	p.constructed = slices.Clip(made)
	for _, name := range slices.Sorted(maps.Keys(p.uses)) {
		for _, u := range p.uses[name] {
			_ = md.Try(func() {
				if t := p.obtained(u); t != nil && !seen[t] {
					seen[t], made = true, append(made, t)
				}
			})
		}
	}
	p.made = append(made, slices.DeleteFunc(slices.Clone(p.ConcreteTypes()), (*types.Type).IsDelegate)...)
	return p.made
}

// obtained is the type of the object that a call has another assembly make, or nil.
// What an interface gives is taken for the caller's, and the default comparers run only the code of what they compare.
func (p *Program) obtained(u use) *types.Type {
	in, scope := u.code[0], u.user.Generic().Scope()
	if in.Op != md.Call && in.Op != md.Callvirt || in.Token().Table() == md.MethodDef || scope.IsArrayMethod(in.Token()) {
		return nil
	}
	m := scope.Callee(in.Token())
	t, declared := m.Result(), m.MethodDef.Generic().Result()
	if m.Module == p.Target || m.Owner.IsInterface() || m.Name == "get_Default" && strings.HasSuffix(m.Def.Name, "Comparer`1") ||
		declared.Def == nil || t.Kind != md.Class && t.Kind != md.ValueType || t.Is("System.Object") {
		return nil
	}
	return t
}

func (p *Program) makes(d *types.Def) bool {
	return slices.ContainsFunc(p.madeTypes(), func(t *types.Type) bool { return t.Def == d })
}

// delegateQuestion is what must hold of a delegate for it to be the caller's code.
func (p *Program) delegateQuestion(static *types.Type) string {
	if slices.ContainsFunc(p.madeTypes(), func(t *types.Type) bool { return t.Def == static.Def && t.MayBeAssignableTo(static) }) {
		return ir.IfHanded
	}
	return ir.IfSupplied
}

// tryMade adds to the stand-in of a virtual call the cases in which a hidden field holds what the target has made, or an heir of its classes.
// It gives the question that is left for any other receiver.
func (b *builder) tryMade(static *types.Type, m *types.Method) (question string) {
	var tried []*types.Type
	for _, t := range b.madeTypes() {
		library := t.Def.Module != b.Target && t.Def.Library
		if library && static.IsConcrete() || !t.MayBeAssignableTo(static) {
			continue
		} else if m.Owner.Is("System.Object") && library && !slices.Contains(b.constructed, t) {
			continue
		} else if m.Owner.Is("System.Object") && b.implementation(t, m).Owner.Def.Module != t.Def.Module && b.implementation(t, m).Library {
			continue
		} else if !t.IsConcrete() {
			return ir.IfHanded
		} else if library && t.Open && len(t.Args) == len(static.Args) { // its collections work alike for all elements
			t = t.Def.Of(static.Args...)
		} else if t.Open {
			return ir.IfHanded
		}
		if !t.AssignableTo(static) || len(tried) == maxMade {
			return ir.IfHanded
		} else if !slices.Contains(tried, t) {
			tried = append(tried, t)
		}
	}
	var extended []*types.Type
	for _, t := range b.extensibleTypes() {
		if !t.MayBeAssignableTo(static) || !hasHeirs(t) || t.AssignableTo(static) && inheritedBody(t, m) == nil {
			continue
		} else if t.Open || !t.AssignableTo(static) || len(extended) == maxMade {
			return ir.IfHanded
		}
		extended = append(extended, t)
	}
	if len(tried)+len(extended) > 0 {
		b.If(b.Not(b.ask(ir.IfHanded, b.Params[0])), func() {
			b.tryEach(tried, m)
			for _, t := range extended {
				b.tryHeir(t, m)
			}
		}, nil)
	}
	return ir.IfSupplied
}

// tryEach adds to the stand-in of a virtual call the cases in which the receiver is of exactly one of some types.
func (b *builder) tryEach(known []*types.Type, m *types.Method) {
	for _, t := range known {
		b.If(b.isExactly(t, b.Params[0]), func() { b.Return(b.Call(b.override(t, m), b.Params[1:]...)...) }, nil)
	}
}
