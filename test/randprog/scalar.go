package randprog

import (
	"fmt"
	"math"
)

// Apart from literal, no method here returns a constant: the compiler rejects
// constants that overflow, divide by zero or index out of range.

// literal returns an untyped constant that fits the integer type t.
func (g *generator) literal(t *typ) string {
	largest := uint64(math.MaxUint64) >> (64 - t.bits + when(t.signed, 1))
	return draw(g.dice, []exprRule{
		{6, func() string { return fmt.Sprint(g.between(1, 9)) }},
		{3, func() string { return fmt.Sprint(g.IntN(128)) }},
		{when(t.signed, 2), func() string { return fmt.Sprint(-g.between(1, 9)) }},
		{1, func() string {
			return fmt.Sprint(oneOf(g.dice, 0, largest, largest-1, largest/2+1, g.Uint64N(largest)))
		}},
		{when(t.signed, 1), func() string { return fmt.Sprint(-int64(largest) - int64(g.IntN(2))) }},
	})()
}

// scalar returns an integer variable, of any type.
func (g *generator) scalar() string {
	return g.pick(func(v variable) bool { return v.typ.kind == intKind && v.name != g.result.name }).name
}

// scalarAs returns an integer variable, converted to t.
func (g *generator) scalarAs(t *typ) string { return fmt.Sprintf("%s(%s)", t, g.scalar()) }

// small returns an int between -3 and 4, for an index, a size or a count.
func (g *generator) small() string {
	return fmt.Sprintf(oneOf(g.dice, "int(%s & 3)", "int(%s %% 4)", "int(%s&1) + 1", "int(uint8(%s) >> 6)", "int(uint8(%s) %% 5)"), g.scalar())
}

func convert(expr string, from, to *typ) string {
	if from.is(to) {
		return expr
	}
	return fmt.Sprintf("%s(%s)", to, expr)
}

// integer returns an expression of the integer type t, at most depth operators deep.
func (g *generator) integer(t *typ, depth int) string {
	if depth <= 0 {
		return g.integerLeaf(t)
	}
	sub := func() string { return g.integer(t, depth-g.between(1, 2)) }
	return draw(g.dice, []exprRule{
		{2, func() string { return g.integerLeaf(t) }},
		{8, func() string {
			return fmt.Sprintf("(%s %s %s)", sub(), oneOf(g.dice, "+", "+", "+", "-", "-", "&", "|", "^", "&^"), g.operand(t, depth-1))
		}},
		{2, func() string { return fmt.Sprintf("(%s * %s)", sub(), g.literal(t)) }},
		{1, func() string { return fmt.Sprintf("(%s * %s)", sub(), g.integerLeaf(t)) }},
		{2, func() string { return fmt.Sprintf("(%s %s %s)", sub(), oneOf(g.dice, "/", "%"), g.divisor(t)) }},
		{2, func() string { return fmt.Sprintf("(%s %s %s)", sub(), oneOf(g.dice, "<<", ">>"), g.shiftCount(t)) }},
		{1, func() string { return fmt.Sprintf("(%s%s)", oneOf(g.dice, "-", "^"), sub()) }},
		{1, func() string { return fmt.Sprintf("%s(%s, %s)", oneOf(g.dice, "min", "max"), sub(), g.operand(t, 0)) }},
		{3, func() string {
			from := oneOf(g.dice, intTypes...)
			return convert(g.integer(from, depth-1), from, t)
		}},
	})()
}

// operand is integer where a constant is allowed too.
func (g *generator) operand(t *typ, depth int) string {
	if g.chance(45) {
		return g.literal(t)
	}
	return g.integer(t, depth)
}

func (g *generator) integerLeaf(t *typ) string {
	sized := func(t *typ) bool { return t.kind == sliceKind || t.kind == stringKind || t.kind == mapKind }
	return draw(g.dice, []exprRule{
		{10, func() string {
			v := g.pick(func(v variable) bool { return v.name != g.result.name && v.typ.reaches(ofKind(intKind), maxPath) })
			expr, from := g.descend(v.name, v.typ, ofKind(intKind))
			return convert(expr, from, t)
		}},
		{when(g.has(sized, read), 1), func() string {
			expr, _ := g.place(sized, read)
			return convert("len("+expr+")", intType, t)
		}},
		{when(g.has(ofKind(sliceKind), read), 1), func() string {
			expr, _ := g.place(ofKind(sliceKind), read)
			return convert("cap("+expr+")", intType, t)
		}},
		{when(g.has(ofKind(mapKind), read), 3), func() string {
			m, from := g.place(ofKind(mapKind), read)
			return convert(m+"["+g.key(from)+"]", from.elem, t)
		}},
		{when(g.has(stringType.is, read), 3), func() string {
			return convert(g.index(g.load(stringType), stringType), uint8Type, t)
		}},
		{when(g.has(anyType.is, read), 2), func() string {
			asserted := fmt.Sprintf("%s.(%s)", g.load(anyType), g.elem)
			g.require("_, ok := " + asserted + "; ok")
			return convert(asserted, g.elem, t)
		}},
	})()
}

func (g *generator) divisor(t *typ) string {
	return draw(g.dice, []exprRule{
		{4, func() string { return fmt.Sprint(g.between(2, 11)) }},
		{when(t.signed, 1), func() string { return fmt.Sprint(-g.between(1, 3)) }},
		{1, func() string { return "(" + g.integerLeaf(t) + " | 1)" }},
		{3, func() string {
			d := g.bind(g.integer(t, 1))
			g.require(d+" != 0", d+" >= 0", d+" != 1")
			return d
		}},
	})()
}

func (g *generator) shiftCount(t *typ) string {
	return draw(g.dice, []exprRule{
		{4, func() string { return fmt.Sprint(oneOf(g.dice, 1, 2, 3, 4, 7, t.bits-1, t.bits)) }},
		{2, func() string { return "(" + g.scalar() + " & 7)" }},
		{1, func() string { return g.integerLeaf(uint8Type) }},
		{2, func() string {
			n := g.bind(g.integer(int8Type, 1))
			g.require(n+" >= 0", n+" >= -1")
			return n
		}},
	})()
}

func (g *generator) boolean(depth int) string {
	equatable := func(t *typ) bool { return t.kind == pointerKind || t.kind == arrayKind || t.kind == structKind }
	ordered := func(t *typ) bool { return t.kind == floatKind || t.kind == stringKind }
	equality := oneOf(g.dice, "==", "!=")
	order := oneOf(g.dice, "<", "<=", ">", ">=", "<", ">", equality)
	return draw(g.dice, []exprRule{
		{6, func() string {
			t := oneOf(g.dice, g.elem, int8Type, uint8Type)
			return fmt.Sprintf("(%s %s %s)", g.integer(t, depth), order, g.operand(t, 0))
		}},
		{3, func() string { return fmt.Sprintf("(%s&%d %s 0)", g.scalar(), g.between(1, 12), equality) }},
		{when(g.has(boolType.is, read), 4), func() string { return oneOf(g.dice, "", "!") + g.load(boolType) }},
		{when(depth > 0, 3), func() string {
			return fmt.Sprintf("(%s %s %s)", g.boolean(depth-1), oneOf(g.dice, "&&", "||", "&&", "||", equality), g.boolean(depth-1))
		}},
		{when(g.has(equatable, read), 2), func() string {
			left, t := g.place(equatable, read)
			return fmt.Sprintf("(%s %s %s)", left, equality, g.load(t))
		}},
		{when(g.has((*typ).nilable, read), 1), func() string {
			expr, _ := g.place((*typ).nilable, read)
			return fmt.Sprintf("(%s %s nil)", expr, equality)
		}},
		{when(g.has(ordered, read), 4), func() string {
			left, t := g.place(ordered, read)
			return fmt.Sprintf("(%s %s %s)", left, order, g.value(t, 0))
		}},
		{when(g.has(anyType.is, read), 2), func() string {
			left := g.load(anyType)
			g.require(fmt.Sprintf("_, ok := %s.(%s); !ok", left, sliceOf(g.elem)))
			return fmt.Sprintf("(%s %s %s)", left, equality, g.value(anyType, 0))
		}},
	})()
}

func (g *generator) float(t *typ, depth int) string {
	constant := oneOf(g.dice, "0.1", "0.5", "-1.5", "3", "100", "1e30")
	return draw(g.dice, []exprRule{
		{2, func() string { return g.scalarAs(t) }},
		{when(g.has(t.is, read), 3), func() string { return g.load(t) }},
		{when(depth > 0, 5), func() string {
			return fmt.Sprintf("%s(%s %s %s)", t, g.float(t, depth-1), oneOf(g.dice, "+", "-", "*", "/"), constant)
		}},
		{when(depth > 0, 3), func() string {
			return fmt.Sprintf("%s(%s %s %s)", t, g.float(t, depth-1), oneOf(g.dice, "+", "-", "*"), g.float(t, 0))
		}},
	})()
}

func (g *generator) stringLiteral() string {
	return fmt.Sprintf("%q", oneOf(g.dice, "", "a", "b", "ab", "go!", "é", "a世", "\xff", "x\xc3", "😀"))
}

func (g *generator) text() string {
	bytes := sliceOf(uint8Type)
	found := g.has(stringType.is, read)
	return draw(g.dice, []exprRule{
		{2, g.stringLiteral},
		{2, func() string {
			return fmt.Sprintf("string(rune(%s)%s)", g.scalar(), oneOf(g.dice, "", " + 100", " << 4", " + 0xd7c0"))
		}},
		{1, func() string {
			return fmt.Sprintf("string([]byte{%s, %s})", g.operand(uint8Type, 0), g.operand(uint8Type, 0))
		}},
		{when(g.has(bytes.is, read), 3), func() string { return "string(" + g.load(bytes) + ")" }},
		{when(found, 3), func() string { return g.reslice(g.load(stringType), stringType) }},
		{when(found, 4), func() string {
			left := g.load(stringType)
			g.limitGrowth(left)
			return "(" + left + " + " + oneOf(g.dice, g.stringLiteral(), left) + ")"
		}},
	})()
}

// limitGrowth keeps a string or slice, and so the loops over it, short.
func (g *generator) limitGrowth(expr string) {
	g.guard("len(" + expr + ") < 5")
}
