package smt

import (
	"cosym/internal/term"
)

// Sketch is a path and some goals, with each comparison that shares no number with the goals
// made a plain unknown truth. What is true in the sketch is true. It leaves out of a query
// about indices all that the code has computed from the data, and keeps which way it branched.
type Sketch struct {
	Path  Path
	Goals []term.Term
	// Omitted counts the comparisons that are left out.
	Omitted int
}

// Sketch makes one for a path and goals.
func (s *Solver) Sketch(path Path, goals ...term.Term) Sketch {
	conjuncts, groups := path.Conjuncts(), numberGroups{}
	var comparisons []term.Term
	term.Walk(func(t term.Term) {
		if groups.add(t); t.Op().Compares() {
			comparisons = append(comparisons, t)
		}
	}, append(conjuncts, goals...)...)
	wanted := map[term.Term]bool{}
	var want func(t term.Term, depth int)
	want = func(t term.Term, depth int) {
		if t.Op().Compares() {
			wanted[groups.find(t)] = true
		} else if t.Sort() == term.Bool && depth < 4 {
			for _, arg := range t.Args() {
				want(arg, depth+1)
			}
		}
	}
	for _, goal := range goals {
		want(goal, 0)
	}
	blur := term.Substitution{Known: map[term.Term]term.Term{}}
	for _, t := range comparisons {
		if !wanted[groups.find(t)] {
			blur.Known[t] = s.truthOf(t)
		}
	}
	s.Budget.Spend(Effort(len(groups) / 4))
	sketch := Sketch{Path: path, Goals: goals, Omitted: len(blur.Known)}
	if sketch.Omitted == 0 {
		return sketch
	}
	sketch.Path, sketch.Goals = Path{}, nil
	for _, c := range conjuncts {
		if c = blur.Apply(c); c != term.True {
			sketch.Path.last = &link{sketch.Path.last, c, sketch.Path.last.length() + 1, whole / 2}
		}
	}
	for _, goal := range goals {
		sketch.Goals = append(sketch.Goals, blur.Apply(goal))
	}
	return sketch
}

func (s *Solver) truthOf(comparison term.Term) term.Term {
	if s.truths == nil {
		s.truths = map[term.Term]term.Term{}
	}
	if !s.truths[comparison].Valid() {
		s.truths[comparison] = comparison.Table().Var("truth", term.Full(term.Bool))
	}
	return s.truths[comparison]
}

// numberGroups joins each term with the numbers that it is computed from, but not with its guards or its location.
type numberGroups map[term.Term]term.Term

func (g numberGroups) add(t term.Term) {
	g[t] = t
	for _, arg := range t.Args() {
		if !arg.IsConst() && arg.Sort() != term.Bool && t.Op() != term.OpApp {
			g[g.find(arg)] = g.find(t)
		}
	}
}

func (g numberGroups) find(t term.Term) term.Term {
	for g[t] != t {
		g[t] = g[g[t]]
		t = g[t]
	}
	return t
}
