package object

import (
	"context"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/smt/z3"
	"cosym/internal/summary"
	"cosym/internal/term"
)

// World is what an inference needs beside the class.
type World struct {
	Program ir.Program
	Statics func() summary.Statics
	// Process must serve no other solver meanwhile.
	Process *z3.Process
	Clock   context.Context
}

// The efforts do not depend on who asks, so that all get the same answer.
const (
	roundEffort = 800_000
	// maxContext bounds the callers that are run in the place of one helper.
	maxContext = 12
)

// inference is Houdini over the writers of a class.
type inference struct {
	World
	*Invariant
	budget  *smt.Budget
	runners map[*Writer]*runner
	// offered has the texts of the facts that have been among the Facts.
	offered map[string]bool
	// inContext is nil in the first, hasty round. In the second it has the helpers that their callers are run for.
	inContext map[*Writer]bool
	skipped   map[*ir.Func]string
	zero      bool
	drops     int
}

// Level says which invariant of a class is meant.
type Level uint8

// The levels.
const (
	// Quick has what each writer keeps by itself, by a hasty proof.
	Quick Level = iota
	// Thorough adds what dearer proofs show, and what the callers of a helper restore.
	Thorough
	// Obeyed holds only if every writer has got the arguments that its Demands ask for.
	Obeyed
)

// Infer finds an invariant of the class, once for all callers, unless the clock cuts it short.
func (c *Class) Infer(level Level, world World) *Invariant {
	slot := &c.invariants[level]
	slot.Lock()
	defer slot.Unlock()
	if slot.Invariant != nil {
		return slot.Invariant
	}
	slot.Invariant = &Invariant{Class: c, Level: level} // it says nothing, and stays if the inference panics
	var quick *Invariant
	if level == Thorough {
		quick = c.Infer(Quick, world)
	}
	found := infer(&Invariant{Class: c, Level: level, Uses: new(exec.Uses)}, quick, world)
	if slot.Invariant = found; world.Clock.Err() != nil {
		slot.Invariant = nil
	}
	return found
}

func infer(invariant, quick *Invariant, world World) *Invariant {
	in := &inference{
		World: world, Invariant: invariant,
		budget: &smt.Budget{Left: roundEffort, Clock: world.Clock}, runners: map[*Writer]*runner{}, skipped: map[*ir.Func]string{},
	}
	if world.Process.Reset(); quick == nil {
		in.solve(in.guess(in.sample()))
		in.doubtful = slices.DeleteFunc(in.doubtful, in.isMinor)
	} else {
		in.Facts, in.doubtful, in.Assumed, in.TrustedStreams = quick.Facts, slices.Clip(quick.doubtful), slices.Clip(quick.Assumed), quick.TrustedStreams
	}
	if alone := slices.Clone(in.Facts); in.Level > Quick && len(in.doubtful) > 0 {
		in.inContext, in.budget.Left = map[*Writer]bool{}, roundEffort
		in.solve(slices.Concat(in.doubtful, alone))
		in.Facts = append(in.Facts, slices.DeleteFunc(alone, func(f *Fact) bool { return slices.Contains(in.Facts, f) })...)
	}
	in.Facts = slices.Clone(in.Facts)
	in.budget.Left = roundEffort / 8
	in.dropImplied()
	for _, r := range in.runners {
		in.Assumed, in.TrustedStreams = append(in.Assumed, r.statics.Assumed()...), in.TrustedStreams || r.assumer.TrustedStreams
	}
	slices.Sort(in.Assumed)
	in.Assumed = slices.Compact(in.Assumed)
	return in.Invariant
}

// solve leaves in Facts those that the last pass over the writers has not refuted.
func (in *inference) solve(guesses []*Fact) {
	in.Facts, in.offered = nil, map[string]bool{}
	// An object that nothing makes would satisfy anything.
	in.zero = in.Zero || !slices.ContainsFunc(in.Writers, func(w *Writer) bool { return w.Makes })
	in.offer(guesses)
	checked := map[*Writer]int{} // one more than the drops before its last check
	for pending := true; pending; {
		pending = false
		for _, r := range in.roots() {
			for checked[r.Writer] != in.drops+1 && !in.inContext[r.Writer] && in.concerns(r) {
				checked[r.Writer], pending = in.drops+1, true
				in.check(r)
			}
		}
	}
}

func (in *inference) offer(facts []*Fact) {
	for _, f := range facts {
		if in.offered[f.Text] {
			continue
		} else if in.offered[f.Text] = true; in.zero && f.holds(in.Class.zero()) != term.True {
			in.offer(f.weaker)
		} else {
			in.Facts = append(in.Facts, f)
		}
	}
}

func (in *inference) drop(refuted func(*Fact) bool) {
	var kept, dropped []*Fact
	for _, f := range in.Facts {
		if refuted(f) {
			dropped = append(dropped, f)
		} else {
			kept = append(kept, f)
		}
	}
	in.Facts = kept
	for _, f := range dropped {
		in.drops++
		in.offer(f.weaker)
	}
}

const maxSamples = 3

// sample finds the constants that the makers leave in objects.
func (in *inference) sample() map[int][]term.Term {
	samples := map[int][]term.Term{}
	for _, w := range in.Writers {
		if !w.Makes {
			continue
		}
		run := in.runner(w).best(false)
		if run == nil {
			continue
		}
		for _, e := range run.exposures {
			for _, o := range e.objects {
				for i := range in.Words {
					for _, leaf := range term.Leaves(o.word(i)) {
						if leaf.IsConst() && leaf.Uint() != 0 && len(samples[i]) < maxSamples && !slices.Contains(samples[i], leaf) {
							samples[i] = append(samples[i], leaf)
						}
					}
				}
			}
		}
	}
	return samples
}

// dropImplied keeps the paths of the invariant's users short.
func (in *inference) dropImplied() {
	r := in.newRunner(&Writer{})
	object := in.at(r.assumer.initial.Read, r.variable(ir.Plain(term.Addr)), term.Int(0))
	for i := len(in.Facts) - 1; i >= 0; i-- {
		var others smt.Path
		for k, f := range in.Facts {
			if k != i && len(f.words) <= len(in.Facts[i].words) { // the simple ones serve the intervals
				others.Assume(f.holds(object))
			}
		}
		if r.machine.Solver.Glance(queryEffort/8, others, term.Not(in.Facts[i].holds(object))).Answer == smt.Unsat {
			in.Facts = slices.Delete(in.Facts, i, i+1)
		}
	}
}
