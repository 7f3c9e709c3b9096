package exec

import (
	"cmp"
	"maps"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Precision says how a summary's executions relate to the function's.
type Precision uint8

// The precisions.
const (
	// Exact has all of them, and no others.
	Exact Precision = iota
	// Under lacks those beyond its Gaps: it is good for bugs only.
	Under
	// Over has all of them, and some that cannot happen: it is good for proofs only.
	Over
)

func (p Precision) String() string {
	return [...]string{"exact", "good for bugs only", "good for proofs only"}[p]
}

// Serves reports whether a run may compose a summary of this precision.
func (p Precision) Serves(mode Mode) bool { return p == Exact || (p == Over) == (mode == Prove) }

// Summary is the effect of a function on any caller, as plain data. Its conditions are indices of Links.
type Summary struct {
	Func      *ir.Func
	Precision Precision
	Unknowns
	// Open has what the summary leaves to its caller, in order. The members of a
	// group are calls of one function on paths that exclude each other, and are made as one.
	Open     [][]Open
	Returns  *Return // nil if it never does
	Failures []Ending
	Gaps     []Ending
	// Size counts its terms and writes.
	Size  int
	Sites []Visit
	Cut   []ir.Position
}

// Fused reports whether some of its open calls are made as one.
func (s *Summary) Fused() bool {
	return slices.ContainsFunc(s.Open, func(group []Open) bool { return len(group) > 1 })
}

// Unknowns says what the symbols of a run in isolation stand for.
type Unknowns struct {
	Params  []term.Term
	Links   []smt.Link
	Names   heap.Names
	Classes map[*term.Symbol]*ir.Type
	Named   []*ir.Type // the types that unknown tags were tested for
	Choices []Choice
}

// Return is the state in which a function returns.
type Return struct {
	When    int
	Results []term.Term
	Ranges  []term.Range // of the Results, on the path
	Effect  *heap.Effect
}

// Ending is a Failure, or with no Site a Gap.
type Ending struct {
	When     int
	Site     *ir.Site
	Operands []term.Term
	Kind     GapKind
	What     string
	Stack    []Frame
}

// Visit is a site that a run came to, and its function.
type Visit struct {
	Site *ir.Site
	Func *ir.Func
}

// Draft is a run in isolation. It may be pruned and weakened before it is frozen.
type Draft struct {
	*Outcome
	Func   *ir.Func
	Params []term.Term
	named  []*ir.Type
}

// isolated is a state that stands for every caller.
func (m *Machine) isolated(fn *ir.Func) *State {
	start := &State{Path: smt.Path{}.AuditedBy(m.Audit), Heap: heap.New(m.Space)}
	for _, region := range fn.Params {
		start.Words = append(start.Words, m.Space.Var("argument", region, heap.Input, false))
	}
	return start
}

// Isolate runs a function once for every caller, or returns nil if only its body can stand for it.
// The policy must merge always.
func (m *Machine) Isolate(fn *ir.Func, policy Policy) *Draft {
	start := m.isolated(fn)
	d := &Draft{Func: fn, Params: start.Words}
	r := m.newRun(policy)
	r.isolating = true
	if d.Outcome = r.start(fn, start); d.Unfinished || r.leaksException() {
		return nil
	}
	d.named = r.namedTypes
	return d
}

// leaksException reports whether a caller could get hold of an exception that the run has caught.
func (r *run) leaksException() (leaks bool) {
	if len(r.raised) == 0 {
		return false
	}
	scope := heap.NewScope()
	scope.Constant = func(word term.Term) { leaks = leaks || r.isOrigin(word) }
	for _, l := range r.left {
		l.addTo(scope)
	}
	for _, s := range r.Returns {
		scope.Add(s.Words...)
		scope.AddEffect(r.effectOf(s))
	}
	return leaks
}

func (o *Outcome) effectOf(s *State) *heap.Effect {
	if len(o.left) > 0 { // an open call may have kept any address
		return s.Heap.Effect()
	}
	return s.Heap.Effect().WithoutGarbage(s.Words)
}

// Freeze turns a draft into plain data.
func (m *Machine) Freeze(d *Draft) *Summary {
	s := &Summary{Func: d.Func, Cut: d.Cut}
	if len(d.Cut) > 0 || d.Approximate {
		s.Precision = Over
	} else if len(d.Gaps) > 0 {
		s.Precision = Under
	}
	links, scope := &smt.Links{}, heap.NewScope()
	s.Open = m.fuse(d.left, links)
	for _, group := range s.Open {
		for _, open := range group {
			open.addTo(scope)
		}
	}
	for _, f := range d.Failures {
		s.Failures = append(s.Failures, Ending{When: links.Add(f.Path), Site: f.Site, Operands: f.Operands, Stack: f.Stack})
		scope.Add(f.Operands...)
	}
	for _, g := range d.Gaps {
		s.Gaps = append(s.Gaps, Ending{When: links.Add(g.Path), Kind: g.Kind, What: g.What, Stack: g.Stack})
	}
	for _, state := range d.Returns {
		s.Returns = &Return{When: links.Add(state.Path), Results: state.Words, Effect: d.effectOf(state)}
		for _, word := range state.Words {
			s.Returns.Ranges = append(s.Returns.Ranges, state.Path.Range(word))
		}
		scope.Add(state.Words...)
		scope.AddEffect(s.Returns.Effect)
	}
	s.Unknowns = m.unknowns(d, links, scope)
	s.Size = scope.Size + len(s.Links) + len(s.Failures) + len(s.Names.Objects)
	for _, site := range slices.SortedFunc(maps.Keys(d.Visited), compareSites) {
		if d.Visited[site] == d.Func {
			s.Sites = append(s.Sites, Visit{site, d.Func})
		}
	}
	return s
}

func compareSites(a, b *ir.Site) int {
	return cmp.Or(a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column, cmp.Compare(a.Failure, b.Failure))
}

func (m *Machine) unknowns(d *Draft, links *smt.Links, scope *heap.Scope) Unknowns {
	u := Unknowns{Params: d.Params, Links: links.List, Named: d.named, Classes: map[*term.Symbol]*ir.Type{}}
	for _, l := range links.List {
		scope.Add(l.Cond)
	}
	for _, c := range d.Choices {
		if !c.Value.IsConst() && slices.Contains(scope.Symbols, c.Value.Symbol()) {
			scope.Add(c.Usual)
			u.Choices = append(u.Choices, c)
		}
	}
	for class, symbol := range m.classes {
		u.Classes[symbol] = class
	}
	u.Names = scope.Names(m.Space)
	return u
}

// instance is Unknowns bound to a call.
type instance struct {
	*heap.Refinement
	*Unknowns
	bound map[term.Term]term.Term
}

func (r *run) instantiate(u *Unknowns, s *State) *instance {
	in := &instance{Unknowns: u, bound: make(map[term.Term]term.Term, len(u.Params))}
	for i, param := range u.Params {
		in.bound[param] = s.Path.Simplify(s.Words[i])
	}
	for _, t := range u.Named {
		r.name(t)
	}
	in.Refinement = heap.Refine(s.Heap, u.Names, func(app term.Term, args []term.Term) term.Term {
		if class := u.Classes[app.Symbol()]; class != nil {
			return r.is(args[0], class)
		}
		return in.bound[app]
	})
	return in
}

func (in *instance) onto(base smt.Path) *smt.Graft {
	return &smt.Graft{Base: base, Links: in.Links, Refine: in.Term}
}
