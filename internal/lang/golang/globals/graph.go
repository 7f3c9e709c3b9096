package globals

// A phase says when the code under analysis runs.
type phase uint8

const (
	afterInit  phase = iota
	duringInit       // in a callee of an initialiser
	initRoot         // in the initialisers themselves, which start from zeroed variables
)

// A graph says which objects may point to which, and what befalls them. It only grows.
type graph struct {
	objects *objectTable
	phase   phase
	holds   map[int]*set
	written set
	escaped set // closed under holds
	changed bool
}

func newGraph(objects *objectTable, p phase) *graph {
	g := &graph{objects: objects, phase: p, holds: make(map[int]*set)}
	g.escaped.Insert(world)
	return g
}

// grow adds src to dst.
func (g *graph) grow(dst, src *set) {
	if !src.SubsetOf(dst) {
		dst.UnionWith(src)
		g.changed = true
	}
}

// load returns what the pointers inside the given objects point to.
func (g *graph) load(from *set) *set {
	loaded := new(set)
	for id, o := range g.objects.members(from) {
		if held := g.holds[id]; held != nil {
			loaded.UnionWith(held)
		}
		if g.escaped.Has(id) {
			loaded.Insert(world)
		}
		switch {
		case o.kind == imported:
			loaded.Insert(id)
		case o.kind == parameter, o.kind == variable && g.phase != initRoot:
			o.depth = min(o.depth+1, maxDepth)
			loaded.Insert(g.objects.id(o))
		}
	}
	return loaded
}

// reach returns the given objects and all that they lead to.
func (g *graph) reach(from *set) *set {
	reached := new(set)
	for frontier := from; !frontier.IsEmpty(); frontier.DifferenceWith(reached) {
		reached.UnionWith(frontier)
		frontier = g.load(frontier)
	}
	return reached
}

// descend returns the objects at a depth below the given ones.
func (g *graph) descend(from *set, depth uint8) *set {
	for range depth {
		from = g.load(from)
	}
	if depth == maxDepth {
		return g.reach(from)
	}
	return from
}

// variableAt returns the objects here that o, a variable of another graph, stands for.
func (g *graph) variableAt(o object) *set {
	return g.descend(single(g.objects.id(object{kind: variable, global: o.global})), o.depth)
}

func (g *graph) write(targets *set) {
	if g.phase == afterInit {
		g.grow(&g.written, targets)
	}
}

// store puts pointers to values into targets.
func (g *graph) store(targets, values *set) {
	if values.IsEmpty() {
		return
	}
	for id, o := range g.objects.members(targets) {
		switch {
		case o.kind == imported:
			g.escape(single(id))
			g.escape(values)
		case g.escaped.Has(id), o.kind == variable && g.phase == afterInit:
			g.escape(values)
		default:
			g.grow(entry(g.holds, id), values)
		}
	}
}

func (g *graph) escape(objects *set) {
	for id := range g.objects.members(objects) {
		if g.escaped.Insert(id) {
			g.changed = true
			if held := g.holds[id]; held != nil {
				g.escape(held)
			}
		}
	}
}

// entry returns m[key], which it creates if need be.
func entry[K comparable](m map[K]*set, key K) *set {
	s := m[key]
	if s == nil {
		s = new(set)
		m[key] = s
	}
	return s
}
