package prove

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// candidate is a template that may hold. Its key names it across cuts of the same loop.
type candidate struct {
	key   string
	holds term.Term
	over  *domain // nil unless it is quantified
	claim *claim  // nil unless it is code; holds is then its value at the head
}

// session is the work on one cut.
type session struct {
	*exec.Cut
	prover  *Prover
	level   Level
	solver  *smt.Solver
	refuted map[string]bool
	// invariants hold at the head; promises, where a recursive function returns.
	invariants, promises []candidate
	seen                 map[term.Term]bool
	keys                 map[string]int
	breaches             []exec.Breach

	counters []exec.Variable // the numbers that change, those that are tested first
	memories map[memory]*term.Symbol
	memoryOf map[*term.Symbol]memory
	index    *domain
	node     []term.Term // the column and the row that every domain of nodes binds
	sets     []*ghost
	// somewhere gives the bound variables values that no path speaks of.
	somewhere map[term.Term]term.Term
	domains   map[*ghost]*domain

	closedForms map[term.Term]closedForm
	solved      term.Substitution // those that the latest pass assumed

	// For Horn clauses: what stands for the loop's predicate, and the ends of the last pass.
	marker term.Term
	again  []exec.View
}

// memory is the contents of a region, now or on entry.
type memory struct {
	region  *ir.Region
	onEntry bool
}

func (p *Prover) newSession(c *exec.Cut) *session {
	if p.sessions[c.Context] == nil {
		p.order, p.refuted[c.Context] = append(p.order, c.Context), map[string]bool{}
	}
	s := &session{
		Cut: c, prover: p, solver: p.solver, refuted: p.refuted[c.Context], seen: map[term.Term]bool{}, keys: map[string]int{},
		memories: map[memory]*term.Symbol{}, memoryOf: map[*term.Symbol]memory{}, domains: map[*ghost]*domain{},
		somewhere: map[term.Term]term.Term{}, closedForms: map[term.Term]closedForm{},
	}
	if s.level = p.Level; p.Level == Relations && p.unrelated[c.Context] {
		s.level = Bounds
	}
	p.sessions[c.Context] = s
	return s
}

// guess lists the candidates, the stronger first so that they make the weaker redundant.
func (s *session) guess() {
	if s.guessGiven(); s.prover.OnlyGiven {
		return
	}
	s.guessBounds()
	s.guessBuffers()
	s.guessClaims()
	if s.level >= Relations {
		s.guessEqualities()
		s.guessPolynomials()
		s.guessGoals()
		s.guessGuarded()
		s.guessFields()
	}
	if s.level >= Quantified {
		s.guessElements()
		s.guessNodes()
		s.carryOver()
	}
	if s.level == TwoPasses {
		s.marker = s.Machine.Space.Table.Var("invariant", term.Full(term.Bool))
	}
	s.guessPromises()
}

// guessGiven adds the candidates of Prover.Given.
func (s *session) guessGiven() {
	if s.prover.Given == nil {
		return
	}
	read := func(r *ir.Region, column, row term.Term) term.Term { return s.read(memory{region: r}, column, row) }
	for _, holds := range s.prover.Given(s.Cut, read) {
		s.add(holds, "given", holds.String())
	}
}

func (s *session) add(holds term.Term, subject, kind string) { s.addOver(nil, holds, subject+" "+kind) }

func (s *session) addOver(over *domain, holds term.Term, key string) {
	s.invariants = s.with(s.invariants, candidate{key: key, holds: holds, over: over})
}

func (s *session) with(list []candidate, g candidate) []candidate {
	s.keys[g.key]++
	g.key = fmt.Sprint(g.key, "#", s.keys[g.key])
	if g.holds.IsConst() || s.seen[g.holds] {
		return list
	}
	if s.seen[g.holds] = true; s.refuted[g.key] {
		return list
	}
	return append(list, g)
}

// read is the template for a word in memory.
func (s *session) read(m memory, column, row term.Term) term.Term {
	if s.memories[m] == nil {
		s.memories[m] = s.Machine.Space.Contents(m.region)
		if s.memoryOf[s.memories[m]] = m; m.onEntry {
			s.memories[m].Name = exec.OnEntry
		}
	}
	return s.memories[m].Of(column, row)
}

// phase says what a ghost set is in a view.
type phase uint8

const (
	entering  phase = iota // just its cursor
	assumed                // its symbol
	repeating              // that, and what the pass has added
)

// evaluation gives templates their values in one view.
type evaluation struct {
	term.Substitution
	view exec.View
}

func (e *evaluation) of(template term.Term) term.Term { return smt.MultipliedOut(e.Apply(template)) }

// in binds the Variables to a view, and bound variables to a point.
func (s *session) in(v exec.View, when phase, point map[term.Term]term.Term) *evaluation {
	e := &evaluation{term.Substitution{Keep: s.Mark.Knows}, v}
	values := map[term.Term]term.Term{}
	for i, variable := range slices.Concat(s.Variables, s.Results)[:len(v.Values)] {
		values[variable.Head] = v.Values[i]
	}
	e.App = func(app term.Term, args []term.Term) term.Term {
		if m, ok := s.memoryOf[app.Symbol()]; ok {
			s.prover.noteRead(m.region, args[0], args[1])
			if m.onEntry {
				return s.Entry.Heap.Read(m.region, args[0], args[1])
			}
			return v.Heap.Read(m.region, args[0], args[1])
		}
		for _, set := range s.sets {
			if set.symbol == app.Symbol() {
				return set.has(e, when, pointer{args[0], args[1]})
			}
		}
		if value, ok := values[app]; ok {
			return value
		} else if value, ok := point[app]; ok {
			return value
		}
		return app.Symbol().Of(args...)
	}
	return e
}

// lift turns a term of the pass into a template, by reading again from memory what the
// pass has loaded. It returns the zero Term if something else that changes is left in it.
func (s *session) lift(t term.Term) term.Term {
	var lifting term.Substitution
	lifting.Keep, lifting.Known = s.Mark.Knows, map[term.Term]term.Term{}
	for _, a := range s.Accesses {
		if _, done := lifting.Known[a.Value]; !a.Store && !done && !s.Mark.Knows(a.Value) && !s.isVariable(a.Value) && a.Value.Symbols()&t.Symbols() != 0 {
			lifting.Known[a.Value] = s.read(memory{region: a.Region}, a.ColumnOf(lifting.Apply(a.Base)), lifting.Apply(a.Row))
		}
	}
	if t = lifting.Apply(t); !s.isTemplate(t) {
		return term.Term{}
	}
	return t
}

func (s *session) isVariable(t term.Term) bool {
	return slices.ContainsFunc(s.Variables, func(v exec.Variable) bool { return v.Head == t })
}

// maxTemplate keeps guesses short.
const maxTemplate = 40

func (s *session) isTemplate(t term.Term) bool {
	return madeOf(t, s.Mark.Knows, func(app term.Term) bool {
		_, isMemory := s.memoryOf[app.Symbol()]
		return isMemory || s.isVariable(app)
	})
}

// madeOf reports whether a term is short and, outside the parts that are fixed, has only allowed symbols.
func madeOf(t term.Term, fixed, allowed func(term.Term) bool) bool {
	size := 0
	for work := []term.Term{t}; len(work) > 0; {
		if t, work = work[len(work)-1], work[:len(work)-1]; t.IsConst() || fixed(t) {
			continue
		}
		if size++; size > maxTemplate || t.Op().IsFloat() || t.Op() == term.OpApp && !allowed(t) {
			return false
		}
		work = append(work, t.Args()...)
	}
	return true
}

func replace(t, old, by term.Term) term.Term {
	return (&term.Substitution{Known: map[term.Term]term.Term{old: by}}).Apply(t)
}

// atoms splits conditions at their conjunctions and negations.
func atoms(conditions []term.Term) (all []term.Term) {
	seen := map[term.Term]bool{}
	var visit func(t term.Term, depth int)
	visit = func(t term.Term, depth int) {
		if seen[t] || depth > 4 || t.IsConst() {
			return
		}
		if seen[t] = true; t.Op() != term.OpNot && t.Op() != term.OpAnd {
			all = append(all, t)
			return
		}
		for _, arg := range t.Args() {
			visit(arg, depth+1)
		}
	}
	for _, t := range conditions {
		visit(t, 0)
	}
	return all
}

func first[E any](list []E, limit int) []E { return list[:min(len(list), limit)] }
