package lower

import (
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
)

// This file writes what the promises of package models do to memory.

// fieldNamed is the address of a field of the struct that a pointer points to, exported or not.
func (b *builder) fieldNamed(t types.Type, pointer words, name string) words {
	fields := slices.Collect(t.Underlying().(*types.Struct).Fields())
	i := slices.IndexFunc(fields, func(v *types.Var) bool { return v.Name() == name })
	if i < 0 {
		return b.opaque("this version of "+t.String(), types.NewPointer(t), pointer)
	}
	return b.fieldAddress(pointer, b.Layouts.Of(t).Fields[i])
}

// forgetPrivate gives any values to the unexported numbers, buffers and errors of a struct.
func (b *builder) forgetPrivate(t types.Type, pointer words) {
	for i, f := range b.Layouts.Of(t).Fields {
		v, at := t.Underlying().(*types.Struct).Field(i), b.fieldAddress(pointer, f)
		if v.Exported() {
			continue
		}
		switch u := v.Type().Underlying().(type) {
		case *types.Struct:
			b.forgetPrivate(u, at)
		case *types.Slice:
			old := b.load(f.Layout, at, false)
			b.copyElements(u, u, old, b.anyOf(u, true), ir.Int(0), b.length(u, old, true)[0])
			b.store(f.Layout, at, b.anyOf(u, false))
		case *types.Basic:
			b.store(f.Layout, at, b.anyOf(u, true))
		case *types.Interface:
			if v.Type().String() == "error" {
				b.store(f.Layout, at, b.callModel("anyError"))
			}
		}
	}
}

// decodeInto stands for a decoder, which fills what a pointer points to. It gives false if that may lead to other memory.
func (r reflection) decodeInto() words {
	pointer, ok := r.t.Underlying().(*types.Pointer)
	if !ok {
		return words{yes}
	}
	l, at := r.Layouts.Of(pointer.Elem()), r.unbox(r.t, r.at)
	r.If(r.IsZero(at[0]), func() { r.Return(yes) }, nil)
	if slices.ContainsFunc(l.Cells(), func(c layout.Cell) bool { return c.Scale != 1 && c.Mutable.Leads() }) {
		return words{no}
	}
	for _, c := range l.Cells() {
		if c.Mutable.Leads() {
			where := r.cellAddress(at, c)
			r.If(r.Not(r.IsZero(r.Load(c.Mutable, where[0], where[1]))), func() { r.Return(no) }, nil)
		}
	}
	r.fillExported(pointer.Elem(), at)
	return words{yes}
}

func (b *builder) fillExported(t types.Type, at words) {
	s, isStruct := t.Underlying().(*types.Struct)
	if !isStruct || b.isOfLibrary(t) { // such as a time.Time, which decodes itself
		b.store(b.Layouts.Of(t), at, b.anyOf(t, true))
		return
	}
	for i, f := range b.Layouts.Of(t).Fields {
		if v := s.Field(i); v.Exported() || v.Embedded() {
			b.fillExported(v.Type(), b.fieldAddress(at, f))
		}
	}
}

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
	if p.declaresMethod(methods) {
		return false
	}
	made := p.values()
	c := codec{methods, map[types.Type]bool{}, func(part types.Type, hasMethod bool) bool { return !hasMethod || !types.IsInterface(part) }}
	return made != nil && all(slices.Concat(made.unseen, made.exported, made.arguments), c.passes) &&
		all(made.boxed, func(box *ssa.MakeInterface) bool { return c.passes(box.X.Type()) })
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

// declaresMethod reports whether a type outside the standard library has a method, its own or promoted, with one of the names.
func (p *Program) declaresMethod(names []string) bool {
	if p.methodNames == nil {
		p.methodNames = map[string]bool{}
		for _, pkg := range p.Source.Packages {
			for _, object := range pkg.Info.Defs {
				if fn, ok := object.(*types.Func); ok && !pkg.Standard && fn.Signature().Recv() != nil && !types.IsInterface(fn.Signature().Recv().Type()) {
					p.methodNames[fn.Name()] = true
				} else if field, ok := object.(*types.Var); ok && !pkg.Standard && pkg != p.Source.Models && field.Embedded() {
					for _, promoted := range typeutil.IntuitiveMethodSet(field.Type(), nil) {
						p.methodNames[promoted.Obj().Name()] = true
					}
				}
			}
		}
	}
	return slices.ContainsFunc(names, func(name string) bool { return p.methodNames[name] })
}
