package blame

import (
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Judge applies the rules of blame to the failures of one entry point.
type Judge struct {
	*Inputs
	// Start is what holds on entry.
	Start *smt.Path
	// History is the one that the entry point is, if any.
	History *check.History
	// Assumed reports whether a condition of a path comes from the invariant of a class, and not from the code.
	Assumed func(condition term.Term) bool
}

// A rule gives the condition under which the caller is to blame for a failure,
// and the precondition that rules it out; or False.
type rule func(j *Judge, f *exec.Failure) (blame term.Term, precondition []string)

var rules = []rule{
	(*Judge).nilInArguments,
	(*Judge).invalidArgument,
	(*Judge).documented,
	(*Judge).byConvention,
	(*Judge).rejectedByName,
	(*Judge).validated,
	(*Judge).passedOn,
	(*Judge).shortOutput,
	(*Judge).argumentOutOfRange,
	(*Judge).illFormedReceiver,
	(*Judge).negativeSetting,
	(*Judge).nilPassedOn,
	(*Judge).shortDelivery,
	(*Judge).senselessSize,
	(*Judge).misuse,
	(*Judge).earlierArgument,
}

// Blame is the condition under which a failure is the caller's fault.
func (j *Judge) Blame(f *exec.Failure) term.Term {
	blame := term.False
	for _, r := range rules {
		if blame == term.True {
			break
		}
		condition, _ := r(j, f)
		blame = term.Or(blame, condition)
	}
	return blame
}

// OnEntry is the blame if the fields that a proof has forgotten still have the values that the caller gave them, as they may in a real run.
func (j *Judge) OnEntry(failures []*exec.Failure) term.Term {
	blame := term.False
	for _, f := range failures {
		entry := term.Substitution{Known: map[term.Term]term.Term{}}
		for _, cell := range UnknownsOf(f.Operands) {
			region := j.Machine.Space.Meaning(cell.Symbol()).Region
			if region != nil && len(cell.Args()) == 2 && !j.Machine.Space.Foreign(cell) && j.Machine.Space.Foreign(cell.Arg(0)) {
				entry.Known[cell] = heap.New(j.Machine.Space).Read(region, cell.Arg(0), cell.Arg(1))
			}
		}
		if len(entry.Known) == 0 {
			continue
		}
		unchanged := *f
		unchanged.Operands = slices.Clone(f.Operands)
		for i, operand := range f.Operands {
			for _, leaf := range term.Leaves(operand) {
				if first := entry.Apply(leaf); first != leaf {
					unchanged.Operands[i] = first
				}
			}
		}
		fails, culprit := term.True, unchanged.Operands[0]
		if IsNil(f.Site.Failure) {
			fails = term.Eq(culprit, term.Const(culprit.Sort(), 0))
		}
		blame = term.Or(blame, term.And(fails, j.Blame(&unchanged)))
	}
	return blame
}
