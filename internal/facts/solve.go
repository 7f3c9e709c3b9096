package facts

import (
	"context"
	"slices"

	"cosym/internal/ir"
)

// Root is a function that code outside the checked packages may call.
type Root struct {
	Func *ir.Func
	// Importable says that importers call it. They are to blame for a nil that they pass, and their callbacks are trusted.
	Importable bool
	Params     []Param // one for each word, or none
	// Handed says that its issues count for the function that makes it a root.
	Handed bool
	// Handing is how it may outlive a call of that function.
	Handing ir.Handing
}

// Param is what is known of one word of a root's arguments.
type Param struct {
	Name     string
	NeverNil bool
	// From, if not nil, is the place that it comes out of.
	From *ir.Place
}

// Whole is all the checked code of a World.
type Whole struct {
	World
	Roots []Root
	// Others are the remaining functions. One that no root leads to may get any arguments.
	Others []*ir.Func
	// Makes, if not nil, lists the roots that a function makes: what it turns into values, which any code may come to call.
	// Without it, the program's own code may be behind any indirect call, and none is trusted.
	Makes func(*ir.Func) []Root
	// Strict says that no importer is to blame for anything, and that objects may be made in any way.
	Strict bool
}

// Level is how far something that may go wrong is ruled out.
type Level uint8

// The levels.
const (
	// Excluded cannot happen.
	Excluded Level = iota
	// Blamed happens only if an importer gives a nil.
	Blamed
	// Open may happen.
	Open
)

// Solution says which issues can arise in the whole program.
type Solution struct {
	program *Program
	whole   Whole
	roots   map[*ir.Func][]Root
	handed  map[*ir.Func][]Root
	// refuted are the issues that others have shown never to arise.
	refuted map[*Issue]bool
	// reached is how far the callers rule out a hazard's condition, and possible how far its issues are ruled out given that.
	reached, possible map[*hazard]Level
	// unwound is how far a hazard is reached by a deferred call during a panic.
	unwound map[*hazard]Level
	broken  map[*ir.Place]Level
	// blame is the precondition whose breach makes a place Blamed.
	blame  map[*ir.Place]string
	arises map[*Issue]Level
}

// Solve finds the contracts of all the checked functions, bottom-up, and then passes what callers leave open down to the sites.
// If the context ends first, what has not been analysed is open.
func Solve(ctx context.Context, whole Whole) *Solution {
	s := &Solution{program: newProgram(ctx, whole.World), whole: whole, roots: map[*ir.Func][]Root{}, refuted: map[*Issue]bool{}}
	s.handed, s.program.strict, s.program.complete = map[*ir.Func][]Root{}, whole.Strict, whole.Makes != nil
	for _, root := range whole.Roots {
		s.addRoot(root)
	}
	for _, fn := range whole.Others {
		s.program.contractFor(nil, fn)
	}
	s.addMadeRoots()
	s.addUnusedRoots()
	s.propagate()
	return s
}

func (s *Solution) addRoot(root Root) {
	s.program.contractFor(nil, root.Func)
	s.roots[root.Func] = append(s.roots[root.Func], root)
}

// addMadeRoots adds the functions that are called in ways which no link shows. To analyse one may bring more to light.
func (s *Solution) addMadeRoots() {
	p, isMade, isExposed := s.program, map[*ir.Func]bool{}, map[*ir.Func]bool{}
	for makers, exposed := 0, 0; makers < len(p.checked) || exposed < len(p.exposed); {
		for ; makers < len(p.checked); makers++ {
			if s.whole.Makes == nil {
				continue
			}
			maker := p.checked[makers].fn
			for _, root := range s.whole.Makes(maker) {
				if root.Handed {
					s.handed[maker] = append(s.handed[maker], root)
				}
				if !isMade[root.Func] {
					isMade[root.Func] = true
					s.addRoot(root)
				}
			}
		}
		for ; exposed < len(p.exposed); exposed++ {
			if fn := p.exposed[exposed]; !isExposed[fn] {
				isExposed[fn] = true
				s.addRoot(Root{Func: fn})
			}
		}
	}
}

// addUnusedRoots adds the functions that no root leads to.
func (s *Solution) addUnusedRoots() {
	p := s.program
	called, used := map[*ir.Func]bool{}, map[*ir.Func]bool{}
	var use func(*ir.Func)
	use = func(fn *ir.Func) {
		if n := p.nodes[fn]; !used[fn] && n != nil {
			used[fn] = true
			for _, callee := range n.callees {
				use(callee)
			}
		}
	}
	for _, n := range p.checked {
		for _, callee := range n.callees {
			called[callee] = true
		}
		if s.roots[n.fn] != nil {
			use(n.fn)
		}
	}
	// A function that only dead code calls is judged under what that passes, so the callers come first.
	for _, hasCallers := range []bool{false, true} {
		for _, n := range p.checked {
			if !used[n.fn] && called[n.fn] == hasCallers || p.distrustsAll && !hasCallers {
				s.addRoot(Root{Func: n.fn})
				use(n.fn)
			}
		}
	}
}

// exposure is how far the callers of a root rule out a hazard, and what they must ensure if they are to blame.
// The place, if not nil, rules it out too.
func (s *Solution) exposure(root Root, h *hazard) (level Level, unless *ir.Place, precondition string) {
	level = Open
	for _, cond := range h.when {
		if cond.isAboutSupplier() && root.Importable {
			return Excluded, nil, ""
		}
		word := cond.nilWord()
		if word == nil || word.origins == nil || word.base().kind != parameter || root.Params == nil {
			continue
		}
		switch param := root.Params[word.base().k.Lo]; {
		case word.kind == parameter && param.NeverNil && (!s.whole.Strict || !root.Importable):
			return Excluded, nil, ""
		case word.kind == parameter && param.From != nil:
			unless = param.From
		case root.Importable && !s.whole.Strict && !word.isHidden() && spell(word, root.Params) != "":
			level, precondition = Blamed, spell(word, root.Params)+" != nil"
		}
	}
	return level, unless, precondition
}

// allows is how far a place, which may be nil, fails to rule something out.
func (s *Solution) allows(place *ir.Place) Level {
	switch {
	case place == nil || !place.Filled || s.program.distrustsAll || s.whole.Strict && (!place.Variable || place.Settable):
		return Open
	case place.Settable || place.Omitted:
		return max(Blamed, s.broken[place])
	}
	return s.broken[place]
}

// propagate finds the least levels that the roots and the links imply.
func (s *Solution) propagate() {
	s.reached, s.arises = map[*hazard]Level{}, map[*Issue]Level{}
	s.broken, s.blame = map[*ir.Place]Level{}, map[*ir.Place]string{}
	for _, place := range s.program.distrusted {
		s.broken[place] = Open
	}
	s.unwound = map[*hazard]Level{}
	for more := true; more; more = s.reachUnwinding() {
		s.reachFromRoots()
		s.findPossible()
	}
}

func (s *Solution) reachFromRoots() {
	// Each place that breaks opens the links that relied on it. Few rounds are needed, since one round breaks many.
	for changed := true; changed; {
		changed = false
		clear(s.reached)
		for _, n := range s.program.checked {
			for _, root := range s.roots[n.fn] {
				for _, h := range n.contract.hazards {
					level, unless, precondition := s.exposure(root, h)
					if precondition != "" {
						precondition = "each call of " + n.fn.Short() + " has " + precondition
					}
					changed = s.reach(h, min(level, s.allows(unless)), precondition) || changed
				}
			}
		}
		for _, n := range s.program.analysed {
			for _, l := range n.unwinding {
				changed = l.cause != nil && s.reach(l.cause, s.unwound[l.cause], "") || changed
			}
		}
	}
}

// reach raises the level of a hazard, and reports whether that has broken a place.
func (s *Solution) reach(h *hazard, level Level, precondition string) (broke bool) {
	if level <= s.reached[h] {
		return false
	}
	s.reached[h] = level
	for _, l := range h.links {
		below, why := min(level, s.allows(l.unless)), precondition
		if below < level {
			why = s.blameOf(l.unless)
		}
		switch {
		case l.cause != nil:
			broke = s.reach(l.cause, below, why) || broke
		case l.issue.Kind != breaks && !s.refuted[l.issue]:
			s.arises[l.issue] = max(s.arises[l.issue], below)
		case l.issue.Kind == breaks && below > s.broken[l.issue.place]:
			s.broken[l.issue.place], s.blame[l.issue.place], broke = below, why, true
		}
	}
	return broke
}

func (s *Solution) blameOf(place *ir.Place) string {
	if place.Settable || s.blame[place] == "" {
		return "no " + place.Name + " is nil"
	}
	return s.blame[place]
}

func (s *Solution) findPossible() {
	type edge struct {
		to     *hazard
		unless *ir.Place
	}
	s.possible = map[*hazard]Level{}
	callers := map[*hazard][]edge{}
	var raise func(*hazard, Level)
	raise = func(h *hazard, level Level) {
		if level > s.possible[h] {
			s.possible[h] = level
			for _, e := range callers[h] {
				raise(e.to, min(level, s.allows(e.unless)))
			}
		}
	}
	var all []*hazard
	for _, n := range s.program.analysed {
		all = append(all, n.contract.hazards...)
		if n.provisional != nil {
			all = append(all, n.provisional.hazards...)
		}
	}
	all = slices.DeleteFunc(all, func(h *hazard) bool { return h.breaks })
	for _, h := range all {
		for _, l := range h.links {
			if l.cause != nil {
				callers[l.cause] = append(callers[l.cause], edge{h, l.unless})
			}
		}
	}
	for _, h := range all {
		for _, l := range h.links {
			if l.issue != nil && !s.refuted[l.issue] {
				raise(h, s.allows(l.unless))
			}
		}
	}
}

// Refute records that some issues never arise, whoever calls their functions.
func (s *Solution) Refute(issues []*Issue) {
	for _, issue := range issues {
		s.refuted[issue] = true
	}
	s.propagate()
}
