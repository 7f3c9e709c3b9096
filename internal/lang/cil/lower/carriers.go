package lower

import (
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// Hidden code is what no verdict of its own covers: a delegate, or a virtual method that is no entry point.
// This file tells from their types which values may lead to some.

// callable lists the virtual methods that a holder of a static type can call.
func (p *Program) callable(static *types.Type) (methods []*types.Method) {
	owners := slices.Collect(static.Ancestry)
	if static.IsInterface() {
		owners = slices.Concat(owners, static.Listed(), []*types.Type{p.Primitive(md.Object)})
	}
	for _, owner := range owners {
		for _, d := range owner.Def.Methods() {
			if d.IsVirtual() && d.IsPublic() && !d.IsStatic() {
				methods = append(methods, owner.Method(d, d.Generic().Args...))
			}
		}
	}
	return methods
}

// hiddenAnswers lists the methods of a static type for which an object of type t runs hidden code.
func (p *Program) hiddenAnswers(t, static *types.Type) []*types.Method {
	if t.Def == nil || t.Def.Library && t.Def.Module != p.Target || static.Def == nil {
		return nil
	}
	return slices.DeleteFunc(p.callable(static), func(m *types.Method) bool {
		body := t.Override(m)
		return body == nil || body.IsEntryPoint() || body.Library && body.Module != p.Target
	})
}

// answersOtherwise reports whether a cast to one of its public types would let a caller run hidden code of t.
func (p *Program) answersOtherwise(t *types.Type) bool {
	return !t.Def.Visible() && slices.ContainsFunc(viewsOf(t), func(view *types.Type) bool {
		return view.Def != nil && view.Def.Visible() && slices.ContainsFunc(p.hiddenAnswers(t, view), notOfObject)
	})
}

// viewsOf lists a type, its base classes and its interfaces.
func viewsOf(t *types.Type) (views []*types.Type) {
	for class := range t.Ancestry {
		views = append(append(views, class), class.Listed()...)
	}
	return views
}

func notOfObject(m *types.Method) bool { return !m.Owner.Is("System.Object") }

func isSequence(t *types.Type) bool {
	return t.Is("System.Collections.IEnumerable") || t.Is("System.Collections.Generic.IEnumerable`1") ||
		t.Is("System.Linq.IOrderedEnumerable`1")
}

func isEnumerator(t *types.Type) bool {
	return t.Is("System.Collections.IEnumerator") || t.Is("System.Collections.Generic.IEnumerator`1")
}

// mayBeCode reports whether the target may make an object of a static type that itself runs hidden code.
func (p *Program) mayBeCode(static *types.Type) bool {
	if static.IsDelegate() {
		return p.delegateQuestion(static) == ir.IfHanded
	}
	return slices.ContainsFunc(p.madeTypes(), func(t *types.Type) bool {
		switch {
		case t.Def == nil || !t.MayBeAssignableTo(static):
			return false
		case t.IsDelegate():
			return true
		case t.Def.Module != p.Target: // another assembly chose the class, which may be lazy, or wrap a delegate
			return !t.IsConcrete() && (isSequence(t) || slices.ContainsFunc(p.constructed, (*types.Type).IsDelegate))
		case !t.AssignableTo(static): // another instance of it may be
			return static.Def == nil || slices.ContainsFunc(viewsOf(t), func(view *types.Type) bool {
				return view.Def == static.Def && len(p.hiddenAnswers(t, view)) > 0
			})
		}
		return len(p.hiddenAnswers(t, static)) > 0 || static.Is("System.Object") && p.answersOtherwise(t)
	})
}

// plainClasses lists the library's classes that the target makes, that pass for an interface, and that are no code.
func (p *Program) plainClasses(static *types.Type) (classes []*types.Type) {
	for _, t := range p.madeTypes() {
		plain := t.Kind == md.Class && t.Def.Library && t.Def.Visible() && t.IsConcrete() && !t.IsDelegate()
		if plain && static.IsInterface() && t.AssignableTo(static) && !p.mayBeCode(t) && len(classes) < maxMade {
			classes = append(classes, t)
		}
	}
	return classes
}

// exposedFields lists those whose values a caller can read, or have another assembly's code use.
// The private fields of the target's classes are left to the verdicts of the methods that read them.
func (p *Program) exposedFields(t *types.Type) (fields []*types.Field) {
	if t.Def == nil || t.IsScalar() || t.IsDelegate() || t.Is("System.String") {
		return nil
	}
	for f := range t.ObjectFields {
		exposed := f.Owner.Def.Visible() && (f.IsPublic() || !layout.Hidden(f))
		if f.Owner.Def.Module != p.Target {
			exposed = !strings.EqualFold(strings.TrimLeft(f.Name, "_"), "syncRoot") // only ever locked
		}
		if exposed {
			fields = append(fields, f)
		}
	}
	return fields
}

// mayCarry reports whether a value of a static type may lead to hidden code.
func (p *Program) mayCarry(static *types.Type) bool {
	if _, known := p.carriers[static]; !known {
		p.carriers[static] = p.leadsToCode(static, map[*types.Type]bool{})
	}
	return p.carriers[static]
}

func (p *Program) leadsToCode(t *types.Type, seen map[*types.Type]bool) bool {
	if seen[t] || t.Kind == md.Var || t.Kind == md.Void || t.Kind == md.Pointer || t.IsScalar() {
		return false
	}
	seen[t] = true
	leads := func(part *types.Type) bool { return p.leadsToCode(part, seen) }
	switch {
	case len(seen) > maxReached:
		return true
	case t.Elem != nil || t.IsSpan():
		return slices.ContainsFunc(parts(t), leads)
	case t.IsDelegate():
		return p.mayBeCode(t)
	case !t.IsValue() && p.mayBeCode(t), t.IsInterface() && slices.ContainsFunc(t.Args, leads):
		return true
	}
	subtypes, _ := p.Subtypes(t)
	return slices.ContainsFunc(append(subtypes, t), func(class *types.Type) bool {
		return slices.ContainsFunc(p.exposedFields(class), func(f *types.Field) bool { return leads(f.Type()) })
	})
}

// dealings is what a method, or one that it calls in the target, may do with hidden code.
type dealings struct {
	*Program
	seen map[*types.MethodDef]bool
	// obtains says that it may make some, or read it from where the caller cannot.
	obtains bool
	// disguises says that it casts an object to a type parameter, whose values are otherwise the caller's.
	disguises bool
	// statics are the fields that it uses, and that a caller can read.
	statics []*types.Field
}

func (p *Program) dealingsOf(m *types.Method) *dealings {
	d := &dealings{Program: p, seen: map[*types.MethodDef]bool{}}
	d.visit(m.MethodDef)
	return d
}

func (d *dealings) visit(def *types.MethodDef) {
	if d.seen[def] || def.Module != d.Target || def.Code() == nil {
		return
	}
	d.seen[def] = true
	for _, in := range def.Code().Code {
		if md.Try(func() { d.note(def.Generic().Scope(), in) }) != nil {
			d.obtains = true
		}
	}
}

func (d *dealings) note(scope types.Scope, in md.Instruction) {
	switch {
	case in.Op == md.Ldfld || in.Op == md.Ldflda || in.Op.NamesStatic():
		f := scope.Member(in.Token())
		if !d.mayCarry(f.Type()) {
			return
		}
		d.obtains = d.obtains || f.IsStatic() || layout.Hidden(f)
		written := in.Op != md.Ldsfld || !f.Type().IsDelegate()
		if f.IsStatic() && written && f.IsPublic() && f.Owner.Def.Visible() && !slices.Contains(d.statics, f) {
			d.statics = append(d.statics, f)
		}
	case in.Op == md.Ldftn || in.Op == md.Ldvirtftn:
		d.obtains = true
		d.visit(scope.Callee(in.Token()).MethodDef)
	case in.Op == md.UnboxAny || in.Op == md.Castclass || in.Op == md.Isinst:
		d.disguises = d.disguises || scope.Type(in.Token()).Kind == md.Var
	case in.Op == md.Box:
		d.obtains = d.obtains || d.isHiddenType(scope.Type(in.Token()))
	case in.Op.NamesMethod() && !scope.IsArrayMethod(in.Token()):
		callee := scope.Callee(in.Token())
		d.obtains = d.obtains || in.Op == md.Newobj && d.isHiddenType(callee.Owner)
		d.obtains = d.obtains || d.givesCode(callee)
		d.visit(callee.MethodDef)
		if callee.IsVirtual() {
			d.visitOverrides(callee)
		}
	}
}

// givesCode reports whether a method of another assembly may return code that it has made.
func (d *dealings) givesCode(m *types.Method) bool {
	declared := m.MethodDef.Generic().Result()
	return m.Module != d.Target && !m.Owner.IsInterface() && declared.Kind != md.Var && d.mayCarry(m.Result())
}

func (d *dealings) isHiddenType(t *types.Type) bool {
	return t.Def != nil && t.Def.Module == d.Target && (!t.Def.Visible() || len(t.Listed()) > 0)
}

// visitOverrides goes by names, of which that of an explicit implementation ends in the interface's.
func (d *dealings) visitOverrides(m *types.Method) {
	for _, t := range slices.Concat(d.ConcreteTypes(), d.extensibleTypes()) {
		for _, def := range t.Def.Methods() {
			if def.IsVirtual() && strings.HasSuffix(def.Name, m.Name) {
				d.visit(def)
			}
		}
	}
}
