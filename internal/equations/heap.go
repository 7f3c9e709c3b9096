package equations

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Heap is a generalised heap: a *Definite, Composition, *Merge, *Write, *Symbol, *Failure or *Unmodelled.
// Its terms speak of the heap that comes before it.
type Heap interface{ generalised() }

// Variable is a location outside memory: a register, or a word that passes between a function and its caller.
type Variable struct {
	Name string   // unique in Func
	Func *ir.Func // nil for what passes from a callee to its caller
	// Cell is LI(variable).
	Cell term.Term
}

// Assignment is one entry of a definite heap.
type Assignment struct {
	Variable *Variable
	Value    term.Term
}

// Definite is the effect of acyclic code. Each time that it is applied, its allocations get new addresses.
type Definite struct {
	Assignments []Assignment
	Effect      *heap.Effect
	Names       heap.Names
}

// Composition is heaps in the order in which they happen. With none, it is ε.
type Composition []Heap

// Merge is the case whose guard holds. The guards exclude each other.
type Merge struct {
	Cases []Case
	Names heap.Names
	// Partial says that no guard may hold. The program then ends without failing.
	Partial bool
}

// Case is one alternative of a Merge.
type Case struct {
	Guard term.Term
	Heap  Heap
}

// Write is a heap, and then an assignment to each variable of the value that it had before that heap.
// That is how a caller keeps its variables across a recursive call.
type Write struct {
	Heap Heap
	Kept []*Variable
}

// Symbol stands for its Body. It is a Rec, or else it only names code that has several uses.
type Symbol struct {
	Name      string // unique in its System
	Func      *ir.Func
	Recursive bool
	Body      Heap
}

// Failure ends the program.
type Failure struct {
	Site     *ir.Site
	Position ir.Position
}

// Unmodelled is something that has no equation.
type Unmodelled struct {
	What     string
	Position ir.Position
	// Supplied says that it is met only if the input holds a function or a dynamic type.
	Supplied bool
}

func (*Definite) generalised()   {}
func (Composition) generalised() {}
func (*Merge) generalised()      {}
func (*Write) generalised()      {}
func (*Symbol) generalised()     {}
func (*Failure) generalised()    {}
func (*Unmodelled) generalised() {}

func (f *Failure) String() string { return string(f.Site.Failure) + " at " + f.Position.Short() }

func (u *Unmodelled) String() string { return u.What + " at " + u.Position.Short() }

// Static is an object that exists before a run. Its contents are nil if they are not known.
type Static struct {
	ID heap.ObjectID
	*heap.Object
}

// System is the equations of a function and of what it calls.
type System struct {
	Func *ir.Func
	// Symbols begins with the function's own.
	Symbols         []*Symbol
	Params, Results []*Variable
	Unmodelled      []*Unmodelled
	Statics         []Static // all that the equations lead to

	space     *heap.Space
	variables map[term.Term]*Variable
}

// Variable tells whose lazy cell a term is, or returns nil.
func (s *System) Variable(cell term.Term) *Variable { return s.variables[cell] }

// Region tells which memory a term is a lazy cell of, or returns nil. The term's arguments are the column and the row.
func (s *System) Region(cell term.Term) *ir.Region {
	if cell.Op() != term.OpApp || len(cell.Args()) == 0 {
		return nil
	}
	return s.space.Meaning(cell.Symbol()).Region
}

// Guards lists those of the cases.
func (m *Merge) Guards() (guards []term.Term) {
	for _, c := range m.Cases {
		guards = append(guards, c.Guard)
	}
	return guards
}

// Terms lists all that the heap computes.
func (d *Definite) Terms() (terms []term.Term) {
	for _, a := range d.Assignments {
		terms = append(terms, a.Value)
	}
	seen := map[*heap.Source]bool{nil: true}
	var add func(*heap.Effect)
	add = func(e *heap.Effect) {
		for _, s := range e.Steps {
			for _, t := range []term.Term{s.Guard, s.Column, s.Row, s.Count, s.Value} {
				if t.Valid() {
					terms = append(terms, t)
				}
			}
			if !seen[s.From] {
				seen[s.From], terms = true, append(terms, s.From.Column, s.From.Row)
				add(s.From.Effect)
			}
		}
	}
	add(d.Effect)
	return terms
}
