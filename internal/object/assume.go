package object

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Assumer applies invariants in the runs of one machine. It implements exec.Invariants.
type Assumer struct {
	space      *heap.Space
	initial    *heap.Heap
	invariants map[string]*Invariant
	// Used has the classes of which some object was taken to be valid, or a word to be Final.
	Used map[*Class]bool
	// TrustedStreams says that some call out was taken to leave objects alone.
	TrustedStreams bool

	met map[exec.Object]*meeting
	// inputs are the met objects that are of their class on every path, unless a pointer is nil. The others are those of the latest run.
	inputs, others []*meeting
	after          map[*heap.Havoc]*heap.Heap // memory as outside code left it
	conditions     map[term.Term]bool
}

// meeting is an object, and some of the paths on which it has been taken to be valid.
type meeting struct {
	exec.Object
	exists term.Term // for an input
	paths  []smt.Path
}

const maxPaths = 4

func (m *meeting) validOn(path smt.Path) bool {
	return slices.ContainsFunc(m.paths, func(p smt.Path) bool { return smt.SharedDepth(p, path) == smt.SharedDepth(p, p) })
}

// NewAssumer knows no invariant yet, and only notes which objects the runs meet.
func NewAssumer(space *heap.Space) *Assumer {
	return &Assumer{
		space: space, initial: heap.New(space), invariants: map[string]*Invariant{}, Used: map[*Class]bool{},
		met: map[exec.Object]*meeting{}, after: map[*heap.Havoc]*heap.Heap{}, conditions: map[term.Term]bool{},
	}
}

// Add applies an invariant in later runs.
func (a *Assumer) Add(invariant *Invariant) {
	a.invariants[invariant.Name] = invariant
	for _, m := range a.inputs {
		m.paths = nil
		a.protect(m)
	}
}

func (a *Assumer) protect(m *meeting) {
	invariant := a.invariants[m.Class]
	if invariant == nil {
		return
	}
	for _, w := range invariant.Words {
		protection := heap.Sealed
		if w.Final {
			protection = heap.Final
		}
		a.space.Protect(term.FieldOf(m.Column, w.Field), protection)
	}
	a.Used[invariant.Class] = true
}

// Start adds to the path on which runs start what holds of the arguments, and of the inputs that earlier runs have met.
func (a *Assumer) Start(path *smt.Path, args []term.Term, values []Value) {
	for _, v := range values {
		if invariant := a.invariants[v.Class]; invariant != nil {
			a.assume(path, invariant, term.True, invariant.value(args[v.First:]))
		}
	}
	for _, m := range a.inputs {
		if invariant := a.invariants[m.Class]; invariant != nil {
			exists := path.Decide(m.exists)
			if a.assume(path, invariant, exists, invariant.at(a.initial.Read, m.Column, m.Row)); exists == term.True {
				m.paths = []smt.Path{*path}
			}
		}
	}
}

// NewRun forgets the objects that only the last run could name.
func (a *Assumer) NewRun() {
	for _, m := range a.others {
		delete(a.met, m.Object)
	}
	a.others = nil
	clear(a.after)
}

func (a *Assumer) assume(path *smt.Path, invariant *Invariant, given term.Term, o instance) bool {
	if given == term.False {
		return true
	}
	all := term.True
	for _, f := range invariant.Facts {
		all = term.And(all, path.Decide(f.holds(o)))
	}
	all = term.Implies(given, all)
	a.Used[invariant.Class], a.conditions[all] = true, true
	return path.Assume(all)
}

// Added reports whether a condition of a path is an invariant.
func (a *Assumer) Added(condition term.Term) bool { return a.conditions[condition] }

// Without is the path less what invariants have added to it, as far as merging has left that apart.
func (a *Assumer) Without(path smt.Path) (rest smt.Path) {
	if len(a.conditions) == 0 {
		return path
	}
	for _, c := range path.Conjuncts() {
		if !a.conditions[c] {
			rest.Assume(c)
		}
	}
	return rest
}

// existence is the condition under which a column is an object of the type that it has been used as, or else
// the zero Term. Its path from the arguments must have no step that depends on a test or on the run.
func (a *Assumer) existence(column, row term.Term) term.Term {
	for column.Op() == term.OpField && column.Field() != term.Element {
		column = column.Arg(0)
	}
	given := column.Op() == term.OpApp && row.Op() == term.OpApp && a.space.Meaning(column.Symbol()).Region != nil && a.space.Meaning(column.Symbol()).Region.Typed
	if !given || !a.ofInputs(column, row) {
		return term.Term{}
	}
	return term.Not(term.Eq(column, term.Nil))
}

func (a *Assumer) ofInputs(terms ...term.Term) bool {
	only := true
	term.Walk(func(t term.Term) {
		only = only && (t.Op() != term.OpApp || a.space.Meaning(t.Symbol()).Origin == heap.Input)
	}, terms...)
	return only
}

// Meet implements exec.Invariants.
func (a *Assumer) Meet(s *exec.State, o exec.Object) bool {
	m := a.met[o]
	if m == nil {
		m = &meeting{Object: o, exists: a.existence(o.Column, o.Row)}
		if a.met[o] = m; m.exists.Valid() {
			a.inputs = append(a.inputs, m)
			a.protect(m)
		} else {
			a.others = append(a.others, m)
			// Whatever else an untyped input may be, only an object of the class is used through its fields.
			if o.Column.Op() == term.OpApp && o.Row.IsConst() && a.ofInputs(o.Column) {
				a.protect(m)
			}
		}
	}
	invariant := a.invariants[o.Class]
	if invariant == nil || len(invariant.Facts) == 0 || m.validOn(s.Path) {
		return true
	}
	columns := []term.Term{o.Column}
	if heap.MayBeFresh(o.Column) {
		columns = slices.DeleteFunc(slices.Clone(term.Leaves(o.Column)), heap.MayBeFresh)
	}
	for _, column := range columns {
		given := term.True
		if column != o.Column {
			given = term.Selects(o.Column, column)
		}
		if !a.assume(&s.Path, invariant, given, invariant.at(a.initial.Read, column, o.Row)) || !a.catchUp(s, invariant, given, column, o.Row) {
			return false
		}
	}
	if !heap.MayBeFresh(o.Column) {
		m.paths = append(m.paths[max(len(m.paths)+1-maxPaths, 0):], s.Path)
	}
	return true
}

// catchUp assumes that the calls out which have had a say in an object's words left it valid.
func (a *Assumer) catchUp(s *exec.State, invariant *Invariant, given, column, row term.Term) bool {
	if len(a.after) == 0 {
		return true
	}
	type call struct {
		havoc    *heap.Havoc
		happened term.Term
	}
	now, done := invariant.at(s.Heap.Read, column, row), map[call]bool{}
	for _, f := range invariant.Facts {
		for _, leaf := range term.Leaves(now.word(f.words[0])) {
			if leaf.Op() != term.OpApp || len(leaf.Args()) != 2 || leaf.Arg(0) != term.FieldOf(column, invariant.Words[f.words[0]].Field) || leaf.Arg(1) != row {
				continue
			}
			havoc, happened := a.space.Meaning(leaf.Symbol()).After, term.And(given, term.Selects(now.word(f.words[0]), leaf))
			if memory := a.after[havoc]; memory != nil && !done[call{havoc, happened}] {
				if done[call{havoc, happened}] = true; !a.assume(&s.Path, invariant, happened, invariant.at(memory.Read, column, row)) {
					return false
				}
			}
		}
	}
	return true
}

// presence is the condition under which a met object is known to be there on a path.
func (m *meeting) presence(path smt.Path) term.Term {
	switch {
	case m.validOn(path):
		return term.True
	case m.exists.Valid():
		return path.Decide(m.exists)
	}
	return term.False
}

// Waits implements exec.Invariants: a stream is trusted not to use the objects whose own unit is calling it.
func (a *Assumer) Waits(class string, out exec.CallOut) bool {
	invariant := a.invariants[class]
	if invariant == nil || out.Kind != ir.Hole && out.Kind != ir.Invoke || !slices.Contains(invariant.Streams, out.Text) {
		return out.Kind == ir.Opaque && out.Text == leavesAlone
	}
	stack := out.Stack()
	waits := len(stack) == exec.MaxStack || slices.ContainsFunc(stack, func(f exec.Frame) bool { return f.Func.Unit == invariant.Unit })
	a.TrustedStreams = a.TrustedStreams || waits
	return waits
}

// Resume implements exec.Invariants.
func (a *Assumer) Resume(s *exec.State, out exec.CallOut) bool {
	met, waiting := slices.Concat(a.inputs, a.others), map[string]bool{}
	for class := range a.invariants {
		if a.Waits(class, out) {
			waiting[class] = true
		}
	}
	if len(waiting) > 0 {
		out.Spared = a.columnsOf(met, waiting)
	} else if len(a.invariants) > 0 {
		a.after[out.Havoc] = s.Heap.Clone()
	}
	for _, m := range met {
		if invariant := a.invariants[m.Class]; invariant != nil && !waiting[m.Class] &&
			!a.assume(&s.Path, invariant, m.presence(s.Path), invariant.at(s.Heap.Read, m.Column, m.Row)) {
			return false
		}
	}
	for _, t := range out.Shown {
		if invariant := a.invariants[t.Class]; heap.MayBeFresh(t.Column) && !a.assume(&s.Path, invariant, touched(t, s.Path), invariant.at(s.Heap.Read, t.Column, t.Row)) {
			return false
		}
	}
	return true
}

func (a *Assumer) columnsOf(met []*meeting, classes map[string]bool) map[term.Term]bool {
	columns := map[term.Term]bool{}
	for _, m := range met {
		for _, leaf := range term.Leaves(m.Column) {
			if classes[m.Class] && !leaf.IsConst() && !heap.MayBeFresh(leaf) {
				for _, w := range a.invariants[m.Class].Words {
					columns[term.FieldOf(leaf, w.Field)] = true
				}
			}
		}
	}
	return columns
}

// touched is the condition under which a path has come by a touch.
func touched(t exec.Touch, path smt.Path) term.Term {
	return path.Decide(term.And(t.Path.Since(path)...))
}

// Guess offers as invariants of a cut the facts about the words that it changes. It suits prove.Prover.Given.
func (a *Assumer) Guess(c *exec.Cut, read ir.Reader) (guesses []term.Term) {
	for _, m := range slices.Concat(a.inputs, a.others) {
		invariant := a.invariants[m.Class]
		if invariant == nil || !c.Mark.Knows(m.Column) || !c.Mark.Knows(m.Row) {
			continue
		}
		given := term.True
		if m.exists.Valid() {
			given = m.presence(c.Entry.Path)
		}
		entry, head, template := invariant.at(c.Entry.Heap.Read, m.Column, m.Row), invariant.at(c.Head.Heap.Read, m.Column, m.Row), invariant.at(read, m.Column, m.Row)
		for _, f := range invariant.guesses() {
			if slices.ContainsFunc(f.words, func(i int) bool { return entry.word(i) != head.word(i) }) {
				guesses = append(guesses, term.Implies(given, f.holds(template)))
			}
		}
	}
	return guesses
}

// ClassesAt lists the classes of the met objects that a column may be a word of.
func (a *Assumer) ClassesAt(column term.Term) (classes []string) {
	for _, m := range slices.Concat(a.inputs, a.others) {
		inside := column.IsConst() && m.Column.IsConst() && heap.ObjectOf(column) == heap.ObjectOf(m.Column) ||
			column.Op() == term.OpField && column.Field().Hidden && slices.Contains(term.Leaves(m.Column), column.Arg(0))
		if inside && !slices.Contains(classes, m.Class) {
			classes = append(classes, m.Class)
		}
	}
	return classes
}
