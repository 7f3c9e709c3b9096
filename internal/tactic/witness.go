package tactic

import (
	"slices"

	"cosym/internal/blame"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

const (
	witnessEffort = 600_000
	// wishEffort bounds the query for one wish about an input.
	wishEffort = 100_000
	// maxShrinkWork bounds the term evaluations spent on making values small.
	maxShrinkWork = 2_000_000
)

// survey lists the unknowns of some terms, and counts the terms that it has walked.
func survey(terms []term.Term) (cells []term.Term, size int) {
	term.Walk(func(t term.Term) {
		size++
		if t.Op() == term.OpApp {
			cells = append(cells, t)
		}
	}, terms...)
	return cells, size
}

func (a *Analysis) lengthsAtMost(cells []term.Term, limit int64) term.Term {
	all := term.True
	for _, c := range cells {
		if a.RegionOf(c).Role == ir.Length {
			all = term.And(all, term.Le(c, term.Const(c.Sort(), uint64(limit))))
		}
	}
	return all
}

func integersAtMost(cells []term.Term, magnitude int64) term.Term {
	all := term.True
	for _, c := range cells {
		if c.Sort() == term.Integer {
			all = term.And(all, term.Within(c, term.Signed(term.Integer, -magnitude, magnitude)))
		}
	}
	return all
}

// wishes narrows a satisfiable path to inputs that are easy to read and to run.
type wishes struct {
	*Analysis
	path  smt.Path
	model *term.Model
	cells []term.Term
}

// grant adds a condition if the path stays satisfiable.
func (w *wishes) grant(condition term.Term) bool {
	if !w.model.Holds(condition) {
		result := w.solver.CheckWithin(wishEffort, w.path, condition)
		if result.Answer != smt.Sat {
			return false
		}
		w.model = result.Model
	}
	w.path.Assume(condition)
	return true
}

// grantMost adds all the conditions if it can, and otherwise those of the first few that it can.
func (w *wishes) grantMost(conditions []term.Term) {
	if !w.grant(term.And(conditions...)) && len(conditions) > 1 {
		for _, c := range conditions[:min(len(conditions), 12)] {
			w.grant(c)
		}
	}
}

const needsState = "it needs unexported state that no calls were found to produce"

// witness improves a model, or says why no input can be run.
func (a *Analysis) witness(path smt.Path, outcome *exec.Outcome, model *term.Model) (witness *check.Witness, problem string) {
	w := &wishes{a, path, model, blame.CellsOf(path)}
	if !w.grant(term.Not(a.machine.Outside())) {
		return nil, "it needs a particular answer from code that is not modelled"
	}
	zeroed, globals := term.True, []term.Term(nil)
	initial := heap.New(heap.NewSpace(a.machine.Space.Table, a.machine.Uses.Watch(a.task.Function.Unit.Statics(true), true)))
	for _, c := range w.cells {
		region := a.RegionOf(c)
		if a.Hidden(c) && (region.Nullable() || region.Role <= ir.Length) {
			zeroed = term.And(zeroed, term.Eq(c, region.Zero()))
		} else if len(c.Args()) == 2 && c.Arg(0).IsConst() && c.Arg(1).IsConst() {
			if v := initial.Read(region, c.Arg(0), c.Arg(1)); v.IsConst() && region.Role != ir.Storage && region.Role != ir.Text {
				globals = append(globals, term.Eq(c, v))
			}
		}
	}
	if !w.grant(zeroed) {
		return nil, needsState
	}
	w.grantMost(globals)
	w.shrink()
	for _, limit := range []int64{8, 32, 1 << 10, 1 << 16, 1 << 20} {
		if w.grant(a.lengthsAtMost(w.cells, limit)) {
			break
		}
	}
	for _, limit := range []int64{4, 1 << 6, 1 << 12, 1 << 20} {
		if w.grant(integersAtMost(w.cells, limit)) {
			break
		}
	}
	var usual, apart []term.Term
	for _, c := range outcome.Choices {
		if slices.Contains(w.cells, c.Value) && a.RegionOf(c.Value).Role <= ir.Length {
			usual = append(usual, term.Eq(c.Value, c.Usual))
		}
	}
	w.grantMost(usual)
	w.shrink()
	for _, c := range w.cells {
		if role := a.RegionOf(c).Role; role == ir.Storage || role == ir.Text {
			apart = append(apart, term.Eq(c, ownIdentity(c)))
		}
	}
	w.grantMost(apart)
	w.shrink()
	return &check.Witness{Model: w.model, Args: a.Args, Machine: a.machine, Outcome: outcome, Cells: w.cells}, ""
}

// ownIdentity is an address, type or function that no other cell has.
func ownIdentity(cell term.Term) term.Term {
	return term.Const(cell.Sort(), term.SpareAddress(uint64(cell.ID())))
}

// simplest lists the values to try for a cell, the best first.
func (w *wishes) simplest(cell term.Term) []uint64 {
	switch w.RegionOf(cell).Role {
	case ir.Length:
		return []uint64{0, 1, 2, 3, 4, 5, 6, 7, 8}
	case ir.Row:
		return []uint64{0, 1, 2}
	case ir.Scalar:
		if w.RegionOf(cell).Immutable && cell.Sort() == term.I8 {
			return []uint64{'a', '0', ' ', 0}
		}
		return []uint64{0, 1, cell.Sort().Mask(), 2, 3}
	case ir.Storage, ir.Text:
		return []uint64{ownIdentity(cell).Uint()}
	}
	return []uint64{ownIdentity(cell).Uint(), 0}
}

// shrink makes each value simpler where the path still holds. It needs no solver.
func (w *wishes) shrink() {
	conditions, size := w.path.Conjuncts(), 0
	term.Walk(func(term.Term) { size++ }, conditions...)
	values := make([]term.Term, len(w.cells))
	for i, c := range w.cells {
		values[i] = w.model.Value(c)
	}
	// A cell keeps its value when its location moves, so the model is rebuilt, not patched.
	attempt := func() *term.Model {
		m := term.NewModel()
		for i, c := range w.cells {
			m.SetValue(c, values[i])
		}
		return m
	}
	work := 0
	for i, c := range w.cells {
		for _, v := range w.simplest(c) {
			before := values[i]
			if work += size + 8*len(w.cells); v == before.Uint() || work > maxShrinkWork {
				break
			}
			if values[i] = term.Const(c.Sort(), v); c.Range().Contains(v) {
				if m := attempt(); m.Holds(conditions...) {
					w.model = m
					break
				}
			}
			values[i] = before
		}
	}
	if m := attempt(); m.Holds(conditions...) {
		w.model = m
	}
	w.budget.Spend(smt.Effort(min(work, maxShrinkWork) / 100))
}
