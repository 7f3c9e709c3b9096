package cover

import (
	"cmp"
	"context"
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/tactic"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

// Coverage tells what became of the sides of a unit's branches.
type Coverage struct {
	Covered int
	// No input takes those that are Dead.
	Dead, Missed []Side
}

// Side is one way out of a branch.
type Side struct {
	// The Text of the Condition is empty for a jump of the compiler's, whose sense the source does not tell.
	ir.Condition
	Function string
	// Taken is the value of the condition.
	Taken bool
	// Assumes, if not empty, is what the proof that it is dead took on trust.
	Assumes verdict.Assumption
}

const proofEffort, deadEffort = 150_000, 20_000

// Measure gives the coverage of those of the cases that became tests.
func (s *Suite) Measure(ctx context.Context, kept []Case) (c Coverage) {
	ctx, cancel := context.WithDeadline(ctx, s.Deadline)
	defer cancel()
	covered := featureSet{}
	for _, k := range kept {
		covered.add(k.features)
	}
	dead, assumes := make([][]feature, len(s.Provable)), make([]verdict.Assumption, len(s.Provable))
	s.inParallel(len(dead), func(explorer tactic.Explorer, i int) {
		if f := s.Provable[i]; ctx.Err() == nil {
			dead[i], assumes[i] = s.deadIn(ctx, explorer, f)
		}
	})
	proved, assumed := featureSet{}, map[feature]verdict.Assumption{}
	for i, sides := range dead {
		for _, side := range sides {
			proved[side], assumed[side] = true, assumes[i]
		}
	}
	for _, f := range s.functions {
		for _, b := range f.branches {
			for _, taken := range [2]bool{true, false} {
				switch side := (Side{b.Condition, f.Short(), taken, assumed[b.side(taken)]}); {
				case covered[b.side(taken)]:
					c.Covered++
				case proved[b.side(taken)]:
					c.Dead = append(c.Dead, side)
				default:
					c.Missed = append(c.Missed, side)
				}
			}
		}
	}
	for _, sides := range [][]Side{c.Dead, c.Missed} {
		slices.SortStableFunc(sides, func(a, b Side) int {
			return cmp.Or(cmp.Compare(a.Position.File, b.Position.File), a.Position.Line-b.Position.Line, a.Position.Column-b.Position.Column)
		})
	}
	return c
}

// arrivals has the paths of a proof to some sides. It implements exec.Tracer.
type arrivals struct {
	lookUps
	paths map[feature][]smt.Path
}

func (a *arrivals) Passed(fn *ir.Func, block *ir.Block, taken bool, s *exec.State) {
	if test, ok := a.testAt(fn, block); ok {
		side := test.side(taken)
		if paths, open := a.paths[side]; open {
			a.paths[side] = append(paths, s.Path)
		}
	}
}

func (*arrivals) Returned(*ir.Func, *exec.State) {}

// deadIn lists the sides in a function that no arguments and no state can make it take.
func (r *run) deadIn(ctx context.Context, explorer tactic.Explorer, f check.Function) (dead []feature, assumes verdict.Assumption) {
	entry, err := f.Prepare()
	if err != nil || entry.Instance != "" || r.bodyOf(entry.Func) == nil {
		return nil, ""
	}
	found := &arrivals{lookUps: lookUps{index: r.index}, paths: map[feature][]smt.Path{}}
	var open []feature
	for _, b := range r.lookUp(entry.Func).branches {
		for _, side := range [2]feature{b.side(true), b.side(false)} {
			if !r.seen[side] {
				open, found.paths[side] = append(open, side), nil
			}
		}
	}
	if len(open) == 0 {
		return nil, ""
	}
	paths := explorer.Open(ctx, f, entry, proofEffort)
	if outcome := paths.Prove(found); paths.Left <= 0 || !isWhole(entry.Func, outcome) {
		return nil, ""
	} else if len(outcome.Holes) > 0 {
		assumes = verdict.CallbacksBehave
	}
	return slices.DeleteFunc(open, func(side feature) bool {
		return slices.ContainsFunc(found.paths[side], func(path smt.Path) bool {
			return paths.Left <= 0 || paths.Solve(deadEffort, path, term.True).Answer != smt.Unsat
		})
	}), assumes
}

// isWhole reports whether a proof has all the paths of the real program, which does not stop at a contract, and whose callbacks may throw.
func isWhole(fn *ir.Func, outcome *exec.Outcome) bool {
	for site := range outcome.Visited {
		if site.Failure.IsBreach() {
			return false
		}
	}
	handles := slices.ContainsFunc(fn.Body().Blocks, func(b *ir.Block) bool { return b.Handler != nil })
	return !outcome.Unfinished && len(outcome.Gaps)+len(outcome.Restrictions)+len(outcome.Stated) == 0 && (!handles || len(outcome.Holes) == 0)
}
