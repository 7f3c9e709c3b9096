package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// summaryFor asks the policy about a call, and returns nil if the body must be run.
func (r *run) summaryFor(f *frame, in *ir.Instr, fn *ir.Func, args []term.Term) (summary *Summary, leave bool) {
	// A summary leaves out the paths that exit or block, which a clause must not have.
	if r.Summaries == nil || r.Mode == Prove && (fn.Contract != nil || f.inClause) {
		return nil, false
	}
	if in.WithContext || r.outer(f, fn) != nil {
		return nil, r.Mode == Search && in.Kind == ir.Call && r.canLeave(f)
	}
	summary, leave = r.Summaries.Choose(fn, args)
	switch {
	case summary == nil:
		return nil, leave && in.Kind == ir.Call && r.canLeave(f)
	case !summary.Precision.Serves(r.Mode):
		panic("a summary that is " + summary.Precision.String() + " was offered for another purpose")
	case len(summary.Failures) > 0 && f.catches():
		return nil, false // the handler needs the memory at the failure, which a summary does not keep
	case summary.Precision == Over && slices.ContainsFunc(args, heap.MayBeLocal):
		return nil, false // what it has forgotten may be any address but a local's
	}
	return summary, false
}

// compose is call with a summary in place of the body.
func (r *run) compose(caller *frame, summary *Summary, s *State) (returns, throws []*State) {
	r.spend(summary.Size * stepsPerSymbolic)
	r.Cut, r.Approximate = append(r.Cut, summary.Cut...), r.Approximate || summary.Precision == Over
	if len(summary.Cut) > 0 && len(r.left) > 0 {
		panic(stopped{})
	}
	for _, v := range summary.Sites {
		r.Visited[v.Site] = v.Func
	}
	in := r.instantiate(&summary.Unknowns, s)
	at := &frame{fn: summary.Func, caller: caller, guarded: caller.catches(), block: &ir.Block{}, depth: caller.depth + 1, entry: s.Path}
	r.active[summary.Func] = at
	for _, group := range summary.Open {
		if s = r.fill(at, s, group, in); s == nil {
			break
		}
	}
	delete(r.active, summary.Func)
	if throws = r.join(at.throws, nil); s == nil {
		return nil, throws
	}
	// No open instruction runs on a path that has failed, so the failures can wait until now.
	paths := in.onto(s.Path)
	for _, e := range summary.Failures {
		if path, ok := paths.Path(e.When); ok {
			r.report(&Failure{Site: e.Site, Path: path, Operands: in.Terms(e.Operands), Stack: caller.stackUnder(e.Stack)})
		}
	}
	for _, e := range summary.Gaps {
		if path, ok := paths.Path(e.When); ok && r.feasible(&State{Path: path}, true) {
			r.Gaps = append(r.Gaps, Gap{e.Kind, e.What, caller.stackUnder(e.Stack), path})
		}
	}
	for _, c := range summary.Choices {
		r.Choices = append(r.Choices, Choice{in.Term(c.Value), in.Term(c.Usual)})
	}
	if summary.Returns == nil {
		return nil, throws
	}
	entry := s.Path
	path, ok := paths.Path(summary.Returns.When)
	if !ok {
		return nil, throws
	}
	s.Path, s.Words = path, in.Terms(summary.Returns.Results)
	for i, word := range s.Words {
		if word.Sort().IsNumber() && !word.IsConst() && !s.Path.Narrow(word, summary.Returns.Ranges[i]) {
			return nil, throws
		}
	}
	if r.watching() {
		r.Tested = append(r.Tested, s.Path.Since(entry)...)
	}
	in.Compose(s.Heap, summary.Returns.Effect)
	return []*State{s}, throws
}

// Known reports whether arguments are constants, and lead to nothing that the run has made.
func Known(args []term.Term) bool {
	return len(args) > 0 && !slices.ContainsFunc(args, func(t term.Term) bool { return !t.IsConst() || mayBeFresh(t) })
}

// Limits past which a run that inlines its calls has swollen.
const (
	maxEntries    = 24
	maxPlainDepth = 40
)

// noteSwelling counts how often functions that make calls of their own are entered, between passes of loops.
func (r *run) noteSwelling(f *frame, fn *ir.Func, args []term.Term) {
	if fn.Hidden || r.active[fn] != nil || Known(args) {
		return
	}
	if r.entries[fn]++; r.entries[f.fn] > maxEntries || len(r.active) > maxPlainDepth {
		r.Swollen = true
		panic(stopped{})
	}
}
