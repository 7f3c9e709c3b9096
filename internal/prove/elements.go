package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

const maxArrays, maxQuantified = 4, 64

// array is a run of rows that a loop walks, or a slice that it grows.
type array struct {
	exec.Access
	start term.Term // the row of element 0
	// The element in hand is the one at cursor + ahead. A slice that grows has its length as the cursor.
	cursor exec.Variable
	ahead  term.Term
}

func (s *session) arrays() (found []array) {
	add := func(a array) {
		same := func(o array) bool {
			return samePart(o.Access, a.Access) && o.Base == a.Base && o.start == a.start && o.cursor.Key == a.cursor.Key && o.Store == a.Store
		}
		if !slices.ContainsFunc(found, same) {
			found = append(found, a)
		}
	}
	for _, a := range s.Accesses {
		// The range of a lazy cell of storage leaves nil out, so an equality of such words could be assumed where it cannot hold.
		if s.Mark.Knows(a.Row) || a.Region.Role == ir.Storage || a.Region.Role == ir.Text {
			continue
		}
		for _, v := range s.counters {
			if v.Region.Sort != a.Row.Sort() {
				continue
			}
			if rest := term.Sub(a.Row, v.Head); s.Mark.Knows(a.Base) && s.Mark.Knows(rest) {
				start := term.Base(rest)
				add(array{a, start, v, term.Sub(rest, start)})
			}
		}
		for i, v := range s.Variables {
			if length := slices.IndexFunc(s.Variables[i:], func(o exec.Variable) bool { return o.Region.Role == ir.Length }); a.Store &&
				v.Region.Role == ir.Storage && length > 0 && slices.Contains(term.Leaves(a.Base), v.Head) {
				a.Base = v.Head
				add(array{a, v.Row, s.Variables[i+length], term.Int(0)})
			}
		}
	}
	return first(found, maxArrays)
}

// guessElements lists facts about all the elements that a cursor has passed, or has yet to reach.
func (s *session) guessElements() {
	arrays := s.arrays()
	if len(arrays) == 0 {
		return
	}
	j, known, limit := s.indexDomain(arrays[0].Row.Sort()).bound[0], s.known(), len(s.invariants)+maxQuantified
	within := func(from, to term.Term) term.Term { return term.And(term.Le(from, j), term.Lt(j, to)) }
	for _, a := range arrays {
		element := func(m memory, index term.Term) term.Term {
			return s.read(m, a.ColumnOf(a.Base), term.Add(a.start, index))
		}
		now, one := memory{region: a.Region}, constant(j, 1)
		at, began := term.Add(a.cursor.Head, a.ahead), term.Add(a.cursor.Entry, a.ahead)
		passed, ahead := []term.Term{within(constant(j, 0), at), within(began, at)}, term.Le(at, j)
		if step := term.Sub(a.cursor.Next, a.cursor.Head); step.Range().Negative() {
			passed, ahead = []term.Term{within(term.Add(at, one), term.Add(began, one))}, term.Le(j, at)
		}
		var facts []term.Term
		for _, p := range known {
			if samePart(p.Access, a.Access) {
				facts = append(facts, p.of(element(now, j)), term.Not(p.of(element(now, j))))
			}
		}
		// What the pass tests or stores at the cursor may hold at every place that the cursor has left.
		for _, t := range atoms(s.Conditions) {
			if t = s.lift(t); t.Valid() && term.Mentions(t, element(now, at)) {
				t = replace(t, a.cursor.Head, term.Sub(j, a.ahead))
				facts = append(facts, t, term.Not(t))
			}
		}
		if a.Store {
			s.addOver(s.index, term.Implies(ahead, term.Eq(element(now, j), element(memory{a.Region, true}, j))), "untouched")
			if stored := s.lift(a.Value); stored.Valid() {
				facts = append(facts, term.Eq(element(now, j), replace(stored, a.cursor.Head, term.Sub(j, a.ahead))))
			}
			if a.Region.Nullable() {
				facts = append(facts, term.Not(term.Eq(element(now, j), a.Region.Zero())))
			}
		}
		for _, fact := range facts {
			for _, where := range passed {
				if len(s.invariants) < limit {
					s.addOver(s.index, term.Implies(where, fact), "elements")
				}
			}
		}
	}
}

// carryOver lists the quantified facts of enclosing and earlier loops, where this one may write what they read.
func (s *session) carryOver() {
	for earlier := range s.prover.latest {
		if earlier == s {
			continue
		}
		for _, g := range earlier.invariants {
			if g.over == nil {
				continue
			}
			over, written := s.domainLike(g.over), false
			here := term.Substitution{Keep: earlier.Mark.Knows, App: func(app term.Term, args []term.Term) term.Term {
				if m, ok := earlier.memoryOf[app.Symbol()]; ok && m.onEntry {
					return s.read(memory{m.region, true}, args[0], args[1])
				} else if ok {
					written = written || slices.ContainsFunc(s.Accesses, func(a exec.Access) bool { return a.Store && a.Region == m.region })
					return s.read(m, args[0], args[1])
				} else if i := slices.Index(g.over.bound, app); i >= 0 {
					return over.bound[i]
				}
				return app.Symbol().Of(args...)
			}}
			if holds := here.Apply(g.holds); written {
				s.addOver(over, holds, "carried")
			}
		}
	}
}
