package prove

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Level says which candidates are guessed.
type Level uint8

// The levels. Each has the guesses of those before it.
const (
	// Bounds are signs, intervals and differences.
	Bounds Level = iota
	// Relations are linear and polynomial equalities, congruences, guarded bounds and what later code tests.
	Relations
	// Quantified are facts about all the elements of a range, and all the nodes that a cursor has held.
	Quantified
	// TwoPasses guesses no more, but uses 2-induction.
	TwoPasses
	// Horn adds what Spacer makes of the run's Horn clauses.
	Horn
)

// recursionDepth is how far a proof follows recursion before it turns to induction.
const recursionDepth = 2

// Prover serves the proofs of one function, which share a table of terms.
type Prover struct {
	Level Level
	// Hasty keeps only the candidates that the bounds of a path show, with no solver.
	Hasty bool
	// Given, if not nil, offers more candidates for a cut, over the words in memory that read stands for.
	Given func(c *exec.Cut, read ir.Reader) []term.Term
	// OnlyGiven guesses nothing else.
	OnlyGiven bool
	solver    *smt.Solver
	recursive map[*ir.Func]bool
	// What earlier runs have taught.
	goals      map[string][]goal
	properties []property
	unrelated  map[string]bool // the cuts whose numbers have no part in an open failure
	universals
	// The rest is about the latest run.
	order    []string
	sessions map[string]*session
	// refuted saves an inner loop from trying again, on each pass of the outer one, what has failed already.
	refuted map[string]map[string]bool
}

// New returns a prover at the first level.
func New(solver *smt.Solver) *Prover {
	return &Prover{solver: solver, recursive: map[*ir.Func]bool{}, goals: map[string][]goal{},
		universals: universals{reads: map[*ir.Region][]read{}, isRead: map[read]bool{}, noted: map[*exec.Outcome]int{}}}
}

// Policy is that of a single proof at the first level.
func Policy(solver *smt.Solver) exec.Policy { return New(solver).Policy() }

// Policy starts a run.
func (p *Prover) Policy() exec.Policy {
	p.order, p.sessions, p.refuted = nil, map[string]*session{}, map[string]map[string]bool{}
	return exec.Policy{Mode: exec.Prove, Depth: recursionDepth, Prover: p, Recursive: p.recursive, UnrollDigits: p.Level >= Relations && !p.Hasty}
}

// Escalate learns from the latest run, which has left failures open on some paths, where the causes hold. It moves
// to the next level that has something to offer, and reports whether there is one.
func (p *Prover) Escalate(outcome *exec.Outcome, open []smt.Path, causes []term.Term) bool {
	if len(p.order) == 0 {
		return false
	}
	p.learn(outcome)
	p.findUnrelated(open, causes)
	for p.Level < Horn {
		switch p.Level++; p.Level {
		case Quantified:
			if p.anySession((*session).walksMemory) {
				return true
			}
		case TwoPasses:
			if p.anySession(func(s *session) bool { return len(s.Results) == 0 }) {
				return true
			}
		case Horn:
			return p.askSpacer(open)
		default:
			return true
		}
	}
	return false
}

func (p *Prover) findUnrelated(open []smt.Path, causes []term.Term) {
	involved := map[term.Term]bool{}
	involve := func(terms ...term.Term) {
		term.Walk(func(t term.Term) { involved[t] = true }, terms...)
	}
	p.unrelated = map[string]bool{}
	// A quantifier is a symbol, which does not show the numbers that it speaks of.
	plain := causes != nil
	term.Walk(func(t term.Term) { plain = plain && (t.Op() != term.OpApp || t.Sort() != term.Bool) }, causes...)
	if !plain {
		return
	}
	for _, path := range open {
		involve(p.solver.Sketch(path, causes...).Path.Conjuncts()...)
	}
	for s := range p.latest {
		p.unrelated[s.Context] = len(s.Results) == 0
	}
	for grew := true; grew; {
		grew = false
		for s := range p.latest {
			if p.unrelated[s.Context] && slices.ContainsFunc(s.Head.Values, func(head term.Term) bool { return involved[head] }) {
				p.unrelated[s.Context], grew = false, true
				involve(s.Entry.Values...)
				for _, v := range s.again {
					involve(v.Values...)
				}
			}
		}
	}
}

func (p *Prover) latest(yield func(*session) bool) {
	for _, context := range p.order {
		if !yield(p.sessions[context]) {
			return
		}
	}
}

func (p *Prover) anySession(has func(*session) bool) bool {
	for s := range p.latest {
		if has(s) {
			return true
		}
	}
	return false
}

// Depths are conditions on how many passes the loops of the latest run have made, the shallowest first.
// A model of a failure under one of them is an input that no unrolling could reach, if it is real.
func (p *Prover) Depths() []term.Term {
	windows := [][2]int64{{0, 64}, {65, 1 << 20}}
	for s := range p.latest {
		for _, test := range s.comparisons() {
			if limit := test.Arg(1); limit.IsConst() && 64 < limit.Int() && limit.Int() < 1<<20 && len(windows) < 4 {
				windows = append(windows, [2]int64{limit.Int() + 2, 2 * limit.Int()})
			}
		}
	}
	var depths []term.Term
	for _, window := range append(windows, [2]int64{300, 600}, [2]int64{5000, 10_000}, [2]int64{70_000, 140_000}) {
		some, all := term.False, term.True
		for s := range p.latest {
			if count := s.passCount(); count.Valid() {
				some = term.Or(some, term.Le(constant(count, window[0]), count))
				all = term.And(all, term.Le(constant(count, 0), count), term.Le(count, constant(count, window[1])))
			}
		}
		if some != term.False {
			depths = append(depths, term.And(some, all))
		}
	}
	if depths == nil {
		return []term.Term{term.True}
	}
	return depths
}

// constant has the sort of a term.
func constant(like term.Term, v int64) term.Term { return term.Const(like.Sort(), uint64(v)) }
