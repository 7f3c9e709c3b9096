package randprog

// gotoGraph writes blocks that jump to each other. Any of them may be entered
// first, so most of its cycles are irreducible. Each jump back spends fuel.
func (g *generator) gotoGraph() {
	labels := make([]string, g.between(2, 4))
	for i := range labels {
		labels[i] = g.fresh("at")
	}
	// The braces keep the jumps from passing over declarations.
	fuel := variable{g.bind(g.small()), intType, true}
	jump := func(label string, back bool) {
		g.emit("{")
		g.statement(func() {
			if g.guard(g.boolean(0)); back {
				g.guard(fuel.name + " > 0")
				g.emit("%s--", fuel.name)
			}
			g.emit("goto %s", label)
		})
		g.emit("}")
	}
	for _, label := range labels[1:] {
		jump(label, false)
	}
	for i, label := range labels {
		g.emit("%s:\n{", label)
		g.scoped([]variable{fuel}, func() { g.statements(1) })
		g.emit("}")
		target := g.IntN(len(labels))
		jump(labels[target], target <= i)
	}
	jump(labels[0], true)
}
