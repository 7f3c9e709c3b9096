package check

import (
	"cmp"
	"context"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/term"
)

// explainDepth keeps the list of paths readable.
const explainDepth = 2

// Explanation is the executions of a function, in words.
type Explanation struct {
	Ends []End
	// Spurious says that the Ends may have executions that cannot happen; Partial, that they may lack some that can.
	Spurious, Partial bool
	// Unfinished says that time ran out, so that some are missing.
	Unfinished bool
}

// End is a set of executions that end alike.
type End struct {
	When    []string // all of these hold
	Outcome string
	Results []string // of a return, word by word
	Writes  []string // the effect of a return on the heap
}

// Paths lists the feasible paths one by one, with loops unrolled a little.
func Paths(ctx context.Context, f Function, options Options) (*Explanation, error) {
	return explain(ctx, f, options, func(a *analysis) *Explanation {
		a.Merge = Never
		policy := a.searching(explainDepth)
		policy.Enough, policy.Heuristic = nil, exec.InOrder
		return a.ends(policy)
	})
}

// Summary gives the function's effect on any caller: its paths merged, and its loops cut or, if they must be, unrolled.
func Summary(ctx context.Context, f Function, options Options) (*Explanation, error) {
	return explain(ctx, f, options, func(a *analysis) (e *Explanation) {
		for ; e == nil; a.composing = true {
			policy := a.proving()
			if a.Unroll == Always || a.pathByPath() {
				policy = a.searching(explainDepth)
				policy.Enough = nil
			}
			e = a.ends(policy)
		}
		return e
	})
}

func explain[View interface {
	*Explanation | *Tree | *Inferred | *Conditions
}](ctx context.Context, f Function, options Options, view func(*analysis) View) (View, error) {
	entry, err := f.Prepare()
	if err != nil {
		return nil, err
	}
	w := newWorker(options, new(summary.Library))
	defer w.close()
	return view(w.newAnalysis(ctx, f, entry, smt.EffortOf(options.Timeout))), nil
}

// ends runs the function, and returns nil if inlining swells.
func (a *analysis) ends(policy exec.Policy) *Explanation {
	start := a.entering()
	since := start.Heap.Watch()
	var outcome *exec.Outcome
	if a.budget.Within(a.budget.Left/2, func() { outcome = a.machine.Run(a.Func, start, policy) }); outcome.Swollen {
		return nil
	}
	e := &Explanation{Unfinished: outcome.Unfinished || len(outcome.Returns) == exec.MaxReturns}
	e.Spurious = len(outcome.Cut) > 0 || outcome.Approximate
	e.Partial = policy.Mode == exec.Search && len(outcome.Holes) > 0 // its callbacks write nothing
	add := func(path smt.Path, outcome string) *End {
		if a.solver.Check(path).Answer == smt.Unsat {
			return nil
		}
		e.Ends = append(e.Ends, End{When: a.texts(path.Conjuncts()), Outcome: outcome})
		return &e.Ends[len(e.Ends)-1]
	}
	for _, s := range outcome.Returns {
		if end := add(s.Path, "returns"); end != nil {
			end.Results, end.Writes = a.texts(s.Words), a.writes(s.Heap, since)
		}
	}
	for _, failure := range outcome.Failures {
		add(failure.Path, "fails: "+string(failure.Site.Failure)+" at "+failure.Stack[0].Position.Short())
	}
	for _, gap := range outcome.Gaps {
		if add(gap.Path, "is not followed past "+gap.Describe()) != nil {
			e.Partial, e.Spurious = true, e.Spurious || gap.Kind == exec.Unmodelled || policy.Mode == exec.Prove
		}
	}
	return e
}

func (a *analysis) texts(terms []term.Term) (texts []string) {
	for _, t := range terms {
		texts = append(texts, a.text(t))
	}
	return texts
}

// writes describes what has become of the memory that the caller can see.
func (a *analysis) writes(h *heap.Heap, since heap.Bookmark) (texts []string) {
	for _, b := range a.bindings(h, since, nil) {
		if b.Value == unknownValue {
			texts = append(texts, b.Name)
		} else {
			texts = append(texts, b.Name+" = "+b.Value)
		}
	}
	return texts
}

// unknownValue is that of a part of memory which has no short description.
const unknownValue = "?"

// bindings lists the places that have been written, and unless own is nil those in the function's allocations too, of which it names some.
func (a *analysis) bindings(h *heap.Heap, since heap.Bookmark, own map[term.Term]string) (found []Binding) {
	seen := map[heap.Change]bool{}
	for _, c := range h.ChangesSince(since) {
		if seen[c] || c.Column.Valid() && c.Column.IsConst() && heap.MayBeFresh(c.Column) && (own == nil || c.Region.Immutable) {
			continue
		}
		switch seen[c] = true; {
		case c.Havoc != nil:
			found = append(found, Binding{"anything that a call can reach", unknownValue})
		case !c.Column.Valid():
			found = append(found, Binding{"any " + c.Region.Name, unknownValue})
		case !c.Row.Valid():
			found = append(found, Binding{"elements of " + a.text(c.Column), unknownValue})
		case c.Region.Role != ir.Row && (own == nil || isShown(c.Region)):
			place := cmp.Or(own[c.Column], strings.TrimPrefix(a.place(c.Column, c.Row, false), "*&"))
			if c.Column.IsConst() && c.Row != term.Int(0) {
				place = strings.TrimPrefix(place, "*") + a.subscript(c.Row)
			}
			found = append(found, Binding{c.Region.Word(place), a.text(h.Read(c.Region, c.Column, c.Row))})
		}
	}
	return found
}
