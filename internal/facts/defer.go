package facts

import (
	"cosym/internal/ir"
	"slices"
)

// defers is what a frame knows of deferred calls beyond the lists of its states.
type defers struct {
	// loose says that some have been deferred that no list has. They are judged where they are deferred, from any memory.
	loose bool
	// recovers says that one may end a panic.
	recovers bool
	// onPanic is what they may run into while a panic unwinds.
	onPanic []event
}

// deferredCall stands for the instruction that makes such a call.
var deferredCall = &ir.Instr{Kind: ir.Call, WithContext: true}

// handleDeferred runs a call that a front end has marked as one about its list of deferred calls.
func (f *frame) handleDeferred(s *state, in *ir.Instr, block *ir.Block, args []*value) []*state {
	switch in.Text {
	case ir.Defers, ir.DefersElsewhere:
		code, environment := args[len(args)-2], args[len(args)-1]
		d := &deferral{fn: f.world.FuncByID(code.k.Lo), environment: environment, earlier: s.deferred}
		if in.Text == ir.DefersElsewhere || block.Loop != nil {
			f.loose = true
			f.callAnyTime(s, d)
		} else {
			first := len(f.events)
			f.callAnyTime(s, d)
			f.onPanic, f.events = append(f.onPanic, f.events[first:]...), f.events[:first]
			s.deferred = d
		}
		return []*state{s}
	case ir.RunsDeferred:
		return f.runDeferred(s)
	case ir.Unwinds:
		if f.recovers {
			return []*state{s}
		}
		return nil
	}
	return f.callFunc(s, in, in.Func, args)
}

func (f *frame) runDeferred(s *state) []*state {
	states, list := []*state{s}, s.deferred
	s.deferred = nil
	for d := list; ; d = d.earlier {
		for _, s := range states {
			if f.loose {
				s.undergo(writes{Reach: evenLocks})
			}
		}
		if d == nil {
			return states
		}
		var after []*state
		for _, s := range states {
			f.at = d.fn.Position
			after = append(after, f.callFunc(s, deferredCall, d.fn, []*value{d.environment})...)
		}
		states = f.merge(after, grouping{limit: 1})
	}
}

// callAnyTime judges a deferred call as if it ran after any other code.
func (f *frame) callAnyTime(s *state, d *deferral) {
	later := s.clone()
	later.regs, later.deferred = nil, nil
	later.dropCells(func(c cell) bool { return !c.isLasting() })
	later.undergo(writes{Reach: evenLocks})
	before := f.recoveries
	f.callFunc(later, deferredCall, d.fn, []*value{d.environment})
	f.recovers = f.recovers || f.recoveries > before
}

// loosenDeferred empties the list of a state that is to be joined with one whose list differs.
func (f *frame) loosenDeferred(s *state) {
	for ; s.deferred != nil; s.deferred = s.deferred.earlier {
		f.loose = true
		f.callAnyTime(s, s.deferred)
	}
}

// keepUnwinding records what deferred calls may do during a panic. Unless one recovers, a second
// failure adds no doubt to the first; but it takes its place, and a nil that is stored then may outlast the panic.
func (f *frame) keepUnwinding() {
	for _, e := range f.onPanic {
		if f.recovers || e.breaks() {
			f.events = append(f.events, e)
		}
		if f.checked && !e.breaks() && !slices.Contains(f.node.unwinding, e.link) {
			f.node.unwinding = append(f.node.unwinding, e.link)
		}
	}
}

// reachUnwinding raises the hazards of what is deferred by functions that may panic, and reports whether any rose.
func (s *Solution) reachUnwinding() (rose bool) {
	for _, n := range s.program.analysed {
		panics := Excluded
		for _, h := range n.contract.hazards {
			panics = max(panics, min(s.reached[h], s.possible[h]))
		}
		for _, l := range n.unwinding {
			if level := min(panics, s.allows(l.unless)); l.cause != nil && level > s.reached[l.cause] {
				s.unwound[l.cause], rose = max(level, s.unwound[l.cause]), true
			}
		}
	}
	return rose
}

// SitesOfUnwinding tells those at which a failure may take the place of an earlier one.
func (s *Solution) SitesOfUnwinding() map[*ir.Site]bool {
	sites, seen := map[*ir.Site]bool{}, map[*hazard]bool{}
	var visit func([]link)
	visit = func(links []link) {
		for _, l := range links {
			if l.cause == nil {
				sites[l.issue.Site] = true
			} else if !seen[l.cause] {
				seen[l.cause] = true
				visit(l.cause.links)
			}
		}
	}
	for _, n := range s.program.analysed {
		visit(n.unwinding)
	}
	return sites
}
