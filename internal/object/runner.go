package object

import (
	"slices"
	"sync"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/prove"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/term"
)

const (
	runEffort   = 200_000
	queryEffort = 60_000
)

// runner runs one writer, as often as the facts change.
type runner struct {
	*inference
	writer  *Writer
	machine *exec.Machine
	statics summary.Statics
	assumer *Assumer
	args    []term.Term
	cost    smt.Effort // of the last run
	// care is that of its next run, and limit the least with which a run cannot end.
	care, limit care
}

// exposure is a state, and the objects that must be valid in it.
type exposure struct {
	path    smt.Path
	objects []shown
}

type shown struct {
	instance
	when term.Term
}

// unset hides some static objects.
type unset struct {
	heap.Statics
	hides func(heap.ObjectID) bool
}

func (u unset) Object(id heap.ObjectID) *heap.Object {
	if u.hides(id) {
		return nil
	}
	return u.Statics.Object(id)
}

func (in *inference) runner(w *Writer) *runner {
	if in.runners[w] == nil {
		r := in.newRunner(w)
		if in.runners[w] = r; w.Func != nil {
			in.Found(in.Uses, slices.Index(in.Writers, w))
			for _, region := range w.Func.Params {
				r.args = append(r.args, r.variable(region))
			}
			// A front end may have put something else in the place of the code.
			if !w.Makes && len(w.Writes) == 0 || r.has(func(instr *ir.Instr) bool { return instr.Kind == ir.Object && instr.Text == in.Name }) {
				r.limit = tooDear
			}
		}
	}
	return in.runners[w]
}

func (in *inference) newRunner(w *Writer) *runner {
	r := &runner{inference: in, writer: w, statics: in.Statics()}
	statics := in.Uses.Watch(r.statics, false)
	if w.Early {
		statics = unset{statics, in.Unset}
	}
	space := heap.NewSpace(term.NewTable(), statics)
	r.assumer = NewAssumer(space)
	r.machine = &exec.Machine{
		Program: in.Program, Space: space, Budget: in.budget, Solver: smt.New(in.Process, in.budget), Uses: in.Uses,
		Objects: r.assumer, Tracked: in.Name, TracksFailures: in.Recovers,
	}
	return r
}

func (r *runner) variable(region *ir.Region) term.Term {
	return r.machine.Space.Var(region.Name, region, heap.Input, false)
}

func (r *runner) has(wanted func(*ir.Instr) bool) bool {
	if r.writer.Func == nil {
		return false
	}
	r.Uses.Note(exec.Use{Kind: exec.Entered, Func: r.writer.Func})
	for _, block := range r.writer.Func.Body().Blocks {
		for i := range block.Instrs {
			if wanted(&block.Instrs[i]) {
				return true
			}
		}
	}
	return false
}

// care is how much of a writer a run looks at.
type care uint8

const (
	// hasty skips large callees, and guesses of loops only the facts.
	hasty care = iota
	withLoopBounds
	withCallees
	tooDear
)

// run is an account of all the paths of a writer.
type run struct {
	exposures []exposure
	// exact says that it has cut no loop and skipped no call.
	exact bool
	// judges says whether the run is fair to a fact. It is not to one that its loops were not asked to keep.
	judges func(*Fact) bool
}

// best returns nil if no run ends. If it may be thorough, it takes more care while that may save some fact.
func (r *runner) best(thorough bool) *run {
	best := r.run(r.care)
	for thorough && best != nil && !best.exact && r.care+1 < r.limit &&
		slices.ContainsFunc(best.exposures, func(e exposure) bool { return r.broken(e, best.judges) != nil }) {
		better := r.run(r.care + 1)
		if better == nil {
			break
		}
		best, r.care = better, r.care+1
	}
	if best == nil && r.care > hasty {
		r.care--
		return r.best(false)
	}
	return best
}

func (r *runner) run(care care) *run {
	if care >= r.limit || r.budget.Left <= 0 {
		return nil
	}
	start, inputs := r.start(), len(r.assumer.inputs)
	prover := prove.New(r.machine.Solver)
	prover.Given, prover.OnlyGiven = r.assumer.Guess, care == hasty
	policy, before := prover.Policy(), r.budget.Left
	if policy.Coarse = true; care < withCallees {
		policy.Skips, policy.CutAtOnce = r.skips, true
	}
	var outcome *exec.Outcome
	r.budget.Within(runEffort, func() { outcome = r.machine.Run(r.writer.Func, start, policy) })
	if r.cost = before - r.budget.Left; outcome.Unfinished || slices.ContainsFunc(outcome.Gaps, r.mayHideWrites) {
		r.limit = care
		return nil
	}
	loops, guessed := len(outcome.Cut) > 0, r.assumer.invariants[r.Name].guesses()
	done := &run{
		exact:  !loops && !slices.ContainsFunc(outcome.Gaps, func(g exec.Gap) bool { return g.What == mayUse || g.What == leavesAlone }),
		judges: func(f *Fact) bool { return !loops || f.names || slices.Contains(guessed, f) },
	}
	if (!done.exact || len(outcome.Holes) > 0) && len(r.assumer.inputs) > inputs {
		return r.run(care) // a loop, or a call out, needs to know the objects that are met in it or after it
	}
	for i, e := range outcome.Exposures {
		done.exposures = append(done.exposures, r.exposure(e, outcome.Touches, i))
	}
	for _, s := range outcome.Returns {
		done.exposures = append(done.exposures, r.atReturn(s, outcome)...)
	}
	return done
}

// mayHideWrites reports whether a run may have missed some of what the writers do to objects.
func (r *runner) mayHideWrites(g exec.Gap) bool {
	return g.Kind != exec.Unmodelled || g.What == ir.Lost &&
		(slices.Contains(r.Parts, g.Stack[0].Func) || slices.ContainsFunc(r.Writers, func(w *Writer) bool { return w.Func == g.Stack[0].Func }))
}

// start is a state in which all objects have the facts.
func (r *runner) start() *exec.State {
	// A call whose target only the invariant gives stays a call out, which it may be for a user of the invariant.
	r.assumer.Add(&Invariant{Class: r.Class, Facts: slices.DeleteFunc(slices.Clone(r.Facts), func(f *Fact) bool { return f.names }), tentative: true})
	r.assumer.NewRun()
	start := &exec.State{Heap: heap.New(r.machine.Space), Words: r.args}
	r.assumer.Start(&start.Path, r.args, r.writer.Values)
	for _, d := range r.writer.Demands {
		if arg := r.args[d.Word]; r.Level == Obeyed {
			if start.Path.Assume(term.Le(term.Const(arg.Sort(), uint64(d.Least)), arg)); arg.Sort() == term.I64 {
				start.Path.Assume(term.Le(arg, term.Int(MaxCount)))
			}
		}
	}
	return start
}

// refuter returns a filter that leaves the facts which no short, exact path breaks. Only those are worth a dearer proof.
func (r *runner) refuter() func([]*Fact) []*Fact {
	exposures := sync.OnceValue(func() (exposures []exposure) {
		r.budget.Within(runEffort/16, func() {
			outcome := r.machine.Run(r.writer.Func, r.start(), exec.Policy{Mode: exec.Search, Depth: 1})
			for _, s := range outcome.Returns {
				exposures = append(exposures, r.atReturn(s, outcome)...)
			}
		})
		return exposures
	})
	return func(facts []*Fact) []*Fact {
		return slices.DeleteFunc(slices.Clone(facts), func(f *Fact) bool {
			return slices.ContainsFunc(exposures(), func(e exposure) bool {
				return r.machine.Solver.Glance(queryEffort/8, e.path, term.Not(r.goal(f, e))).Answer == smt.Sat
			})
		})
	}
}

// goal is the condition under which a fact holds at an exposure.
func (r *runner) goal(f *Fact, e exposure) term.Term {
	goal := term.True
	for _, o := range e.objects {
		if !f.names || heap.MayBeFresh(o.column) { // such a word is Final
			goal = term.And(goal, term.Implies(o.when, e.path.Decide(f.holds(o.instance))))
		}
	}
	return goal
}

// atReturn has an exposure for what the caller could reach before, and one for each new object that a result may be.
func (r *runner) atReturn(s *exec.State, outcome *exec.Outcome) (exposures []exposure) {
	add := func(path smt.Path, shows func(int, exec.Touch) bool) {
		exposures = append(exposures, r.exposure(exec.Exposure{Path: path, Heap: s.Heap, Shows: shows}, outcome.Touches, len(outcome.Exposures)))
	}
	anyway := exec.ShownBy(s.Heap)
	add(s.Path, anyway)
	for _, result := range s.Words {
		for _, leaf := range term.Leaves(result) {
			if path := s.Path; leaf.Sort() == term.Addr && heap.MayBeFresh(leaf) && path.Assume(term.Selects(result, leaf)) {
				shows := exec.ShownBy(s.Heap, leaf)
				add(path, func(i int, t exec.Touch) bool { return shows(i, t) && !anyway(i, t) })
			}
		}
	}
	return exposures
}

func (r *runner) exposure(e exec.Exposure, touches []exec.Touch, index int) exposure {
	if e.Shows == nil {
		return exposure{e.Path, []shown{{r.at(e.Heap.Read, e.Copied.Column, e.Copied.Row), term.True}}}
	}
	var objects []shown
	for i, t := range touches {
		if t.From > index || !e.Shows(i, t) {
			continue
		}
		if k := slices.IndexFunc(objects, func(o shown) bool { return o.column == t.Column && o.row == t.Row }); k < 0 {
			objects = append(objects, shown{r.at(e.Heap.Read, t.Column, t.Row), touched(t, e.Path)})
		} else if objects[k].when != term.True {
			objects[k].when = term.Or(objects[k].when, touched(t, e.Path))
		}
	}
	return exposure{e.Path, objects}
}

// broken lists some facts that may be false at an exposure, or none if all hold.
func (r *runner) broken(e exposure, among func(*Fact) bool) (broken []*Fact) {
	goals, all := make([]term.Term, len(r.Facts)), term.True
	for i, f := range r.Facts {
		if goals[i] = term.True; among(f) {
			goals[i] = r.goal(f, e)
		}
		all = term.And(all, goals[i])
	}
	if r.budget.Spend(smt.Effort(len(goals) * len(e.objects))); all == term.True {
		return nil
	}
	solver := r.machine.Solver
	result := solver.Glance(queryEffort, e.path, term.Not(all))
	for i, f := range r.Facts {
		if result.Answer == smt.Sat && !result.Model.Holds(goals[i]) {
			broken = append(broken, f)
		}
	}
	if result.Answer == smt.Unsat || len(broken) > 0 {
		return broken
	}
	for i, f := range r.Facts {
		if goals[i] != term.True && solver.CheckWithin(queryEffort/4, e.path, term.Not(goals[i])).Answer != smt.Unsat {
			broken = append(broken, f)
		}
	}
	return broken
}
