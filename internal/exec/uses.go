package exec

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
)

// UseKind is a way to rely on the program.
type UseKind uint8

// The kinds of use, each with the fields that it sets.
const (
	// Entered is the body of Func. An earlier use tells how Func was found: it is what a
	// lookup gave, or a body names it as a callee or a Raise, or it is the Contract of such a one.
	Entered UseKind = iota
	// FoundFunc is the Func with an ID, or nil.
	FoundFunc
	// FoundType is the Type with an ID, or nil.
	FoundType
	// FoundMethod is the Func that is the method Name of Type, or nil.
	FoundMethod
	// TestedClass is whether Class includes Type.
	TestedClass
	// ReadStatic is the static object with an ID, in the symbolic or the Concrete view.
	ReadStatic
	// Asked is the front end's answer to the question Name, about something that the IR does not show.
	Asked
	// Included is all the uses of Part, which are those of runs of Func and no longer change.
	Included
)

// Use is one thing that a run relied on.
type Use struct {
	Kind        UseKind
	Concrete    bool
	ID          uint64
	Name        string
	Func        *ir.Func
	Type, Class *ir.Type
	Part        *Uses
}

// Uses lists what runs relied on, in order of first use. The same runs on any program that
// agrees on all of it have the same outcomes. A nil Uses records nothing.
type Uses struct {
	List    []Use
	seen    map[Use]bool
	entered map[*ir.Func]*ir.Body // much cheaper to look in than seen
}

// Note records a use.
func (u *Uses) Note(use Use) {
	if u != nil {
		u.note(use)
	}
}

func (u *Uses) note(use Use) {
	if !u.seen[use] {
		if u.seen == nil {
			u.seen = map[Use]bool{}
		}
		u.seen[use], u.List = true, append(u.List, use)
	}
}

// Add records the uses of other runs.
func (u *Uses) Add(other *Uses) {
	if u != nil && other != nil {
		for _, use := range other.List {
			u.note(use)
		}
	}
}

// Watch returns a view that records what is read from it. A machine's Space must be given one.
func (u *Uses) Watch(statics heap.Statics, concrete bool) heap.Statics {
	if u == nil || statics == nil {
		return statics
	}
	return &watched{statics, u, concrete, map[heap.ObjectID]*heap.Object{}}
}

type watched struct {
	heap.Statics
	uses     *Uses
	concrete bool
	known    map[heap.ObjectID]*heap.Object // much cheaper to look in than the uses
}

func (w *watched) Object(id heap.ObjectID) *heap.Object {
	o, ok := w.known[id]
	if !ok {
		o = w.Statics.Object(id)
		w.known[id] = o
		w.uses.note(Use{Kind: ReadStatic, ID: uint64(id), Concrete: w.concrete})
	}
	return o
}

// The engine looks at the program only through the methods below.

func (m *Machine) body(f *ir.Func) *ir.Body {
	if m.Uses == nil {
		return f.Body()
	}
	body := m.Uses.entered[f]
	if body == nil {
		if m.Uses.note(Use{Kind: Entered, Func: f}); m.Uses.entered == nil {
			m.Uses.entered = map[*ir.Func]*ir.Body{}
		}
		body = f.Body()
		m.Uses.entered[f] = body
	}
	return body
}

func (m *Machine) funcByID(id uint64) *ir.Func {
	f := m.Program.FuncByID(id)
	m.Uses.Note(Use{Kind: FoundFunc, ID: id, Func: f})
	return f
}

func (m *Machine) typeByID(id uint64) *ir.Type {
	t := m.Program.TypeByID(id)
	m.Uses.Note(Use{Kind: FoundType, ID: id, Type: t})
	return t
}

func (m *Machine) method(t *ir.Type, name string) *ir.Func {
	f := t.Method(name)
	m.Uses.Note(Use{Kind: FoundMethod, Type: t, Name: name, Func: f})
	return f
}

func (m *Machine) includes(class, t *ir.Type) bool {
	m.Uses.Note(Use{Kind: TestedClass, Class: class, Type: t})
	return class.Includes(t)
}
