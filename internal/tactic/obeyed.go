package tactic

import (
	"slices"
	"strings"

	"cosym/internal/object"
	"cosym/internal/smt"
	"cosym/internal/verdict"
)

// excused lists the findings in which an earlier call got a number that it should not, where no other input is known.
func (a *Analysis) excused() []*finding {
	return slices.DeleteFunc(slices.Clone(a.findings), func(f *finding) bool {
		own := a.findingFor(target{f.place, false})
		return !f.made || !f.blamed || own == nil || own.replayed()
	})
}

func hasExcuses(a *Analysis) bool {
	demands := func(i *object.Invariant) bool { return i.Demands() != nil }
	return !a.hasBug() && len(a.excused()) > 0 && slices.ContainsFunc(a.objects.applied, demands)
}

// decideIfObeyed decides the function again, for objects whose earlier calls all got the numbers that they demand.
// If it then fails in no new way, the demands are its precondition.
func decideIfObeyed(a *Analysis, least smt.Effort) {
	a.account() // which stands if this shows nothing
	excused := a.excused()
	var demands []string
	for _, invariant := range a.objects.applied {
		if texts := invariant.Demands(); texts != nil {
			a.objects.pending = append(a.objects.pending, request{invariant.Class, object.Obeyed})
			demands = append(demands, texts...)
		}
	}
	restartWithInvariants(a, least)
	a.objects.obeyed = true
	a.objects.restarts = maxRestarts
	a.decide()
	searchForHistories(a, historyShare(a))
	d := a.newDraft()
	if !d.Complete || slices.ContainsFunc(d.Candidates, func(c verdict.Candidate) bool { return !c.Replayed() }) {
		return
	}
	slices.Sort(demands)
	precondition := strings.Join(slices.Compact(demands), " and ")
	for _, f := range excused {
		f.precondition = precondition
		d.Candidates = append(d.Candidates, f.candidate())
	}
	a.draft = d
}
