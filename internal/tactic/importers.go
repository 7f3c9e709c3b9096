package tactic

import (
	"slices"

	"cosym/internal/check"
	"cosym/internal/smt"
	"cosym/internal/verdict"
)

// An importer may set an exported variable, or write a literal of a type that has exported fields.
// A proof that needs it to do neither has that as its precondition.

// noteImporters moves what importers must do from the assumptions of a draft to its own list.
func (a *Analysis) noteImporters(d *verdict.Draft, assumed map[verdict.Assumption]bool) {
	for assumption := range assumed {
		if name, ok := assumption.Setting(); ok {
			delete(assumed, assumption)
			assumed[verdict.ExportedUntouched] = assumed[verdict.ExportedUntouched] || !a.hasImporters()
			d.OfImporters = append(d.OfImporters, verdict.SettingKept(name))
		}
	}
	for _, invariant := range a.objects.applied {
		if invariant.Literal != "" && a.objects.assumer.Used[invariant.Class] && invariant.ExcludesZero(a.objects.involved) {
			d.OfImporters = append(d.OfImporters, "no "+invariant.Literal+" is written as a literal")
		}
	}
	if slices.Sort(d.OfImporters); !a.hasImporters() {
		d.OfImporters = nil
	}
}

func (a *Analysis) hasImporters() bool { return a.blames() && !a.Uncalled }

func reliesOnSettings(a *Analysis) bool {
	_, isConfigurable := a.task.Function.Unit.(check.Configurable)
	if !isConfigurable || a.task.anySettings || a.focus != nil || a.hasBug() {
		return false
	}
	d := a.account()
	return d.Complete && slices.ContainsFunc(d.OfImporters, verdict.IsSettingKept)
}

// proveForAnySettings drops the settings from the precondition if the function fails in no other way without them.
func proveForAnySettings(a *Analysis, effort smt.Effort) {
	d, f, entry := a.account(), a.task.Function, *a.Entry
	f.Histories, entry.Drivers = nil, nil
	sub := a.worker.Open(Task{Function: f, Entry: &entry, Counts: a.task.Counts, HandsOut: a.task.HandsOut, anySettings: true})
	sub.grant(a.clock.start(), a.clock, effort)
	free := sub.follow()
	a.absorb(sub)
	isNew := func(c verdict.Candidate) bool {
		return !c.Blamed || !slices.ContainsFunc(d.Candidates, func(known verdict.Candidate) bool {
			return known.Site == c.Site && known.Precondition == c.Precondition
		})
	}
	isShared := slices.ContainsFunc(free.OfImporters, verdict.IsSettingKept) // by the invariant of a class
	if free.Complete && free.Followed == d.Followed && !isShared && !slices.ContainsFunc(free.Candidates, isNew) {
		d.OfImporters = slices.DeleteFunc(d.OfImporters, verdict.IsSettingKept)
		d.Certificates = append(d.Certificates, free.Certificates...)
	}
}
