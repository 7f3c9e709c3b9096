package axiom

import "cosym/internal/term"

// Point gives values to the one or two variables that a formula binds.
type Point [2]term.Term

// Fact is a universal formula that is only ever assumed, and that knows where it is of use.
type Fact struct {
	Holds  term.Term // its symbol
	At     func(Point) term.Term
	Points func(*Query) []Point

	known map[Point]term.Term
}

const factRounds, maxFactPoints = 2, 16

// Add defines the fact's symbol.
func (s *Set) Add(f *Fact) {
	f.known = map[Point]term.Term{}
	s.define(f.Holds.Symbol(), f)
}

func (f *Fact) instantiate(q *Query) {
	u := q.uses[f]
	if u.rounds++; u.rounds > factRounds {
		return
	}
	for _, point := range f.Points(q) {
		if len(u.points) == maxFactPoints || u.points[point] {
			continue
		}
		if u.points[point] = true; !f.known[point].Valid() {
			f.known[point] = f.At(point)
		}
		q.add(f.Holds, f.known[point], origin{})
	}
}
