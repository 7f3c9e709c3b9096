// Package input describes a call of a method and its arguments. It reads one from a model or
// from the command line, and writes it as C#. It also reads the values that a concrete run has left.
package input

import "cosym/internal/lang/cil/types"

// Value is an argument, or a part of one. Objects that are one are one *Value.
type Value struct {
	Type *types.Type
	// Default is null, or all zeros. Nothing else is then set.
	Default bool
	Bits    uint64   // of a primitive or an enum
	Text    []uint16 // of a string
	// Extents and Elements make an array, or a span of one. A reference to a variable is like an array of one element.
	Extents  []int
	Elements []Element
	// Constructor makes an object or a struct from Args, or is a method that returns one. Without one, it starts as zeros. Steps follow.
	Constructor *types.Method
	Args        []*Value
	Steps       []Step
	// Stub says that it is a delegate, or of a class made up for the call, and does nothing but give Answers.
	Stub    bool
	Answers []Answer

	shown bool // it is a result, which no one need make
}

// Element is one element of an array that is not the default. Those of several dimensions are numbered row by row.
type Element struct {
	Index int
	Value *Value
}

// Step sets a field to its one argument, or else calls a method.
type Step struct {
	Field  *types.Field
	Method *types.Method
	Args   []*Value
}

// Answer is what a stub's method returns, call by call. After that it returns the default.
type Answer struct {
	Method  *types.Method
	Results []*Value
}

// Call is a call of a method. The receiver is its first argument, unless it is a constructor.
type Call struct {
	Method *types.Method
	Args   []*Value
	Then   []Later
}

// Plan is a call whose values are yet to be chosen.
type Plan struct {
	Method *types.Method
	// Makers has, by the number of a parameter, a constructor and then the methods that make its argument.
	Makers map[int][]*types.Method
	// Followed says that the caller goes on to use the code that it is handed.
	Followed bool
}

// Params are the types of the arguments of a call of m.
func Params(m *types.Method) []*types.Type {
	if m.IsConstructor() {
		return m.Params()[1:]
	}
	return m.Params()
}

// Result is the type of what a call of m gives.
func Result(m *types.Method) *types.Type {
	if m.IsConstructor() {
		return m.Owner
	}
	return m.Result()
}

// ElementType is the type of the Elements of an array, a span or a reference, and nil for any other type.
func ElementType(t *types.Type) *types.Type {
	if t.IsSpan() {
		return t.Args[0]
	}
	return t.Elem
}

// Overridden lists the methods of a stub: those with Answers first.
func (v *Value) Overridden() []Answer {
	all, answered := append([]Answer{}, v.Answers...), map[*types.Method]bool{}
	for _, a := range all {
		answered[a.Method] = true
	}
	var needed []*types.Method
	if v.Type.IsDelegate() {
		needed = []*types.Method{v.Type.Method(v.Type.Def.Named("Invoke")[0])}
	} else {
		needed = v.Type.Abstract()
	}
	for _, m := range needed {
		if !answered[m] {
			all = append(all, Answer{Method: m})
		}
	}
	return all
}

func (v *Value) parts() (parts []*Value) {
	parts = append(parts, v.Args...)
	for _, e := range v.Elements {
		parts = append(parts, e.Value)
	}
	for _, s := range v.Steps {
		parts = append(parts, s.Args...)
	}
	for _, a := range v.Answers {
		parts = append(parts, a.Results...)
	}
	return parts
}

// Uses counts how often the call mentions each value.
func (c *Call) Uses() map[*Value]int {
	uses := map[*Value]int{}
	var visit func(values []*Value)
	visit = func(values []*Value) {
		for _, v := range values {
			if uses[v]++; uses[v] == 1 {
				visit(v.parts())
			}
		}
	}
	visit(c.Args)
	for _, l := range c.Then {
		visit(l.Args)
	}
	return uses
}

func (v *Value) isZero() bool { return v.Default || v.Type.IsScalar() && v.Bits == 0 }

func (v *Value) length() int {
	length := 1
	for _, extent := range v.Extents {
		length = min(length*extent, maxElements+1)
	}
	return length
}
