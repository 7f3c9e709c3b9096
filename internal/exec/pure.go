package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// writeWatch tells later whether code has written to memory that was there before it.
type writeWatch struct {
	since heap.Bookmark
	mark  heap.Mark
}

func (r *run) watchWrites(s *State) *writeWatch { return &writeWatch{s.Heap.Watch(), r.Space.Mark()} }

func (w *writeWatch) sawWrites(s *State) bool {
	return slices.ContainsFunc(s.Heap.ChangesSince(w.since), func(c heap.Change) bool {
		if !c.Column.Valid() {
			return true
		}
		return slices.ContainsFunc(term.Leaves(c.Column), func(column term.Term) bool {
			return !column.IsConst() || !w.mark.Precedes(heap.ObjectOf(column))
		})
	})
}

// enterPure starts the call of a function if it is Pure.
func (r *run) enterPure(f *frame, s *State) {
	if !f.fn.Pure {
		return
	} else if r.isolating {
		panic(stopped{}) // a summary could not keep its failures from the handlers of a caller
	}
	f.guarded, f.watch = false, r.watchWrites(s)
}

// leavePure reports whether a state may return. After a write it would go on in a way that the real program does not.
func (r *run) leavePure(f *frame, s *State) bool {
	if f.watch.sawWrites(s) {
		r.gap(f, s, Unmodelled, "a contract that may write to memory")
		return false
	}
	s.Heap.Unwatch(f.watch.since)
	return true
}

// doubtEnd prepares for a clause that a proof does not see the end of, since it cuts a loop or relies on a contract.
// The real program goes on even where the clause would not, so the result adds a way round it to the states that return.
func (r *run) doubtEnd(fn *ir.Func, s *State) func(returns []*State) []*State {
	if !fn.Pure || r.Mode != Prove || r.reading != nil {
		return nil
	}
	around, shortcuts := s.clone(), len(r.Cut)+r.trusted
	return func(returns []*State) []*State {
		if len(r.Cut)+r.trusted == shortcuts {
			return returns
		}
		ends := r.Space.Var("ends", ir.Plain(term.Bool), heap.Invented, false)
		for _, s := range returns {
			s.Path.Assume(ends)
		}
		around.Path.Assume(term.Not(ends))
		around.Words = nil
		for _, result := range fn.Results {
			if around.Words = append(around.Words, result.Zero()); result.Sort == term.Bool {
				around.Words[len(around.Words)-1] = term.True
			}
		}
		return append(returns, around)
	}
}
