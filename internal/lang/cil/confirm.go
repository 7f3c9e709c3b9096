package cil

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/native"
)

// Confirm runs the inputs that are safe to.
func (p *Program) Confirm(ctx context.Context, trials []check.Trial) []check.Confirmation {
	confirmations, calls := make([]check.Confirmation, len(trials)), map[int]call{}
	for i, trial := range trials {
		if p.runtime == nil {
			confirmations[i] = check.Confirmation{NoRuntime: true, Text: noRuntime}
		} else if trial.Failure == ir.Fatal {
			confirmations[i] = check.Confirmation{NoRuntime: true, Text: "the runtime cannot be made to stop at a line"}
		} else {
			calls[i] = trial.Input.(call)
		}
	}
	outcomes, hazards := p.runNatively(ctx, calls, native.Confined())
	for i, outcome := range outcomes {
		confirmations[i] = p.judge(trials[i], outcome)
	}
	for i, hazard := range hazards {
		// Code that the engine has not run may have got in the way, and then the runtime contradicts nothing.
		if c := confirmations[i]; !c.Confirmed && !c.Transient {
			confirmations[i] = check.Confirmation{Text: hazard}
		}
	}
	return confirmations
}

const noRuntime = "neither dotnet nor mono is installed"

// runNatively gives the calls their outcomes and their hazards. One with a hazard is made only if the caller dares,
// which takes a sandbox. Such a one has a process of its own, as has one that uses the program's static state.
func (p *Program) runNatively(
	ctx context.Context, calls map[int]call, dares bool,
) (outcomes map[int]native.Outcome, hazards map[int]string) {
	outcomes, hazards = map[int]native.Outcome{}, map[int]string{}
	batches := [][]int{nil}
	for _, i := range slices.Sorted(maps.Keys(calls)) {
		seen := p.inspect(calls[i])
		if seen.hazard != "" {
			hazards[i] = seen.hazard
		}
		switch {
		case seen.hazard != "" && (!dares || seen.guessed): // what the sandbox refuses might choose the path
		case seen.hazard != "" || seen.stateful:
			batches = append(batches, []int{i})
		default:
			batches[0] = append(batches[0], i)
		}
	}
	target := native.Target{Header: native.Header(p.lowered.Target), Modules: p.own, Harmless: !native.Confined()}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	results := make([][]native.Outcome, len(batches))
	for b, batch := range batches {
		group.Go(func() error {
			var scripts []string
			for _, i := range batch {
				scripts = append(scripts, calls[i].script)
			}
			results[b] = p.runtime.Run(ctx, target, scripts)
			return nil
		})
	}
	_ = group.Wait()
	for b, batch := range batches {
		for k, i := range batch {
			outcomes[i] = results[b][k]
		}
	}
	return outcomes, hazards
}

func (p *Program) judge(trial check.Trial, outcome native.Outcome) check.Confirmation {
	expected, _, _ := strings.Cut(trial.Message, ": ")
	text := strings.TrimSuffix(outcome.Exception+": "+strings.Join(strings.Fields(outcome.Message), " "), ": ")
	// Precompiled code has inlined some frames, and a call that ends a method may have replaced its frame.
	samePlace := outcome.Method == 0
	_ = p.lowered.Exclusively(func() {
		for _, frame := range trial.Stack {
			m := p.lowered.MethodOf(frame.Func)
			samePlace = samePlace || m != nil && m.Row == outcome.Method
		}
	})
	switch {
	case outcome.Problem != "":
		return check.Confirmation{Transient: true, Fault: outcome.Fault, Text: outcome.Problem}
	case outcome.Exception == "":
		return check.Confirmation{Contradicted: true, Text: "it returned"}
	case outcome.Exception == expected && samePlace:
		return check.Confirmation{Confirmed: true, Text: text}
	case outcome.Exception == "System.OutOfMemoryException":
		return check.Confirmation{Text: "it runs out of memory first"}
	case outcome.Exception == expected:
		text += " in another method"
	}
	return check.Confirmation{Contradicted: true, Text: "it threw " + text}
}
