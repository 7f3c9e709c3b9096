package randprog

import (
	"fmt"
	"slices"
)

// maxDepth bounds the nesting of blocks and functions, and with it the running time.
const maxDepth = 3

// statements writes up to n statements, and at least one.
func (g *generator) statements(n int) {
	for i := 0; i == 0 || i < n && g.fuel > 0; i++ {
		g.fuel--
		g.statement(draw(g.dice, g.statementRules()))
	}
}

func (g *generator) statementRules() []stmtRule {
	nests := g.nests()
	return []stmtRule{
		{3, func() { g.declare(oneOf(g.dice, g.types...)) }},
		{when(g.has(g.assignable, write), 7), g.assign},
		{7, g.update},
		{when(g.has(g.assignable, write), 1), g.swap},
		{when(g.has(ofKind(sliceKind), write), 9), g.sliceStatement},
		{when(g.has(ofKind(mapKind), read), 12), g.mapStatement},
		{when(g.has(callable, read), 6), g.dynamicCall},
		{when(len(g.helpers) > 0, 3), func() { g.call(oneOf(g.dice, g.helpers...)) }},
		{when(len(g.probes) < maxProbes-1, 1), func() { g.probe(g.integer(oneOf(g.dice, intTypes...), 2)) }},
		{when(len(g.loops) > 0, 6), g.jump},
		{when(g.depth > 1, 1), g.earlyReturn},
		{when(g.recovering, 4), g.raise},
		{when(nests, 5), g.branch},
		{when(nests, 1), g.switchStatement},
		{when(nests && g.has(anyType.is, read), 4), g.typeSwitch},
		{when(nests, 6), g.loop},
		{when(nests, 3), g.gotoGraph},
		{when(nests, 3), g.linkedList},
		{when(nests, 2), func() { g.call(g.newHelper()) }},
		{when(nests, 1), func() { g.call(g.newRecursion()) }},
		{when(nests, 2), g.try},
		{when(nests && g.depth > 1, 2), g.deferStatement},
	}
}

// nests reports whether there is room for another block.
func (g *generator) nests() bool { return g.depth < maxDepth && g.fuel > 0 }

// block writes the inside of a pair of braces, where vars are in scope.
func (g *generator) block(vars ...variable) {
	g.scoped(vars, func() { g.statements(g.between(1, 3)) })
}

// assignable excludes funcs, which could otherwise be made to call themselves.
func (g *generator) assignable(t *typ) bool { return t.kind != funcKind && g.uses(t) }

func (g *generator) declare(t *typ) {
	v := variable{name: g.fresh("v"), typ: t}
	start := len(g.lines)
	g.statement(func() {
		if value := g.value(t, 2); g.guards == 0 {
			g.emit("%s := %s", v.name, value)
		} else {
			g.lines = slices.Insert(g.lines, start, fmt.Sprintf("var %s %s", v.name, t))
			g.emit("%s = %s", v.name, value)
		}
	})
	g.scope = append(g.scope, v)
}

func (g *generator) assign() {
	target, t := g.place(g.assignable, write)
	value := g.value(t, 2)
	if value == target {
		value = g.build(t, 2)
	}
	g.emit("%s = %s", target, value)
}

func (g *generator) update() {
	target, t := g.place(ofKind(intKind), write)
	if g.chance(20) {
		g.emit("%s%s", target, oneOf(g.dice, "++", "--"))
		return
	}
	g.emit("%s %s= %s", target, oneOf(g.dice, "+", "+", "-", "^", "|"), g.operand(t, 1))
}

func (g *generator) swap() {
	left, t := g.place(g.assignable, write)
	right := g.target(t)
	if right == left {
		right = g.bind(g.build(t, 1))
	}
	g.emit("%s, %s = %[2]s, %[1]s", left, right)
}

func (g *generator) sliceStatement() {
	s, t := g.place(ofKind(sliceKind), write)
	appendTo := func(tail string) {
		g.limitGrowth(s)
		grown := g.bind(fmt.Sprintf("clip(append(%s, %s))", s, tail))
		g.emit("%s = %s", g.target(t), grown)
	}
	draw(g.dice, []stmtRule{
		{4, func() { appendTo(list(g.between(1, 2), func(int) string { return g.element(t.elem, 1) })) }},
		{2, func() {
			tail := g.bind(g.value(t, 0))
			g.limitGrowth(tail)
			appendTo(tail + "...")
		}},
		{4, func() { g.collect(g.bind(fmt.Sprintf("copy(%s, %s)", s, g.value(t, 0))), intType) }},
		{1, func() { g.emit("clear(%s)", s) }},
		{2, func() {
			// Nothing else sees the slice while it grows, so its capacity cannot matter.
			built, i := g.bind(fmt.Sprintf("%s(nil)", t)), g.fresh("i")
			g.emit("for %s := range %s {", i, g.small())
			g.emit("%s = append(%[1]s, %s(%s)+%s)\n}", built, t.elem, i, g.scalarAs(t.elem))
			g.emit("%s = clip(%s)", s, built)
		}},
	})()
}

func (g *generator) mapStatement() {
	m, t := g.place(ofKind(mapKind), read)
	key := g.key(t)
	draw(g.dice, []stmtRule{
		{12, func() {
			g.require(m + " != nil")
			g.emit("%s[%s] %s %s", m, key, oneOf(g.dice, "=", "=", "+="), g.element(t.elem, 1))
		}},
		{4, func() { g.emit("delete(%s, %s)", m, key) }},
		{4, func() {
			g.guard(fmt.Sprintf("e, ok := %s[%s]; ok", m, key))
			g.collect("e + 1", t.elem)
		}},
		{1, func() {
			g.guard(fmt.Sprintf("%s[%s] != 0", m, key))
			g.emit("clear(%s)", m)
		}},
	})()
}
