package check

import (
	"context"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/object"
	"cosym/internal/smt"
	"cosym/internal/summary"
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
	assumer *object.Assumer // nil if any value must be allowed for
	asked   []string
	applied []*object.Invariant
	needs   map[place]*need
}

// place is a target, whoever is to blame.
type place struct {
	site *ir.Site
	from ir.Position
}

func (t target) place() place { return place{t.site, t.from} }

// outdated unwinds an analysis that has met classes whose invariants it should ask for.
type outdated struct{ classes []*object.Class }

// analyse decides the function, and gives the draft of its result. The context ends with the run; clock starts each part of the work.
func (a *analysis) analyse(ctx context.Context, clock func() context.Context) *draft {
	effort := a.budget.Left
	a.decideWithObjects(ctx, clock)
	if !a.hasBug() && a.function.Histories != nil {
		a.searchHistories(clock(), effort)
	}
	d := a.draft()
	if a.function.Callers != nil && !a.strict && a.goal == nil && (!d.complete || len(d.findings) > 0) {
		return a.judgeByCallers(ctx, clock, effort, d)
	}
	return d
}

// decideWithObjects starts again each time that it has learnt the invariant of a class.
func (a *analysis) decideWithObjects(ctx context.Context, clock func() context.Context) {
	a.objects.needs = map[place]*need{}
	if _, ok := a.function.Unit.(Classifier); ok && !a.strict && a.goal == nil && !a.Internal {
		a.objects.assumer = object.NewAssumer(a.machine.Space)
		a.machine.Objects, a.prover.Given = a.objects.assumer, a.objects.assumer.Guess
	}
	for effort := a.budget.Left; ; {
		classes := a.decideUnlessOutdated()
		if classes == nil {
			return
		}
		for _, class := range classes {
			a.apply(ctx, class)
		}
		a.budget.Left, a.budget.Clock = max(a.budget.Left, effort/2), clock()
		a.callees.Builder.Clock = a.budget.Clock
		a.objects.assumer.Start(&a.start, a.args, a.Values)
		a.begin()
		a.prover.Given = a.objects.assumer.Guess
		clear(a.objects.needs)
	}
}

func (a *analysis) decideUnlessOutdated() (classes []*object.Class) {
	defer func() {
		if cause := recover(); cause != nil {
			again, ok := cause.(outdated)
			if !ok {
				panic(cause)
			}
			classes = again.classes
		}
	}()
	a.decide()
	return nil
}

func (a *analysis) apply(ctx context.Context, class *object.Class) {
	unit := a.function.Unit
	invariant := class.Infer(object.World{
		Program: unit.Program(), Statics: func() summary.Statics { return unit.Statics(false) }, Process: &a.worker.forSummaries, Clock: ctx,
	})
	if root := class.Root(); root != nil {
		a.machine.Uses.Note(exec.Use{Kind: exec.Included, Func: root, Part: invariant.Uses})
	}
	if len(invariant.Facts) > 0 || slices.ContainsFunc(class.Words, func(w object.Word) bool { return w.Final }) {
		a.objects.assumer.Add(invariant)
		a.objects.applied = append(a.objects.applied, invariant)
	}
}

// maxClasses bounds the invariants that one function asks for.
const maxClasses = 8

// suspectObjects is told of each failure that is not ruled out. It may unwind the analysis.
func (a *analysis) suspectObjects(s *suspect) {
	if a.objects.needs == nil || a.hasBug() {
		return
	}
	causes := s.causes()
	for _, f := range s.failures {
		causes = append(causes, f.Operands...)
	}
	culprits, all := unknownsOf(causes), cellsOf(a.withoutInvariants(s.path))
	a.noteNeed(s.target, culprits, all)
	if a.objects.assumer == nil {
		return
	}
	involved := culprits
	if !s.blamed || len(a.classesOf(culprits)) > 0 {
		involved = append(involved, slices.DeleteFunc(all, func(cell term.Term) bool { return !a.hidden(cell) })...)
	}
	var classes []*object.Class
	for _, name := range a.classesOf(involved) {
		if !slices.Contains(a.objects.asked, name) && len(a.objects.asked) < maxClasses {
			a.objects.asked = append(a.objects.asked, name)
			if class := a.function.Unit.(Classifier).Class(name, a.machine.Uses); class != nil && len(class.Words) > 0 {
				classes = append(classes, class)
			}
		}
	}
	if classes != nil {
		panic(outdated{classes})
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
		if !a.objects.assumer.Used[invariant] {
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
