package cover

import (
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/tactic"
	"cosym/internal/term"
)

const (
	maxDepth = 16
	// triesPerGoal is how many of the paths to a feature are solved in one search.
	triesPerGoal = 3
	solveEffort  = 30_000
	// maxReturns bounds the states whose paths are joined to ask for an input that does not fail afterwards.
	maxReturns = 32
)

// goal is a path on which a run has a feature.
type goal struct {
	feature
	path smt.Path
}

// goals lists those of a symbolic run that are new to a subject. It implements exec.Tracer.
type goals struct {
	lookUps
	subject *subject
	tries   map[feature]int
	// sides come first, since they matter more.
	sides, others []goal
}

func (g *goals) note(list *[]goal, f feature, path smt.Path, also term.Term) {
	if g.tries[f] < triesPerGoal && g.subject.isNew(f) && path.Assume(path.Decide(also)) {
		g.tries[f]++
		*list = append(*list, goal{f, path})
	}
}

func (g *goals) Passed(fn *ir.Func, block *ir.Block, taken bool, s *exec.State) {
	test, ok := g.testAt(fn, block)
	if !ok {
		return
	}
	if g.note(&g.sides, test.side(taken), s.Path, term.True); test.less != nil && test.in == g.subject.function {
		operands := operandsOf(test.less, s)
		g.note(&g.others, test.first+atEqual, s.Path, term.Eq(operands[0], operands[1]))
		g.note(&g.others, test.first+justBelow, s.Path, term.Eq(term.Add(operands[0], numberLike(operands[0], 1)), operands[1]))
	}
}

func numberLike(t term.Term, value int64) term.Term {
	if t.Sort() == term.Integer {
		return term.Whole(value)
	}
	return term.Const(t.Sort(), uint64(value))
}

func (g *goals) Returned(fn *ir.Func, s *exec.State) {
	b := g.of(fn)
	if b == nil || b.function != g.subject.function {
		return
	}
	if len(g.subject.candidates) == 0 {
		g.note(&g.sides, b.results+returned, s.Path, term.True)
	}
	for i, word := range s.Words[:min(len(s.Words), resultWords)] {
		if first := b.results + feature(i)*classes; word.Sort() == term.Bool {
			g.note(&g.others, first+zero, s.Path, term.Not(word))
			g.note(&g.others, first+one, s.Path, word)
		} else if fn.Results[i].Role <= ir.Length {
			g.note(&g.others, first+small, s.Path, term.And(term.Lt(numberLike(word, 2), word), term.Lt(word, numberLike(word, 1<<4))))
		}
	}
}

// solve searches to growing depths. Where merged paths are too much for the solver, it follows single ones.
func (s *subject) solve(paths tactic.Exploration, sc *scenario) {
	merging := exec.MergeSmart
	for depth := 1; depth <= maxDepth && paths.Left > 0; {
		found := &goals{lookUps: lookUps{index: s.run.index}, subject: s, tries: map[feature]int{}}
		var outcome *exec.Outcome
		paths.Within(paths.Left/3, func() { outcome = paths.Search(depth, merging, found) })
		undecided := 0
		for _, g := range append(found.sides, found.others...) {
			if paths.Left > 0 && s.isNew(g.feature) && undecided < 2 && !s.pursue(paths, sc, outcome, g) {
				undecided++
			}
		}
		switch stalled := outcome.Unfinished || undecided > 0; {
		case stalled && merging == exec.MergeSmart:
			merging = exec.MergeNever
		case stalled || len(outcome.Gaps) == 0 || s.openSides() == 0 && (depth > 2 || len(sc.drivers) > 0):
			return
		default:
			depth *= 2
		}
	}
}

// pursue prefers an input that goes on to return. It reports whether the solver had an answer.
func (s *subject) pursue(paths tactic.Exploration, sc *scenario, outcome *exec.Outcome, g goal) (decided bool) {
	result := paths.Solve(solveEffort, g.path, term.True)
	if result.Answer != smt.Sat {
		return result.Answer == smt.Unsat
	}
	returns, count := term.False, 0
	for _, state := range outcome.Returns {
		if onward := term.And(state.Path.Conjuncts()...); count < maxReturns && g.path.Decide(onward) != term.False {
			returns, count = term.Or(returns, onward), count+1
		}
	}
	if better := paths.Solve(solveEffort, g.path, returns); better.Answer == smt.Sat {
		result = better
		g.path.Assume(returns)
	}
	if input := paths.Write(outcome, g.path, result.Model); input != nil {
		machine := s.run.newMachine(paths.Budget)
		replayed, features := s.replay(machine, heap.New(machine.Space), input)
		if paths.Spend(perInput); sc.isCase(replayed) {
			s.offer(candidate{scenario: sc, features: features, size: len(input.String()) / 2, input: input})
		}
	}
	return true
}

// perInput is charged for compiling one.
const perInput = 500
