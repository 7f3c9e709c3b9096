package cache

import (
	"sync"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Trace is what some runs relied on, in today's program. The lists
// of the trace that Get returns match those of the one given to Put, item by item.
type Trace struct {
	// Uses can be added to those of a caller.
	Uses *exec.Uses

	view  *View
	steps []step
	parts []*Trace // those that it includes
	// The functions entered, in order, and what is in them. Matching ones differ only in their positions.
	bodies    []*ir.Func
	sites     []*ir.Site
	positions []ir.Position
	funcs     numbering[*ir.Func] // the root first
	// These have the parts' items too, because it matters which are the same.
	types   numbering[*ir.Type]
	fields  numbering[*term.Field]
	regions numbering[*ir.Region]

	hashing, saving sync.Once
	hashed          digest
}

// borrowed is the kind of a step that meets a function of a part: the one at Ref{Type, Func}.
const borrowed exec.UseKind = 255

// step is a stored use.
type step struct {
	Kind              exec.UseKind
	Concrete          bool
	ID                uint64
	Name              string
	Func, Type, Class int
	Digest            digest
}

// Trace hashes the uses of runs of root. It returns nil, and nothing can
// be stored, if they entered a function without a record of how it was found.
func (v *View) Trace(root *ir.Func, uses *exec.Uses) *Trace {
	defer forgive()
	t := v.start(root)
	for _, use := range uses.List {
		if !t.extend(use) {
			return nil
		}
	}
	return t
}

func (v *View) replay(root *ir.Func, steps []step) *Trace {
	t := v.start(root)
	for i, s := range steps {
		if s.Kind == borrowed {
			t.borrow(Ref{s.Type, s.Func})
		} else if !t.extend(t.resolve(s)) {
			return nil
		}
		if t.steps[i] != s {
			return nil
		}
	}
	return t
}

func (v *View) start(root *ir.Func) *Trace {
	t := &Trace{Uses: new(exec.Uses), view: v}
	t.meet(new(encoder), root)
	return t
}

// resolve repeats a lookup. Its numbers are in range, because all the steps before it have matched.
func (t *Trace) resolve(s step) exec.Use {
	use := exec.Use{Kind: s.Kind, Concrete: s.Concrete, ID: s.ID, Name: s.Name}
	switch program := t.view.world.Program; s.Kind {
	case exec.Entered:
		use.Func = t.funcs.list[s.Func]
	case exec.FoundFunc:
		use.Func = program.FuncByID(s.ID)
	case exec.FoundType:
		use.Type = program.TypeByID(s.ID)
	case exec.FoundMethod:
		use.Type = t.types.list[s.Type]
		use.Func = use.Type.Method(s.Name)
	case exec.TestedClass:
		use.Type, use.Class = t.types.list[s.Type], t.types.list[s.Class]
	case exec.Included:
		use.Func, use.Name = t.funcs.list[s.Func], ""
		use.Part = t.view.loadPart(partKey{use.Func, digest(s.Name)})
	}
	return use
}

// extend adds a step, and reports whether the steps before it lead to what it speaks of.
func (t *Trace) extend(use exec.Use) bool {
	s := step{Kind: use.Kind, Concrete: use.Concrete, ID: use.ID, Name: use.Name}
	var e encoder
	known := true
	switch use.Kind {
	case exec.Entered:
		s.Func, known = t.numberOf(use.Func)
		t.enter(&e, use.Func)
	case exec.FoundFunc:
		t.found(&e, use.Func)
	case exec.FoundType:
		if e.present(use.Type != nil) {
			e.dynamicType(use.Type)
			e.number(t.types.number(use.Type))
		}
	case exec.FoundMethod:
		s.Type, known = t.types.numbers[use.Type]
		t.found(&e, use.Func)
	case exec.TestedClass:
		if s.Type, known = t.types.numbers[use.Type]; known {
			s.Class, known = t.types.numbers[use.Class]
		}
		e.flag(use.Class.Includes(use.Type))
	case exec.ReadStatic:
		e.text(string(t.view.static(static{heap.ObjectID(use.ID), use.Concrete})))
	case exec.Asked:
		answer := t.view.answer(use.Name)
		e.text(answer.Text)
		t.found(&e, answer.Func)
	case exec.Included:
		if s.Func, known = t.numberOf(use.Func); use.Part == nil {
			return false
		}
		part := t.view.part(use.Func, use.Part)
		if part == nil {
			return false
		}
		s.Name, t.parts = string(part.hash()), append(t.parts, part)
		t.identify(&e, part.types.list, part.fields.list, part.regions.list)
	default:
		return false
	}
	s.Digest = e.digest()
	t.steps = append(t.steps, s)
	t.Uses.Note(use)
	return known
}

// numberOf adds a step if only a part has met the function, as when a summary leaves a call to its caller.
func (t *Trace) numberOf(f *ir.Func) (number int, known bool) {
	if _, known = t.funcs.numbers[f]; !known {
		if ref, found := Funcs.Find(t, f); found {
			t.borrow(ref)
		}
	}
	number, known = t.funcs.numbers[f]
	return number, known
}

func (t *Trace) borrow(ref Ref) {
	var e encoder
	t.meet(&e, Funcs.At(t, ref))
	t.steps = append(t.steps, step{Kind: borrowed, Type: ref.Part, Func: ref.Index, Digest: e.digest()})
}

func (t *Trace) enter(e *encoder, f *ir.Func) {
	b := t.view.store.body(f)
	e.text(string(b.digest))
	for _, callee := range b.funcs {
		t.meet(e, callee)
	}
	t.identify(e, b.types, b.fields, b.regions)
	t.bodies, t.sites, t.positions = append(t.bodies, f), append(t.sites, b.sites...), append(t.positions, b.positions...)
}

func (t *Trace) identify(e *encoder, types []*ir.Type, fields []*term.Field, regions []*ir.Region) {
	for _, tested := range types {
		e.number(t.types.number(tested))
	}
	for _, field := range fields {
		e.number(t.fields.number(field))
	}
	for _, region := range regions {
		e.number(t.regions.number(region))
	}
}

func (t *Trace) found(e *encoder, f *ir.Func) {
	if e.present(f != nil) {
		e.header(f)
		t.meet(e, f)
	}
}

// meet lets later steps enter a function, or its contract in its place, and that contract's premise.
func (t *Trace) meet(e *encoder, f *ir.Func) {
	if e.number(t.funcs.number(f)); f.Contract != nil {
		if e.number(t.funcs.number(f.Contract)); e.present(f.Contract.Premise != nil) {
			e.number(t.funcs.number(f.Contract.Premise))
		}
	}
}
