package tactic

import (
	"slices"

	"cosym/internal/smt"
	"cosym/internal/verdict"
)

// tactic is a row of a table.
type tactic struct {
	name    string
	applies func(*Analysis) bool
	share   func(*Analysis) smt.Effort
	// step works within the share, and keeps in its own state what a later turn needs to go on.
	step func(*Analysis, smt.Effort)
}

// The tactics that others ask about.
const (
	learnInvariants = "learn the invariants of objects"
	searchHistories = "search histories"
	judgeByCallers  = "judge by callers"
	proveSolverFree = "prove with no solver for invariants"
)

// costly lists the tactics for which a first look has no time.
var costly = []string{learnInvariants, searchHistories, judgeByCallers}

// strategy is the work on a function. It is a function because tactics use it for other functions in turn.
func strategy() []tactic {
	return []tactic{
		{"fuzz from seeds", hasFreshSeeds, seedShare, fuzzFromSeeds},
		{learnInvariants, isOutdated, ofAll(1, 4), restartWithInvariants},
		{"take rounds", always, ofLeft(1, 1), takeRounds},
		{searchHistories, wantsHistories, historyShare, searchForHistories},
		{"prove for obedient callers", hasExcuses, ofAll(1, 2), decideIfObeyed},
		{judgeByCallers, dependsOnCallers, ofAll(1, 1), askCallers},
		{"follow what it returns", hasSequels, ofAll(1, 1), followSequels},
		{"prove for any settings", reliesOnSettings, ofAll(1, 8), proveForAnySettings},
	}
}

// oneRound is taken again and again, with four times the effort each time, until the function is settled.
func oneRound() []tactic {
	return []tactic{
		{"search first", searchesFirst, searchShare, within(searchShallow)},
		{"fuzz after the search", both(searchesFirst, unsettled), ofRound(1, 4), fuzzOn},
		{"fuzz on", inLaterRound, fuzzShare(2), fuzzOn},
		{"prove", always, proofShare, within(proveOn)},
		{"fuzz", both(inFirstRound, provesFirst), fuzzShare(4), fuzzOn},
		{"search", provesFirst, searchShare, within(searchShallow)},
		{"prove from stated invariants", both(stuck, hasStatedInvariants), ofLeft(1, 2), within(proveOn)},
		{"follow single paths", always, ofRound(1, 8), within(followSinglePaths)},
		{proveSolverFree, stuck, ofLeft(1, 4), within(proveWithoutSolver)},
		{"prove in parts", both(follows(proveSolverFree), unsettled), ofLeft(2, 5), within(proveInParts)},
		{"strengthen the proof", always, proofShare, within(strengthen)},
		{"search deep", searchesDeep, searchShare, within(searchDeep)},
	}
}

// stop is why the tactics of a table have no more turns.
type stop int

const (
	finished  stop = iota // each that applies has had its turn
	outdated              // a failure involves objects whose invariants the work so far did without
	postponed             // a first look has come to a costly tactic
)

// take gives a turn to each tactic that applies.
func (a *Analysis) take(table []tactic) stop {
	for _, t := range table {
		if !t.applies(a) {
			continue
		}
		if a.firstLook && slices.Contains(costly, t.name) {
			return postponed
		}
		a.turns = append(a.turns, t.name)
		t.step(a, t.share(a))
		if isOutdated(a) {
			return outdated
		}
	}
	return finished
}

// follow goes through the strategy, from the top each time that the work is outdated.
func (a *Analysis) follow() *verdict.Draft {
	for {
		switch a.take(strategy()) {
		case finished:
			return a.account()
		case postponed:
			return verdict.GivenUp(verdict.OutOfBudget, verdict.StoppedEarly)
		}
	}
}

// settled reports whether the rounds have nothing more to do, or nothing more to do it with.
func (a *Analysis) settled() bool {
	return a.budget.Left <= 0 || isOutdated(a) || a.hasBug() || a.proof.ended && a.search.exhausted() ||
		a.cover != nil && !a.cover.bounded() && a.explains(a.cover)
}

// within makes a step of work that stops by itself when the budget is empty.
func within(work func(*Analysis)) func(*Analysis, smt.Effort) {
	return func(a *Analysis, share smt.Effort) { a.budget.Within(share, func() { work(a) }) }
}

func always(*Analysis) bool { return true }

func unsettled(a *Analysis) bool { return !a.settled() }

func both(p, q func(*Analysis) bool) func(*Analysis) bool {
	return func(a *Analysis) bool { return p(a) && q(a) }
}

// follows holds right after the turn of a tactic.
func follows(name string) func(*Analysis) bool {
	return func(a *Analysis) bool { return len(a.turns) > 0 && a.turns[len(a.turns)-1] == name }
}

// ofAll is a fraction of the effort of the whole Run.
func ofAll(n, d smt.Effort) func(*Analysis) smt.Effort {
	return func(a *Analysis) smt.Effort { return a.effort * n / d }
}

// ofLeft is a fraction of the effort that is left.
func ofLeft(n, d smt.Effort) func(*Analysis) smt.Effort {
	return func(a *Analysis) smt.Effort { return a.budget.Left * n / d }
}

// ofRound is a fraction of the effort of the round.
func ofRound(n, d smt.Effort) func(*Analysis) smt.Effort {
	return func(a *Analysis) smt.Effort { return a.round.effort * n / d }
}
