package fuzz

import (
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/term"
)

const (
	// How often the other side of a branch, or of a check, is aimed at under the same calls.
	triesPerBranch, triesPerCheck = 3, 12
	// What the solver may spend on a side that some input has taken, and on one that none has.
	seenEffort, newEffort = 3000, 40_000
	// maxFree is how many variables the solver may change at once, and maxKept how many earlier conditions it must keep.
	maxFree, maxKept = 12, 48
	maxRepairs       = 3
)

// flipper makes inputs that leave the path of a trace.
type flipper struct {
	*Search
	*trace
	solver *smt.Solver
}

func (s *Search) flipper(in Input) flipper {
	return flipper{s, s.guideAlone(in), smt.New(s.process, s.machine.Budget)}
}

func otherSide(d exec.Decision) slot {
	if d.Site != nil {
		return slotOf(d.Place, true, d.Calls+uint64(d.Site.Position.Line<<8+d.Site.Position.Column))
	}
	return slotOf(d.Place, !d.Taken, d.Calls)
}

func (s *Search) flipAll(in Input) {
	f := s.flipper(in)
	// The last time that a loop makes a test is the nearest to the end of the input, and the first the easiest to change.
	last, aimed := map[slot]int{}, map[slot]bool{}
	for i, d := range f.decisions {
		last[otherSide(d)] = i
	}
	for i, d := range f.decisions {
		goal, tries := otherSide(d), triesPerBranch
		if d.Site != nil {
			tries = triesPerCheck
		} else if match, ok := f.matchWith(d); ok && s.coverage.seen[goal] != 0 && s.tried[match] == 0 && s.canGoOn() {
			f.aimAtConstant(i, match)
			continue
		}
		if !s.canGoOn() {
			return
		} else if aimed[goal] && last[goal] != i || s.tried[goal] >= tries || !f.wantsOtherSide(d) {
			continue
		}
		aimed[goal] = true
		if flipped, ok := f.flip(i); ok {
			s.tried[goal]++
			s.try(flipped)
			f.repair(flipped, i)
		} else if s.random.IntN(3) == 0 {
			s.tried[goal]++ // another path to it may allow more
		}
	}
	f.relateKeys()
	for _, c := range f.comparisons {
		if s.tried[c.slot] < 2 && s.canGoOn() {
			s.tried[c.slot]++
			f.substitute(c)
		}
	}
}

// wantsOtherSide is true of a branch whose other side is new, and of a check that has gone against the aim of the search.
func (f flipper) wantsOtherSide(d exec.Decision) bool {
	if d.Site != nil {
		return d.Taken == (f.Found != nil)
	}
	return f.coverage.seen[otherSide(d)] == 0 || f.asksForMore(d)
}

// matchWith names a comparison of data with one constant. A loop over a table makes many at one place.
func (f flipper) matchWith(d exec.Decision) (match slot, ok bool) {
	cond := positive(d.Holds)
	if !cond.Op().Compares() || d.Holds.Op() == term.OpEq || slices.ContainsFunc(f.variablesOf(cond), (*variable).isLength) {
		return 0, false
	}
	for _, side := range cond.Args() {
		if side.IsConst() {
			return slotOf(d.Place, d.Taken, d.Calls+term.SpareAddress(side.Uint())>>8), true
		}
	}
	return 0, false
}

// aimAtConstant keeps the input that passes a test, whose branches may all have been seen with other constants.
func (f flipper) aimAtConstant(index int, match slot) {
	f.tried[match]++
	if in, ok := f.flip(index); ok && !f.try(in) {
		f.waiting[newForLibrary] = append(f.waiting[newForLibrary], entry{in, f.cost})
	}
}

// asksForMore reports whether a decision found the input too short by more than a byte.
func (f flipper) asksForMore(d exec.Decision) bool {
	free := f.variablesOf(d.Holds)
	if len(free) != 1 || !free[0].isLength() {
		return false
	}
	d.Before.Assume(term.Not(d.Holds))
	least, _ := d.Before.Range(free[0].symbol).Unsigned()
	return least > f.model.Eval(free[0].symbol)+1
}

// flip looks for an input that comes to a decision and makes it the other way.
func (f flipper) flip(index int) (Input, bool) {
	d := f.decisions[index]
	all := f.variablesOf(d.Holds)
	if cond := positive(d.Holds); len(all) > maxFree && cond.Op() == term.OpEq {
		// A checksum has the whole input on one side, and a few bytes on the other.
		for _, side := range cond.Args() {
			if few := f.variablesOf(side); len(few) > 0 && len(few) < len(all) {
				all = few
			}
		}
	}
	all = all[max(0, len(all)-maxFree):]
	loose := slices.DeleteFunc(slices.Clone(all), func(v *variable) bool { return 0 <= v.pinned && v.pinned <= index })
	if len(loose) > 0 && len(loose) < len(all) {
		if in, ok := f.solve(index, loose, maxKept); ok {
			return in, true
		}
	}
	if in, ok := f.solve(index, all, maxKept); ok {
		return in, true
	} else if wider := f.related(all, index); f.coverage.seen[otherSide(d)] == 0 && len(wider) > len(all) {
		return f.solve(index, wider, 2*maxKept)
	} else if d.Site != nil || len(all) != 1 || all[0].isLength() {
		return in, false
	}
	return f.solve(index, all, 0) // what earlier code asked of a byte may have been an accident of the path
}

// related adds the variables that earlier decisions have compared with some, such as a count with a size.
func (f flipper) related(some []*variable, index int) []*variable {
	wider := slices.Clone(some)
	for _, v := range some {
		for _, earlier := range v.decisions {
			for _, other := range f.variablesOf(f.decisions[earlier].Holds) {
				if earlier < index && !v.isLength() && len(wider) < manyVariables && !slices.Contains(wider, other) {
					wider = append(wider, other)
				}
			}
		}
	}
	return wider
}

func positive(cond term.Term) term.Term {
	if cond.Op() == term.OpNot {
		return cond.Arg(0)
	}
	return cond
}

// solve changes only the free variables, and keeps some of the earlier decisions about them.
func (f flipper) solve(index int, free []*variable, keep int) (Input, bool) {
	d := f.decisions[index]
	wanted, bounds := term.Not(d.Holds), d.Before
	if f.machine.Budget.Spend(5); len(free) == 0 || keep > 0 && !bounds.Assume(wanted) {
		return Input{}, false
	}
	if v := free[0]; len(f.variablesOf(wanted)) == 1 && v.isLength() {
		return f.resize(v, bounds.Range(v.symbol), wanted)
	}
	fixed := term.Substitution{App: func(app term.Term, _ []term.Term) term.Term {
		if slices.ContainsFunc(free, func(v *variable) bool { return v.symbol == app }) {
			return app
		}
		return f.model.Value(app)
	}}
	conditions := []term.Term{fixed.Apply(wanted)}
	for _, v := range free {
		if keep > 0 {
			conditions = append(conditions, term.Within(v.symbol, d.Before.Range(v.symbol)))
		}
		if v.text < 0 {
			conditions = append(conditions, term.Within(v.symbol, f.Numbers[v.offset]))
		}
		before, _ := slices.BinarySearch(v.decisions, index)
		for _, earlier := range v.decisions[max(0, before-keep/len(free)):before] {
			conditions = append(conditions, fixed.Apply(f.decisions[earlier].Holds))
		}
	}
	limit := smt.Effort(seenEffort)
	if f.coverage.seen[otherSide(d)] == 0 && f.tried[otherSide(d)] < triesPerBranch {
		limit = newEffort
	}
	result := f.solver.CheckWithin(limit, smt.Path{}, term.And(conditions...))
	if result.Answer == smt.Unknown {
		f.tried[otherSide(d)] += 2
	}
	if result.Answer != smt.Sat {
		return Input{}, false
	}
	values := map[*variable]uint64{}
	for _, v := range free {
		values[v] = result.Model.Eval(v.symbol)
	}
	f.stayClose(free, values, conditions)
	return f.assign(free, values), true
}

// stayClose gives back their old values to the variables that need no other, and makes other bytes printable if it can.
func (f flipper) stayClose(free []*variable, values map[*variable]uint64, conditions []term.Term) {
	for _, v := range free {
		solved, preferred := values[v], []uint64{f.model.Eval(v.symbol)}
		if v.text >= 0 && !v.isLength() && solved < ' ' && len(free) <= 2 && filler(f.input.Texts[v.text]) != 0 {
			preferred = append(preferred, 'a', '1')
		}
		for _, values[v] = range append(preferred, solved) {
			m := term.NewModel()
			for _, v := range free {
				m.Set(v.symbol, values[v])
			}
			if f.machine.Budget.Spend(2); values[v] == solved || m.Holds(conditions...) {
				break
			}
		}
	}
}

// resize moves a length no further than it must.
func (f flipper) resize(length *variable, allowed term.Range, wanted term.Term) (Input, bool) {
	lo, hi := allowed.Unsigned()
	now := min(max(f.model.Eval(length.symbol), lo), hi)
	for _, step := range [...]uint64{0, 1, ^uint64(0), 2, 3, 4, 5, 6, 7} {
		m := term.NewModel()
		if m.Set(length.symbol, now+step); allowed.Contains(now+step) && m.Holds(wanted) {
			return f.assign([]*variable{length}, map[*variable]uint64{length: now + step}), true
		}
	}
	return Input{}, false
}

func (f flipper) assign(free []*variable, values map[*variable]uint64) Input {
	in := f.input.clone()
	for _, v := range free {
		if v.isLength() {
			text, length := in.Texts[v.text], int(values[v])
			in.Texts[v.text] = (text + strings.Repeat(string(filler(text)), max(0, length-len(text))))[:length]
		}
	}
	for _, v := range free {
		if v.text < 0 {
			in.Numbers[v.offset] = values[v]
		} else if text := in.Texts[v.text]; !v.isLength() && v.offset < len(text) {
			in.Texts[v.text] = text[:v.offset] + string([]byte{byte(values[v])}) + text[v.offset+1:]
		}
	}
	return in
}

// isSeal reports whether a decision compared some bytes with a number that was computed from others.
func (f flipper) isSeal(d exec.Decision) bool {
	cond := d.Holds
	if d.Site != nil || cond.Op() != term.OpEq || !cond.Arg(0).Sort().IsNumber() {
		return false
	}
	free := f.variablesOf(cond)
	return len(free) > 1 && !slices.ContainsFunc(free, (*variable).isLength)
}

// repair mends the checksums that a flip has broken on the way to its decision. The input is that of the latest run.
func (f flipper) repair(in Input, index int) {
	seals := map[slot]bool{}
	for _, d := range f.decisions[:index] {
		if f.isSeal(d) {
			seals[otherSide(d)] = true
		}
	}
	isBroken := func(d exec.Decision) bool { return seals[slotOf(d.Place, d.Taken, d.Calls)] && d.Site == nil }
	for range maxRepairs {
		if !slices.ContainsFunc(f.coverage.touched, func(t touch) bool { return seals[t.slot] }) {
			return
		}
		again := f.flipper(in)
		broken := slices.IndexFunc(again.decisions, isBroken)
		if broken < 0 {
			return
		}
		mended, ok := again.flip(broken)
		if !ok {
			return
		}
		in = mended
		f.try(in)
	}
}
