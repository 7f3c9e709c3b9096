package lower

import (
	"fmt"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

func (p *Program) virtualName(m *types.Method) string {
	name := fmt.Sprintf("%s#%04x", m.Name, ir.Hash([]byte(m.Key))&0xffff)
	for p.virtuals[name] != nil && p.virtuals[name] != m {
		name += "'"
	}
	p.virtuals[name] = m
	return name
}

func (b *builder) callVirtual(m *types.Method, args []item) item {
	if !m.Signature.HasThis {
		invalid("a virtual call of a static method")
	}
	args = slices.Clone(args)
	b.deref(args[0])
	args[0].present = true
	static := args[0].typ
	switch {
	case !m.IsVirtual() || m.IsFinal() || m.Def.IsSealed():
		if static != nil && static.Kind == md.Class && static != m.Owner && static.IsExact() {
			b.knownTag(args[0]) // for the virtual calls that a method of its base class makes
		}
		return b.call(m, args)
	case static != nil && static.IsExact() && static.AssignableTo(m.Owner):
		return b.itemOf(m.Result(), b.Call(b.override(static, m), b.arguments(m.Params(), args)...))
	case static == nil || static.Kind == md.Var || !static.AssignableTo(m.Owner):
		static = m.Owner
	}
	operands := append(words{b.knownTag(args[0])}, b.arguments(m.Params(), args)...)
	standIn := b.unknownReceiver(static, m)
	return b.itemOf(m.Result(), b.Emit(ir.Instr{Kind: ir.Invoke, Text: b.virtualName(m), Func: standIn, Args: operands}, standIn.Results...))
}

// override is what a virtual call of m runs on an object of a type. It takes and gives the words that m does.
func (p *Program) override(t *types.Type, m *types.Method) *ir.Func {
	var direct *ir.Func
	_ = md.Try(func() { // the adapter below gives the reason
		if target := t.Override(m); target != nil && !target.Owner.IsValue() && !t.IsArray() && t.AssignableTo(m.Owner) {
			direct = p.Func(target)
		}
	})
	if direct != nil && len(direct.Params) == len(p.Layouts.Regions(m.Params()...)) {
		return direct
	}
	return p.helperLike(m, t.String()+" as "+m.String(), t.Key+m.Key, func(b *builder) {
		if !t.AssignableTo(m.Owner) {
			md.Fail("a call of %s on a %s", m, t)
		}
		target, args := b.implementation(t, m), b.items(m.Params(), b.Params)
		if args[0] = made(t, b.Params[0]); target.Owner.IsValue() {
			args[0] = item{kind: managed, typ: t, words: b.payload(b.Params[0])}
		}
		b.Return(b.wordsOf(b.call(target, args), m.Result())...)
	})
}

// ConcreteTypes lists the target's types that objects may have. Generic ones have a Var for each parameter.
func (p *Program) ConcreteTypes() []*types.Type {
	if p.concrete == nil {
		p.concrete = []*types.Type{}
		for _, row := range p.Target.TypeRows()[min(1, p.Target.Rows(md.TypeDef)):] {
			_ = md.Try(func() { // no object has a type that cannot be loaded
				if t := p.Target.Def(row).Generic(); t.IsConcrete() && t.AssignableTo(p.Primitive(md.Object)) && slices.Collect(t.Ancestry) != nil {
					p.concrete = append(p.concrete, t)
				}
			})
		}
	}
	return p.concrete
}

// Subtypes lists the known types that an object of a static type may have, and says whether those of the target are all among them.
func (p *Program) Subtypes(static *types.Type) (known []*types.Type, complete bool) {
	if found, ok := p.subtypes[static]; ok {
		return found.known, found.complete
	}
	complete = true
	for _, t := range p.ConcreteTypes() {
		if static.Def != nil && static.Def.IsSealed() && t.Def != static.Def {
			continue
		} else if len(t.Args) > 0 && len(t.Args) == len(static.Args) && t.Def.Of(static.Args...).AssignableTo(static) {
			known = append(known, t.Def.Of(static.Args...))
			complete = complete && t.Def == static.Def
		} else if len(t.Args) == 0 && t.AssignableTo(static) {
			known = append(known, t)
		} else if t.MayBeAssignableTo(static) {
			complete = false
		}
	}
	p.subtypes[static] = subtypes{slices.Clip(known), complete}
	return slices.Clip(known), complete
}

type subtypes struct {
	known    []*types.Type
	complete bool
}

// maxSubtypes bounds the cases of one call on an unknown object.
const maxSubtypes = 64

// unknownReceiver stands in for a virtual call on an input. That has one of the target's own types, or is of a subclass that the caller wrote.
func (p *Program) unknownReceiver(static *types.Type, m *types.Method) *ir.Func {
	params := append([]*ir.Region{layout.Tag}, p.Layouts.Regions(m.Params()...)...)
	f := p.helper(m.String()+" of any "+static.String(), static.Key+m.Key, params, p.Layouts.Regions(m.Result()), func(b *builder) {
		own := static.Def != nil && static.Def.Module == b.Target && !static.Is("System.Object")
		var known []*types.Type
		var complete bool
		if own {
			known, complete = b.Subtypes(static)
		} else if len(static.Args) == 1 && static.IsInterface() && static.Args[0].Vector().AssignableTo(static) {
			known = []*types.Type{static.Args[0].Vector()}
		} else if static.IsConcrete() && !static.Is("System.Object") {
			known = []*types.Type{static}
		}
		if len(known) > maxSubtypes {
			md.Fail("a call of %s, which %d classes implement,", m, len(known))
		}
		question := ir.IfSupplied
		if !own {
			b.tryRoster(static, m)
			question = b.tryMade(static, m)
		}
		// An input is easier to write with a type that exists.
		likely := no
		if len(known) > 0 {
			likely = b.Choose(layout.Bool, yes)
		}
		b.tryEach(known, m)
		b.Assume(b.Not(likely))
		switch extended := b.tryInherited(static, m); {
		case own && complete && !isOpenTo(static, m):
			b.tryOverridden(extended, m)
			b.End(ir.Instr{Kind: ir.Halt})
		case own && !complete:
			b.Return(b.opaque("a call of "+m.String()+", which generic classes implement,", b.fn.Results, b.Params)...)
		case !own && m.Library && m.Module != b.Target && len(known) == 0: // else a class of the library has had its say
			b.suppliedByLibrary(m, question)
		default:
			b.supplied(b.virtualName(m), question)
		}
	})
	if !f.AnyTarget { // other runs may be reading it by now
		f.AnyTarget, f.Unroll = true, true
	}
	return f
}

// isOpenTo reports whether a class outside the assembly can answer m by extending the very type. The runtime's arrays extend Array.
func isOpenTo(t *types.Type, m *types.Method) bool {
	return t.Is("System.Array") || t.Def.IsExtensible() && (t.IsInterface() || t.Overridable(m) != nil)
}
