package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// prelude is what all the programs of a package share.
const prelude = `
func either[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

// clip hides a capacity that the language leaves open.
func clip[T any](s []T) []T { return s[:len(s):len(s)] }

func upTo(n int) func(func(int) bool) {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
}
`

// helper is a package-level function.
type helper struct {
	name      string
	params    []variable
	result    *typ
	recursive bool // an extra first parameter counts the depth down
}

// function returns a signature and a body, in which outer and params are in scope.
// The body must see an integer variable. Any epilogue runs once the result is complete.
func (g *generator) function(outer, params []variable, result *typ, body func(), epilogue ...func()) string {
	caller := g.frame
	g.frame = &frame{result: variable{name: g.fresh("r"), typ: result}, depth: caller.depth}
	defer func() { g.frame = caller }()
	g.scope = slices.Concat(outer, params, []variable{g.result})
	g.scoped(nil, body)
	for _, write := range epilogue {
		write()
	}
	signature := list(len(params), func(i int) string { return params[i].name + " " + params[i].typ.name })
	return fmt.Sprintf("(%s) (%s %s) {\n%s\nreturn %[2]s\n}", signature, g.result.name, result, strings.Join(g.lines, "\n"))
}

// closure returns a function literal that captures the variables in scope.
func (g *generator) closure(params []variable, result *typ, body func()) string {
	return "func" + g.function(g.scope, params, result, body)
}

// compute writes a short body whose result depends on its arguments.
func (g *generator) compute() {
	g.statements(g.between(1, 2))
	g.statement(func() { g.collect(g.integer(g.elem, 1), g.elem) })
}

func (g *generator) params(types ...*typ) []variable {
	params := make([]variable, len(types))
	for i, t := range types {
		params[i] = variable{name: g.fresh("x"), typ: t}
	}
	return params
}

func (g *generator) method(receiver *typ) {
	self := g.params(receiver)
	g.depth++
	code := g.function(self, g.params(g.elem), g.elem, g.compute)
	g.depth--
	g.decls = append(g.decls, fmt.Sprintf("func (%s %s) step%s", self[0].name, receiver, code))
}

func (g *generator) funcValue(t *typ) string {
	return draw(g.dice, []exprRule{
		{when(g.nests(), 6), func() string { return g.closure(g.params(t.elem), t.elem, g.compute) }},
		{1, func() string { return fmt.Sprintf("func(x %s) %[1]s { return x + %s }", t.elem, g.scalarAs(t.elem)) }},
		{when(g.stepper != nil, 4), func() string { return g.value(g.counter, 0) + ".step" }},
	})()
}

func (g *generator) helperSignature() helper {
	types := []*typ{oneOf(g.dice, g.elem, uint8Type)}
	for range g.IntN(3) {
		types = append(types, oneOf(g.dice, g.types...))
	}
	return helper{name: g.global("helper"), params: g.params(types...), result: oneOf(g.dice, g.elem, intType)}
}

func (g *generator) define(h helper, params []variable, body func()) helper {
	code := g.function(g.tables, params, h.result, body)
	g.decls = append(g.decls, "func "+h.name+code)
	g.helpers = append(g.helpers, h)
	return h
}

func (g *generator) newHelper() helper {
	h := g.helperSignature()
	return g.define(h, h.params, g.compute)
}

func (g *generator) newRecursion() helper {
	h := g.helperSignature()
	h.recursive = true
	n := variable{g.fresh("n"), intType, true}
	return g.define(h, append([]variable{n}, h.params...), func() {
		g.emit("if %s <= 0 {\nreturn %s\n}", n.name, g.scalarAs(h.result))
		g.statement(func() { g.callAt(h, fmt.Sprint(n.name, " - ", g.between(1, 2))) })
		g.compute()
	})
}

func (g *generator) call(h helper) { g.callAt(h, g.small()) }

// callAt calls h, with the given depth if it is recursive. A call stands alone
// in its statement, because its effects are not ordered with the reads beside it.
func (g *generator) callAt(h helper, depth string) {
	args := list(len(h.params), func(i int) string { return g.element(h.params[i].typ, 1) })
	if h.recursive {
		args = depth + ", " + args
	}
	g.collect(g.bind(h.name+"("+args+")"), h.result)
}

func callable(t *typ) bool { return t.kind == funcKind || t.kind == stepperKind }

func (g *generator) dynamicCall() { g.invoke(g.place(callable, read)) }

// invoke calls a func, or the method of a stepper.
func (g *generator) invoke(callee string, t *typ) {
	arg := g.bind(g.integer(t.elem, 1))
	g.require(callee + " != nil")
	if t.kind == stepperKind {
		callee += ".step"
	}
	g.collect(g.bind(callee+"("+arg+")"), t.elem)
}
