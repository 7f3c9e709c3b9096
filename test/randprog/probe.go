package randprog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"cosym/test/randprog/harness"
)

const maxProbes = 3

// probe observes an integer expression.
func (g *generator) probe(expr string) {
	name := g.bind("int64(" + expr + ")")
	g.emit("%s", observation(len(g.probes), name))
	g.probes = append(g.probes, name)
}

func observation(probe int, name string) string {
	return fmt.Sprintf("observe(%d, %s)", probe, name)
}

// tighten replaces each probe by an assertion about the values that it saw.
// If the draft never panics, one assertion may be made to miss.
func (d draft) tighten(seen harness.Outcome) string {
	missing := -1
	if reached := slices.Sorted(maps.Keys(seen.Probes)); seen.Panics == 0 && len(reached) > 0 && d.chance(43) {
		missing = oneOf(d.dice, reached...)
	}
	source := d.source
	for probe, name := range d.probes {
		check := fmt.Sprintf("_ = %s\npanic(\"unreachable\")", name)
		if values, reached := seen.Probes[probe]; reached {
			check = d.assertion(name, values, probe == missing)
		}
		source = strings.Replace(source, observation(probe, name), check, 1)
	}
	return source
}

// assertion returns a statement that only just accepts all the values of name,
// or, if it is to miss, accepts all but one.
func (d draft) assertion(name string, v harness.Values, miss bool) string {
	excluded, below, above := v.Missed, "<", ">"
	if miss {
		excluded = v.Rarest
		if d.chance(50) {
			below = "<="
		} else {
			above = ">="
		}
	}
	span := uint64(v.Max - v.Min)
	return draw(d.dice, []weighted[string]{
		{3, fmt.Sprintf("if %s %s %d || %[1]s %[4]s %d {\npanic(\"out of range\")\n}", name, below, v.Min, above, v.Max)},
		{3, fmt.Sprintf("if %s == %d {\npanic(\"excluded\")\n}", name, excluded)},
		{1, fmt.Sprintf("_ = 1 / (%s - %d)", name, excluded)},
		{when(span < 1024, 2), fmt.Sprintf("_ = make([]bool, %d)[%s - %d]", span+uint64(when(!miss, 1)), name, v.Min)},
	})
}
