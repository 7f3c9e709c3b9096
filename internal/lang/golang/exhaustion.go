package golang

import (
	"fmt"
	"maps"
	"slices"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/native"
)

// isExhaustion reports whether a trial is to end in one of the crashes that otherwise leave a run without an answer.
func isExhaustion(trial check.Trial) bool {
	return trial.Failure == ir.Fatal && slices.Contains([]string{lower.Deadlock, lower.StackOverflow, lower.OutOfMemory}, trial.Message)
}

// watchdog reports a deadlock as the runtime does. The runtime itself never does in a program that links cgo, as package net may.
// It needs the case to wait for a lock, with no other goroutine to release that.
const watchdog = `go func() {
	for text := make([]byte, 1<<16); ; %[1]s.Sleep(20 * %[1]s.Millisecond) {
		stacks := %[3]s.Split(string(text[:%[2]s.Stack(text, true)]), "\n\n")
		if len(stacks) == 2 && (%[3]s.Contains(stacks[1], " [sync.Mutex.") || %[3]s.Contains(stacks[1], " [sync.RWMutex.")) {
			%[4]s.Stderr.WriteString("fatal error: ` + lower.Deadlock + `\n\n" + stacks[1])
			%[4]s.Exit(2)
		}
	}
}(); `

// capped gives a case the limit that it is to exceed. The usual ones would take seconds to reach, or not be felt.
func capped(c native.Case, trial check.Trial) native.Case {
	if !isExhaustion(trial) {
		return c
	}
	if c.Inside = limited(c.Inside, trial.Message); c.Outside != nil {
		c.Outside = new(limited(*c.Outside, trial.Message))
	}
	return c
}

func limited(s native.Source, crash string) native.Source {
	imports := map[string]string{
		"os": "zcosymos", "runtime": "zcosymruntime", "runtime/debug": "zcosymdebug", "strings": "zcosymstrings", "time": "zcosymtime",
	}
	maps.Copy(imports, s.Imports)
	s.Imports = imports
	switch crash {
	case lower.OutOfMemory:
		s.AddressSpace = ir.MaxAllocation
	case lower.StackOverflow:
		s.Body = imports["runtime/debug"] + ".SetMaxStack(64 << 20); " + s.Body
	case lower.Deadlock:
		s.Body = fmt.Sprintf(watchdog, imports["time"], imports["runtime"], imports["strings"], imports["os"]) + s.Body
	}
	return s
}
