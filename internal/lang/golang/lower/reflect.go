package lower

import (
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/term"
)

// reflection is one of the functions of models/variable.go, at work on a variable of a known type.
type reflection struct {
	*builder
	t    types.Type
	at   words // the variable's address
	args words // the function's other arguments
}

// reflectionOf returns the meaning of a function of models/variable.go, or nil.
func reflectionOf(name string) func(reflection) words {
	switch name {
	case "hold":
		return func(r reflection) words { return r.newVariable(r.t, r.unbox(r.t, r.at)) }
	case "kindOf":
		return func(r reflection) words { return words{ir.Int(int64(kindOf(r.t)))} }
	case "isPlain":
		return func(r reflection) words { return words{ir.Constant(term.Truth(plain(r.t, map[types.Type]bool{})))} }
	case "leadsToBytes":
		return func(r reflection) words {
			return words{ir.Constant(term.Truth(leadsToBytes(r.t, map[types.Type]bool{})))}
		}
	case "encodesPlainly", "decodesPlainly":
		methods := map[string][]string{"encodesPlainly": encodingMethods, "decodesPlainly": decodingMethods}[name]
		return func(r reflection) words {
			return words{ir.Constant(term.Truth(r.callsNoMethod(r.t, methods)))}
		}
	case "decodeInto":
		return reflection.decodeInto
	case "tryMethods":
		return reflection.tryMethods
	case "holdsNil":
		return func(r reflection) words { return words{r.isNil(r.t, r.value())} }
	case "mayBeBoxedNil":
		return func(r reflection) words {
			made := r.values()
			return words{ir.Constant(term.Truth(!types.IsInterface(r.t) && (made == nil || made.mayBoxNil(r.t))))}
		}
	case "valueOf":
		return reflection.valueOf
	case "lengthOf":
		return reflection.lengthOf
	case "partOf":
		return reflection.partOf
	case "fieldOf":
		return reflection.fieldOf
	case "methodsOf":
		return reflection.methodsOf
	case "bytesOf":
		return reflection.bytesOf
	case "listEntries":
		return reflection.listEntries
	case "assign":
		return reflection.assign
	case "exchange":
		return reflection.exchange
	}
	return makingOf(name)
}

// suits reports whether such a function means anything for a type. A run that does not know the type tries it on all that it has named.
func suits(name string, t types.Type) bool {
	k := kindOf(t)
	switch name {
	case "holdsNil":
		return reflect.Chan <= k && k <= reflect.Slice || k == reflect.UnsafePointer
	case "lengthOf":
		return slices.Contains([]reflect.Kind{reflect.Array, reflect.Chan, reflect.Map, reflect.Slice, reflect.String, reflect.Struct}, k)
	case "partOf":
		return slices.Contains([]reflect.Kind{reflect.Array, reflect.Chan, reflect.Map, reflect.Slice, reflect.Pointer, reflect.Struct}, k)
	case "fieldOf":
		return k == reflect.Struct
	case "bytesOf":
		return k == reflect.Array || k == reflect.Slice
	case "capacityOf", "makeSlice", "reslice", "grow":
		return k == reflect.Slice
	case "listEntries", "keyOf", "identityOf", "makeMap", "lookUp", "putEntry", "dropEntry":
		return k == reflect.Map
	}
	return true
}

// looksInside reports whether such a function would show how a model differs from the type that it stands in for.
func looksInside(name string, t types.Type) bool {
	return (modelledName(t) != "" || isReflectValue(t)) && slices.Contains([]string{"holdsNil", "lengthOf", "partOf", "fieldOf", "describe"}, name)
}

// isReflectValue reports whether a type has the words of a reflect.Value, to which the models give a meaning of their own.
func isReflectValue(t types.Type) bool {
	s, ok := t.Underlying().(*types.Struct)
	return ok && s.NumFields() > 0 && s.Field(0).Id() == "reflect.typ_"
}

func (r reflection) value() words { return r.load(r.Layouts.Of(r.t), r.at, false) }

func (b *builder) variableAt(t types.Type, at words) words { return words{b.tag(t), at[0], at[1]} }

func (b *builder) newVariable(t types.Type, value words) words {
	at := words{b.Alloc(), ir.Int(0)}
	b.store(b.Layouts.Of(t), at, value)
	return b.variableAt(t, at)
}

func (r reflection) valueOf() words {
	if types.IsInterface(r.t) {
		return r.value()
	}
	return r.box(r.t, r.value())
}

func (r reflection) lengthOf() words {
	switch t := r.t.Underlying().(type) {
	case *types.Struct:
		return words{ir.Int(int64(t.NumFields()))}
	case *types.Array:
		return r.length(t, nil, false)
	}
	return r.length(r.t, r.value(), false)
}

func (r reflection) partOf() words {
	element := func(t types.Type, base words) words {
		return r.variableAt(t, r.elementAddress(base, r.Layouts.Of(t), r.args[0]))
	}
	switch t := r.t.Underlying().(type) {
	case *types.Pointer:
		return r.variableAt(t.Elem(), r.value())
	case *types.Array:
		return element(t.Elem(), r.at)
	case *types.Slice:
		return element(t.Elem(), r.value())
	case interface{ Elem() types.Type }:
		return r.variableAt(t.Elem(), words{nilAddress, ir.Int(0)})
	}
	return r.byField(func(s *types.Struct, i int) words {
		if s.Field(i).Name() == "_" { // go/ssa stores a literal's value there, and the compiler does not
			return r.variableAt(s.Field(i).Type(), words{r.Alloc(), ir.Int(0)})
		}
		return r.variableAt(s.Field(i).Type(), r.fieldAddress(r.at, r.Layouts.Of(s).Fields[i]))
	})
}

func (r reflection) fieldOf() words {
	return r.byField(func(s *types.Struct, i int) words {
		field, path := s.Field(i), ""
		if !field.Exported() {
			path = runtimePath(field.Pkg())
		}
		offset := r.Source.Sizes.Offsetsof(slices.Collect(s.Fields()))[i]
		return slices.Concat(r.text(field.Name()), r.text(path), r.text(s.Tag(i)), words{ir.Int(offset), ir.Constant(term.Truth(field.Embedded()))})
	})
}

// byField answers for the field that the first argument numbers.
func (r reflection) byField(answer func(s *types.Struct, i int) words) words {
	s := r.t.Underlying().(*types.Struct)
	for i := range s.NumFields() {
		r.If(r.eq(r.args[0], ir.Int(int64(i))), func() { r.Return(answer(s, i)...) }, nil)
	}
	return r.giveUp("a field that does not exist")
}

func (r reflection) methodsOf() words {
	list := "\n"
	for method := range r.Source.SSA.MethodSets.MethodSet(r.t).Methods() {
		list += method.Obj().Name() + " " + method.Obj().Id() + " " + r.signatureID(method.Type()) + "\n"
	}
	return r.text(list)
}

// signatureID tells apart signatures that are spelt alike, as those with types of two scopes may be.
func (p *Program) signatureID(sig types.Type) string {
	id, ok := p.signatures.At(sig).(string)
	if !ok {
		id = strconv.FormatUint(p.uniqueID("signature "+runtimeName(sig)), 36)
		p.signatures.Set(sig, id)
	}
	return id
}

func (r reflection) bytesOf() words {
	if array, ok := r.t.Underlying().(*types.Array); ok {
		return words{r.at[layout.Column], r.at[layout.Row], ir.Int(array.Len()), ir.Int(0), yes}
	}
	return r.value()
}

func (r reflection) listEntries() words {
	m := r.t.Underlying().(*types.Map)
	r.eachEntry(m, r.value(), func(key, value words) {
		r.callModel("addEntry", r.args, r.newVariable(m.Key(), key), r.newVariable(m.Elem(), value))
	})
	return nil
}

func (r reflection) assign() words {
	if _, unnamed := types.Unalias(r.t).(*types.Struct); unnamed {
		return r.giveUp("assigning to a struct type that has no name")
	}
	candidates := []types.Type{r.t}
	if s, ok := r.t.Underlying().(*types.Struct); ok {
		candidates = append(candidates, s)
	}
	for _, t := range candidates {
		asserted := r.typeAssert(anyType, t, r.args, true)
		r.If(asserted[len(asserted)-1], func() {
			r.store(r.Layouts.Of(t), r.at, asserted)
			r.Return(yes)
		}, nil)
	}
	return words{no}
}

func (r reflection) exchange() words {
	l, other := r.Layouts.Of(r.t), r.args[1:]
	mine, theirs := r.value(), r.load(l, other, false)
	r.store(l, r.at, theirs)
	r.store(l, other, mine)
	return nil
}

var basicKinds = map[types.BasicKind]reflect.Kind{
	types.Complex64: reflect.Complex64, types.Complex128: reflect.Complex128,
	types.String: reflect.String, types.UnsafePointer: reflect.UnsafePointer,
}

func kindOf(t types.Type) reflect.Kind {
	if name := modelledName(t); strings.HasPrefix(name, "*") {
		return reflect.Pointer
	} else if name == "runtime.errorString" || name == "runtime.plainError" {
		return reflect.String
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if kind, ok := basicKinds[t.Kind()]; ok {
			return kind
		}
		return reflect.Bool + reflect.Kind(t.Kind()-types.Bool) // both lists run alike from bool to float64
	case *types.Array:
		return reflect.Array
	case *types.Chan:
		return reflect.Chan
	case *types.Signature:
		return reflect.Func
	case *types.Interface:
		return reflect.Interface
	case *types.Map:
		return reflect.Map
	case *types.Pointer:
		return reflect.Pointer
	case *types.Slice:
		return reflect.Slice
	}
	return reflect.Struct
}
