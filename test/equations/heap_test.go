package equations

import (
	"flag"
	"fmt"
	"math"
	"os"
	osexec "os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cosym/internal/check"
	"cosym/internal/equations"
	"cosym/internal/equations/ocaml"
	"cosym/internal/exec"
	"cosym/internal/explain"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/heaplang"
	"cosym/internal/schedule"
	"cosym/internal/smt"
	"cosym/internal/term"
	"cosym/test/randheap"
)

var scale = flag.Uint64("scale", 1, "how many times the usual number of programs to try")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func systemOf(t *testing.T, f check.Function) *equations.System {
	return must(explain.Equations(t.Context(), f, schedule.Options{Timeout: time.Minute}))
}

func machineFor(f check.Function) *exec.Machine {
	return &exec.Machine{Program: f.Unit.Program(), Space: heap.NewSpace(term.NewTable(), f.Unit.Statics(true)), Budget: &smt.Budget{Left: math.MaxInt64}}
}

func stateOf(system *equations.System, memory *heap.Heap, args []term.Term) equations.State {
	state := equations.State{Memory: memory, Variables: map[*equations.Variable]term.Term{}}
	for i, v := range system.Params {
		state.Variables[v] = args[i]
	}
	return state
}

// heapCase is a program, and the concrete heap that an input makes.
type heapCase struct {
	*equations.System
	start equations.State
}

func newHeapCase(t *testing.T, source, input string) heapCase {
	program := must(heaplang.Compile("random.heap", source))
	f, caller := program.Functions(true)[0], must(program.Input(input)).Func()
	registers := make([]term.Term, len(caller.Body().Regs))
	pieces := exec.Pieces{Machine: machineFor(f), Stops: func(in *ir.Instr) bool { return in.Kind == ir.Call }}
	call := pieces.Run(exec.Start{Func: caller, Point: exec.Point{Block: caller.Body().Blocks[0]}}, registers, term.Nil).Stopped[0]
	system := systemOf(t, f)
	return heapCase{system, stateOf(system, call.Heap, call.Operands())}
}

func failureLine(end equations.State) int {
	if failure, ok := end.Stuck.(*equations.Failure); ok {
		return failure.Position.Line
	} else if end.Stuck != nil {
		return -1
	}
	return 0
}

func TestReducingEqualsRunning(t *testing.T) {
	for seed := range 400 * *scale {
		p := randheap.New(seed)
		for range 3 {
			run := p.Run()
			if run == nil {
				continue
			}
			for source, want := range map[string]int{p.Source(): run.FailsAt, run.Probe: run.ProbeFailsAt} {
				c := newHeapCase(t, source, run.Input)
				if ends := c.Reduce(c.start, c.Symbols[0], 1000); len(ends) != 1 || failureLine(ends[0]) != want {
					t.Fatalf("seed %d: got %+v, want line %d on %s of\n%s\n%s", seed, ends, want, run.Input, source, c)
				}
			}
		}
	}
}

// In an unknown heap, reduction gives a merge: here of the lists of each length, and of the rest.
func TestReducingInASymbolicHeap(t *testing.T) {
	system := systemOf(t, must(heaplang.Load("../../internal/lang/heaplang/testdata/listing3.heap")).Functions(true)[0])
	space := heap.NewSpace(term.NewTable(), nil)
	list := space.Var("p", ir.Plain(term.Addr), heap.Input, false)
	ends, unfinished := system.Reduce(stateOf(system, heap.New(space), []term.Term{list}), system.Symbols[1], 3), 0
	for _, end := range ends {
		if end.Stuck == system.Symbols[1] {
			unfinished++
		}
	}
	if len(ends) != 4 || unfinished != 1 {
		t.Errorf("%d cases, of which %d go on", len(ends), unfinished)
	}
}

// arguments spell the concrete heap for the OCaml program.
func (c heapCase) arguments() (args []string) {
	spell := func(word term.Term) string {
		if word.Sort() == term.Addr {
			return fmt.Sprint(uint32(heap.ObjectOf(word)))
		}
		return word.String()
	}
	for _, v := range c.Params {
		args = append(args, v.Name+"="+spell(c.start.Variables[v]))
	}
	for _, step := range c.start.Memory.Effect().Steps {
		args = append(args, spell(step.Column)+"."+step.Region.Name+"="+spell(step.Value))
	}
	return args
}

func runOCaml(t *testing.T, program string, args ...string) (output string, failed bool) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program.ml")
	if err := os.WriteFile(path, []byte(program), 0o666); err != nil {
		t.Fatal(err)
	}
	text, err := osexec.CommandContext(t.Context(), "ocaml", append([]string{path}, args...)...).CombinedOutput()
	if err != nil && !strings.Contains(string(text), "Exception: Failure") {
		t.Fatalf("ocaml (which make ocaml installs): %v\n%s\n%s", err, text, program)
	}
	return string(text), err != nil
}

func TestOCamlFailsWhereTheProgramDoes(t *testing.T) {
	for seed := range 35 * *scale {
		p := randheap.New(seed)
		run := p.Run()
		if run == nil {
			continue
		}
		source, want := run.Probe, run.ProbeFailsAt
		if seed%4 == 0 {
			source, want = p.Source(), run.FailsAt
		}
		c := newHeapCase(t, source, run.Input)
		output, failed := runOCaml(t, must(ocaml.Translate(c.System)), c.arguments()...)
		if failed != (want != 0) || failed && !strings.Contains(output, fmt.Sprintf("random.heap:%d\"", want)) {
			t.Fatalf("seed %d: got %q, want line %d on %s of\n%s", seed, output, want, run.Input, source)
		}
	}
}
