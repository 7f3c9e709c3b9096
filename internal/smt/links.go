package smt

import "cosym/internal/term"

// Link is one conjunct of the paths in a Links.
type Link struct {
	Parent int // an earlier Link, or Root
	Cond   term.Term
	Share  uint64
}

// Root is the index of the path with no conjunct.
const Root = -1

// Links is paths as plain data. They keep what they have in common, so that they merge as the originals do.
type Links struct {
	List  []Link
	index map[*link]int
}

// Add takes in a path, and returns the index of its last link.
func (l *Links) Add(p Path) int { return l.add(p.last) }

func (l *Links) add(last *link) int {
	if last == nil {
		return Root
	}
	if l.index == nil {
		l.index = map[*link]int{}
	}
	if _, ok := l.index[last]; !ok {
		parent := l.add(last.parent)
		l.index[last], l.List = len(l.List), append(l.List, Link{parent, last.cond, last.share})
	}
	return l.index[last]
}

// Graft puts the paths of a Links on top of another path.
type Graft struct {
	Base  Path
	Links []Link
	// Refine translates a condition.
	Refine func(term.Term) term.Term

	done map[int]*Path // nil where the bounds rule the path out
}

// Path returns the grafted path that ends at a link, unless the bounds show that it is infeasible.
func (g *Graft) Path(index int) (path Path, feasible bool) {
	if index == Root {
		return g.Base, true
	}
	known, ok := g.done[index]
	if !ok {
		if path, feasible = g.Path(g.Links[index].Parent); feasible {
			cond := path.Decide(g.Refine(g.Links[index].Cond))
			if feasible = path.Assume(cond); feasible && !cond.IsConst() {
				path.last.share = g.Links[index].Share
			}
		}
		if g.done == nil {
			g.done = map[int]*Path{}
		}
		if g.done[index] = nil; feasible {
			g.done[index] = &path
		}
		return path, feasible
	} else if known == nil {
		return path, false
	}
	return *known, true
}

// Condition is the conjunction of the links up to an index, translated.
func (g *Graft) Condition(index int) term.Term {
	if index == Root {
		return term.True
	}
	earlier := g.Condition(g.Links[index].Parent)
	if earlier == term.False {
		return earlier
	}
	return term.And(earlier, g.Refine(g.Links[index].Cond))
}

// Exclusive reports whether the paths plainly exclude each other.
func Exclusive(a, b Path) bool {
	return a.Facts.Decide(term.And(b.Since(a)...)) == term.False || b.Facts.Decide(term.And(a.Since(b)...)) == term.False
}
