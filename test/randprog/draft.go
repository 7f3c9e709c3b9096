package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// draft is a program that still has probes in the place of its assertions, or marks where it may slip.
type draft struct {
	dice   // for the choices that remain
	seed   uint64
	inputs []variable
	source string
	probes []string
	slips  int // how many the variable slip can switch on
}

func functionName(seed uint64) string { return fmt.Sprint("F", seed) }

func newDraft(seed uint64) draft {
	g := &generator{dice: newDice(seed), seed: seed, frame: &frame{}}
	g.slips = oneOf(g.dice, 0, 0, 1, 1, 2)
	g.choosePalette()
	inputs := g.chooseInputs()
	g.fuel = g.between(2, 9)
	// The result is wide so that its values are sparse, and an assertion says much.
	code := g.function(g.tables, inputs, oneOf(g.dice, wideTypes...), func() {
		if in := inputs[0]; in.typ.kind != intKind {
			g.unwrap(in)
		}
		for _, t := range g.types {
			g.declare(t)
		}
		g.statements(g.fuel)
	}, func() { g.probe(g.result.name) })
	decls := slices.Concat([]string{"func " + functionName(seed) + code}, g.decls)
	return draft{dice: g.dice, seed: seed, inputs: inputs, source: strings.Join(decls, "\n\n"), probes: g.probes}
}

// unwrap copies the first integer of an array or struct into a variable of its own.
func (g *generator) unwrap(in variable) {
	part, selector := in.typ.parts()[0], "[0]"
	if in.typ.kind == structKind {
		selector = "." + part.name
	}
	g.scope = append(g.scope, variable{name: g.bind(in.name + selector), typ: part.typ})
}
