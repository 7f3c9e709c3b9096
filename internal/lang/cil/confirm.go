package cil

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"golang.org/x/sync/errgroup"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/lower"
	"cosym/internal/lang/cil/native"
	"cosym/internal/object"
)

// Program implements check.Unit.
func (p *Program) Program() ir.Program { return p.lowered }

// Class implements check.Classifier. It records nothing, so a result that relies on an invariant is not cached.
func (p *Program) Class(name string, _ *exec.Uses) *object.Class {
	once, _ := p.classes.LoadOrStore(name, sync.OnceValue(func() (class *object.Class) {
		_ = p.lowered.Exclusively(func() { class = p.lowered.Describe(name) }) // with no class, any state is allowed for
		return class
	}))
	return once.(func() *object.Class)()
}

// Statics implements check.Unit.
func (p *Program) Statics(concrete bool) check.Statics { return p.lowered.Statics(concrete) }

// Describe gives the type of the exception, and its message if the program wrote that.
func (p *Program) Describe(_ *exec.Machine, f *exec.Failure) string {
	text := f.Site.Message
	if len(f.Value) == 0 {
		return text
	}
	_ = p.lowered.Exclusively(func() {
		memory := input.Memory{World: p.lowered, Layouts: p.lowered.Layouts, Heap: f.Heap}
		text = memory.TypeAt(f.Value[0]).Def.Name
		message := memory.Field(p.lowered.Library("System.Exception").Field("_message"), f.Value[0]).Text
		if len(message) > 0 && !slices.Contains(message, lower.Unspecified) {
			text += ": " + string(utf16.Decode(message))
		}
	})
	return text
}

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
	outcomes, hazards := p.runNatively(ctx, calls)
	for i, hazard := range hazards {
		confirmations[i].Text = hazard
	}
	for i, outcome := range outcomes {
		confirmations[i] = p.judge(trials[i], outcome)
	}
	return confirmations
}

const noRuntime = "neither dotnet nor mono is installed"

// runNatively gives each call an outcome, or the reason why it must not be made. Those that use the program's static state have a process each.
func (p *Program) runNatively(ctx context.Context, calls map[int]call) (outcomes map[int]native.Outcome, hazards map[int]string) {
	outcomes, hazards = map[int]native.Outcome{}, map[int]string{}
	batches := [][]int{nil}
	for _, i := range slices.Sorted(maps.Keys(calls)) {
		if hazard, stateful := p.inspect(calls[i]); hazard != "" {
			hazards[i] = hazard
		} else if stateful {
			batches = append(batches, []int{i})
		} else {
			batches[0] = append(batches[0], i)
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	results := make([][]native.Outcome, len(batches))
	for b, batch := range batches {
		group.Go(func() error {
			var scripts []string
			for _, i := range batch {
				scripts = append(scripts, calls[i].script)
			}
			results[b] = p.runtime.Run(ctx, native.Header(p.lowered.Target), scripts)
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
		return check.Confirmation{Transient: true, Text: outcome.Problem}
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
