package cover

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/smt"
	"cosym/internal/tactic"
)

// pick is a candidate, and the features that it is chosen for.
type pick struct {
	*candidate
	needed []feature
	result *Case // nil if it turned out to be none
}

// choose covers the features with few cases. Where one turns out not to do, others take its place.
func (r *run) choose() (cases []Case) {
	var left []*candidate
	for _, s := range r.subjects {
		left = append(left, s.candidates...)
	}
	own, all := featureSet{}, featureSet{}
	for choice := range maxChoices {
		picks := r.pickFrom(left, own, all)
		if choice == 0 {
			picks = append(picks, irregularPicks(picks)...)
		}
		r.inParallel(len(picks), func(explorer tactic.Explorer, i int) { picks[i].result = picks[i].finish(explorer) })
		picked := map[*candidate]bool{}
		for _, p := range picks {
			if picked[p.candidate] = true; p.result != nil {
				cases = append(cases, *p.result)
				all.add(p.result.features)
				own.add(slices.DeleteFunc(slices.Clone(p.result.features), func(f feature) bool { return r.owners[f] != p.function }))
			}
		}
		left = slices.DeleteFunc(left, func(c *candidate) bool { return picked[c] })
	}
	slices.SortStableFunc(cases, func(a, b Case) int {
		return cmp.Or(a.Subject-b.Subject, a.Scenario-b.Scenario, len(a.Input.String())-len(b.Input.String()), cmp.Compare(a.Input.String(), b.Input.String()))
	})
	return r.independent(slices.CompactFunc(cases, func(a, b Case) bool { return a.Input.Func() == b.Input.Func() }))
}

const maxChoices = 3

// irregularPicks gives each table of numbers a row in which every bit matters. Shrinking has left the others mostly zero.
func irregularPicks(picks []*pick) (more []*pick) {
	done := map[*scenario]bool{}
	for _, p := range picks {
		d := p.driver
		if d == nil && len(p.scenario.drivers) > 0 { // the solver has found all its rows
			d = &p.scenario.drivers[0]
		}
		if d != nil && !done[p.scenario] && len(d.Numbers) > 1 && len(d.Zero().Texts) == 0 {
			done[p.scenario] = true
			inputs := ordinaryInputs(d.Driver)
			more = append(more, &pick{candidate: &candidate{subject: p.subject, scenario: p.scenario, driver: d, values: inputs[len(inputs)-1]}})
		}
	}
	return more
}

// pickFrom first gives each function its own tests, and then takes what is missing from whichever has it.
func (r *run) pickFrom(candidates []*candidate, own, all featureSet) (picks []*pick) {
	covered, claimed := maps.Clone(all), maps.Clone(own)
	used := map[*scenario]bool{}
	greedy := func(from []*candidate, wanted func(*candidate, feature) bool) {
		for from = slices.Clone(from); ; {
			var best *candidate
			bestWorth := 0.0
			from = slices.DeleteFunc(from, func(c *candidate) bool {
				gain := 0
				for _, f := range c.features {
					if wanted(c, f) {
						gain++
					}
				}
				cost := perRow + c.size + c.scenario.number
				if !used[c.scenario] {
					cost += perTable
				}
				if worth := float64(gain) / float64(cost); worth > bestWorth {
					best, bestWorth = c, worth
				}
				return gain == 0
			})
			if best == nil {
				return
			}
			i := slices.IndexFunc(picks, func(p *pick) bool { return p.candidate == best })
			if i < 0 {
				i, picks = len(picks), append(picks, &pick{candidate: best})
			}
			for _, f := range best.features {
				if !covered[f] || wanted(best, f) {
					picks[i].needed = append(picks[i].needed, f)
				}
			}
			for _, f := range best.features {
				covered[f], claimed[f] = true, claimed[f] || r.owners[f] == best.function
			}
			used[best.scenario] = true
		}
	}
	for rest := candidates; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].subject == rest[0].subject {
			count++
		}
		greedy(rest[:count], func(c *candidate, f feature) bool { return r.owners[f] == c.function && !claimed[f] })
		rest = rest[count:]
	}
	greedy(candidates, func(_ *candidate, f feature) bool { return !covered[f] })
	return picks
}

// What it costs a reader to have one more case, and one more scenario, in bytes of input.
const perRow, perTable = 24, 100

const shrinkEffort = 25_000

// finish makes the input small, writes it, and runs that very text.
func (p *pick) finish(explorer tactic.Explorer) *Case {
	input := p.input
	if input == nil {
		search, tracer := explorer.Open(context.Background(), p.Function, p.scenario.entry, shrinkEffort).Fuzz(*p.driver), p.newTracer()
		search.Tracer = tracer
		values := p.values
		if p.needed != nil {
			values = search.Shrink(values, shrinkEffort, func(outcome *exec.Outcome) bool {
				return includes(tracer.take(), p.needed) && p.scenario.isCase(outcome)
			})
		}
		var err error
		if input, err = p.driver.Write(values); err != nil {
			return nil
		}
	}
	machine := p.run.newMachine(new(smt.Budget))
	outcome, features, changed := p.replayWatched(machine, heap.New(machine.Space), input)
	if !p.scenario.isCase(outcome) || outcome.TookOneOrder && p.straysInAnotherOrder(explorer, input) {
		return nil
	}
	setsUp := !p.run.Stateless && differsFromStart(memoryAfter(outcome), changed)
	if setsUp && p.changesState(machine, input, memoryAfter(outcome)) {
		return nil
	}
	return &Case{
		Subject: p.number, Scenario: p.scenario.number, Input: input,
		Fails: len(outcome.Failures) > 0, Unordered: outcome.TookOneOrder, SetsUp: setsUp, features: features,
	}
}
