package explain

import (
	"context"
	"slices"
	"sync"
	"time"

	"cosym/internal/check"
	"cosym/internal/schedule"
	"cosym/internal/smt"
	"cosym/internal/summary"
	"cosym/internal/tactic"
	"cosym/internal/verdict"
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
	verdict.Result
	// Checked is its function. Named is the same in a program that names all its variables, which no verdict may come from.
	Checked, Named check.Function
}

const (
	// maxIllustrated is how many functions get more than their walks.
	maxIllustrated = 500
	// A tree that takes longer is mostly too large to read.
	treeTimeout = 150 * time.Millisecond
	// maxTreeNodes and maxFlowBlocks keep a picture readable.
	maxTreeNodes, maxFlowBlocks = 400, 300
)

// Urgency orders the verdicts by how much they need a look.
var Urgency = []verdict.Verdict{verdict.Bug, verdict.Conditional, verdict.Unknown, verdict.Proved}

// Illustrate gives one for each subject. It makes the cheap parts of them all first, and stops when the context ends.
func Illustrate(ctx context.Context, subjects []Subject, options schedule.Options) []Illustration {
	all, order := make([]Illustration, len(subjects)), make([]int, len(subjects))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return slices.Index(Urgency, subjects[i].Verdict) - slices.Index(Urgency, subjects[j].Verdict)
	})
	ctx, release := options.Settings().WithinMemory(ctx)
	defer release()
	library := new(summary.Library)
	each := func(ctx context.Context, indices []int, add part) {
		(&illustrator{options: options, library: library, subjects: subjects, all: all, waiting: indices}).run(ctx, add)
	}
	chosen := order[:min(len(order), maxIllustrated)]
	each(ctx, order, Subject.addWalks)
	each(ctx, chosen, Subject.addFlow)
	forTrees, cancel := firstHalf(ctx)
	defer cancel()
	each(forTrees, chosen, Subject.addTree)
	// A function takes as long for its invariants as for its verdict, and one that is proved has the most to show.
	for _, verdict := range []verdict.Verdict{verdict.Proved, verdict.Conditional, verdict.Bug, verdict.Unknown} {
		each(ctx, slices.DeleteFunc(slices.Clone(chosen), func(i int) bool { return subjects[i].Verdict != verdict }), Subject.addInvariants)
	}
	return all
}

// worker is what one goroutine makes its parts with.
type worker struct {
	*tactic.Worker
	timeout time.Duration // for one function
}

// part adds to an illustration.
type part func(Subject, context.Context, *worker, *Illustration)

// illustrator makes one part for some subjects.
type illustrator struct {
	options  schedule.Options
	library  *summary.Library
	subjects []Subject

	mutex   sync.Mutex
	all     []Illustration // nil once it is no longer waited for
	waiting []int
}

// grace is how long a part is waited for after its time. No picture is worth holding back the results.
const grace = time.Second

func (il *illustrator) run(ctx context.Context, add part) {
	var running sync.WaitGroup
	for range min(max(il.options.Jobs, 1), len(il.waiting)) {
		running.Go(func() { il.work(ctx, add) })
	}
	done := make(chan struct{})
	go func() {
		running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	il.mutex.Lock()
	defer il.mutex.Unlock()
	il.all, il.waiting = nil, nil
}

func (il *illustrator) work(ctx context.Context, add part) {
	w := &worker{tactic.NewWorker(il.options.Settings(), il.library), il.options.Timeout}
	defer w.Close()
	il.mutex.Lock()
	defer il.mutex.Unlock()
	for len(il.waiting) > 0 && ctx.Err() == nil {
		i := il.waiting[0]
		made := il.all[i]
		il.waiting = il.waiting[1:]
		il.mutex.Unlock()
		forgiving(il.subjects[i].Function, func() { add(il.subjects[i], ctx, w, &made) })
		w.Reset()
		il.mutex.Lock()
		if il.all != nil {
			il.all[i] = made
		}
	}
}

func firstHalf(ctx context.Context) (context.Context, func()) {
	if deadline, ok := ctx.Deadline(); ok {
		return context.WithTimeout(ctx, time.Until(deadline)/2)
	}
	return ctx, func() {}
}

// forgiving lets an internal error cost one picture.
func forgiving(function string, work func()) {
	defer func() {
		if cause := recover(); cause != nil {
			schedule.DebugPanic(function, cause)
		}
	}()
	work()
}

func (s Subject) addWalks(ctx context.Context, w *worker, to *Illustration) {
	to.Walks = make([]Walk, len(s.Findings))
	// An input with no recipe can only be found again, which a repeatable analysis does.
	again := sync.OnceValue(func() []verdict.Candidate {
		entry, err := s.Checked.Prepare()
		if err != nil {
			return nil
		}
		allowance := tactic.Allowance{Effort: smt.EffortOf(w.timeout), Time: w.timeout, Began: time.Now()}
		return w.Open(tactic.Task{Function: s.Checked, Entry: entry}).Run(ctx, allowance).Candidates
	})
	for i, f := range s.Findings {
		if answerer, ok := s.Named.Unit.(check.Answerer); ok && f.Recipe != "" {
			if input := answerer.Answer(f.Recipe).Func; input != nil {
				to.Walks[i] = walk(ctx, s.Named, input, f)
			}
		} else if f.Shown() {
			if k := slices.IndexFunc(again(), func(o verdict.Candidate) bool { return o.Replayed() && o.Input.String() == f.Call }); k >= 0 {
				to.Walks[i] = walk(ctx, s.Checked, again()[k].Input.Func(), f)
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
		ctx, cancel := context.WithTimeout(ctx, treeTimeout) // the trees of its callees have efforts of their own
		defer cancel()
		if tree := newViewer(ctx, w.Worker, s.Named, entry, treeTimeout).tree(); !tree.Unfinished && tree.Nodes <= maxTreeNodes && ctx.Err() == nil {
			to.Tree = tree
		}
	}
}

func (s Subject) addInvariants(ctx context.Context, w *worker, to *Illustration) {
	if entry, err := s.Checked.Prepare(); err == nil {
		// One that is proved through its callers, or was with more time, must not be shown as if it were not.
		inferred := newViewer(ctx, w.Worker, s.Checked, entry, w.timeout).inferred()
		if ctx.Err() == nil && (inferred.Enough || s.Verdict == verdict.Bug || s.Verdict == verdict.Unknown) {
			to.Invariants = inferred
		}
	}
}
