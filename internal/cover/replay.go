package cover

import (
	"context"
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/smt"
	"cosym/internal/tactic"
	"cosym/internal/term"
)

const replayEffort = 400_000

func (r *run) newMachine(budget *smt.Budget) *exec.Machine {
	return &exec.Machine{Program: r.Program(), Space: heap.NewSpace(term.NewTable(), r.Statics(true)), Budget: budget}
}

// replay runs an input in some memory.
func (s *subject) replay(m *exec.Machine, memory *heap.Heap, input check.Input) (outcome *exec.Outcome, features []feature) {
	tracer := s.newTracer()
	m.Budget.Borrow(replayEffort, func() {
		outcome = m.Run(input.Func(), &exec.State{Heap: memory}, exec.Policy{Mode: exec.Concrete, Tracer: tracer})
	})
	if tracer.unrepeatable {
		outcome.Gaps = append(outcome.Gaps, exec.Gap{Kind: exec.Unmodelled})
	}
	return outcome, tracer.take()
}

// memoryAfter is nil if the run neither returned nor failed.
func memoryAfter(outcome *exec.Outcome) *heap.Heap {
	switch {
	case outcome.Unfinished || len(outcome.Gaps) > 0:
		return nil
	case len(outcome.Returns) > 0:
		return outcome.Returns[0].Heap
	case len(outcome.Failures) > 0:
		return outcome.Failures[0].Heap
	}
	return nil
}

const orderEffort, orderDepth = 100_000, 4

// straysInAnotherOrder reports whether a search finds something unmodelled in an order that the real runtime may take, and a replay does not.
func (s *subject) straysInAnotherOrder(explorer tactic.Explorer, input check.Input) bool {
	paths := explorer.Open(context.Background(), s.Function, &check.Entry{Func: input.Func()}, orderEffort)
	return slices.ContainsFunc(paths.Search(orderDepth, exec.MergeSmart, nil).Gaps, func(gap exec.Gap) bool {
		return gap.Kind == exec.Unmodelled && paths.Solve(deadEffort, gap.Path, term.True).Answer != smt.Unsat
	})
}

// replayWatched also lists the writes to what was there before the run.
func (s *subject) replayWatched(m *exec.Machine, memory *heap.Heap, input check.Input) (outcome *exec.Outcome, features []feature, changed []heap.Change) {
	mark, since := m.Space.Mark(), memory.Watch()
	if outcome, features = s.replay(m, memory, input); memoryAfter(outcome) != nil {
		changed = slices.DeleteFunc(memoryAfter(outcome).ChangesSince(since), func(c heap.Change) bool {
			return c.Region == nil || !c.Column.Valid() || !c.Column.IsConst() || mark.Precedes(heap.ObjectOf(c.Column))
		})
	}
	return outcome, features, changed
}

// differsFromStart reports whether one of some places has another value than in a new process.
func differsFromStart(memory *heap.Heap, places []heap.Change) bool {
	initial := heap.New(memory.Space)
	return slices.ContainsFunc(places, func(c heap.Change) bool {
		return !c.Row.Valid() || memory.Read(c.Region, c.Column, c.Row) != initial.Read(c.Region, c.Column, c.Row)
	})
}

// changesState reports whether an input leaves a variable of the program changed, which other tests might notice.
// It looks at the places that a second run writes, so that what is set up once, and a lock that is given back, do not count.
func (s *subject) changesState(m *exec.Machine, input check.Input, first *heap.Heap) bool {
	second, _, changed := s.replayWatched(m, first.Clone(), input)
	return memoryAfter(second) == nil || differsFromStart(first, changed) || differsFromStart(memoryAfter(second), changed)
}

// independent keeps the cases that still end as they did when one process runs them all: twice in order, or in reverse.
func (r *run) independent(cases []Case) []Case {
	for !r.Stateless {
		var disturbed [2][]int
		r.inParallel(len(disturbed), func(_ tactic.Explorer, reversed int) {
			m := r.newMachine(new(smt.Budget))
			memory := heap.New(m.Space)
			for turn := range len(cases) * (2 - reversed) {
				i := turn % len(cases)
				if reversed == 1 {
					i = len(cases) - 1 - i
				}
				outcome, _ := r.subjects[cases[i].Subject].replay(m, memory.Clone(), cases[i].Input)
				if after := memoryAfter(outcome); after != nil && cases[i].Fails == (len(outcome.Failures) > 0) {
					memory = after
				} else {
					disturbed[reversed] = append(disturbed[reversed], i)
				}
			}
		})
		dropped := slices.Concat(disturbed[0], disturbed[1])
		if slices.Sort(dropped); len(dropped) == 0 {
			return cases
		}
		for _, i := range slices.Backward(slices.Compact(dropped)) {
			cases = slices.Delete(cases, i, i+1)
		}
	}
	return cases
}
