package tactic

import (
	"maps"
	"slices"

	"cosym/internal/blame"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/object"
	"cosym/internal/smt"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

// objects is the tactic that assumes the invariants of the objects in the arguments. It starts with
// none, and asks for one only when a failure that is not ruled out involves the class.
type objects struct {
	assumer  *object.Assumer // nil if any value must be allowed for
	asked    []string
	pending  []request // the work is outdated until these are applied
	applied  []*object.Invariant
	restarts int
	involved map[string]bool // the names of the fields that failures have depended on
	obeyed   bool            // some of the applied hold only for callers that do as the docs say
}

// request is for an invariant.
type request struct {
	class *object.Class
	level object.Level
}

// Limits on what one function asks for.
const maxClasses, maxRestarts = 8, 4

// watch makes the analysis note which objects its failures involve, unless it does so already.
func (o *objects) watch(a *Analysis) {
	if a.histories.needs != nil {
		return
	}
	o.involved = map[string]bool{}
	a.histories.needs = map[place]*need{}
	if _, ok := a.task.Function.Unit.(check.Classifier); ok && a.blames() && !a.Internal {
		o.assumer = object.NewAssumer(a.machine.Space)
		a.machine.Objects = o.assumer
		a.proof.prover.Given = o.assumer.Guess
	}
}

// added reports whether a condition of a path is part of an invariant.
func (o *objects) added(condition term.Term) bool {
	return o.assumer != nil && o.assumer.Added(condition)
}

func isOutdated(a *Analysis) bool { return a.objects.pending != nil }

// restartWithInvariants applies those that are pending, and leaves at least some effort for the rounds.
func restartWithInvariants(a *Analysis, least smt.Effort) {
	o := &a.objects
	a.budget.Left = max(a.budget.Left, least)
	a.until(a.clock.start())
	for _, r := range o.pending {
		a.apply(r)
	}
	o.pending = nil
	o.assumer.Start(&a.start, a.Args, a.Values)
	a.begin()
	a.proof.prover.Given = o.assumer.Guess
	o.restarts++
	clear(a.histories.needs)
}

func (a *Analysis) apply(r request) {
	invariant := a.worker.inferences.await(a.budget.Clock, a.task.Function.Unit, r)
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

// suspectObjects is told of each failure that is not ruled out. It may find the work outdated.
func (a *Analysis) suspectObjects(s *suspect) {
	if a.histories.needs == nil || a.hasBug() {
		return
	}
	causes := s.causes()
	for _, f := range s.failures {
		causes = append(causes, f.Operands...)
	}
	involved := blame.UnknownsOf(causes)
	all, size := survey(a.withoutInvariants(s.path).Conjuncts())
	a.budget.Spend(smt.Effort(size / 2)) // every round comes here with a suspect that the solver has given up
	needed := a.noteNeed(s.target, involved, all)
	maps.Copy(a.objects.involved, needed.culprits)
	maps.Copy(a.objects.involved, needed.others)
	if a.objects.assumer == nil || a.objects.restarts >= maxRestarts {
		return
	}
	if !s.blamed || len(a.classesOf(involved)) > 0 {
		involved = append(involved, slices.DeleteFunc(all, func(cell term.Term) bool { return !a.Hidden(cell) })...)
	}
	var requests []request
	classes := a.classesOf(involved)
	for _, name := range classes {
		if !slices.Contains(a.objects.asked, name) && len(a.objects.asked) < maxClasses {
			a.objects.asked = append(a.objects.asked, name)
			if class := a.task.Function.Unit.(check.Classifier).Class(name, a.machine.Uses); class != nil && len(class.Words) > 0 {
				requests = append(requests, request{class, object.Quick})
			}
		}
	}
	for _, invariant := range a.objects.applied {
		if slices.Contains(classes, invariant.Name) && invariant.Doubts(needed.culprits, needed.others) {
			requests = append(requests, request{invariant.Class, object.Thorough})
		}
	}
	a.objects.pending = requests
}

func (a *Analysis) withoutInvariants(path smt.Path) smt.Path {
	if a.objects.assumer == nil {
		return path
	}
	return a.objects.assumer.Without(path)
}

// classesOf lists the classes that some unknowns are words of.
func (a *Analysis) classesOf(cells []term.Term) (classes []string) {
	seen := map[term.Term]bool{}
	for _, cell := range cells {
		if i := slices.Index(a.Args, cell); i >= 0 && a.Params[i].Hidden {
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
func (a *Analysis) columnOf(cell term.Term) term.Term {
	if changed, ok := a.machine.Space.CellOf(cell); ok {
		return changed.Column
	} else if len(cell.Args()) == 2 && cell.Arg(0).Sort() == term.Addr {
		return cell.Arg(0)
	}
	return term.Term{}
}

func (a *Analysis) assumeObjects() {
	for _, invariant := range a.objects.applied {
		if !a.objects.assumer.Used[invariant.Class] {
			continue
		}
		a.assumes[verdict.Constructed] = true
		if invariant.Located() {
			a.assumes[verdict.NotCopied] = true
		}
		if invariant.TrustedStreams || a.objects.assumer.TrustedStreams {
			a.assumes[verdict.StreamsKeepOff] = true
		}
		for _, assumed := range invariant.Assumed {
			a.assumes[verdict.Assumption(assumed)] = true
		}
	}
}
