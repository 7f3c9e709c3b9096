package schedule

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/facts"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/tactic"
)

// A site that the facts leave open is worked on once, in its own function, for all callers. Only if that fails do they try.

// localShare is the part of the effort for one function that such a proof gets.
const localShare = 16

// sharedBy is how many entry points must wait on a site for its proof to be worth making apart from theirs.
const sharedBy = 3

// localProof is the work on the open sites of one function.
type localProof struct {
	fn     *ir.Func
	issues []*facts.Issue
	proved []*ir.Site
}

// proveLocally refutes what it can, and brings the accounts of the jobs up to date.
func (s *scheduler) proveLocally(ctx context.Context, v *survey) {
	proofs, unit := v.localProofs(), v.jobs[0].Unit
	view := s.viewOf(unit, v)
	queue := make(chan *localProof, len(proofs))
	for _, p := range proofs {
		queue <- p
	}
	close(queue)
	var workers sync.WaitGroup
	for range min(max(s.Jobs, 1), len(proofs)) {
		workers.Go(func() {
			w := tactic.NewWorker(s.Settings(), &s.library)
			defer w.Close()
			for p := range queue {
				s.prove(ctx, w, v, view, p)
				w.Reset()
			}
		})
	}
	workers.Wait()
	var refuted []*facts.Issue
	for _, p := range proofs {
		refuted = append(refuted, slices.DeleteFunc(p.issues, func(i *facts.Issue) bool { return !slices.Contains(p.proved, i.Site) })...)
	}
	if len(refuted) > 0 {
		v.Refute(refuted)
		v.account()
	}
}

// localProofs leaves out the sites that one or two entry points are about to prove in their own context, which says more.
func (v *survey) localProofs() (proofs []*localProof) {
	waiting := map[*facts.Issue]int{}
	for _, j := range v.jobs {
		weight := 1
		if j.account.Partial || slices.ContainsFunc(j.account.Doubts, isBeyondTactics) {
			weight = sharedBy
		}
		for _, d := range j.account.Doubts {
			waiting[d.Issue] += weight
		}
	}
	for _, fn := range v.Functions() {
		p := &localProof{fn: fn}
		for _, d := range v.Issues(fn) {
			if d.IsLocal() && (waiting[d.Issue] >= sharedBy || waiting[d.Issue] == 0 && !v.partly) {
				p.issues = append(p.issues, d.Issue)
			}
		}
		if len(p.issues) > 0 && v.IsSelfContained(fn) {
			proofs = append(proofs, p)
		}
	}
	return proofs
}

func isBeyondTactics(d facts.Doubt) bool {
	return d.Kind == facts.Dependency || d.Kind == facts.Unmodelled || d.Handing == ir.Stored
}

// storedProof is the outcome of a localProof in the cache: the indices of the proved sites among those of the body.
type storedProof struct{ Proved []int }

func (s *scheduler) prove(ctx context.Context, w *tactic.Worker, v *survey, view *cache.View, p *localProof) {
	defer func() {
		if cause := recover(); cause != nil {
			p.proved = nil
			DebugPanic(p.fn.Name, cause)
		}
	}()
	sites, effort := p.fn.Body().Sites(), smt.EffortOf(s.Timeout)/localShare
	counts := func(site *ir.Site) bool {
		return slices.ContainsFunc(p.issues, func(i *facts.Issue) bool { return i.Site == site })
	}
	key := fmt.Sprint("own sites ", p.fn.Name, effort, indicesOf(sites, counts))
	if view != nil {
		if found, trace := cache.Get[storedProof](view, p.fn, key); trace != nil {
			for _, i := range found.Proved {
				p.proved = append(p.proved, sites[i])
			}
			return
		}
	}
	running, release := s.Settings().WithinMemory(ctx)
	defer release()
	if running.Err() != nil {
		return
	}
	var a *tactic.Analysis
	a = w.Open(tactic.Task{
		Function: check.Function{Name: p.fn.Name, Unit: v.jobs[0].Unit},
		Entry:    &check.Entry{Func: p.fn, Params: make([]check.Param, len(p.fn.Params)), Strict: true},
		Counts:   counts,
		StandIn: func(callee *ir.Func) *ir.Func {
			a.Uses().Note(exec.Use{Kind: exec.Asked, Name: aboutStandIn + strconv.FormatUint(callee.ID, 10)})
			return v.StandIn(callee)
		},
	})
	p.proved = a.ProveOwnSites(running, effort)
	if view == nil || running.Err() != nil {
		return
	}
	if trace := view.Trace(p.fn, a.Uses()); trace != nil {
		cache.Put(trace, key, storedProof{indicesOf(sites, func(site *ir.Site) bool { return slices.Contains(p.proved, site) })})
	}
}

func indicesOf(sites []*ir.Site, chosen func(*ir.Site) bool) (indices []int) {
	for i, site := range sites {
		if chosen(site) {
			indices = append(indices, i)
		}
	}
	return indices
}

// aboutStandIn starts the question whose answer is the stand-in for the function with some ID.
const aboutStandIn = "stand-in "

// answer is that of a question about a stand-in, if it is one.
func (v *survey) answer(program ir.Program, question string) (cache.Answer, bool) {
	digits, ok := strings.CutPrefix(question, aboutStandIn)
	if !ok {
		return cache.Answer{}, false
	}
	id, _ := strconv.ParseUint(digits, 10, 64)
	if callee := program.FuncByID(id); callee != nil {
		return cache.Answer{Func: v.StandIn(callee)}, true
	}
	return cache.Answer{Text: "unknown"}, true
}
