package exec

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Access is a load or a store of a proof, from which a Prover guesses what holds of memory.
type Access struct {
	Region *ir.Region
	// The column is Base with the Fields selected in turn.
	Base       term.Term
	Fields     []*term.Field
	Row, Value term.Term
	Store      bool
}

// ColumnOf is the same part of another object.
func (a Access) ColumnOf(base term.Term) term.Term {
	for _, field := range a.Fields {
		base = term.FieldOf(base, field)
	}
	return base
}

// watching reports whether what the run tests and touches may help to guess an invariant.
func (r *run) watching() bool { return r.cutting > 0 || len(r.Cut) > 0 }

func (r *run) noteAccess(f *frame, s *State, in *ir.Instr, value term.Term) {
	a := Access{Region: in.Region, Row: s.simple(in.Args[1]), Value: value, Store: in.Kind != ir.Load}
	// A constant address has lost its fields, so they are taken from the code.
	base := in.Args[0]
	for !base.IsConst() && len(a.Fields) < 8 {
		selection := f.body.Regs[base.Reg].Selection
		if selection == nil || !s.value(selection.Args[0]).Valid() {
			break
		}
		base, a.Fields = selection.Args[0], append([]*term.Field{selection.Field}, a.Fields...)
	}
	a.Base = s.simple(base)
	r.Accesses = append(r.Accesses, a)
}
