package explain

import (
	"cmp"
	"context"
	"slices"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/tactic"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

// A long Walk keeps this many stops at its start and at its end.
const firstStops, lastStops = 50, 150

// Walk is the lines that a finding's input runs in the checked code, up to its failure.
type Walk []Stop

// Stop is a line that is about to run. The last has the values from just before the failure.
type Stop struct {
	Function string
	Position ir.Position
	Depth    int // of calls
	// Number counts from 1, and jumps where the middle of a long walk is left out.
	Number    int
	Variables []Binding
}

// walker implements exec.Stepper.
type walker struct {
	follows func(*ir.Func) bool
	marked  map[*ir.Func]*ir.Func
	via     []verdict.Step
	// lastAt has for each of via the number of the last stop on its line, and total is that of the failure, once a run has found it.
	lastAt []int
	total  int

	walk  Walk
	here  Stop
	since []*ir.Instr // the marks of the present stop
}

// walk runs an input twice, since only the second run knows which stops to keep. It is nil unless the run ends in the finding's failure.
func walk(ctx context.Context, f check.Function, input *ir.Func, finding verdict.Finding) Walk {
	w := &walker{via: finding.Via, lastAt: make([]int, len(finding.Via)), marked: map[*ir.Func]*ir.Func{}, follows: func(fn *ir.Func) bool {
		onTheWay := slices.ContainsFunc(finding.Via, func(s verdict.Step) bool {
			return s.Position.File == fn.Position.File && s.Position.File == f.Position.File
		})
		return fn != input && !fn.Hidden && (onTheWay || fn.Position.File != input.Position.File && (fn.Unit == input.Unit || fn.Body().Variables != nil))
	}}
	for range 2 {
		// Deferred calls and handlers may run after the failure.
		for _, number := range w.lastAt {
			w.total = cmp.Or(number, w.total)
		}
		w.total, w.here = cmp.Or(w.total, w.here.Number), Stop{}
		space := heap.NewSpace(term.NewTable(), f.Unit.Statics(true))
		machine := &exec.Machine{Program: f.Unit.Program(), Space: space, Budget: &smt.Budget{Left: 4 * tactic.ReplayEffort, Clock: ctx}}
		outcome := machine.Run(input, &exec.State{Heap: heap.New(space)}, exec.Policy{Mode: exec.Concrete, Stepper: w})
		if outcome.Unfinished || len(outcome.Failures) == 0 || outcome.Failures[0].Site.Failure != finding.Kind {
			return nil
		}
	}
	return w.walk
}

func (w *walker) Marked(fn *ir.Func) *ir.Func {
	marked, known := w.marked[fn]
	if !known {
		if w.follows(fn) {
			marked = ir.ByStatements(fn)
		}
		w.marked[fn] = marked
	}
	return marked
}

func (w *walker) Reached(mark *ir.Instr, depth int, s *exec.State) {
	if mark.Position == nil || mark.Position.Line == 0 {
		return
	}
	// A mark that comes again on one line starts another pass of a loop.
	moved := depth != w.here.Depth || mark.Position.Line != w.here.Position.Line || slices.Contains(w.since, mark)
	if moved {
		w.here, w.since = Stop{Position: *mark.Position, Depth: depth, Number: w.here.Number + 1}, w.since[:0]
		for i, step := range w.via {
			if step.Position.Line == mark.Position.Line && step.Position.File == mark.Position.File {
				w.lastAt[i] = w.here.Number
			}
		}
	}
	w.since = append(w.since, mark)
	switch n := w.here.Number; {
	case n > w.total || firstStops < n && n <= w.total-lastStops:
	case moved:
		w.here.Function, w.here.Variables = mark.Func.Short(), variablesAt(mark, s)
		w.walk = append(w.walk, w.here)
	case n == w.total:
		w.walk[len(w.walk)-1].Variables = variablesAt(mark, s)
	}
}

// variablesAt lists those that have a value. Of two with one name, the later hides the earlier.
func variablesAt(mark *ir.Instr, s *exec.State) (shown []Binding) {
	body := mark.Func.Body()
	variables := body.Variables
	if variables == nil {
		variables = namedNumbers(body)
	}
	for _, v := range variables {
		words := make([]term.Term, len(v.Words))
		for i, word := range v.Words {
			if words[i] = word.Const; !word.IsConst() {
				words[i] = s.Words[word.Reg]
			}
		}
		outside := v.Last > 0 && (mark.Position.Line < v.First || v.Last < mark.Position.Line)
		if outside || slices.ContainsFunc(words, func(t term.Term) bool { return !t.Valid() }) {
			continue
		}
		binding := Binding{v.Name, v.Spell(words, s.Heap.Read)}
		if i := slices.IndexFunc(shown, func(b Binding) bool { return b.Name == v.Name }); i >= 0 {
			shown[i] = binding
		} else {
			shown = append(shown, binding)
		}
	}
	return shown
}

// namedNumbers stands in for the Variables of a front end that lists none. Only a name that has one register is surely a whole value.
func namedNumbers(body *ir.Body) (variables []ir.Variable) {
	registers := map[string]int{}
	for _, r := range body.Regs {
		registers[r.Variable]++
	}
	for reg, r := range body.Regs {
		if r.Variable != "" && registers[r.Variable] == 1 && r.Role == ir.Scalar && r.Sort != term.Addr {
			variables = append(variables, ir.Variable{Name: r.Word(), Words: []ir.Value{{Reg: ir.Reg(reg)}}, Spell: func(words []term.Term, _ ir.Reader) string {
				return words[0].String()
			}})
		}
	}
	return variables
}
