package cil

import (
	"context"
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

// Confirm runs the inputs that are safe to. Those that use the program's static state have a process each.
func (p *Program) Confirm(ctx context.Context, trials []check.Trial) []check.Confirmation {
	confirmations, batches := make([]check.Confirmation, len(trials)), [][]int{nil}
	for i, trial := range trials {
		if p.runtime == nil {
			confirmations[i] = check.Confirmation{NoRuntime: true, Text: "neither dotnet nor mono is installed"}
		} else if trial.Failure == ir.Fatal {
			confirmations[i] = check.Confirmation{NoRuntime: true, Text: "the runtime cannot be made to stop at a line"}
		} else if hazard, stateful := p.inspect(trial.Input.(call)); hazard != "" {
			confirmations[i].Text = hazard
		} else if stateful {
			batches = append(batches, []int{i})
		} else {
			batches[0] = append(batches[0], i)
		}
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, batch := range batches {
		group.Go(func() error {
			var scripts []string
			for _, i := range batch {
				scripts = append(scripts, trials[i].Input.(call).script)
			}
			for k, outcome := range p.runtime.Run(ctx, native.Header(p.lowered.Target), scripts) {
				confirmations[batch[k]] = p.judge(trials[batch[k]], outcome)
			}
			return nil
		})
	}
	_ = group.Wait()
	return confirmations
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
