package tactic

import (
	"context"
	"sync"

	"cosym/internal/check"
	"cosym/internal/object"
	"cosym/internal/smt/z3"
	"cosym/internal/summary"
)

// inferences finds the invariants of classes for one worker. All functions share
// them, so one that outlasts the clock of the function that asked goes on for the next.
type inferences struct {
	Settings
	life    context.Context
	end     func()
	running sync.WaitGroup
	spare   chan *z3.Process
}

func newInferences(settings Settings) *inferences {
	life, end := context.WithCancel(context.Background())
	return &inferences{Settings: settings, life: life, end: end, spare: make(chan *z3.Process, 1)}
}

// await gives nil if the clock ends first.
func (in *inferences) await(clock context.Context, unit check.Unit, r request) *object.Invariant {
	infer := sync.OnceValue(func() *object.Invariant { // which repeats a panic to the one who waits
		process := in.borrow()
		defer in.giveBack(process)
		life, release := in.WithinMemory(in.life)
		defer release()
		return r.class.Infer(r.level, object.World{
			Program: unit.Program(), Statics: func() summary.Statics { return unit.Statics(false) }, Process: process, Clock: life,
		})
	})
	done := make(chan struct{})
	in.running.Go(func() {
		defer close(done)
		defer func() { _ = recover() }()
		infer()
	})
	select {
	case <-done:
		return infer()
	case <-clock.Done():
		return nil
	}
}

func (in *inferences) borrow() *z3.Process {
	select {
	case process := <-in.spare:
		return process
	default:
		return &z3.Process{Path: in.Z3}
	}
}

func (in *inferences) giveBack(process *z3.Process) {
	select {
	case in.spare <- process:
	default:
		process.Close()
	}
}

func (in *inferences) close() {
	in.end()
	in.running.Wait()
	in.borrow().Close()
}
