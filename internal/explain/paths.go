package explain

import (
	"cmp"
	"context"
	"strings"
	"time"

	"cosym/internal/blame"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/schedule"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/tactic"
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
func Paths(ctx context.Context, f check.Function, options schedule.Options) (*Explanation, error) {
	return explain(ctx, f, options, func(v *viewer) *Explanation {
		return v.ends(v.PathPolicy(explainDepth))
	})
}

// Summary gives the function's effect on any caller: its paths merged, and its loops cut or, if they must be, unrolled.
func Summary(ctx context.Context, f check.Function, options schedule.Options) (*Explanation, error) {
	return explain(ctx, f, options, func(v *viewer) (e *Explanation) {
		for ; e == nil; v.UseSummaries() {
			e = v.ends(v.SummaryPolicy(explainDepth))
		}
		return e
	})
}

func explain[View interface {
	*Explanation | *Tree | *Inferred | *Conditions
}](ctx context.Context, f check.Function, options schedule.Options, view func(*viewer) View) (View, error) {
	entry, err := f.Prepare()
	if err != nil {
		return nil, err
	}
	w := tactic.NewWorker(options.Settings(), new(summary.Library))
	defer w.Close()
	return view(newViewer(ctx, w, f, entry, options.Timeout)), nil
}

// viewer puts the runs of one function into words.
type viewer struct {
	tactic.View
	function check.Function
}

func newViewer(ctx context.Context, w *tactic.Worker, f check.Function, entry *check.Entry, timeout time.Duration) *viewer {
	return &viewer{w.View(ctx, f, entry, smt.EffortOf(timeout)), f}
}

// ends runs the function, and returns nil if inlining swells.
func (v *viewer) ends(policy exec.Policy) *Explanation {
	start := v.Entering()
	since := start.Heap.Watch()
	var outcome *exec.Outcome
	v.Machine.Budget.Within(v.Machine.Budget.Left/2, func() { outcome = v.Machine.Run(v.Func, start, policy) })
	if outcome.Swollen {
		return nil
	}
	e := &Explanation{Unfinished: outcome.Unfinished || len(outcome.Returns) == exec.MaxReturns}
	e.Spurious = len(outcome.Cut) > 0 || outcome.Approximate
	e.Partial = policy.Mode == exec.Search && len(outcome.Holes) > 0 // its callbacks write nothing
	add := func(path smt.Path, outcome string) *End {
		if v.Machine.Solver.Check(path).Answer == smt.Unsat {
			return nil
		}
		e.Ends = append(e.Ends, End{When: v.texts(path.Conjuncts()), Outcome: outcome})
		return &e.Ends[len(e.Ends)-1]
	}
	for _, s := range outcome.Returns {
		if end := add(s.Path, "returns"); end != nil {
			end.Results, end.Writes = v.texts(s.Words), v.writes(s.Heap, since)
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

func (v *viewer) texts(terms []term.Term) (texts []string) {
	for _, t := range terms {
		texts = append(texts, v.Text(t))
	}
	return texts
}

// writes describes what has become of the memory that the caller can see.
func (v *viewer) writes(h *heap.Heap, since heap.Bookmark) (texts []string) {
	for _, b := range v.bindings(h, since, nil) {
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
func (v *viewer) bindings(h *heap.Heap, since heap.Bookmark, own map[term.Term]string) (found []Binding) {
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
			found = append(found, Binding{"elements of " + v.Text(c.Column), unknownValue})
		case c.Region.Role != ir.Row && (own == nil || blame.IsShown(c.Region)):
			place := cmp.Or(own[c.Column], strings.TrimPrefix(v.Place(c.Column, c.Row, false), "*&"))
			if c.Column.IsConst() && c.Row != term.Int(0) {
				place = strings.TrimPrefix(place, "*") + v.Subscript(c.Row)
			}
			found = append(found, Binding{c.Region.Word(place), v.Text(h.Read(c.Region, c.Column, c.Row))})
		}
	}
	return found
}
