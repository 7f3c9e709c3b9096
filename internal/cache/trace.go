package cache

import (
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
	// Bodies are the functions entered, in order. Matching ones differ only in their positions.
	Bodies []*ir.Func
	// Positions are all those in the Bodies.
	Positions []ir.Position

	view   *View
	steps  []step
	funcs  numbering[*ir.Func] // the root first
	types  numbering[*ir.Type]
	fields numbering[*term.Field]
}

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
		if !t.extend(t.resolve(s)) || t.steps[i] != s {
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
		s.Func, known = t.funcs.numbers[use.Func]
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
	default:
		return false
	}
	s.Digest = e.digest()
	t.steps = append(t.steps, s)
	t.Uses.Note(use)
	return known
}

func (t *Trace) enter(e *encoder, f *ir.Func) {
	b := t.view.store.body(f)
	e.text(string(b.digest))
	for _, callee := range b.funcs {
		t.meet(e, callee)
	}
	for _, tested := range b.types {
		e.number(t.types.number(tested))
	}
	for _, field := range b.fields {
		e.number(t.fields.number(field))
	}
	t.Bodies, t.Positions = append(t.Bodies, f), append(t.Positions, b.positions...)
}

func (t *Trace) found(e *encoder, f *ir.Func) {
	if e.present(f != nil) {
		e.header(f)
		t.meet(e, f)
	}
}

// meet lets later steps enter a function, or its contract in its place.
func (t *Trace) meet(e *encoder, f *ir.Func) {
	if e.number(t.funcs.number(f)); f.Contract != nil {
		e.number(t.funcs.number(f.Contract))
	}
}
