package lower

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// This file judges types as package json sees them.

var (
	encodingMethods = []string{"MarshalJSON", "MarshalText", "IsZero"}
	decodingMethods = []string{"UnmarshalJSON", "UnmarshalText"}
)

// callsNoMethod reports whether an encoder or a decoder that looks for some methods finds none of the program's in a value of the type, nor trips over its shape.
func (p *Program) callsNoMethod(t types.Type, methods []string) bool {
	return codec{methods, map[types.Type]bool{}, func(part types.Type, hasMethod bool) bool {
		if hasMethod {
			return slices.Contains([]string{"time.Time", "encoding/json.RawMessage", "net.IP", "net/netip.Addr"}, derefName(part))
		}
		return p.boxesPlainly(methods)
	}}.passes(t)
}

// boxesPlainly is the same for all that the program may put into an interface.
// Package json calls a method through an interface that has it without looking for a nil inside.
func (p *Program) boxesPlainly(methods []string) bool {
	if _, asked := p.plainBoxes[methods[0]]; !asked {
		p.plainBoxes[methods[0]] = p.findsBoxesPlain(methods)
	}
	return p.plainBoxes[methods[0]]
}

func (p *Program) findsBoxesPlain(methods []string) bool {
	if p.declaresMethod(methods) {
		return false
	}
	made := p.values()
	c := codec{methods, map[types.Type]bool{}, func(part types.Type, hasMethod bool) bool { return !hasMethod || !types.IsInterface(part) }}
	return made != nil && query.All(slices.Concat(made.unseen, made.exported, made.arguments), c.passes) &&
		query.All(made.boxed, func(box *ssa.MakeInterface) bool { return c.passes(box.X.Type()) })
}

// codec visits the parts of a type as package json does.
type codec struct {
	methods []string
	seen    map[types.Type]bool
	// accepts judges an interface, or a type that has one of the methods.
	accepts func(part types.Type, hasMethod bool) bool
}

func (c codec) passes(t types.Type) bool {
	if c.seen[t] {
		return true
	}
	c.seen[t] = true
	for _, name := range c.methods {
		if _, found := types.LookupSelection(t, true, nil, name); found {
			return c.accepts(t, true)
		}
	}
	switch u := t.Underlying().(type) {
	case *types.Interface:
		return c.accepts(t, false)
	case *types.Struct:
		for i := range u.NumFields() {
			if v := u.Field(i); isUnsettable(v, u.Tag(i)) || (v.Exported() || v.Embedded()) && !c.passes(v.Type()) {
				return false
			}
		}
	case *types.Map:
		return c.passes(u.Key()) && c.passes(u.Elem())
	case interface{ Elem() types.Type }:
		return c.passes(u.Elem())
	}
	return true
}

// isUnsettable reports whether a field is an unexported embedded pointer with a name in its tag. A decoder panics when it finds that nil.
func isUnsettable(field *types.Var, tag string) bool {
	_, isPointer := field.Type().Underlying().(*types.Pointer)
	key := reflect.StructTag(tag).Get("json")
	return isPointer && field.Embedded() && !field.Exported() && key != "" && key != "-" && key[0] != ','
}

func derefName(t types.Type) string {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return t.String()
}

// leadsToBytes reports whether a decoder may write, through a value of the type, to bytes that could be a part of a slice.
// It makes a map's values anew.
func leadsToBytes(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	switch seen[t] = true; u := t.Underlying().(type) {
	case *types.Struct:
		return query.AnyField(u, func(v *types.Var) bool { return (v.Exported() || v.Embedded()) && leadsToBytes(v.Type(), seen) })
	case *types.Map:
		return false
	case interface{ Elem() types.Type }:
		return types.Identical(u.Elem().Underlying(), types.Typ[types.Byte]) || leadsToBytes(u.Elem(), seen)
	}
	return types.IsInterface(t)
}
