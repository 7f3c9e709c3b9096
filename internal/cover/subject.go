package cover

import (
	"context"
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/smt"
	"cosym/internal/tactic"
)

// subject is the exploration of one Subject.
type subject struct {
	Subject
	run      *run
	number   int
	function *function // nil if its code is not known

	scenarios  []*scenario // nil until the first round
	candidates []*candidate
	found      featureSet
	// leftToOthers has the sides that are no reason for it to go on in this round.
	leftToOthers featureSet
	entered      map[*function]bool
	spent        smt.Effort
	// barren counts the latest rounds, of those that had no scenario left to try, in which it found no branch.
	barren int
}

// scenario is the exploration of one Scenario.
type scenario struct {
	Scenario
	number int
	entry  *check.Entry // nil until it is tried, and if it cannot be
	tried  bool
	// sides is how many it was the first to take in its latest turn, and inputs are the ones to go on from, for each driver.
	sides   int
	drivers []check.Driver
	inputs  [][]fuzz.Input
}

// candidate is an input that did something new.
type candidate struct {
	*subject
	scenario *scenario
	features []feature
	size     int
	// Either the input is written, or it is values for a driver.
	input  check.Input
	driver *check.Driver
	values fuzz.Input
}

// isNew reports whether no test is known to have a feature. A function's own tests should have those of its own code.
func (s *subject) isNew(f feature) bool {
	return !s.found[f] && (!s.run.seen[f] || s.run.owners[f] == s.function)
}

// isOpen reports whether it has come near a branch that has not been taken.
func (s *subject) isOpen() bool { return s.barren < 2 && len(s.scenarios) > 0 && s.openSides() > 0 }

func (s *subject) openSides() (count int) {
	// One case shows little, and the next few scenarios may well give other results.
	if len(s.candidates) == 0 || len(s.candidates) == 1 && len(s.scenarios) > 1 && !s.scenarios[min(len(s.scenarios), fewScenarios)-1].tried {
		count++
	}
	for _, side := range s.frontier() {
		if !s.leftToOthers[side] {
			count++
		}
	}
	return count
}

// frontier lists the new sides of the branches that it has come to.
func (s *subject) frontier() (sides []feature) {
	for f := range s.entered {
		for _, b := range f.branches {
			if yes, no := b.side(true), b.side(false); s.isNew(yes) && s.found[no] {
				sides = append(sides, yes)
			} else if s.isNew(no) && s.found[yes] {
				sides = append(sides, no)
			}
		}
	}
	return sides
}

const fewScenarios = 6

// leastShare is the effort below which a scenario is not worth starting.
const leastShare = 25_000

// explore goes on with the scenarios that have paid, and tries new ones with the rest of the effort.
func (s *subject) explore(ctx context.Context, explorer tactic.Explorer, effort smt.Effort) {
	first, sides := s.scenarios == nil, 0
	if first {
		s.scenarios = []*scenario{}
		for i, sc := range s.Scenarios() {
			s.scenarios = append(s.scenarios, &scenario{Scenario: sc, number: i})
		}
	}
	turn := func(sc *scenario, share smt.Effort) {
		if s.spent < effort && ctx.Err() == nil && s.openSides() > 0 {
			guarded(func() { s.turn(ctx, explorer, sc, max(share, leastShare)) })
			sides += sc.sides
		}
	}
	again := slices.DeleteFunc(slices.Clone(s.scenarios), func(sc *scenario) bool { return sc.entry == nil })
	fresh := slices.DeleteFunc(slices.Clone(s.scenarios), func(sc *scenario) bool { return sc.tried })
	slices.SortStableFunc(again, func(a, b *scenario) int { return b.sides - a.sides })
	for _, sc := range again[:min(len(again), 2)] {
		turn(sc, effort/smt.Effort(min(len(again), 2)+min(len(fresh), 2)))
	}
	for i, sc := range fresh {
		turn(sc, (effort-s.spent)/smt.Effort(min(len(fresh)-i, 8)+1)*2)
	}
	if sides > 0 || first {
		s.barren = 0
	} else if !slices.ContainsFunc(s.scenarios, func(sc *scenario) bool { return !sc.tried }) {
		s.barren++
	}
}

// perScenario is charged for compiling one.
const perScenario = 4000

func (s *subject) turn(ctx context.Context, explorer tactic.Explorer, sc *scenario, effort smt.Effort) {
	if s.spent, sc.sides = s.spent+perScenario, 0; !sc.tried {
		sc.tried = true
		entry, err := sc.Prepare()
		if err != nil {
			return
		}
		if sc.entry = entry; entry.Drivers != nil {
			sc.drivers = entry.Drivers(nil)
			sc.inputs = make([][]fuzz.Input, len(sc.drivers))
		}
	}
	paths := explorer.Open(ctx, s.Function, sc.entry, effort)
	defer func() { s.spent += paths.Spent }()
	for i := range sc.drivers {
		if i == 0 || s.openSides() > 0 {
			paths.Within(effort*2/3/smt.Effort(len(sc.drivers)), func() { s.fuzz(paths, sc, i) })
		}
	}
	if len(sc.drivers) == 0 || s.openSides() > 0 {
		s.solve(paths, sc)
	}
}

// isCase reports whether a concrete run could be a test.
func (sc *scenario) isCase(outcome *exec.Outcome) bool {
	if outcome.Unfinished || len(outcome.Gaps) > 0 {
		return false
	}
	return len(outcome.Returns) > 0 || len(outcome.Failures) > 0 && sc.Expects != nil && sc.Expects(outcome.Failures[0])
}

// largeInput is the size above which only a branch is worth a test.
const largeInput = 150

// offer keeps a candidate if some of its features are new.
func (s *subject) offer(c candidate) (kept bool) {
	if !slices.ContainsFunc(c.features, func(f feature) bool { return s.isNew(f) && (c.size <= largeInput || s.run.owners[f].isSide(f)) }) {
		return false
	}
	for _, f := range c.features {
		owner := s.run.owners[f]
		if s.entered[owner] = true; s.isNew(f) && owner.isSide(f) {
			c.scenario.sides++
		}
	}
	s.found.add(c.features)
	c.subject, c.features = s, slices.Clone(c.features)
	s.candidates = append(s.candidates, &c)
	return true
}

func (f *function) isSide(which feature) bool {
	offset := which - f.results - perFunction
	return offset >= 0 && offset%perBranch < passedAgain
}
