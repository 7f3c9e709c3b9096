package facts

import (
	"cmp"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Kind is a way in which a function may fall short of a proof.
type Kind uint8

// The kinds.
const (
	// Fails is a site of the checked code.
	Fails Kind = iota
	// Unmet is a site of a dependency, whose precondition on the arguments a call was not shown to meet.
	Unmet
	// Unmodelled is something in the checked code that the stage has no meaning for.
	Unmodelled
	// Dependency is anything else that is open outside the checked code.
	Dependency
	// breaks is a store that may put nil into a place.
	breaks
)

// Issue is one thing that may go wrong, at one place. Issues are compared by identity.
type Issue struct {
	Kind Kind
	// Func is the checked function in which it arises, and Position the place there.
	Func     *ir.Func
	Position ir.Position
	// Site is set for Fails and Unmet, and What for the other kinds.
	Site  *ir.Site
	What  string
	place *ir.Place
	// local says that it may fail for a reason that lies within its function, and is no nil.
	local bool
	// later is how the code that leads to it leaves Func, if no run of Func gets there.
	later ir.Handing
}

// hazard is a condition on a function's inputs, and all that can go wrong in a call only if that holds.
type hazard struct {
	when  []*value
	links []link
	// breaks says that its issues are all of that kind, and otherwise none is.
	breaks bool
	// A dependency's hazards have no links, but one example. precondition says that the last condition is one that callers can see to.
	example      Issue
	precondition bool
}

// link is an issue, or a callee's hazard that a call does not rule out.
type link struct {
	at        ir.Position
	afterLoop bool
	// unless, if not nil, rules it out as long as it holds no nil.
	unless *ir.Place
	issue  *Issue
	cause  *hazard
}

// event is a link, with its condition. The guards only lead to it; the culprit, which may be nil, is what is wrong.
type event struct {
	link
	guards       []*value
	culprit      *value
	precondition bool
}

func (e event) breaks() bool {
	return e.issue != nil && e.issue.Kind == breaks || e.cause != nil && e.cause.breaks
}

// locate notes the place in the function's own body that is running.
func (f *frame) locate(in *ir.Instr) {
	if f.depth == 0 {
		f.at = f.fn.PositionOf(in)
		f.later = in.Later
	}
}

// check records the ways in which a condition may be false, and reports whether the state goes on.
func (f *frame) check(s *state, in *ir.Instr, cond *value) bool {
	if s.isTrue(cond) {
		return true
	}
	if in.Site.Failure == ir.Oversize && f.needsHugeInput(s, f.table.not(cond)) {
		return s.assume(cond)
	}
	f.eachWay(s, f.table.not(cond), func(failing *state, culprit *value) { f.fail(failing, in, culprit) })
	return s.assume(cond)
}

// hugeCount is more elements than fit in memory.
const hugeCount = 1 << 32

// needsHugeInput reports whether the size of an allocation can be too large only if some list has run out of memory before.
func (a *analysis) needsHugeInput(s *state, tooLarge *value) bool {
	moderate := s.supposing()
	limit := func(atom *value) bool {
		if atom.bounds == between(0, ir.MaxLength) {
			moderate.assume(a.table.atMost(atom, 0, a.table.constant(num(hugeCount))))
		}
		return atom.kind != loaded
	}
	tooLarge.walk(limit)
	for _, relation := range s.relations {
		relation.walk(limit)
	}
	if moderate.assume(tooLarge) {
		return false
	}
	a.assumes |= hugeIsOutOfMemory
	return true
}

// eachWay visits the disjuncts of a condition that a state allows.
func (f *frame) eachWay(s *state, cond *value, visit func(s *state, way *value)) {
	if cond.kind == either {
		f.eachWay(s, cond.args[0], visit)
		f.eachWay(s, cond.args[1], visit)
	} else if supposed := s.supposing(); supposed.assume(cond) {
		visit(supposed, cond)
	}
}

// fail records that a state comes to a site.
func (f *frame) fail(s *state, in *ir.Instr, culprit *value) {
	issue := Issue{Kind: Fails, Site: in.Site}
	if f.depth > 0 && f.inLibrary() {
		issue.Kind = Unmet
		if culprit == nil || !isVisible(culprit) && mentionsOnly(culprit, isNoLock) || f.gotFromDependency(culprit) {
			issue = Issue{Kind: Dependency, What: describeSite(in.Site, f.fn)}
		}
	}
	known := f.issueOf(issue)
	known.local = known.local || f.depth == 0 && (culprit == nil || isLocal(culprit))
	f.record(s, culprit, link{issue: known}, true)
}

// isLocal reports whether a solver may refute a condition from its function alone: it is about numbers, or about an array that the function has made.
func isLocal(cond *value) bool {
	word := cond.nilWord()
	return !cond.input && (word == nil || word.origins == nil && word.sort != term.Addr || word.ofOwnArray)
}

// gotFromDependency reports whether a condition is that a word is nil which an inlined function has itself got from a dependency.
func (f *frame) gotFromDependency(cond *value) bool {
	for f.depth > 1 {
		f = f.caller
	}
	word := cond.nilWord()
	return word != nil && word.foreign && word.id > f.newest
}

// inLibrary reports whether an inlined function runs on behalf of a model of the library, and not of an operation of the language.
func (f *frame) inLibrary() bool {
	for ; f.depth > 0; f = f.caller {
		if f.fn.Unit != "" && !f.world.IsChecked(f.fn) {
			return true
		}
	}
	return false
}

func describeSite(site *ir.Site, in *ir.Func) string {
	if site.Position.Line == 0 || in.Hidden {
		return "the " + string(site.Failure) + " failure in a model of the library"
	}
	return "the " + string(site.Failure) + " failure at " + site.Position.Short() + " in " + in.Name
}

// isVisible reports whether a condition speaks of nothing but what callers pass: no state that a package keeps to itself.
func isVisible(cond *value) bool {
	visible := true
	cond.walk(func(atom *value) bool {
		visible = visible && !atom.isHidden() && (atom.kind != loaded || atom.base().kind != constant)
		return atom.kind != loaded
	})
	return visible
}

func (f *frame) gap(s *state, kind Kind, what string) {
	f.record(s, nil, link{issue: f.issueOf(Issue{Kind: kind, What: what})}, false)
}

func (f *frame) gapUnless(s *state, cond *value, kind Kind, what string) {
	if supposed := s.supposing(); supposed.branch(f.table.not(cond)) {
		f.gap(supposed, kind, what)
	}
}

// keep records the ways in which an instruction may put nil into its place.
func (f *frame) keep(s *state, in *ir.Instr, cond *value) {
	if !f.checked || s.isTrue(cond) {
		return
	}
	f.eachWay(s, f.table.not(cond), func(breaking *state, culprit *value) {
		f.record(breaking, culprit, link{issue: f.issueOf(Issue{Kind: breaks, place: in.Place})}, false)
	})
}

func (a *analysis) issueOf(issue Issue) *Issue {
	issue.Func, issue.Position = a.fn, a.at
	issue.later = a.later
	owner := cmp.Or(a.node.general, a.node)
	owner.later = max(owner.later, a.later)
	if issue.Kind == Fails && a.later != ir.Kept {
		issue.Kind = Unmet // the site that would fail is in the code that is handed out
	}
	if a.issues[issue] == nil {
		a.issues[issue] = new(issue)
	}
	return a.issues[issue]
}

// record notes that a state leads to a link. If the state needs something to be nil, it does so once for each way in which that can be.
func (a *analysis) record(s *state, culprit *value, l link, precondition bool) {
	e := event{link: l, guards: s.guards}
	e.at = a.at
	e.afterLoop = a.firstLoop <= a.at.Line
	if culprit != nil {
		if projected := s.onInputs(culprit); projected.kind != constant {
			e.culprit, e.precondition = projected, precondition && isVisible(projected)
		}
	}
	if a.checked && l.issue != nil && (l.issue.Kind == Dependency || l.issue.Kind == Unmodelled) {
		// No caller is likely to rule it out, other than by supplying the callee.
		e.culprit, e.guards = nil, supplierGuards(e.guards)
	}
	if s.needs == nil {
		a.events = append(a.events, e)
		return
	}
	for _, o := range s.needs {
		way := e
		if way.unless = o.place; o.input != nil {
			isNil := a.table.isZero(o.input)
			if way.culprit == nil && culprit != nil && culprit.nilWord() != nil {
				way.culprit, way.precondition = isNil, precondition && isVisible(isNil)
			} else if way.culprit != isNil && !slices.Contains(way.guards, isNil) && l.issue == nil {
				way.guards = append(slices.Clip(way.guards), isNil)
			}
		}
		a.events = append(a.events, way)
	}
}

func supplierGuards(guards []*value) []*value {
	return slices.DeleteFunc(slices.Clone(guards), func(g *value) bool { return !g.isAboutSupplier() })
}

// inherit records the hazards of a callee that a call does not rule out.
func (f *frame) inherit(s *state, callee *Contract, args []*value) {
	if len(callee.hazards) == 0 {
		return
	}
	b := f.bind(s.clone(), args)
	for _, h := range callee.hazards {
		f.spend(1 + len(h.when))
		failing, culprit := b.suppose(h.when)
		switch {
		case failing == nil:
		case callee.checked:
			f.record(failing, culprit, link{cause: h}, false)
		case !f.checked:
			f.record(failing, culprit, link{issue: &h.example}, h.precondition)
		case h.precondition:
			f.record(failing, culprit, link{issue: f.issueOf(Issue{Kind: Unmet, Site: h.example.Site, What: callee.name})}, true)
		default:
			f.record(failing, nil, link{issue: f.issueOf(Issue{Kind: Dependency, What: h.example.Describe()})}, false)
		}
	}
}

// suppose gives the state in which a callee's conditions hold, or nil, and the last of them.
func (b *binding) suppose(when []*value) (failing *state, last *value) {
	conds := make([]*value, len(when))
	for i, cond := range slices.Backward(when) {
		if conds[i] = b.value(cond); b.state.settles(conds[i], false, 0) {
			return nil, nil
		}
	}
	failing = b.state.supposing()
	for i, cond := range conds {
		if i < len(conds)-1 || cond.isAboutSupplier() {
			if !failing.branch(cond) {
				return nil, nil
			}
		} else if last = cond; !failing.assume(cond) {
			return nil, nil
		}
	}
	return failing, last
}

// Name says what an issue is.
func (i *Issue) Name() string {
	switch {
	case i.Site == nil || i.Kind == Dependency:
		return i.What
	case i.Kind == Unmet && i.What != "":
		return "the " + string(i.Site.Failure) + " failure in the call of " + i.What
	}
	return "the " + string(i.Site.Failure) + " failure"
}

// Describe says what an issue is, and where. That of a dependency has its own place in its name.
func (i *Issue) Describe() string {
	if i.Kind == Dependency {
		return i.What
	}
	return i.Name() + " at " + i.Position.Short()
}
