package lower

import (
	"go/types"
	"slices"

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
