package types

import (
	"fmt"
	"slices"

	md "cosym/internal/lang/cil/metadata"
)

// variable is a generic parameter that stands for any type that meets its constraints.
type variable struct {
	name  string
	row   md.Token
	scope Scope
}

// The flags of a generic parameter.
const (
	covariant = 1 << iota
	contravariant
	onlyClasses
	onlyStructs
	onlyConstructible
)

func (m *Module) variables(rows []md.Token) (vars []*Type) {
	for _, row := range rows {
		v := &variable{name: m.Text(row, md.GenericName), row: row}
		vars = append(vars, m.universe.intern(Type{Kind: md.Var, variable: v, Key: fmt.Sprint("[", m.Name, m.Digest, "]!", row.Row())}, nil))
	}
	return vars
}

// Generic is the type with a Var for each generic parameter.
func (d *Def) Generic() *Type {
	t := d.Of(d.variables(d.Parameters())...)
	for _, v := range t.Args {
		v.variable.scope = t.scope()
	}
	return t
}

// Generic is the method with a Var for each generic parameter, its own and its class's.
func (d *MethodDef) Generic() *Method {
	m := d.Def.Generic().Method(d, d.variables(d.Parameters())...)
	for _, v := range m.Args {
		v.variable.scope = m.Scope()
	}
	return m
}

func (v *variable) flags() uint32 { return v.scope.Number(v.row, md.GenericFlags) }

func (v *variable) constraints(in Scope) (bounds []*Type) {
	for _, row := range v.scope.Where(md.ConstraintOwner, v.row) {
		bounds = append(bounds, in.Type(v.scope.Ref(row, md.ConstraintType)))
	}
	return bounds
}

// Bounds lists the types that a Var is constrained to. Other types have none.
func (t *Type) Bounds() []*Type {
	if t.Kind != md.Var {
		return nil
	}
	return t.variable.constraints(t.variable.scope)
}

// MayBeValue reports whether it is a Var that may stand for a value type.
func (t *Type) MayBeValue() bool {
	if t.Kind != md.Var || t.variable.flags()&onlyClasses != 0 {
		return false
	}
	for _, bound := range t.Bounds() {
		if bound.Kind == md.Class && !bound.IsInterface() && !bound.Is("System.Object") && !bound.Is("System.ValueType") && !bound.Is("System.Enum") {
			return false
		}
	}
	return true
}

// MustBeValue reports whether it is a Var that stands for a value type other than a Nullable.
func (t *Type) MustBeValue() bool { return t.Kind == md.Var && t.variable.flags()&onlyStructs != 0 }

// As is one of the types in a Generic method, as an Instance of that has it.
func (t *Type) As(generic, instance *Method) *Type {
	if !t.Open {
		return t
	}
	return t.substitute(slices.Concat(generic.Owner.Args, generic.Args), slices.Concat(instance.Owner.Args, instance.Args))
}

func (t *Type) substitute(vars, by []*Type) *Type {
	switch {
	case !t.Open:
		return t
	case t.Elem != nil:
		return t.Elem.substitute(vars, by).Derived(t.Kind, t.Rank)
	case t.Kind == md.Var:
		if i := slices.Index(vars, t); i >= 0 {
			return by[i]
		}
		return t
	}
	args := make([]*Type, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.substitute(vars, by)
	}
	return t.Def.Of(args...)
}

// maxInstances bounds the search for type arguments.
const maxInstances = 5000

// Instance gives a Generic method arguments that meet its constraints, from among the candidates and the constraints themselves. It may return nil.
func (m *Method) Instance(candidates []*Type) (found *Method) {
	vars := slices.Concat(m.Owner.Args, m.Args)
	for _, v := range vars {
		for _, bound := range v.variable.constraints(m.Scope()) {
			if !bound.Open && !bound.Is("System.ValueType") {
				candidates = append(slices.Clip(candidates), bound)
			}
		}
	}
	chosen, tries := make([]*Type, len(vars)), 0
	var choose func(i int)
	choose = func(i int) {
		if i == len(vars) {
			instance := m.Owner.Def.Of(slices.Clone(chosen[:len(m.Owner.Args)])...).Method(m.MethodDef, slices.Clone(chosen[len(m.Owner.Args):])...)
			for k, v := range vars {
				for _, bound := range v.variable.constraints(instance.Scope()) {
					if !chosen[k].AssignableTo(bound) {
						return
					}
				}
			}
			found = instance
			return
		}
		for _, t := range candidates {
			flags := vars[i].variable.flags()
			if tries++; found != nil || tries > maxInstances {
				return
			} else if t.IsValue() && flags&onlyClasses == 0 || !t.IsValue() && flags&onlyStructs == 0 && (flags&onlyConstructible == 0 || t.DefaultConstructor() != nil) {
				chosen[i] = t
				choose(i + 1)
			}
		}
	}
	choose(0)
	return found
}
