package check

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"cosym/internal/smt"
	"cosym/internal/summary"
)

// Illustration is what can be shown of a result beyond its verdict. Any part may be missing.
type Illustration struct {
	// Walks has one for each finding.
	Walks      []Walk
	Flow       Flow
	Tree       *Tree
	Invariants *Inferred
}

// Subject is a result to be illustrated.
type Subject struct {
	Result
	// Checked is its function. Named is the same in a program that names all its variables, which no verdict may come from.
	Checked, Named Function
}

const (
	// maxIllustrated is how many functions get more than their walks.
	maxIllustrated = 500
	// A tree that needs more effort is too large to read.
	treeTimeout = 100 * time.Millisecond
	// maxTreeNodes and maxFlowBlocks keep a picture readable.
	maxTreeNodes, maxFlowBlocks = 400, 300
)

// Urgency orders the verdicts by how much they need a look.
var Urgency = []Verdict{Bug, Conditional, Unknown, Proved}

// Illustrate gives one for each subject. It makes the cheap parts of them all first, and stops when the context ends.
func Illustrate(ctx context.Context, subjects []Subject, options Options) []Illustration {
	all, order := make([]Illustration, len(subjects)), make([]int, len(subjects))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return slices.Index(Urgency, subjects[i].Verdict) - slices.Index(Urgency, subjects[j].Verdict)
	})
	ctx, release := options.withinMemory(ctx)
	defer release()
	library := new(summary.Library)
	var workers []*worker
	for range max(options.Jobs, 1) {
		w := newWorker(options, library)
		defer w.close()
		workers = append(workers, w)
	}
	each := func(indices []int, part func(Subject, context.Context, *worker, *Illustration)) {
		var next atomic.Int64
		var running sync.WaitGroup
		for _, w := range workers {
			running.Go(func() {
				for k := int(next.Add(1)) - 1; k < len(indices) && ctx.Err() == nil; k = int(next.Add(1)) - 1 {
					forgiving(subjects[indices[k]].Function, func() { part(subjects[indices[k]], ctx, w, &all[indices[k]]) })
					w.own.Reset()
				}
			})
		}
		running.Wait()
	}
	chosen := order[:min(len(order), maxIllustrated)]
	each(order, Subject.addWalks)
	each(chosen, Subject.addFlow)
	each(chosen, Subject.addTree)
	// An undecided function takes all its time again, so those come last.
	undecided := func(i int) bool { return subjects[i].Verdict == Unknown }
	each(slices.DeleteFunc(slices.Clone(chosen), undecided), Subject.addInvariants)
	each(slices.DeleteFunc(chosen, func(i int) bool { return !undecided(i) }), Subject.addInvariants)
	return all
}

// forgiving lets an internal error cost one picture.
func forgiving(function string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			debugPanic(function, cause)
		}
	}()
	work()
}

func debugPanic(function string, cause any) {
	if os.Getenv("COSYM_DEBUG") != "" {
		fmt.Fprintf(os.Stderr, "%s: %v\n%s", function, cause, debug.Stack())
	}
}

func (s Subject) addWalks(ctx context.Context, w *worker, to *Illustration) {
	to.Walks = make([]Walk, len(s.Findings))
	// An input with no recipe can only be found again, which a repeatable analysis does.
	again := sync.OnceValue(func() []*finding {
		entry, err := s.Checked.Prepare()
		if err != nil {
			return nil
		}
		clock := &clock{run: ctx, limit: w.Timeout}
		defer clock.stop()
		return w.newAnalysis(clock.start(), s.Checked, entry, smt.EffortOf(w.Timeout)).analyse(clock).findings
	})
	for i, f := range s.Findings {
		if answerer, ok := s.Named.Unit.(Answerer); ok && f.Recipe != "" {
			if input := answerer.Answer(f.Recipe).Func; input != nil {
				to.Walks[i] = walk(ctx, s.Named, input, f)
			}
		} else if f.Shown() {
			if k := slices.IndexFunc(again(), func(o *finding) bool { return o.replayed() && o.input.String() == f.Call }); k >= 0 {
				to.Walks[i] = walk(ctx, s.Checked, again()[k].input.Func(), f)
			}
		}
	}
}

func (s Subject) addFlow(_ context.Context, _ *worker, to *Illustration) {
	if entry, err := s.Named.Prepare(); err == nil && !s.Named.Harnessed {
		if flow := flowOf(entry.Func); len(flow) <= maxFlowBlocks {
			to.Flow = flow
		}
	}
}

func (s Subject) addTree(ctx context.Context, w *worker, to *Illustration) {
	if entry, err := s.Named.Prepare(); err == nil && !s.Named.Harnessed {
		if tree := w.newAnalysis(ctx, s.Named, entry, smt.EffortOf(treeTimeout)).tree(); !tree.Unfinished && tree.Nodes <= maxTreeNodes && ctx.Err() == nil {
			to.Tree = tree
		}
	}
}

func (s Subject) addInvariants(ctx context.Context, w *worker, to *Illustration) {
	if entry, err := s.Checked.Prepare(); err == nil {
		// One that is proved through its callers, or was with more time, must not be shown as if it were not.
		inferred := w.newAnalysis(ctx, s.Checked, entry, smt.EffortOf(w.Timeout)).inferred(ctx)
		if ctx.Err() == nil && (inferred.Enough || s.Verdict == Bug || s.Verdict == Unknown) {
			to.Invariants = inferred
		}
	}
}
