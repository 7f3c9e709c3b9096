package randheap

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"cosym/internal/check"
	"cosym/internal/lang/heaplang"
	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
	"cosym/internal/verdict"
	"cosym/test/soak"
)

func TestEngineAgreesWithReference(t *testing.T) { compareRuns(t, 0, 500) }

func TestNoFailingProgramIsProved(t *testing.T) { compareVerdicts(t, 0, 40) }

func TestSoak(t *testing.T) {
	soak.Run(t, 500, func(t *testing.T, first, count uint64) {
		compareRuns(t, first, count)
		compareVerdicts(t, first, count)
	})
}

func compile(t *testing.T, source string) *heaplang.Program {
	t.Helper()
	program, err := heaplang.Compile("random.heap", source)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return program
}

// runs gives a few runs of each of some programs.
func runs(first, count uint64) (all []*Run) {
	for i := range count {
		p := New(first + i)
		for range 3 {
			if run := p.Run(); run != nil {
				all = append(all, run)
			}
		}
	}
	return all
}

func compareRuns(t *testing.T, first, count uint64) {
	all, halted := runs(first, count), 0
	for _, run := range all {
		var message strings.Builder
		_, err := compile(t, run.Probe).Interpret(t.Context(), "", []string{run.Input}, io.Discard, &message)
		if err != nil || !strings.HasPrefix(message.String(), fmt.Sprintf("random.heap:%d:", run.ProbeFailsAt)) {
			t.Fatalf("got %q, %v; want a failure at line %d on %s of\n%s", &message, err, run.ProbeFailsAt, run.Input, run.Probe)
		}
		if run.FailsAt == 0 {
			halted++
		}
	}
	if halted < len(all)/4 {
		t.Errorf("only %d of %d runs halt", halted, len(all))
	}
}

func compareVerdicts(t *testing.T, first, count uint64) {
	solver, err := z3.Find()
	if err != nil {
		t.Fatal(err)
	}
	var programs []*Program
	var functions []check.Function
	for i := range count {
		programs = append(programs, New(first+i))
		functions = append(functions, compile(t, programs[i].Source()).Functions(true)...)
	}
	options := schedule.Options{Policy: check.DefaultPolicy, Z3: solver, Timeout: 300 * time.Millisecond, Budget: time.Hour, Jobs: 1}
	verdicts := map[verdict.Verdict]int{}
	schedule.Run(t.Context(), functions, options, func(result verdict.Result) {
		p := programs[0]
		programs = programs[1:]
		if verdicts[result.Verdict]++; result.Cause == verdict.InternalError {
			t.Errorf("%s in\n%s", result.Reason, p.Source())
		}
		if result.Verdict == verdict.Proved {
			if run := p.Failure(200); run != nil {
				t.Errorf("proved, but fails at line %d on %s:\n%s", run.FailsAt, run.Input, p.Source())
			}
		}
	})
	if t.Log(verdicts); verdicts[verdict.Proved] == 0 || verdicts[verdict.Bug] < len(functions)/2 {
		t.Error("too few are decided")
	}
}
