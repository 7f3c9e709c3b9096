package tactic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
	"cosym/internal/summary"
	"cosym/internal/term"
	"cosym/internal/verdict"
)

const plenty = 3_000_000

// bare is a unit with no function values, no dynamic types, no static objects and no runtime.
type bare struct{}

func (bare) FuncByID(uint64) *ir.Func                     { return nil }
func (bare) TypeByID(uint64) *ir.Type                     { return nil }
func (bare) Object(heap.ObjectID) *heap.Object            { return nil }
func (bare) Assumed() []string                            { return nil }
func (u bare) Program() ir.Program                        { return u }
func (u bare) Statics(bool) check.Statics                 { return u }
func (bare) Describe(*exec.Machine, *exec.Failure) string { return "" }

func (bare) Confirm(_ context.Context, trials []check.Trial) []check.Confirmation {
	return check.OnEngine(trials)
}

// call is an input for a function of one number.
type call struct {
	callee *ir.Func
	n      term.Term
}

func (c call) String() string { return fmt.Sprintf("%s(%s)", c.callee.Name, c.n) }

func (c call) Func() *ir.Func {
	return lowered("input", nil, func(b *ir.Builder) { b.Call(c.callee, ir.Constant(c.n)) })
}

func lowered(name string, params []*ir.Region, body func(*ir.Builder)) *ir.Func {
	f := &ir.Func{Name: name, ID: ir.Hash([]byte(name)), Params: params, Position: ir.Position{File: name, Line: 1}}
	f.Lower = func() *ir.Body {
		b := ir.NewBuilder(f)
		b.Position = &f.Position
		body(b)
		b.Return()
		return b.Finish()
	}
	return f
}

// task is that of a function of one number, n, which is a length if role says so.
func task(name string, role ir.Role, body func(b *ir.Builder, n ir.Value)) Task {
	region := &ir.Region{Name: "n", Sort: term.I64, Role: role}
	f := lowered(name, []*ir.Region{region}, func(b *ir.Builder) { body(b, b.Params[0]) })
	entry := &check.Entry{
		Func: f, Params: []check.Param{{Name: "n"}},
		Documents: func(ir.Failure) bool { return false },
		Write:     func(w *check.Witness) (check.Input, error) { return call{f, w.Model.Value(w.Args[0])}, nil },
	}
	prepare := func() (*check.Entry, error) { return entry, nil }
	return Task{Function: check.Function{Name: name, Short: name, Unit: bare{}, Prepare: prepare}, Entry: entry}
}

func assert(b *ir.Builder, holds ir.Value) {
	b.Emit(ir.Instr{Kind: ir.Check, Site: &ir.Site{Failure: ir.Assertion, Position: *b.Position}, Args: []ir.Value{holds}})
}

func notSeven(b *ir.Builder, n ir.Value) { assert(b, b.Not(b.Op(term.OpEq, n, ir.Int(7)))) }

// counting is "for i := 0; i < n; i++ { pass(i) }".
func counting(pass func(b *ir.Builder, i ir.Value)) func(*ir.Builder, ir.Value) {
	return func(b *ir.Builder, n ir.Value) {
		i := b.NewRegs(ir.Plain(term.I64))
		b.Set(i, ir.Int(0))
		b.While(func() ir.Value { return b.Op(term.OpSLt, i[0], n) }, func() {
			pass(b, i[0])
			b.Set(i, b.Op(term.OpAdd, i[0], ir.Int(1)))
		})
	}
}

func notNegative(b *ir.Builder, i ir.Value) { assert(b, b.Le(ir.Int(0), i)) }

func newTestWorker(t *testing.T) *Worker {
	t.Helper()
	solver, err := z3.Find()
	if err != nil {
		t.Fatal(err)
	}
	w := NewWorker(Settings{Policy: check.DefaultPolicy, Z3: solver}, new(summary.Library))
	t.Cleanup(w.Close)
	return w
}

func concluded(d *verdict.Draft) verdict.Result { return d.Conclude(check.OnEngine(d.Trials())) }

func TestNamesTellTheTacticsApart(t *testing.T) {
	var names []string
	for _, row := range slices.Concat(strategy(), oneRound()) {
		if slices.Contains(names, row.name) {
			t.Errorf("two tactics are called %q", row.name)
		}
		names = append(names, row.name)
	}
}

func TestOnlyInputsOfFixedSizeAreSearchedFirst(t *testing.T) {
	for role, first := range map[ir.Role]string{ir.Scalar: "search first", ir.Length: "prove"} {
		a := newTestWorker(t).Open(task("f", role, counting(notNegative)))
		if r := concluded(a.Run(t.Context(), Allowance{Effort: plenty})); r.Verdict != verdict.Proved {
			t.Errorf("got %s: %s", r.Verdict, r.Reason)
		}
		if want := []string{"take rounds", first}; !slices.Equal(a.turns[:2], want) {
			t.Errorf("the turns are %q, and should start with %q", a.turns, want)
		}
	}
}

func TestAFailureHasAnInputAndMarksItsSite(t *testing.T) {
	r := concluded(newTestWorker(t).Open(task("f", ir.Scalar, notSeven)).Run(t.Context(), Allowance{Effort: plenty}))
	if r.Verdict != verdict.Bug || r.Findings[0].Call != "f(7)" || r.Sites != (verdict.Sites{Failing: 1}) {
		t.Errorf("got %+v", r)
	}
}

func TestAStepKeepsToItsShare(t *testing.T) {
	a := newTestWorker(t).View(t.Context(), check.Function{Unit: bare{}}, task("f", ir.Scalar, notSeven).Entry, 1000).analysis
	greedy := within(func(a *Analysis) { a.budget.Spend(a.budget.Left) })
	never := func(*Analysis) bool { return false }
	a.take([]tactic{{"a", always, ofLeft(1, 2), greedy}, {"b", never, ofLeft(1, 1), greedy}, {"c", follows("a"), ofAll(1, 10), greedy}})
	if a.budget.Left != 400 || !slices.Equal(a.turns, []string{"a", "c"}) {
		t.Errorf("after %q, %d is left", a.turns, a.budget.Left)
	}
}

func TestOutdatedWorkEndsTheTable(t *testing.T) {
	a := newTestWorker(t).Open(task("f", ir.Scalar, notSeven))
	ask := func(a *Analysis, _ smt.Effort) { a.objects.pending = []request{{}} }
	if reason := a.take([]tactic{{"a", always, ofLeft(1, 1), ask}, {"b", always, ofLeft(1, 1), ask}}); reason != outdated || len(a.turns) != 1 {
		t.Errorf("got reason %d after %q", reason, a.turns)
	}
}

func TestAnalysisGoesOnWithMoreEffort(t *testing.T) {
	for want, pass := range map[verdict.Verdict]func(*ir.Builder, ir.Value){verdict.Proved: notNegative, verdict.Bug: notSeven} {
		w := newTestWorker(t)
		a := w.Open(task("f", ir.Length, counting(pass)))
		pauses := 0
		d := a.Run(t.Context(), Allowance{Effort: 1})
		for effort := smt.Effort(2); d.OutOfEffort && effort < plenty; effort *= 2 {
			pauses++
			// The worker does other work in between.
			w.Reset()
			w.Open(task("other", ir.Length, counting(notSeven))).Run(t.Context(), Allowance{Effort: plenty})
			w.Reset()
			d = a.Run(t.Context(), Allowance{Effort: effort})
		}
		if r := concluded(d); r.Verdict != want || pauses < 2 {
			t.Errorf("after %d pauses, got %s and want %s: %s", pauses, r.Verdict, want, r.Reason)
		}
	}
}

func TestFirstLookLeavesCallersToTheNextRun(t *testing.T) {
	helper := task("helper", ir.Scalar, notSeven)
	caller := task("caller", ir.Scalar, func(b *ir.Builder, n ir.Value) {
		b.Call(helper.Entry.Func, b.Op(term.OpMul, n, ir.Int(2)))
	})
	caller.Entry.Write = func(*check.Witness) (check.Input, error) { return nil, errors.New("no even number is seven") }
	helper.Function.Callers = func(*exec.Uses) ([]check.Function, bool) { return []check.Function{caller.Function}, true }
	a := newTestWorker(t).Open(helper)
	if d := a.Run(t.Context(), Allowance{Effort: plenty, FirstLook: true}); d.Cause != verdict.OutOfBudget || slices.Contains(a.turns, judgeByCallers) {
		t.Errorf("the first look took %q, and gave %+v", a.turns, d.Result)
	}
	r := concluded(a.Run(t.Context(), Allowance{Effort: plenty}))
	if r.Verdict != verdict.Proved || !slices.Contains(r.Assumes, verdict.OnlyItsCallers) {
		t.Errorf("got %+v", r)
	}
}
