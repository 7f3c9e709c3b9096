package randprog

import "fmt"

// value returns an expression of type t that has no effects.
func (g *generator) value(t *typ, depth int) string {
	return draw(g.dice, []exprRule{
		{6, func() string { return g.build(t, depth) }},
		{when(t.kind != intKind && g.has(t.is, read), 2), func() string { return g.load(t) }},
		{when(depth > 0, 1), func() string {
			return fmt.Sprintf("either[%s](%s, %s, %s)", t, g.boolean(0), g.value(t, 0), g.value(t, 0))
		}},
	})()
}

// build returns a new value of type t.
func (g *generator) build(t *typ, depth int) string {
	if t.nilable() && g.chance(7) {
		return fmt.Sprintf("(%s)(nil)", t)
	}
	switch t.kind {
	case intKind:
		return g.integer(t, depth)
	case boolKind:
		return g.boolean(depth)
	case floatKind:
		return g.float(t, depth)
	case stringKind:
		return g.text()
	case arrayKind:
		return g.array(t)
	case sliceKind:
		return g.slice(t)
	case pointerKind:
		return g.pointer(t, depth)
	case structKind:
		return composite(t, list(len(t.fields), func(i int) string { return g.element(t.fields[i].typ, depth-1) }))
	case mapKind:
		// Only one entry: the order in which a literal's entries are stored is open.
		return composite(t, list(g.IntN(2), func(int) string { return g.key(t) + ": " + g.element(t.elem, 0) }))
	case anyKind:
		return "any(" + g.value(oneOf(g.dice, append(g.boxed(), g.elem, g.elem)...), 0) + ")"
	case stepperKind:
		return fmt.Sprintf("%s(%s)", t, g.value(oneOf(g.dice, g.counter, pointerTo(g.record)), 0))
	default:
		return g.funcValue(t)
	}
}

// composite is parenthesised so that it may stand in the header of a statement.
func composite(t *typ, elements string) string {
	return fmt.Sprintf("(%s{%s})", t, elements)
}

// element is value where a constant is allowed too.
func (g *generator) element(t *typ, depth int) string {
	if t.kind == intKind {
		return g.operand(t, depth)
	}
	return g.value(t, depth)
}

// key returns a key for the map type t, from few enough that keys collide.
func (g *generator) key(t *typ) string {
	switch {
	case t.key.kind != intKind:
		return g.value(t.key, 0)
	case g.chance(35):
		return fmt.Sprint(g.IntN(3))
	default:
		return convert(g.small(), intType, t.key)
	}
}

func (g *generator) array(t *typ) string {
	if from := sliceOf(t.elem); g.has(from.is, read) && g.chance(30) {
		s := g.load(from)
		g.require(fmt.Sprintf("len(%s) >= %d", s, t.length), fmt.Sprintf("cap(%s) >= %d", s, t.length))
		return fmt.Sprintf("(%s)(%s)", t, s)
	}
	return composite(t, list(g.between(t.length-1, t.length), func(int) string { return g.element(t.elem, 0) }))
}

func (g *generator) slice(t *typ) string {
	backing := func(u *typ) bool { return (u.kind == arrayKind || u.kind == sliceKind) && u.elem.is(t.elem) }
	return draw(g.dice, []exprRule{
		{2, func() string {
			return composite(t, list(g.between(1, 4), func(int) string { return g.element(t.elem, 0) }))
		}},
		{2, func() string {
			n := g.bind(g.small())
			capacity := g.between(3, 5)
			g.require(fmt.Sprintf("%s >= 0 && %[1]s <= %d", n, capacity), n+" >= 0", n+" >= -1")
			return fmt.Sprintf("make(%s, %s%s)", t, n, oneOf(g.dice, "", fmt.Sprint(", ", capacity)))
		}},
		{when(g.has(backing, write), 3), func() string {
			base, _ := g.place(backing, write)
			return base + "[:]"
		}},
		{when(g.has(backing, write), 5), func() string { return g.reslice(g.place(backing, write)) }},
		{when(t.elem.is(uint8Type) && g.has(stringType.is, read), 4), func() string { return "clip([]byte(" + g.load(stringType) + "))" }},
	})()
}

func (g *generator) pointer(t *typ, depth int) string {
	return draw(g.dice, []exprRule{
		{when(g.has(t.elem.is, write), 6), func() string { return "(&" + g.target(t.elem) + ")" }},
		{1, func() string { return fmt.Sprintf("new(%s)", t.elem) }},
		{when(depth > 0, 2), func() string { return "(&" + g.bind(g.value(t.elem, depth-1)) + ")" }},
	})()
}
