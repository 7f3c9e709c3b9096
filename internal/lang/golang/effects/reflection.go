package effects

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/lang/golang/query"
)

// A dependency cannot name a checked type, so it can make or change a value of one only by reflection, on what it
// is handed in an interface. This file follows each such interface back to the values that may be in it.

// readers are the standard packages that change nothing by reflection, but for the functions whose names start with those listed.
var readers = map[string][]string{
	"fmt": {"Scan", "Sscan", "Fscan"}, "database/sql": {"Scan"}, "encoding/binary": {"Read", "Decode"},
	"encoding/json": {"Unmarshal", "Decode"}, "encoding/xml": {"Unmarshal", "Decode"}, "encoding/gob": {"Decode", "Register"},
	"container/heap": nil, "container/list": nil, "container/ring": nil, "context": nil, "errors": nil, "expvar": nil,
	"html/template": nil, "log": nil, "log/slog": nil, "runtime": nil, "sort": nil, "sync": nil, "sync/atomic": nil, "testing": nil, "text/template": nil,
}

// mayDecode reports whether a function or a field of a dependency may take a value of a type for reflection to write to.
func (a *Analysis) mayDecode(object types.Object, t types.Type) bool {
	if object.Pkg() == nil {
		return false
	}
	path := object.Pkg().Path()
	if writers, listed := readers[path]; listed {
		return a.isForReflection(t) && slices.ContainsFunc(writers, func(prefix string) bool { return strings.HasPrefix(object.Name(), prefix) })
	} else if path == "reflect" && (object.Name() == "DeepEqual" || object.Name() == "TypeFor") {
		return false
	}
	return a.isForReflection(t)
}

// isForReflection reports whether a type is one that a decoder may take, or a slice or map of such: any, or an
// interface of a dependency's own. What is taken as one of the standard library's is there to have its methods called.
func (a *Analysis) isForReflection(t types.Type) bool {
	held := heldInterface(t)
	if held == nil {
		return false
	}
	named, isNamed := types.Unalias(held).(*types.Named)
	return held.Underlying().(*types.Interface).Empty() || !isNamed || named.Obj().Pkg() != nil && a.isOutsider(named.Obj().Pkg())
}

// tracer finds the types of the values that may be in an interface.
type tracer struct {
	*Analysis
	seenValues map[ssa.Value]bool
	seenTypes  map[types.Type]bool
	seenFields map[*types.Var]bool
	// anywhere and stored are the sets of the types that exposeAll and traceStored have had.
	anywhere, stored typeutil.Map
	// inFields and elsewhere are the interfaces that are stored in a field, and those stored in any other memory.
	inFields  map[*types.Var][]ssa.Value
	elsewhere []ssa.Value
	callers   map[*ssa.Function][]*ssa.CallCommon
	// standard are the values that go to the library's decoders. Those make new entries for a map, and
	// leave alone the unexported fields of a struct that they are pointed to. With gentle, one of them is being traced.
	standard []ssa.Value
	gentle   bool
}

func (a *Analysis) scanReflection() {
	t := &tracer{
		Analysis: a, seenValues: map[ssa.Value]bool{}, seenTypes: map[types.Type]bool{}, seenFields: map[*types.Var]bool{},
		inFields: map[*types.Var][]ssa.Value{}, callers: map[*ssa.Function][]*ssa.CallCommon{},
	}
	var sinks []ssa.Value
	for _, fn := range a.scanned {
		for in := range query.Instructions(fn) {
			switch in := in.(type) {
			case ssa.CallInstruction:
				sinks = append(sinks, t.noteCall(in.Common())...)
			case *ssa.Store:
				sinks = append(sinks, t.noteStore(in)...)
			case *ssa.MapUpdate:
				t.elsewhere = append(t.elsewhere, in.Value)
			}
		}
	}
	t.traceAll(sinks)
	t.gentle = true // what has been seen is given up on already, and more so
	t.traceAll(t.standard)
}

// noteCall lists the arguments that a dependency may write through.
func (t *tracer) noteCall(call *ssa.CallCommon) (sinks []ssa.Value) {
	var callee types.Object
	switch fn := call.StaticCallee(); {
	case query.Builtin(call) != "":
		return nil
	case fn != nil && t.IsChecked(fn):
		t.callers[query.Origin(fn)] = append(t.callers[query.Origin(fn)], call)
		return nil
	case fn != nil && fn.Object() != nil:
		callee = fn.Object()
	case call.IsInvoke() && !t.checked[call.Method.Pkg()]:
		callee = call.Method
	case call.Signature().Variadic() && call.Signature().Results().Len() == 0:
		return nil // a decoder has an error to return; this is a logger
	}
	for _, arg := range call.Args {
		switch {
		case callee == nil && !t.isForReflection(arg.Type()), callee != nil && !t.mayDecode(callee, arg.Type()):
		case callee != nil && readers[callee.Pkg().Path()] != nil && callee.Name() != "Register" && callee.Name() != "RegisterName":
			t.standard = append(t.standard, arg)
		default:
			sinks = append(sinks, arg)
		}
	}
	return sinks
}

// heldInterface is a type if it is an interface, that of the elements of a slice or map of them, and otherwise nil.
func heldInterface(t types.Type) types.Type {
	switch u := t.Underlying().(type) {
	case *types.Slice:
		t = u.Elem()
	case *types.Map:
		t = u.Elem()
	}
	if !types.IsInterface(t) || query.IsTypeParam(t) {
		return nil
	}
	return t
}

// noteStore lists the value if it goes into a field of a dependency that may write through it.
func (t *tracer) noteStore(store *ssa.Store) (sinks []ssa.Value) {
	if heldInterface(store.Val.Type()) == nil {
		return nil
	}
	field := fieldAt(store.Addr)
	if field == nil {
		if element, ok := store.Addr.(*ssa.IndexAddr); !ok || !t.goesOut(element.X) {
			t.elsewhere = append(t.elsewhere, store.Val)
		}
		return nil
	}
	t.inFields[field] = append(t.inFields[field], store.Val)
	if !t.checked[field.Pkg()] && t.mayDecode(field, store.Val.Type()) {
		return []ssa.Value{store.Val}
	}
	return nil
}

// goesOut reports whether an array has the variadic arguments of a call of a dependency, and so is in no list of the program's.
func (t *tracer) goesOut(array ssa.Value) bool {
	alloc, ok := array.(*ssa.Alloc)
	return ok && alloc.Comment == "varargs" && query.All(*alloc.Referrers(), func(user ssa.Instruction) bool {
		slice, ok := user.(*ssa.Slice)
		return !ok || query.All(*slice.Referrers(), func(in ssa.Instruction) bool {
			call, ok := in.(ssa.CallInstruction)
			return ok && call.Common().StaticCallee() != nil && !t.IsChecked(call.Common().StaticCallee())
		})
	})
}

func fieldAt(address ssa.Value) *types.Var {
	if field, ok := address.(*ssa.FieldAddr); ok {
		if structure, ok := pointee(field.X).Underlying().(*types.Struct); ok {
			return structure.Field(field.Field).Origin()
		}
	}
	return nil
}

// trace gives up on all that an interface, or a list of them, may hold.
func (t *tracer) trace(v ssa.Value) {
	if t.seenValues[v] {
		return
	}
	t.seenValues[v] = true
	switch v := v.(type) {
	case *ssa.Const:
	case *ssa.MakeInterface:
		if t.expose(v.X.Type()); query.IsOpen(v.X.Type()) {
			t.exposeAll(v.X.Type())
		}
	case *ssa.ChangeInterface:
		t.trace(v.X)
	case *ssa.ChangeType:
		t.trace(v.X)
	case *ssa.Phi:
		t.traceAll(v.Edges)
	case *ssa.Slice:
		t.traceList(v)
	case *ssa.Parameter:
		t.traceParameter(v)
	case *ssa.UnOp:
		if field := fieldAt(v.X); v.Op == token.MUL && field != nil && t.fields[field] != nil && t.fields[field].Private && types.IsInterface(v.Type()) {
			t.traceAll(t.inFields[field])
		} else {
			t.exposeAll(v.Type())
		}
	default:
		t.exposeAll(v.Type())
	}
}

func (t *tracer) traceAll(values []ssa.Value) {
	for _, v := range values {
		t.trace(v)
	}
}

func (t *tracer) traceList(list *ssa.Slice) {
	if array, ok := list.X.(*ssa.Alloc); !ok || array.Comment != "varargs" {
		t.exposeAll(list.Type())
		return
	}
	for _, user := range *list.X.Referrers() {
		if element, ok := user.(*ssa.IndexAddr); ok {
			for _, access := range *element.Referrers() {
				if store, ok := access.(*ssa.Store); ok {
					t.trace(store.Val)
				}
			}
		}
	}
}

func (t *tracer) traceParameter(param *ssa.Parameter) {
	fn := param.Parent()
	isMethodOfBoxed := fn.Signature.Recv() != nil && t.invoked[fn.Name()]
	if t.isValue[fn] || fn.Object() != nil && t.isValueOf[fn.Object()] || isMethodOfBoxed || !types.IsInterface(param.Type()) && !fn.Signature.Variadic() {
		t.exposeAll(param.Type())
		return
	}
	for _, call := range t.callers[fn] {
		t.trace(call.Args[slices.Index(fn.Params, param)])
	}
}

// expose gives up on a type. A decoder also writes through the pointers that it finds in interfaces.
func (t *tracer) expose(exposed types.Type) {
	if _, isBasic := exposed.Underlying().(*types.Basic); isBasic {
		return
	}
	if pointer, ok := exposed.Underlying().(*types.Pointer); ok && t.gentle {
		switch target := pointer.Elem().Underlying().(type) {
		case *types.Struct:
			t.exposeFields(target)
			return
		case *types.Map:
			if types.IsInterface(target.Elem()) {
				return
			}
		}
	}
	t.giveUpOn(exposed, t.seenTypes, false, t.traceHeld)
}

func (t *tracer) exposeFields(structure *types.Struct) {
	for field := range structure.Fields() {
		if !field.Exported() && !field.Embedded() {
			continue
		}
		giveUp(t.Within(field.Type(), t.fields[field])...)
		if types.IsInterface(field.Type()) {
			t.traceHeld(field, field.Type())
		} else {
			giveUp(t.Boxed(field.Type()))
			t.giveUpOn(field.Type(), t.seenTypes, false, t.traceHeld)
		}
	}
}

// traceHeld traces the interfaces that are stored in a field or, with nil, in any other memory.
func (t *tracer) traceHeld(holder *types.Var, held types.Type) {
	switch {
	case holder == nil:
		t.traceStored(held)
	case !t.seenFields[holder.Origin()]:
		t.seenFields[holder.Origin()] = true
		t.traceAll(t.inFields[holder.Origin()])
	}
}

// traceStored traces all the interfaces of a type that are stored in variables, lists and maps.
func (t *tracer) traceStored(of types.Type) {
	if t.stored.Set(of, true) == nil {
		t.traceAll(slices.DeleteFunc(slices.Clone(t.elsewhere), func(v ssa.Value) bool { return !types.Identical(v.Type(), of) }))
	}
}

// exposeAll is trace for a value that may come from anywhere.
func (t *tracer) exposeAll(of types.Type) {
	if held := heldInterface(of); held == nil {
		for _, argument := range t.generic {
			t.expose(argument) // the value is of a type parameter
		}
		return
	} else if held != of {
		t.traceStored(held)
		return
	} else if t.anywhere.Set(of, true) != nil {
		return
	}
	methods := of.Underlying().(*types.Interface)
	for _, boxed := range slices.Concat(t.boxedTypes, t.generic) {
		if query.IsOpen(boxed) || types.Implements(boxed, methods) {
			t.expose(boxed)
		}
	}
}
