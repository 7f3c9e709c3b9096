package randprog

import "fmt"

// collect folds an integer expression of type t into the function's result.
func (g *generator) collect(expr string, t *typ) {
	g.emit("%s %s= %s", g.result.name, oneOf(g.dice, "+", "+", "+", "-", "^"), convert(expr, t, g.result.typ))
}

// mark leaves a trace in the result that control came this way.
func (g *generator) mark() {
	g.emit("%s += %d", g.result.name, g.between(1, 99))
}

// digest folds something of expr, of any type t, into the function's result.
func (g *generator) digest(expr string, t *typ) {
	switch t.kind {
	case intKind:
		g.collect(expr, t)
	case boolKind:
		g.guard(expr)
		g.mark()
	case floatKind:
		g.guard(fmt.Sprintf("%s > -30000 && %[1]s < 30000", expr))
		g.collect("int32("+expr+")", runeType)
	case stringKind, sliceKind, mapKind:
		g.digestElements(expr, t)
	case anyKind:
		inner := oneOf(g.dice, g.elem, oneOf(g.dice, g.boxed()...))
		name := g.fresh("t")
		g.guard(fmt.Sprintf("%s, ok := %s.(%s); ok", name, expr, inner))
		g.digest(name, inner)
	case funcKind, stepperKind:
		g.invoke(expr, t)
	default:
		g.collect(g.descend(expr, t, ofKind(intKind)))
	}
}

func (g *generator) digestElements(expr string, t *typ) {
	g.collect("len("+expr+")", intType)
	switch {
	case g.chance(35):
		// Only +, so that the order of a map does not matter.
		g.emit("for _, e := range %s {\n%s += %s(e)\n}", expr, g.result.name, g.result.typ)
	case t.kind == mapKind:
		g.collect(expr+"["+g.key(t)+"]", t.elem)
	case t.kind == stringKind:
		g.collect(g.index(expr, t), uint8Type)
	default:
		g.collect(g.index(expr, t), t.elem)
	}
}
