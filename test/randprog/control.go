package randprog

import (
	"fmt"
	"slices"
)

func (g *generator) branch() {
	g.emit("if %s {", g.boolean(1))
	g.block()
	if g.chance(40) {
		g.emit("} else {")
		g.block()
	}
	g.emit("}")
}

func (g *generator) switchStatement() {
	g.emit("switch %s {", g.small())
	values := g.Perm(4)
	g.emit("case %d, %d:", values[0], values[1])
	g.block()
	if g.chance(30) {
		g.emit("fallthrough")
	}
	g.emit("%s:", oneOf(g.dice, "default", fmt.Sprint("case ", values[2])))
	g.block()
	g.emit("}")
}

func (g *generator) typeSwitch() {
	name, types := g.fresh("v"), g.boxed()
	g.emit("switch %s := %s.(type) {", name, g.load(anyType))
	for _, i := range g.Perm(len(types))[:2] {
		g.emit("case %s:", types[i])
		g.block(variable{name: name, typ: types[i]})
	}
	g.emit("%s:", oneOf(g.dice, "default", "case nil"))
	g.mark()
	g.emit("}")
}

// loop is an enclosing loop. It gets a label only when a jump needs one, as an
// unused label does not compile.
type loop struct {
	label string
}

// loop writes a loop of a few passes. Its variables are frozen, so that it ends.
func (g *generator) loop() {
	i := variable{g.fresh("i"), intType, true}
	vars := []variable{i}
	sequence := func(t *typ) bool { return t.kind == arrayKind || t.kind == sliceKind || t.kind == stringKind }
	linked := g.record != nil && g.has(pointerTo(g.record).is, read)
	header := draw(g.dice, []exprRule{
		{3, func() string { return fmt.Sprintf("%s := 0; %[1]s < %s; %[1]s++", i.name, g.bind(g.small())) }},
		{2, func() string { return fmt.Sprintf("%s := %s; %[1]s > 0; %[1]s--", i.name, g.small()) }},
		{2, func() string { return fmt.Sprintf("%s := range %s", i.name, g.small()) }},
		{1, func() string { return fmt.Sprintf("%s := range %d", i.name, g.between(2, 4)) }},
		{1, func() string { return fmt.Sprintf("%s := range upTo(%s)", i.name, g.small()) }},
		{2, func() string {
			vars[0].typ = uint8Type
			return fmt.Sprintf(oneOf(g.dice,
				"%s := uint8(%s); %[1]s != 0; %[1]s >>= 2",
				"%s := uint8(%s) & 15; %[1]s != 0; %[1]s &= %[1]s - 1",
				"%s := uint8(%s); %[1]s >= 64; %[1]s += 64", // Ends by wrapping around.
			), i.name, g.scalar())
		}},
		{when(g.has(sequence, read), 9), func() string {
			over, t := g.place(sequence, read)
			e := variable{g.fresh("e"), t.elem, true}
			if t.kind == stringKind {
				e.typ = runeType
			}
			vars = append(vars, e)
			return fmt.Sprintf("%s, %s := range %s", i.name, e.name, over)
		}},
		{when(linked, 7), func() string {
			n := variable{g.fresh("n"), pointerTo(g.record), true}
			vars = append(vars, n)
			// The list may have a cycle.
			return fmt.Sprintf("%s, %s := 0, %s; %[2]s != nil && %[1]s < 3; %[1]s, %[2]s = %[1]s+1, %[2]s.next", i.name, n.name, g.load(n.typ))
		}},
	})()

	var this loop
	start := len(g.lines)
	g.emit("for %s {", header)
	g.loops = append(g.loops, &this)
	g.block(vars...)
	g.loops = g.loops[:len(g.loops)-1]
	g.emit("}")
	if this.label != "" {
		g.lines = slices.Insert(g.lines, start, this.label+":")
	}
}

func (g *generator) jump() {
	label := ""
	if target := oneOf(g.dice, g.loops...); target != g.loops[len(g.loops)-1] {
		if target.label == "" {
			target.label = g.fresh("outer")
		}
		label = target.label
	}
	g.guard(g.boolean(0))
	g.emit("%s %s", oneOf(g.dice, "break", "continue"), label)
}

func (g *generator) earlyReturn() {
	g.guard(g.boolean(0))
	g.emit("return %s", g.operand(g.result.typ, 1))
}

func (g *generator) raise() {
	g.guard(g.boolean(0))
	g.emit("panic(%s)", oneOf(g.dice, g.scalar(), `"raised"`))
}

// try writes a call of a function literal that recovers from its own panics.
func (g *generator) try() {
	handler := g.result
	literal := g.closure(nil, g.elem, func() {
		g.emit("defer func() {\nif e := recover(); e != nil {")
		g.statement(func() { g.handle(handler) })
		g.emit("}\n}()")
		g.recovering = true
		g.statements(g.between(2, 3))
	})
	g.collect(g.bind(literal+"()"), g.elem)
}

// handle writes what happens to the recovered value e. It leaves a trace in
// the result of the function that recovers, and in that of its caller.
func (g *generator) handle(caller variable) {
	g.emit("%s++", caller.name)
	if g.slip() {
		g.emit("if %s {\npanic(e)\n}", g.rare())
	}
	if g.chance(50) {
		g.guard(fmt.Sprintf("_, ok := e.(%s); ok", oneOf(g.dice, "error", "string", g.elem.name)))
	}
	g.mark()
}

func (g *generator) deferStatement() {
	// The argument is evaluated now and the body later, over the caller's result.
	caller, arg := g.result, g.value(g.elem, 1)
	x := variable{name: g.fresh("x"), typ: g.elem}
	literal := g.closure([]variable{x}, caller.typ, func() {
		g.statements(1)
		g.emit("%s = %[1]s*2 + %s", caller.name, convert(x.name, x.typ, caller.typ))
	})
	g.emit("defer %s(%s)", literal, arg)
}
