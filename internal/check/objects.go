package check

import (
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/object"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Classifier is a Unit whose code announces the objects that it uses.
type Classifier interface {
	// Class gives the same Class for a name every time, or nil. It records a question whose answer is the class, with its Root.
	Class(name string, uses *exec.Uses) *object.Class
}

// objects is what an analysis knows of the objects in its arguments. It starts with no
// invariants, and asks for one only when a failure that is not ruled out involves the class.
type objects struct {
	assumer  *object.Assumer // nil if any value must be allowed for
	asked    []string
	applied  []*object.Invariant
	needs    map[place]*need
	restarts int
}

// request is for an invariant.
type request struct {
	class *object.Class
	level object.Level
}

// outdated unwinds an analysis that should ask for some invariants.
type outdated []request

// Limits on what one function asks for.
const maxClasses, maxRestarts = 8, 4

// analyse decides the function, and gives the draft of its result.
func (a *analysis) analyse(clock *clock) *draft {
	effort := a.budget.Left
	d := a.analyseAlone(clock)
	if a.function.Callers != nil && !a.strict && a.goal == nil && (!d.complete || len(d.findings) > 0) {
		if a.worker.glancing {
			return postponed()
		}
		return a.judgeByCallers(clock, effort, d)
	}
	return d
}

func (a *analysis) analyseAlone(clock *clock) *draft {
	effort := a.budget.Left
	if !a.decideWithObjects(clock) {
		return postponed()
	} else if a.hasBug() || a.function.Histories == nil {
		return a.draft()
	} else if a.worker.glancing && len(a.wantedHistories()) > 0 {
		return postponed()
	}
	a.searchHistories(clock.start(), effort)
	d := a.draft()
	if obeying := a.decideIfObeyed(clock, effort); obeying != nil {
		return obeying
	}
	return d
}

// decideIfObeyed gives the draft of a function that fails only after an earlier call has got a number that it should not, or nil.
func (a *analysis) decideIfObeyed(clock *clock, effort smt.Effort) *draft {
	excused := slices.DeleteFunc(slices.Clone(a.findings), func(f *finding) bool {
		own := a.findingFor(target{f.place, false})
		return !f.made || !f.blamed || own == nil || own.replayed()
	})
	var requests outdated
	var demands []string
	for _, invariant := range a.objects.applied {
		if texts := invariant.Demands(); texts != nil {
			requests, demands = append(requests, request{invariant.Class, object.Obeyed}), append(demands, texts...)
		}
	}
	if len(excused) == 0 || requests == nil || a.hasBug() {
		return nil
	}
	a.restart(clock, requests, effort/2)
	a.objects.restarts = maxRestarts
	a.decide()
	a.searchHistories(clock.start(), effort)
	d := a.draft()
	if !d.complete || slices.ContainsFunc(d.findings, func(f *finding) bool { return !f.replayed() }) {
		return nil
	}
	slices.Sort(demands)
	for _, f := range excused {
		f.precondition = strings.Join(slices.Compact(slices.Clone(demands)), " and ")
	}
	d.findings = append(d.findings, excused...)
	return d
}

// decideWithObjects starts again each time that it has learnt the invariant of a class. A first look has no time for that, and reports false.
func (a *analysis) decideWithObjects(clock *clock) bool {
	a.objects.needs = map[place]*need{}
	if _, ok := a.function.Unit.(Classifier); ok && !a.strict && a.goal == nil && !a.Internal {
		a.objects.assumer = object.NewAssumer(a.machine.Space)
		a.machine.Objects, a.prover.Given = a.objects.assumer, a.objects.assumer.Guess
	}
	effort := a.budget.Left
	for requests := a.decideUnlessOutdated(); requests != nil; requests = a.decideUnlessOutdated() {
		if a.worker.glancing {
			return false
		}
		a.restart(clock, requests, effort/4)
	}
	return true
}

func (a *analysis) decideUnlessOutdated() (requests outdated) {
	defer func() {
		if cause := recover(); cause != nil {
			var ok bool
			if requests, ok = cause.(outdated); !ok {
				panic(cause)
			}
		}
	}()
	a.decide()
	return nil
}

// restart applies invariants, and leaves at least some effort.
func (a *analysis) restart(clock *clock, requests outdated, least smt.Effort) {
	a.budget.Left, a.budget.Clock = max(a.budget.Left, least), clock.start()
	for _, r := range requests {
		a.apply(r)
	}
	a.callees.Builder.Clock = a.budget.Clock
	a.objects.assumer.Start(&a.start, a.args, a.Values)
	a.begin()
	a.prover.Given = a.objects.assumer.Guess
	a.objects.restarts++
	clear(a.objects.needs)
}

func (a *analysis) apply(r request) {
	invariant := a.worker.inferences.await(a.budget.Clock, a.function.Unit, r)
	if invariant == nil {
		a.budget.Left = 0
		return
	}
	if root := r.class.Root(); root != nil {
		a.machine.Uses.Note(exec.Use{Kind: exec.Included, Func: root, Part: invariant.Uses})
	}
	a.objects.assumer.Add(invariant)
	a.objects.applied = append(slices.DeleteFunc(a.objects.applied, func(i *object.Invariant) bool { return i.Class == r.class }), invariant)
}

// suspectObjects is told of each failure that is not ruled out. It may unwind the analysis.
func (a *analysis) suspectObjects(s *suspect) {
	if a.objects.needs == nil || a.hasBug() {
		return
	}
	causes := s.causes()
	for _, f := range s.failures {
		causes = append(causes, f.Operands...)
	}
	involved := unknownsOf(causes)
	all, size := survey(a.withoutInvariants(s.path).Conjuncts())
	a.budget.Spend(smt.Effort(size / 2)) // every round comes here with a suspect that the solver has given up
	needed := a.noteNeed(s.target, involved, all)
	if a.objects.assumer == nil || a.objects.restarts >= maxRestarts {
		return
	}
	if !s.blamed || len(a.classesOf(involved)) > 0 {
		involved = append(involved, slices.DeleteFunc(all, func(cell term.Term) bool { return !a.hidden(cell) })...)
	}
	var requests outdated
	classes := a.classesOf(involved)
	for _, name := range classes {
		if !slices.Contains(a.objects.asked, name) && len(a.objects.asked) < maxClasses {
			a.objects.asked = append(a.objects.asked, name)
			if class := a.function.Unit.(Classifier).Class(name, a.machine.Uses); class != nil && len(class.Words) > 0 {
				requests = append(requests, request{class, object.Quick})
			}
		}
	}
	for _, invariant := range a.objects.applied {
		if slices.Contains(classes, invariant.Name) && invariant.Doubts(needed.culprits, needed.others) {
			requests = append(requests, request{invariant.Class, object.Thorough})
		}
	}
	if requests != nil {
		panic(requests)
	}
}

func (a *analysis) withoutInvariants(path smt.Path) smt.Path {
	if a.objects.assumer == nil {
		return path
	}
	return a.objects.assumer.Without(path)
}

// classesOf lists the classes that some unknowns are words of.
func (a *analysis) classesOf(cells []term.Term) (classes []string) {
	seen := map[term.Term]bool{}
	for _, cell := range cells {
		if i := slices.Index(a.args, cell); i >= 0 && a.Params[i].Hidden {
			for _, v := range a.Values {
				classes = append(classes, v.Class)
			}
		} else if column := a.columnOf(cell); column.Valid() && !seen[column] {
			seen[column], classes = true, append(classes, a.objects.assumer.ClassesAt(column)...)
		}
	}
	return classes
}

// columnOf is where in memory an unknown is from, or the zero Term.
func (a *analysis) columnOf(cell term.Term) term.Term {
	if changed, ok := a.machine.Space.CellOf(cell); ok {
		return changed.Column
	} else if len(cell.Args()) == 2 && cell.Arg(0).Sort() == term.Addr {
		return cell.Arg(0)
	}
	return term.Term{}
}

func (a *analysis) assumeObjects() {
	for _, invariant := range a.objects.applied {
		if !a.objects.assumer.Used[invariant.Class] {
			continue
		}
		if a.assumes[Constructed] = true; invariant.Located() {
			a.assumes[NotCopied] = true
		}
		if invariant.TrustedStreams || a.objects.assumer.TrustedStreams {
			a.assumes[StreamsKeepOff] = true
		}
		for _, assumed := range invariant.Assumed {
			a.assumes[Assumption(assumed)] = true
		}
	}
}
