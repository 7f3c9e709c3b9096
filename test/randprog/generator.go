package randprog

import (
	"fmt"
	"strings"
)

// generator writes one program: a function, and the declarations that it needs.
//
// A method that returns an expression may first emit the temporaries and open
// the guards that the expression needs. The enclosing statement closes them.
type generator struct {
	dice
	palette
	*frame // the function being written

	seed    uint64
	decls   []string
	helpers []helper // only finished ones, so that calls form no cycle
	probes  []string // the variable at each probe
	names   int
	fuel    int // how many more statements may be written
	slips   int // how many more guards may slip where nothing recovers
}

// frame is the state of one function or function literal.
type frame struct {
	lines      []string
	scope      []variable
	result     variable // collects a digest of every other variable
	loops      []*loop
	depth      int  // of nested blocks, those of the enclosing functions included
	recovering bool // panics here are caught
	guards     int  // opened by the current statement
	slipped    bool // the current statement has an operation that can fail
}

type variable struct {
	name   string
	typ    *typ
	frozen bool // never assigned, and its address never taken
}

func (g *generator) emit(format string, args ...any) {
	g.lines = append(g.lines, fmt.Sprintf(format, args...))
}

// fresh returns a new local name.
func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// global returns a new name that no other program in the package has.
func (g *generator) global(prefix string) string {
	return fmt.Sprint(g.fresh(prefix), "_", g.seed)
}

// bind evaluates expr into a temporary.
func (g *generator) bind(expr string) string {
	name := g.fresh("t")
	g.emit("%s := %s", name, expr)
	return name
}

// guard runs the rest of the statement only if cond holds.
func (g *generator) guard(cond string) {
	g.emit("if %s {", cond)
	g.guards++
}

// require guards an operation that fails unless cond holds, except when the
// guard slips. The loose conditions are near misses of cond.
func (g *generator) require(cond string, loose ...string) {
	if !g.slip() {
		g.guard(cond)
		return
	}
	draw(g.dice, []stmtRule{
		{2, func() {}},
		{1, func() { g.guard(cond + " || " + g.rare()) }},
		{when(len(loose) > 0, 3), func() { g.guard(oneOf(g.dice, loose...)) }},
	})()
}

// slip decides whether the next operation may fail.
func (g *generator) slip() bool {
	if g.slipped || !g.recovering && g.slips == 0 || !g.chance(35) {
		return false
	}
	if !g.recovering {
		g.slips--
	}
	g.slipped = true
	return true
}

// rare returns a condition that seldom holds.
func (g *generator) rare() string {
	return fmt.Sprintf("uint8(%s) == %d", g.pick(func(v variable) bool { return v.typ.kind == intKind }).name, g.IntN(256))
}

// statement runs write, and closes the guards that it opened.
func (g *generator) statement(write func()) {
	guards, slipped := g.guards, g.slipped
	g.guards, g.slipped = 0, false
	write()
	for range g.guards {
		g.emit("}")
	}
	g.guards, g.slipped = guards, slipped
}

// scoped runs write with vars in scope, and then digests them and all that it
// declared. That keeps every variable used, and lets every value affect a probe.
func (g *generator) scoped(vars []variable, write func()) {
	outer := len(g.scope)
	g.scope = append(g.scope, vars...)
	g.depth++
	write()
	for _, v := range g.scope[outer:] {
		g.statement(func() { g.digest(v.name, v.typ) })
	}
	g.depth--
	g.scope = g.scope[:outer]
}

// list joins n expressions with commas.
func list(n int, expr func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = expr(i)
	}
	return strings.Join(items, ", ")
}
