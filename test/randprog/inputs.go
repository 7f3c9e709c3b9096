package randprog

import "fmt"

// chooseInputs returns the parameters of a program's function: at most 16 bits
// in all, and usually far fewer. The first holds an integer.
func (g *generator) chooseInputs() []variable {
	first := oneOf(g.dice, byteTypes...)
	flags := arrayOf(g.between(2, 3), boolType)
	return g.params(draw(g.dice, []weighted[func() []*typ]{
		{30, func() []*typ { return []*typ{first} }},
		{25, func() []*typ { return []*typ{first, boolType} }},
		{10, func() []*typ { return []*typ{first, boolType, boolType} }},
		{10, func() []*typ { return []*typ{first, flags} }},
		{10, func() []*typ { return []*typ{g.inputStruct(first, oneOf(g.dice, boolType, flags))} }},
		{10, func() []*typ { return []*typ{first, oneOf(g.dice, byteTypes...)} }},
		{3, func() []*typ { return []*typ{arrayOf(2, first)} }},
		{2, func() []*typ { return []*typ{g.inputStruct(first, oneOf(g.dice, byteTypes...))} }},
	})()...)
}

func (g *generator) inputStruct(a, b *typ) *typ {
	t := &typ{kind: structKind, name: g.global("Input"), fields: []field{{"A", a}, {"B", b}}}
	g.decls = append(g.decls, t.declaration())
	return t
}

// unpacker spells the bool or byte, of type t, that starts at a bit of a packed input.
type unpacker func(t *typ, bit int) string

// fromVariable unpacks an int variable named input.
func fromVariable(t *typ, bit int) string {
	if t.kind == boolKind {
		return fmt.Sprintf("input>>%d&1 != 0", bit)
	}
	return fmt.Sprintf("%s(input >> %d)", t, bit)
}

// fromConstant unpacks input into literals.
func fromConstant(input int) unpacker {
	return func(t *typ, bit int) string {
		switch {
		case t.kind == boolKind:
			return fmt.Sprint(input>>bit&1 != 0)
		case t.signed:
			return fmt.Sprint(int8(input >> bit))
		default:
			return fmt.Sprint(uint8(input >> bit))
		}
	}
}

// call returns a call of the draft's function, and how many bits its arguments take.
func (d draft) call(unpack unpacker) (expr string, bits int) {
	var argument func(t *typ) string
	argument = func(t *typ) string {
		switch t.kind {
		case arrayKind:
			return composite(t, list(t.length, func(int) string { return argument(t.elem) }))
		case structKind:
			return composite(t, list(len(t.fields), func(i int) string { return argument(t.fields[i].typ) }))
		default:
			leaf := unpack(t, bits)
			bits += max(t.bits, 1)
			return leaf
		}
	}
	args := list(len(d.inputs), func(i int) string { return argument(d.inputs[i].typ) })
	return functionName(d.seed) + "(" + args + ")", bits
}
