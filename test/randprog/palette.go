package randprog

import (
	"fmt"
	"slices"
)

// palette is the few types that one program uses. With few types, variables
// meet and alias; and a construct that cosym gives up on spoils only the
// programs that drew it.
type palette struct {
	elem   *typ   // the integer type that containers hold
	types  []*typ // what variables are declared as
	tables []variable

	record  *typ // a struct with a pointer to its own type, or nil
	stepper *typ // an interface of *record and counter, or nil
	counter *typ
}

func (g *generator) choosePalette() {
	g.elem = oneOf(g.dice, intTypes...)
	g.types = []*typ{g.elem}
	array := arrayOf(g.between(2, 4), g.elem)
	for range g.between(1, 2) {
		draw(g.dice, []stmtRule{
			{3, func() { g.use(oneOf(g.dice, intTypes...), boolType) }},
			{2, func() { g.use(oneOf(g.dice, array, arrayOf(2, arrayOf(2, g.elem)))) }},
			{6, func() { g.use(array, sliceOf(g.elem)) }},
			{4, func() { g.use(oneOf(g.dice, g.elem, array), pointerTo(g.elem)) }},
			{1, func() {
				g.use(pointerTo(g.elem), oneOf(g.dice, pointerTo(pointerTo(g.elem)), arrayOf(2, pointerTo(g.elem))))
			}},
			{4, g.useRecord},
			{4, g.useMap},
			{3, func() { g.use(stringType) }},
			{1, func() { g.use(stringType, sliceOf(uint8Type)) }},
			{1, func() { g.use(oneOf(g.dice, floatTypes...)) }},
			{3, func() { g.use(anyType) }},
			{2, g.useStepper},
			{3, func() { g.use(funcOn(g.elem)) }},
			{1, g.useTable},
		})()
	}
}

func (g *generator) use(types ...*typ) {
	for _, t := range types {
		if !g.uses(t) {
			g.types = append(g.types, t)
		}
	}
}

func (g *generator) uses(t *typ) bool { return slices.ContainsFunc(g.types, t.is) }

func (g *generator) useMap() {
	g.use(mapOf(oneOf(g.dice, uint8Type, intType, g.elem, boolType, stringType, arrayOf(2, boolType)), g.elem))
}

func (g *generator) useRecord() {
	if g.record != nil {
		return
	}
	g.record = &typ{kind: structKind, name: g.global("record")}
	g.record.fields = []field{
		{"a", g.elem},
		{"b", oneOf(g.dice, g.elem, oneOf(g.dice, intTypes...), arrayOf(2, g.elem))},
		{"next", pointerTo(g.record)},
	}
	g.decls = append(g.decls, g.record.declaration())
	g.use(g.record, pointerTo(g.record))
}

func (g *generator) useStepper() {
	if g.stepper != nil {
		return
	}
	g.useRecord()
	counter := *g.elem
	counter.name = g.global("counter")
	g.counter = &counter
	name := g.global("stepper")
	g.decls = append(g.decls,
		fmt.Sprintf("type %s %s", g.counter, g.elem),
		fmt.Sprintf("type %s interface{ step(%s) %[2]s }", name, g.elem))
	// The methods are written before the interface is on offer, so they cannot call themselves.
	g.method(g.counter)
	g.method(pointerTo(g.record))
	g.stepper = &typ{kind: stepperKind, name: name, elem: g.elem}
	g.use(g.stepper)
}

// useTable declares a package-level array that nothing writes.
func (g *generator) useTable() {
	table := variable{g.global("table"), arrayOf(g.between(3, 8), g.elem), true}
	values := list(table.typ.length, func(int) string { return g.literal(g.elem) })
	g.decls = append(g.decls, fmt.Sprintf("var %s = %s{%s}", table.name, table.typ, values))
	g.tables = append(g.tables, table)
}

// boxed returns the dynamic types that a value of type any may have.
func (g *generator) boxed() []*typ {
	types := []*typ{g.elem, boolType, stringType, pointerTo(g.elem), sliceOf(g.elem)}
	if g.record != nil {
		types = append(types, g.record)
	}
	return types
}
