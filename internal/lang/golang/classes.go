package golang

import (
	"fmt"
	"go/types"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/objects"
	"cosym/internal/lang/golang/query"
	"cosym/internal/object"
)

// streamMethods are those of package io's interfaces that move data.
var streamMethods = []string{"Read", "ReadAt", "ReadByte", "ReadFrom", "ReadRune", "Seek", "Write", "WriteAt", "WriteByte", "WriteString", "WriteTo"}

// Class implements check.Classifier.
func (u *unit) Class(name string, uses *exec.Uses) *object.Class {
	aboutClass.note(uses, name)
	return u.program.class(name)
}

func (p *Program) class(name string) *object.Class {
	once, _ := p.classes.LoadOrStore(name, sync.OnceValue(func() *object.Class { return p.describeClass(name) }))
	return once.(func() *object.Class)()
}

func (p *Program) describeClass(name string) *object.Class {
	var found *objects.Class
	class := &object.Class{Name: name, Found: func(uses *exec.Uses, writer int) { aboutWriter.note(uses, fmt.Sprint(writer, " ", name)) }}
	p.lowered.Exclusively(func() {
		if found = p.lowered.Objects().Class(name); found != nil {
			p.describeFields(class, found)
			p.describeWriters(class, found)
		}
	})
	if found == nil {
		return nil
	}
	for i, w := range found.Writers {
		if !isGeneric(w.Function) {
			class.Writers[i].Func = p.lowered.Func(w.Function)
		}
	}
	class.Position, class.Recovers = p.lowered.PositionOf(found.Type.Obj().Pos()), found.Recovers
	class.Unit, class.Streams = found.Type.Obj().Pkg().Path(), streamMethods
	class.Unset = func(id heap.ObjectID) bool { return p.lowered.Declares(class.Unit, id) }
	return class
}

func isGeneric(fn *ssa.Function) bool {
	return fn.TypeParams().Len() > 0 || fn.Parent() != nil && isGeneric(fn.Parent())
}

func (p *Program) describeFields(class *object.Class, found *objects.Class) {
	class.Zero = found.Zeroed || slices.ContainsFunc(found.Names, p.zeroIsValid)
	for _, name := range found.Names {
		if !class.Zero && p.lowered.InvitesLiteral(name) {
			class.Literal = name.Obj().Pkg().Name() + "." + name.Obj().Name()
		}
	}
	fields := p.lowered.Layouts.Of(found.Type).Fields
	for _, f := range fields {
		if array, ok := f.Type.(*types.Array); ok {
			class.Sizes = append(class.Sizes, array.Len())
		}
	}
	for _, f := range found.Fields {
		for i, word := range fields[f.Index].Words {
			class.Words = append(class.Words, object.Word{
				Name: f.Name(), Field: fields[f.Index].Selector, Region: word.Mutable, Index: fields[f.Index].First + i,
				Kind: kindOf(f.Type(), i, found), Final: f.Final, Indexes: f.Indexes, Compared: f.Compared, Constants: f.Constants,
			})
		}
	}
}

func kindOf(field types.Type, word int, in *objects.Class) object.Kind {
	switch t := field.Underlying().(type) {
	case *types.Basic:
		if t.Info()&types.IsUnsigned != 0 {
			return object.Unsigned
		} else if t.Info()&types.IsInteger != 0 {
			return object.Signed
		}
	case *types.Slice:
		if word == layout.Spare {
			return object.Spare
		}
	case *types.Pointer:
		if word == layout.Column && t.Elem() == in.Type && !in.Copied {
			return object.Self
		}
	}
	return object.Other
}

func (p *Program) describeWriters(class *object.Class, found *objects.Class) {
	writers := map[*objects.Writer]*object.Writer{}
	for _, w := range found.Writers {
		writers[w] = &object.Writer{Makes: w.Makes, External: w.External, Early: found.LateInit || w.Synthetic != "" && w.Parent() == nil}
		class.Writers = append(class.Writers, writers[w])
	}
	fields := p.lowered.Layouts.Of(found.Type).Fields
	for w, described := range writers {
		for _, f := range found.Fields {
			if slices.Contains(w.Writes, f.Var) {
				described.Writes = append(described.Writes, fields[f.Index].Selector)
			}
		}
		for _, caller := range w.Callers {
			described.Callers = append(described.Callers, writers[caller])
		}
		if !isGeneric(w.Function) {
			described.Values, described.Demands = p.objectValues(w.Function), p.demandsOf(w.Function)
		}
	}
}

// demandsOf lists the numbers that an exported function has no way to refuse. One that its doc restricts is taken to be positive.
func (p *Program) demandsOf(fn *ssa.Function) (demands []object.Demand) {
	callee, ok := fn.Object().(*types.Func)
	if !ok || !callee.Exported() || rejects(fn.Signature) {
		return nil
	}
	word := 0
	for _, param := range fn.Params {
		if name := callee.Name() + "'s " + param.Name(); isCount(param.Type()) && p.demands(callee, param.Name()) {
			demands = append(demands, object.Demand{Word: word, Least: 1, Text: "0 < " + name + " < 2^32"})
		} else if isCount(param.Type()) {
			demands = append(demands, object.Demand{Word: word, Text: "no call gets a negative or huge number"})
		}
		word += len(p.lowered.Layouts.Of(param.Type()).Words)
	}
	return demands
}

func isCount(t types.Type) bool {
	return query.Is(t, types.IsInteger) && !query.Is(t, types.IsUnsigned)
}

// objectValues lists the objects in the parameters themselves. The caller holds the program's lock.
func (p *Program) objectValues(fn *ssa.Function) (values []object.Value) {
	var visit func(t types.Type, first int)
	visit = func(t types.Type, first int) {
		if class := p.lowered.Objects().ClassOf(t); class != "" {
			values = append(values, object.Value{Class: class, First: first})
		}
		if structure, ok := t.Underlying().(*types.Struct); ok {
			for i, field := range p.lowered.Layouts.Of(t).Fields {
				visit(structure.Field(i).Type(), first+field.First)
			}
		}
	}
	first := min(len(fn.FreeVars), 1) // the environment
	for _, param := range fn.Params {
		visit(param.Type(), first)
		first += len(p.lowered.Layouts.Of(param.Type()).Words)
	}
	return values
}
