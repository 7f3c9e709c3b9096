package schedule

import (
	"context"
	"slices"
	"time"

	"cosym/internal/check"
	"cosym/internal/verdict"
)

// Reachability is the answer for a Goal.
type Reachability string

// The answers.
const (
	Reached     Reachability = "reached"
	Unreachable Reachability = "unreachable"
	Undecided   Reachability = "unknown"
)

// Reaching is what is known of a Goal.
type Reaching struct {
	Answer Reachability
	// Function and Input say how it is Reached.
	Function string
	Input    verdict.Finding
	// Proved names the roots that cannot reach it.
	Proved  []string
	Assumes []verdict.Assumption
	// Obstacle and Open say why it is Undecided.
	Obstacle string
	Open     []verdict.Result
}

// Reach looks for one confirmed input that reaches the goal, and otherwise for a proof that there is none.
func Reach(ctx context.Context, goal check.Goal, options Options) Reaching {
	// A nil receiver is a way to reach a line like any other.
	options.Goal, options.Strict = &goal.Position, true
	answer := Reaching{Answer: Undecided, Obstacle: goal.Obstacle}
	searching, stop := context.WithCancel(ctx)
	defer stop()
	roots, settled := len(goal.Roots), false
	deadline := time.Now().Add(options.Budget)
	if roots > 0 {
		Run(searching, slices.Concat(goal.Roots, goal.Others), options, func(r verdict.Result) {
			if settled {
				return
			} else if i := slices.IndexFunc(r.Findings, verdict.Finding.Shown); i >= 0 {
				answer = Reaching{Answer: Reached, Function: r.Function, Input: r.Findings[i]}
			} else if roots > 0 {
				answer.add(r, goal)
			}
			if roots--; answer.Answer == Reached || roots == 0 && len(answer.Open) == 0 && goal.Obstacle == "" {
				settled = true
				stop()
			}
		})
	}
	if options.Budget = time.Until(deadline); len(answer.Open) > 0 && goal.Holder != nil {
		Run(ctx, []check.Function{*goal.Holder}, options, func(r verdict.Result) {
			alone := Reaching{Answer: Undecided, Obstacle: goal.Obstacle}
			if alone.add(r, goal); len(alone.Open) == 0 {
				answer = alone
			}
		})
	}
	if answer.Answer != Reached && len(answer.Open) == 0 && answer.Obstacle == "" {
		answer.Answer = Unreachable
	}
	slices.Sort(answer.Assumes)
	answer.Assumes = slices.Compact(answer.Assumes)
	return answer
}

func (r *Reaching) add(root verdict.Result, goal check.Goal) {
	if root.Verdict == verdict.Proved && goal.AfterPanic && slices.Contains(root.Assumes, verdict.CallbacksBehave) {
		root.Verdict, root.Cause, root.Reason = verdict.Unknown, verdict.Unmodelled, "only a callback that panics might lead to the line, and that is not modelled"
	}
	if root.Verdict == verdict.Proved {
		r.Proved, r.Assumes = append(r.Proved, root.Function), append(r.Assumes, root.Assumes...)
	} else {
		r.Open = append(r.Open, root)
	}
}
