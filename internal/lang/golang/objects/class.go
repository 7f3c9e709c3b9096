package objects

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Class is all that the program can do with the objects of a class.
type Class struct {
	Type *types.Named
	// Names are Type, and the other types of its package that have the same fields.
	Names []*types.Named
	// Fields are those that only the Writers can change.
	Fields []Field
	// Writers are the functions that make or write objects, and the callers of those that are not External.
	Writers []*Writer
	// Zeroed says that zero values come about in other ways too.
	Zeroed bool
	// Copied says that its own package copies objects.
	Copied bool
	// Recovers says that its own package may go on after a writer has panicked.
	Recovers bool
	// LateInit says that a writer may run before the variables of its package have their values.
	LateInit bool
}

// Field is a field that an invariant may speak of.
type Field struct {
	*types.Var
	Index int
	// Final says that it is written only by the function that makes the object.
	Final bool
	// Indexes says that it helps to compute an index, a bound, a size or a divisor.
	Indexes bool
	// Compared says that it is compared with something other than a constant.
	Compared bool
	// Constants are those that it meets in the code.
	Constants []int64
}

// Writer is a function of a class's package.
type Writer struct {
	*ssa.Function
	Change
	// External says that it has other callers than Callers.
	External bool
	Callers  []*Writer
}

// Callers lists the declared functions that call one of a package. It reports false if there may be others.
func (x *Index) Callers(fn *ssa.Function) (callers []*ssa.Function, known bool) {
	s := x.scanOf(x.source.PackageOf(fn.Pkg.Pkg))
	for _, caller := range s.callers[fn] {
		for caller.Parent() != nil && !s.external[caller] {
			caller = caller.Parent()
		}
		if caller.Object() == nil {
			return nil, false
		} else if !slices.Contains(callers, caller) {
			callers = append(callers, caller)
		}
	}
	return callers, len(callers) > 0 && !s.isExternal(fn)
}

// Class describes a class, or returns nil if there is none of that name, or nothing can be said of it.
func (x *Index) Class(name string) *Class {
	pkg, named := x.lookup(name)
	if pkg == nil || len(pkg.AsmFiles) > 0 && !pkg.Standard {
		return nil
	}
	s := x.scanOf(pkg)
	own, how := x.handlingOf(name, pkg)
	if how&disguises != 0 {
		return nil
	}
	c := &Class{Type: named, Zeroed: how&zeroes != 0, Copied: own&copies != 0, Recovers: s.recovers(name), LateInit: s.hasInit}
	for _, member := range pkg.Types.Scope().Names() {
		object := pkg.Types.Scope().Lookup(member)
		if other, ok := object.Type().(*types.Named); ok && other.Obj() == object && other.Underlying() == named.Underlying() {
			c.Names = append(c.Names, other)
		}
	}
	for i, field := range slices.Collect(named.Underlying().(*types.Struct).Fields()) {
		if u := s.usage(field); Tracks(field) && !u.escapes {
			c.Fields = append(c.Fields, Field{field, i, !u.rewritten && how&assigns == 0, u.indexes, u.compared, u.constants})
		}
	}
	writers := map[*ssa.Function]*Writer{}
	var writer func(fn *ssa.Function) *Writer
	writer = func(fn *ssa.Function) *Writer {
		w := writers[fn]
		if w == nil {
			w = &Writer{Function: fn, External: s.isExternal(fn)}
			if writers[fn], c.Writers = w, append(c.Writers, w); s.changes[name][fn] != nil {
				w.Change = *s.changes[name][fn]
			}
			if !w.External {
				for _, caller := range s.callers[fn] {
					w.Callers = append(w.Callers, writer(caller))
				}
			}
		}
		return w
	}
	for _, fn := range s.functions {
		if s.changes[name][fn] != nil {
			writer(fn)
		}
	}
	return c
}
