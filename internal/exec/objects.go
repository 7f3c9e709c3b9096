package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Object is an instance of a class, in memory.
type Object struct {
	Class       string
	Column, Row term.Term
}

// Invariants adds to a path what holds of the objects that come from outside a run. Its methods report whether the state goes on.
type Invariants interface {
	// Meet is called before each use of an object.
	Meet(s *State, o Object) bool
	// Resume is called after outside code has run, and before memory is read. It may set Spared.
	Resume(s *State, out CallOut) bool
	// Waits reports whether the objects of a class that the run is using are left alone by a call out.
	Waits(class string, out CallOut) bool
}

// CallOut is a call of code outside the run.
type CallOut struct {
	*ir.Instr
	Stack func() []Frame
	*heap.Havoc
	// Shown are the touches that it could see. It leaves them valid.
	Shown []Touch
}

// Touch is an object of the tracked class that may break its invariant, because the run has made or written it.
type Touch struct {
	Object
	Path smt.Path
	// From is the first of the Exposures that may come after it.
	From int
}

// Exposure is a moment at which objects must be valid, since others may look at them.
type Exposure struct {
	Path smt.Path
	Heap *heap.Heap
	// Shows picks among the Touches. If it is nil, the exposure is of Copied alone.
	Shows  func(index int, t Touch) bool
	Copied Object
}

// announce runs an Object instruction, and reports whether the state goes on.
func (r *run) announce(s *State, in *ir.Instr) bool {
	if r.Objects == nil || r.reading != nil {
		return true
	}
	use, o := ir.Use(in.Args[0].Const.Uint()), Object{in.Text, s.simple(in.Args[1]), s.simple(in.Args[2])}
	if use == ir.Receives {
		if len(r.Touches) > 0 {
			r.expose(s, ShownBy(s.Heap, o.Column))
		}
		return true
	}
	if use != ir.CopiesAny && !r.Objects.Meet(s, o) {
		return false
	} else if o.Class != r.Tracked {
		return true
	}
	switch use {
	case ir.Writes, ir.Makes:
		for _, leaf := range term.Leaves(o.Column) {
			if path := s.Path; path.Assume(term.Selects(o.Column, leaf)) {
				r.Touches = append(r.Touches, Touch{Object{o.Class, leaf, path.Simplify(o.Row)}, path, len(r.Exposures)})
			}
		}
	case ir.Copies:
		r.Exposures = append(r.Exposures, Exposure{Path: s.Path, Heap: s.Heap.Clone(), Copied: o})
	case ir.CopiesAny:
		r.expose(s, func(int, Touch) bool { return true })
	}
	return true
}

func (r *run) expose(s *State, shows func(int, Touch) bool) {
	r.Exposures = append(r.Exposures, Exposure{Path: s.Path, Heap: s.Heap.Clone(), Shows: shows})
}

// ShownBy picks the touches that code outside the run could reach from some addresses.
func ShownBy(memory *heap.Heap, addresses ...term.Term) func(int, Touch) bool {
	exposed := memory.Exposed(addresses...)
	return func(_ int, t Touch) bool { return !heap.MayBeLocal(t.Column) && exposed(t.Column) }
}

// callOut lets code outside the run write what it can reach. It returns nil if the state does not go on.
func (r *run) callOut(f *frame, s *State, in *ir.Instr, operands []term.Term, origin heap.Origin) *heap.Havoc {
	handed, out := addresses(f, in, operands), CallOut{Instr: in, Stack: f.stack}
	if r.Tracked != "" {
		reached, waits := ShownBy(s.Heap, handed...), r.Objects.Waits(r.Tracked, out)
		shows := func(i int, t Touch) bool { return reached(i, t) && (!waits || heap.MayBeFresh(t.Column)) }
		r.expose(s, shows)
		out.Shown = slices.DeleteFunc(slices.Clone(r.Touches), func(t Touch) bool { return !shows(0, t) })
	}
	// A contract may stand for code inside the unit, so only a run that has just checked the objects can rely on them.
	outside := r.Objects != nil && r.reading == nil && (in.Kind == ir.Hole || in.Kind == ir.Opaque || in.Kind.Calls() || r.Tracked != "")
	if out.Havoc = s.Heap.Clobber(handed, origin); outside && !r.Objects.Resume(s, out) {
		return nil
	}
	return out.Havoc
}

// closePass accounts for the objects that a pass has touched, given how many touches and exposures came before it.
// One that every pass has in common may have been touched anywhere in the cut, or after it. The
// others cannot be named once the pass is over, so they must be valid by then.
func (c *Cut) closePass(touches, exposures int, ends []*State) {
	r, passing := c.run, map[int]bool{}
	for i := touches; i < len(r.Touches); i++ {
		t := &r.Touches[i]
		if !c.Mark.Names(t.Column) || !c.Mark.Knows(t.Row) {
			passing[i] = !heap.MayBeLocal(t.Column)
		} else if t.Path, t.From = c.entry.Path, exposures; c.frame != nil {
			t.Path = smt.Path{} // the path of the nested calls excludes the one that goes on
		}
	}
	if len(passing) > 0 {
		for _, s := range ends {
			r.expose(s, func(i int, _ Touch) bool { return passing[i] })
		}
	}
}
