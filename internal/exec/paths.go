package exec

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// route is what a state carries when it is a single path.
type route struct {
	unchecked bool // its last branch has not been put to the solver
	passes    *passes
	open      bool    // its last branch could have gone either way
	last      *Node   // its choices so far
	guide     []*Node // the choices that it must make next, with the solver off
	links     *Pointer
	steps     *Step
}

// passes counts, for the loops that a path is in, the passes that have narrowed it.
type passes struct {
	frame             *frame
	loop              *ir.Loop
	path              smt.Path
	dependent, steady int
	decided           bool // in this pass, the loop's own test did not depend on the input
	outer             *passes
}

// find returns the count of a loop, past those of the loops inside it.
func (p *passes) find(f *frame, loop *ir.Loop) *passes {
	for ; p != nil && p.frame.depth >= f.depth; p = p.outer {
		if p.frame == f && p.loop == loop {
			return p
		}
	}
	return nil
}

func (p *passes) tested(f *frame, loop *ir.Loop) *passes {
	if count := p.find(f, loop); count != nil {
		p = new(*count)
		p.decided = true
	}
	return p
}

// task is a path that waits for its turn.
type task struct {
	frame *frame
	from  *ir.Block // if it is about to enter the block
	block *ir.Block
	index int
	state *State
	// admit, if not nil, says whether the path is to be run at all.
	admit func() bool
}

// returnAddress is where the paths of a frame go on.
type returnAddress struct {
	block *ir.Block
	index int
	regs  []term.Term
}

// MaxReturns is how many of the single paths that return an Outcome keeps.
const MaxReturns = 4096

// explore runs paths one at a time, depth first.
func (r *run) explore(fn *ir.Func, starts ...*State) {
	top := r.newFrame(nil, fn, term.Nil)
	top.work = &r.work
	for _, s := range slices.Backward(starts) {
		if s.Words = top.registers(s.Words); s.route == nil {
			s.route = &route{}
		}
		top.send(top.body.Blocks[0], s)
	}
	var current *frame
	for len(r.work) > 0 {
		t := r.work[len(r.work)-1]
		if r.work = r.work[:len(r.work)-1]; t.frame != current {
			current = t.frame
			r.refocus(current)
		}
		if t.admit != nil && !t.admit() || !r.possible(t.state) || t.from != nil && !r.withinDepth(t) {
			continue
		}
		r.runBlock(t.frame, t.block, t.index, t.state)
		r.leaveFrames(t.frame)
	}
}

// refocus points the callers of a frame at their calls again, after other paths have moved them on.
func (r *run) refocus(f *frame) {
	r.spend(f.depth / 8)
	for ; f.caller != nil; f = f.caller {
		f.caller.block, f.caller.instr = f.back.block, &f.back.block.Instrs[f.back.index]
	}
}

func (r *run) possible(s *State) bool {
	if !s.route.unchecked {
		return true
	}
	s.route.unchecked = false
	return r.satisfiable(s.Path)
}

func (r *run) satisfiable(path smt.Path) bool {
	return r.keeps(path, r.Solver.CheckWithin(8*pruningEffort, path).Answer)
}

// withinDepth counts a pass when a path comes back to the head of a loop.
func (r *run) withinDepth(t task) bool {
	loop, way := t.block.Loop, t.state.route
	if !t.block.IsHead() {
		return true
	}
	count := passes{frame: t.frame, loop: loop, path: t.state.Path, outer: way.passes}
	if p := way.passes.find(t.frame, loop); p != nil {
		if count.outer = p.outer; loop.Contains(t.from) {
			count.dependent, count.steady = p.dependent, p.steady
			if narrowed := !p.path.Same(count.path); narrowed && p.decided {
				count.steady++
			} else if narrowed {
				count.dependent++
			}
		}
	}
	if way.passes = &count; len(way.guide) == 0 && (count.dependent > r.Depth || count.steady > steadyPassesByDepth*r.Depth) {
		t.frame.instr = &t.block.Instrs[0]
		r.gap(t.frame, t.state, LoopDepth, "a loop")
		return false
	}
	return true
}

// descend starts a call whose paths return one by one. The state has the caller's registers.
func (r *run) descend(f *frame, s *State, fn *ir.Func, args []term.Term, context term.Term, tree *Tree) {
	callee := r.newFrame(f, fn, context)
	if callee.depth > maxCallDepth {
		r.gap(f, s, RecursionDepth, fn.Name)
		return
	}
	callee.work, callee.back = f.work, returnAddress{f.block, f.index, s.Words}
	callee.entry, callee.dependentNesting = s.Path, nesting(r.outer(f, fn), s)
	r.enterPure(callee, s)
	if s.Words = callee.registers(args); tree == nil || f.inClause { // a tree has no leaf for a path that exits or blocks
		callee.send(callee.body.Blocks[0], s)
	} else {
		r.replay(callee, s, tree)
	}
}

// leaveFrames takes the paths that have returned or thrown to the callers.
func (r *run) leaveFrames(f *frame) {
	for ; f != nil && len(f.returns)+len(f.throws) > 0; f = f.caller {
		returns, throws := f.returns, f.throws
		f.returns, f.throws = nil, nil
		for _, s := range returns {
			if f.caller == nil {
				if r.possible(s) {
					if r.addLeaf(s, Returns, nil); len(r.Returns) < MaxReturns {
						r.Returns = append(r.Returns, s)
					}
				}
				continue
			}
			results := s.Words
			s.Words = slices.Clone(f.back.regs)
			for s.route.passes != nil && s.route.passes.frame == f {
				s.route.passes = s.route.passes.outer
			}
			s.set(f.back.block.Instrs[f.back.index].Dst, results)
			r.work = append(r.work, task{frame: f.caller, block: f.back.block, index: f.back.index + 1, state: s})
		}
		for _, s := range throws {
			exception := s.Words
			s.Words = slices.Clone(f.back.regs)
			r.unwind(f.caller, s, exception)
		}
	}
}
