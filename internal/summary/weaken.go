package summary

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// What a weakened summary keeps.
const (
	maxKeptTerm  = 16
	maxKeptFacts = 16
	maxKeptCells = 16
)

// weaken replaces the large parts of a draft by unknowns, so that summaries
// do not grow along a chain of calls. It keeps ranges and short conditions.
func weaken(m *exec.Machine, d *exec.Draft, frozen *exec.Summary) {
	w := weakener{m.Space, m.Solver, d.Params, d.Func.Params}
	d.Approximate, d.Choices, d.Failures = true, nil, w.failures(d.Failures)
	for i, s := range d.Returns {
		weak := &exec.State{Path: w.path(s.Path), Heap: w.heap(frozen.Returns.Effect)}
		for k, word := range s.Words {
			weak.Words = append(weak.Words, w.word(d.Func.Results[k], word, s.Path, &weak.Path))
		}
		w.relate(d.Func.Results, s, weak)
		d.Returns[i] = weak
	}
}

type weakener struct {
	space   *heap.Space
	solver  *smt.Solver
	params  []term.Term
	regions []*ir.Region
}

// short reports whether a term is worth keeping. One that names an allocation is not: its contents are dropped.
func short(t term.Term) bool {
	size := 0
	for work := []term.Term{t}; len(work) > 0; size++ {
		t, work = work[len(work)-1], work[:len(work)-1]
		if work = append(work, t.Args()...); size > maxKeptTerm || t.Sort() == term.Addr && heap.MayBeFresh(t) {
			return false
		}
	}
	return true
}

// word is the value if that is short, and otherwise an unknown with its range, which it adds to a path.
func (w weakener) word(r *ir.Region, value term.Term, on smt.Path, into *smt.Path) term.Term {
	if short(value) {
		return value
	}
	unknown := w.space.Var("result", r, heap.Invented, true)
	if values := on.Range(value); r.Sort.IsNumber() {
		into.Assume(term.Within(unknown, values))
	} else if !values.Contains(0) {
		into.Assume(term.Not(term.Eq(unknown, r.Zero())))
	}
	return unknown
}

// relate keeps how the results that have become unknowns compare with zero and with the lengths among the arguments.
func (w weakener) relate(results []*ir.Region, exact, weak *exec.State) {
	for k, r := range results {
		if r.Sort != term.I64 || r.Role > ir.Length || exact.Words[k] == weak.Words[k] {
			continue
		}
		keep := func(facts ...func(result term.Term) term.Term) {
			for _, fact := range facts { // the strongest first
				if holds := fact(exact.Words[k]); w.solver.Glance(pruningEffort/2, exact.Path, term.Not(holds)).Answer == smt.Unsat {
					w.solver.Oblige("a summary keeps a bound on a result", exact.Path, term.Not(holds))
					weak.Path.Assume(weak.Path.Facts.Decide(fact(weak.Words[k])))
					return
				}
			}
		}
		keep(func(v term.Term) term.Term { return term.Le(term.Int(0), v) }, func(v term.Term) term.Term { return term.Le(term.Int(-1), v) })
		for i, length := range w.params {
			if w.regions[i].Role == ir.Length && (i == 0 || w.regions[i-1].Role != ir.Length) {
				keep(func(v term.Term) term.Term { return term.Lt(v, length) }, func(v term.Term) term.Term { return term.Le(v, length) },
					func(v term.Term) term.Term { return term.Le(length, v) })
			}
		}
	}
}

// path is a short condition that each of the paths implies.
func (w weakener) path(paths ...smt.Path) (weak smt.Path) {
	kept := 0
	for work := paths[0].Conjuncts(); len(work) > 0 && kept < maxKeptFacts; {
		c := work[len(work)-1]
		if work = work[:len(work)-1]; c.Op() == term.OpAnd {
			work = append(work, c.Args()...)
		} else if short(c) && weak.Decide(c) != term.True && !slices.ContainsFunc(paths[1:], func(p smt.Path) bool { return p.Decide(c) != term.True }) {
			weak.Assume(c)
			kept++
		}
	}
	for _, param := range w.params {
		if param.Sort().IsNumber() {
			values := paths[0].Range(param)
			for _, p := range paths[1:] {
				values = values.Join(p.Range(param))
			}
			weak.Assume(weak.Decide(term.Within(param, values)))
		}
	}
	return weak
}

// failures leaves one for each site.
func (w weakener) failures(all []*exec.Failure) (weak []*exec.Failure) {
	for i, first := range all {
		sameSite := func(f *exec.Failure) bool { return f.Site == first.Site }
		if slices.ContainsFunc(all[:i], sameSite) {
			continue
		}
		var paths []smt.Path
		operands := slices.Clone(first.Operands)
		for _, f := range all[i:] {
			if !sameSite(f) {
				continue
			}
			paths = append(paths, f.Path)
			for k, operand := range f.Operands {
				if operand != operands[k] || !short(operand) {
					operands[k] = w.space.Var("operand", ir.Plain(operand.Sort()), heap.Invented, true)
				}
			}
		}
		weak = append(weak, &exec.Failure{Site: first.Site, Path: w.path(paths...), Operands: operands, Stack: first.Stack})
	}
	return weak
}

// heap forgets what an effect writes. Only unknown addresses lead to its allocations now, so their contents are unknown too.
func (w weakener) heap(e *heap.Effect) *heap.Heap {
	h, done := heap.New(w.space), map[heap.Change]bool{}
	for _, s := range e.Steps {
		change := heap.Change{Region: s.Region}
		switch {
		case s.Column.Valid() && s.Column.IsConst() && heap.MayBeFresh(s.Column):
			continue
		case !s.Column.Valid():
			change.Field = s.Havoc.Field
		case !short(s.Column) || len(done) >= maxKeptCells:
			change.Field = s.Column.Field()
		case s.Row.Valid() && !s.Count.Valid() && short(s.Row):
			change.Column, change.Row = s.Column, s.Row
		default:
			change.Column = s.Column
		}
		if done[change] {
			continue
		}
		switch done[change] = true; {
		case change.Row.Valid():
			h.Write(s.Region, s.Column, s.Row, w.space.Var("written", s.Region, heap.Invented, true))
		case change.Column.Valid():
			h.ForgetColumn(s.Region, s.Column)
		default:
			h.ForgetRegion(s.Region, change.Field, true)
		}
	}
	return h
}
