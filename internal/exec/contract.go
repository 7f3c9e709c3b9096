package exec

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Restriction is one execution of an assumption that the user wrote.
type Restriction struct {
	Instr *ir.Instr
	Path  smt.Path // that comes to it
	Holds term.Term
	// Real says that nothing was approximated on the way, so that any model is an execution.
	Real bool
}

// Havoc is a word that an input must give, if its execution takes the path.
type Havoc struct {
	Value term.Term
	Path  smt.Path
}

// Stated is a loop for which the user wrote invariants, as a proof has cut it.
type Stated struct {
	Position  ir.Position
	Variables []Variable
	// Breaches are the paths on which an invariant was not shown to hold.
	Breaches []Breach
}

// Breach is a way to come to the head of a loop without one of its invariants.
type Breach struct {
	Site    *ir.Site
	OnEntry bool
	Path    smt.Path
}

// standIn is the function that the run calls for fn.
func (r *run) standIn(caller *frame, fn *ir.Func) *ir.Func {
	contract := fn.Contract
	if r.StandIn != nil && caller != nil && (contract == nil || caller.fn == contract) {
		if inferred := r.StandIn(fn); inferred != nil {
			r.Approximate = true
			return inferred
		}
	}
	if r.Mode != Prove || contract == nil || caller == nil || caller.fn == contract {
		return fn
	} else if r.Literal && contract.Premise == nil && !fn.Hidden {
		return fn
	}
	if premise := contract.Premise; premise != nil {
		// A summary and a Reading could not say what they rely on.
		if r.isolating || r.reading != nil || r.Trusts == nil || !r.Trusts(premise) {
			return fn
		} else if !slices.Contains(r.Premises, premise) {
			r.Premises = append(r.Premises, premise)
		}
		r.trusted++
	}
	r.Approximate, r.Promised = true, r.Promised || contract.Premise == nil && !fn.Hidden
	return contract
}

func (r *run) assume(s *State, in *ir.Instr) bool {
	if r.tree != nil && in.IsMark() {
		s.record(in)
	}
	holds := s.value(in.Args[0])
	if in.Text != "" {
		if r.isolating {
			panic(stopped{}) // only the caller's run can tell whether anything satisfies it
		} else if r.symbolic() || holds != term.True {
			exact := r.Mode != Prove || !r.Approximate && !r.Coarsened && r.cutting+len(r.Cut)+len(r.Gaps) == 0
			r.Restrictions = append(r.Restrictions, Restriction{in, s.Path, holds, exact})
		}
	}
	return s.Path.Assume(s.Path.Decide(holds))
}

func (r *run) noteHavoc(s *State, value term.Term) {
	if r.isolating {
		panic(stopped{}) // a summary keeps no paths for its choices
	}
	r.Havocs = append(r.Havocs, Havoc{value, s.Path})
}

// suppose keeps the part of a state in which a predicate returns true.
func (r *run) suppose(f *frame, s *State, in *ir.Instr) bool {
	regs, before := s.Words, r.checkpoint()
	s.Words = s.values(in.Args)
	returns, _ := r.call(f, in.Func, s, term.Nil)
	if r.Failures = r.Failures[:before.failures]; len(returns) == 0 {
		return false
	}
	after := r.mergeAll(returns, nil)[0]
	holds := after.Words[0]
	s.Path, s.Heap, s.Words = after.Path, after.Heap, regs
	return s.Path.Assume(s.Path.Decide(holds))
}

// claimsOf lists the Claims that start the head of a loop.
func claimsOf(head *ir.Block) (claims []*ir.Instr) {
	for i := 0; head.Instrs[i].Kind == ir.Claim; i++ {
		claims = append(claims, &head.Instrs[i])
	}
	return claims
}

// isStated reports whether the user wrote some of the Claims.
func isStated(claims []*ir.Instr) bool {
	return slices.ContainsFunc(claims, func(claim *ir.Instr) bool { return claim.Site != nil })
}

// Read evaluates one of the Claims.
func (c *Cut) Read(claim *ir.Instr, v View) Reading {
	return c.Machine.read(claim.Func, v.Path, v.Heap, (&State{Words: v.words}).values(claim.Args))
}

// Grant spares the passes from now on the checks of some Claims, which they must assume, and of no others.
func (c *Cut) Grant(claims []*ir.Instr) {
	for _, claim := range c.Claims {
		c.run.granted[claim] = nil
	}
	for _, claim := range claims {
		c.run.granted[claim] = c.owner
	}
}

// Report notes how the loop's own invariants have fared. The next Pass takes it back.
func (c *Cut) Report(breaches []Breach) {
	if isStated(c.Claims) {
		c.run.Stated = append(c.run.Stated, Stated{c.Position, c.Variables, breaches})
	}
}
