package exec

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// TypeTest is the condition under which an unknown tag belongs to a type of a hierarchy.
type TypeTest struct {
	Type  *ir.Type
	Holds term.Term
}

// TestsOf lists what the runs have asked about a tag.
func (m *Machine) TestsOf(tag term.Term) []TypeTest { return m.tests[tag] }

// isInHierarchy words a test so that it agrees with the earlier ones of the same tag: a dog is an animal, and no cat.
func (r *run) isInHierarchy(tag term.Term, t *ir.Type) term.Term {
	holds, implied := term.Eq(tag, term.Int(int64(t.ID))), term.False
	switch {
	case tag.IsConst() && t.Includes == nil:
		return holds
	case tag.IsConst():
		known := r.typeByID(tag.Uint())
		return term.Truth(known != nil && r.includes(t, known))
	case t.Includes != nil:
		holds = r.Class(t).Of(tag)
	}
	within := func(inner, outer *ir.Type) bool { return outer.Includes != nil && outer.Includes(inner) }
	for _, earlier := range r.tests[tag] {
		switch other := earlier.Type; {
		case other == t:
			return earlier.Holds
		case within(t, other):
			holds = term.And(holds, earlier.Holds)
		case within(other, t):
			implied = term.Or(implied, earlier.Holds)
		case !t.Overlaps(other):
			holds = term.And(holds, term.Not(earlier.Holds))
		}
	}
	if holds = term.Or(holds, implied); r.tests == nil {
		r.tests = map[term.Term][]TypeTest{}
	}
	r.tests[tag] = append(r.tests[tag], TypeTest{t, holds})
	return holds
}
