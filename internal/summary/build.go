package summary

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// efforts are the budgets of the forms. One that needs more is not worth having.
var efforts = [...]smt.Effort{exact: 20_000, bounded: 200_000, weak: 600_000, tree: 3_000_000}

// build makes a form. Alone, it uses no other.
func (b *Builder) build(k key, alone bool) *entry {
	e := &entry{uses: new(exec.Uses)}
	if b.Clock.Err() != nil {
		return e
	}
	statics, budget := b.Statics(), &smt.Budget{Left: efforts[k.form], Clock: b.Clock}
	machine := &exec.Machine{
		Program: b.Program, Space: heap.NewSpace(term.NewTable(), e.uses.Watch(statics, false)),
		Budget: budget, Solver: smt.New(b.Process, budget), Uses: e.uses,
	}
	if b.Process.Reset(); b.Audited {
		machine.Audit = new(smt.Audit)
	}
	callees := &Callees{Builder: b, Machine: machine, nested: true}
	switch k.form {
	case tree:
		e.tree = b.grow(k, callees, alone)
	case weak:
		e.summary = b.weak(k.fn, callees, alone)
	default:
		e.summary, e.expanded = b.unrolled(k, callees, alone)
	}
	if b.Audited {
		e.obligations, e.parts = machine.Audit.Scripts(), callees.parts
	}
	machine.Space.Table.Seal()
	e.effort, e.assumed = efforts[k.form]-budget.Left, slices.Concat(statics.Assumed(), callees.Assumed)
	slices.Sort(e.assumed)
	e.assumed = slices.Compact(e.assumed)
	b.SolverCalls += machine.Solver.Calls()
	return e
}

// unknownSize stands for an open call that has no summary.
const unknownSize = 200

func (b *Builder) unrolled(k key, callees *Callees, alone bool) (summary *exec.Summary, expanded int) {
	draft := callees.Machine.Isolate(k.fn, exec.Policy{Mode: exec.Search, Depth: k.depth, Summaries: copying{callees, alone}})
	if draft == nil {
		return nil, 0
	}
	summary = callees.Machine.Freeze(draft)
	expanded = summary.Size
	for _, group := range summary.Open {
		size := unknownSize
		if in := group[0].Instr; in.Kind == ir.Call && !alone {
			if callee := callees.get(key{fn: in.Func}); callee.summary != nil {
				size = callee.expanded
			}
		}
		expanded = min(expanded+size, 1<<40)
	}
	return summary, expanded
}

// The largest summaries that are copied into others: one that passes calls on, and one that only computes.
const maxWrapper, maxFormula = 150, 40

func worthCopying(s *exec.Summary) bool {
	if len(s.Open) == 0 {
		return s.Size <= maxFormula && (s.Returns == nil || len(s.Returns.Effect.Steps) == 0)
	}
	return s.Size <= maxWrapper && !s.Fused()
}

// copying is the choice inside an exact or a bounded summary. It composes the small
// callees, so that the calls which they make lie open side by side and can be made as one.
type copying struct {
	*Callees
	alone bool
}

func (c copying) Choose(fn *ir.Func, args []term.Term) (summary *exec.Summary, leave bool) {
	if exec.Known(args) || c.alone {
		return nil, !exec.Known(args)
	}
	summary = c.get(key{fn: fn}).summary
	if summary == nil || !worthCopying(summary) {
		return nil, true
	}
	return summary, false
}

// What a weak summary spends on one failure, and how large it may be.
const (
	pruningEffort = 30_000
	maxWeak       = 300
)

func (b *Builder) weak(fn *ir.Func, callees *Callees, alone bool) *exec.Summary {
	m := callees.Machine
	policy := b.Proof(m.Solver)
	if policy.Coarse, policy.UnrollDigits = true, true; !alone {
		policy.Summaries = callees.ForProof(WeakForLoops)
	}
	draft := m.Isolate(fn, policy)
	if draft == nil {
		return nil
	}
	draft.Failures = slices.DeleteFunc(draft.Failures, func(f *exec.Failure) bool {
		impossible := m.Solver.Glance(pruningEffort, f.Path).Answer == smt.Unsat
		if impossible {
			m.Solver.Oblige("the "+string(f.Site.Failure)+" failure at "+f.Site.Position.Short()+" cannot happen", f.Path)
		}
		return impossible
	})
	summary := m.Freeze(draft)
	if summary.Size > maxWeak && len(summary.Open) == 0 {
		weaken(m, draft, summary)
		summary = m.Freeze(draft)
	}
	if summary.Size > 8*maxWeak {
		return nil
	}
	return summary
}

// grow extends the tree of half the depth, so that a search that deepens explores nothing twice.
func (b *Builder) grow(k key, callees *Callees, alone bool) *exec.Tree {
	var earlier *exec.Tree
	if shallower := k; k.depth > 1 {
		shallower.depth /= 2
		if earlier = callees.get(shallower).tree; earlier == nil ||
			!slices.ContainsFunc(earlier.Leaves, func(l *exec.Leaf) bool { return l.End == exec.Bounded }) {
			return earlier
		}
	}
	policy := exec.Policy{Mode: exec.Search, Depth: k.depth, Heuristic: k.heuristic, Target: b.Target}
	if !alone {
		policy.Trees = callees.ForPaths(k.depth, k.heuristic)
	}
	return callees.Machine.Grow(k.fn, nil, policy, earlier)
}
