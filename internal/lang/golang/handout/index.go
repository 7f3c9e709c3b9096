package handout

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/query"
)

// index has what go/ssa's referrers lack.
type index struct {
	ssa      *ssa.Program
	packages map[*types.Package]bool
	// users are those of package variables and of declared functions.
	users map[ssa.Value][]ssa.Instruction
	// fields has the selections of each field, and containers the lists and maps by the type of their elements.
	fields     map[*types.Var][]ssa.Value
	containers typeutil.Map
	// invoked has the names of the methods that are called through interfaces.
	invoked map[string]bool
	// invocations has those calls by the name.
	invocations map[string][]*ssa.CallCommon
}

func newIndex(functions []*ssa.Function) index {
	x := index{
		packages: map[*types.Package]bool{}, users: map[ssa.Value][]ssa.Instruction{},
		fields: map[*types.Var][]ssa.Value{}, invoked: map[string]bool{}, invocations: map[string][]*ssa.CallCommon{},
	}
	for _, fn := range functions {
		x.ssa = fn.Prog
		x.packages[fn.Pkg.Pkg] = true
		for _, param := range fn.Params {
			x.noteValue(param)
		}
		for in := range query.Instructions(fn) {
			x.note(in)
		}
	}
	return x
}

func (x *index) note(in ssa.Instruction) {
	var space [8]*ssa.Value
	for _, operand := range in.Operands(space[:0]) {
		switch v := (*operand).(type) {
		case *ssa.Global:
			x.users[v] = append(x.users[v], in)
			x.noteValue(v)
		case *ssa.Function:
			x.users[v] = append(x.users[v], in)
			if v.Object() != nil && v.Synthetic != "" { // a method value may be that of an interface
				x.invoked[v.Object().Name()] = true
			}
		}
	}
	if v, ok := in.(ssa.Value); ok {
		x.noteValue(v)
	}
	switch in := in.(type) {
	case *ssa.FieldAddr, *ssa.Field:
		if field := fieldOf(in.(ssa.Value)); field != nil {
			x.fields[field] = append(x.fields[field], in.(ssa.Value))
		}
	case ssa.CallInstruction:
		if in.Common().IsInvoke() {
			name := in.Common().Method.Name()
			x.invoked[name] = true
			x.invocations[name] = append(x.invocations[name], in.Common())
		}
	}
}

func (x *index) noteValue(v ssa.Value) {
	t := v.Type().Underlying()
	if pointer, ok := t.(*types.Pointer); ok {
		if t, ok = pointer.Elem().Underlying().(*types.Array); !ok {
			return
		}
	}
	container, ok := t.(interface{ Elem() types.Type })
	if !ok {
		return
	} else if _, isPlain := container.Elem().Underlying().(*types.Basic); isPlain {
		return
	}
	holders, ok := x.containers.At(container.Elem()).(*[]ssa.Value)
	if !ok {
		holders = new([]ssa.Value)
		x.containers.Set(container.Elem(), holders)
	}
	*holders = append(*holders, v)
}

func (x *index) usersOf(v ssa.Value) []ssa.Instruction {
	if v.Referrers() == nil {
		return x.users[v]
	}
	return *v.Referrers()
}

// callsOf lists the calls that name a function, or a closure of it.
func (x *index) callsOf(fn *ssa.Function) (calls []ssa.Value) {
	for _, user := range x.usersOf(fn) {
		users := []ssa.Instruction{user}
		if closure, ok := user.(*ssa.MakeClosure); ok {
			users = *closure.Referrers()
		}
		for _, user := range users {
			if call, ok := user.(*ssa.Call); ok && call.Call.StaticCallee() == fn {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// hasOnlyCalls reports whether callsOf has all that a function, which may be nil, is used for.
func (x *index) hasOnlyCalls(fn *ssa.Function) bool {
	if fn == nil || fn.Pkg == nil || !x.packages[fn.Pkg.Pkg] || fn.TypeParams().Len() > 0 {
		return false
	} else if fn.Parent() == nil && (token.IsExported(fn.Name()) || x.invoked[fn.Name()]) {
		return false
	}
	return !slices.ContainsFunc(x.usersOf(fn), func(user ssa.Instruction) bool { return slices.Contains(ValuesIn(user), fn) })
}

// ValuesIn lists the functions that an instruction makes into values.
func ValuesIn(in ssa.Instruction) (funcs []*ssa.Function) {
	operands := in.Operands(nil)
	switch in := in.(type) {
	case *ssa.DebugRef:
		return nil
	case *ssa.MakeClosure:
		if effects.IsOnlyCalled(in) {
			return nil
		}
	case ssa.CallInstruction:
		operands = operands[1:]
	}
	for _, operand := range operands {
		if fn, ok := (*operand).(*ssa.Function); ok {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

// fieldOf is nil for a selection through a type parameter.
func fieldOf(selection ssa.Value) *types.Var {
	var owner types.Type
	var i int
	switch v := selection.(type) {
	case *ssa.Field:
		owner, i = v.X.Type(), v.Field
	case *ssa.FieldAddr:
		pointer, ok := v.X.Type().Underlying().(*types.Pointer)
		if !ok {
			return nil
		}
		owner, i = pointer.Elem(), v.Field
	}
	if structure, ok := owner.Underlying().(*types.Struct); ok {
		return structure.Field(i).Origin()
	}
	return nil
}

// bindingsOf lists the variables that a free variable may stand for.
func bindingsOf(free *ssa.FreeVar) (variables []ssa.Value) {
	fn := free.Parent()
	for _, user := range *fn.Referrers() {
		if closure, ok := user.(*ssa.MakeClosure); ok {
			variables = append(variables, closure.Bindings[slices.Index(fn.FreeVars, free)])
		}
	}
	return variables
}
