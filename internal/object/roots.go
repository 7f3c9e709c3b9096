package object

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// root is a function that must keep the invariant, and what it does itself or through helpers that need not.
type root struct {
	*Writer
	makes  bool
	writes []*term.Field
}

// roots lists the makers and the cheapest first, since what they refute spares the others some runs.
func (in *inference) roots() (roots []*root) {
	for _, w := range in.Writers {
		if !w.Makes && len(w.Writes) == 0 {
			continue
		}
		for work, seen := []*Writer{w}, map[*Writer]bool{}; len(work) > 0; work = work[1:] {
			next := work[0]
			if seen[next] {
				continue
			} else if seen[next] = true; in.inContext[next] {
				work = append(work, next.Callers...)
				continue
			}
			i := slices.IndexFunc(roots, func(r *root) bool { return r.Writer == next })
			if i < 0 {
				i, roots = len(roots), append(roots, &root{Writer: next})
			}
			roots[i].makes, roots[i].writes = roots[i].makes || w.Makes, append(roots[i].writes, w.Writes...)
		}
	}
	cost := func(r *root) int {
		if r.makes {
			return -1
		} else if runner := in.runners[r.Writer]; runner != nil {
			return int(runner.cost)
		} else if r.Func != nil && slices.ContainsFunc(r.Func.Body().Blocks, (*ir.Block).IsHead) {
			return runEffort
		}
		return 0
	}
	slices.SortStableFunc(roots, func(a, b *root) int { return cost(a) - cost(b) })
	return roots
}

func (in *inference) mayBreak(r *root, f *Fact) bool {
	return slices.ContainsFunc(f.words, func(i int) bool { return slices.Contains(r.writes, in.Words[i].Field) }) ||
		r.makes && f.holds(in.Class.zero()) != term.True
}

func (in *inference) concerns(r *root) bool {
	return slices.ContainsFunc(in.Facts, func(f *Fact) bool { return in.mayBreak(r, f) })
}

// check drops the facts that a root may break, or else has its callers run in its place.
func (in *inference) check(r *root) {
	runner := in.runner(r.Writer)
	run := runner.best(in.inContext != nil)
	if run == nil {
		in.giveUp(r)
		return
	}
	unrefuted := runner.refuter()
	for _, e := range run.exposures {
		for {
			broken := runner.broken(e, run.judges)
			if len(broken) == 0 {
				break
			} else if in.inContext != nil && in.callersStandIn(r.Writer) {
				in.inContext[r.Writer] = true
				in.drops++
				return
			}
			if !r.External {
				in.doubtful = append(in.doubtful, broken...)
			} else if !run.exact && in.inContext == nil {
				in.doubtful = append(in.doubtful, unrefuted(broken)...)
			}
			in.drop(func(f *Fact) bool { return slices.Contains(broken, f) })
		}
	}
}

// giveUp leaves only the facts that a root cannot break.
func (in *inference) giveUp(r *root) {
	for in.concerns(r) {
		in.drop(func(f *Fact) bool { return in.mayBreak(r, f) })
	}
}

// callersStandIn reports whether runs of a writer's callers include every run of it.
func (in *inference) callersStandIn(w *Writer) bool {
	return !w.External && w.Func.Contract == nil && len(w.Callers) <= maxContext && !slices.ContainsFunc(w.Callers, func(caller *Writer) bool {
		return !in.runner(caller).has(func(instr *ir.Instr) bool { return instr.Kind == ir.Call && instr.Func == w.Func })
	})
}
