package prove

import (
	"maps"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Samples stay far from wraparound, and equalities with larger coefficients are accidents.
const maxSample, maxCoefficient = 1 << 20, 1 << 12

// guessEqualities finds the linear equalities and the congruences between how far the counters have moved.
// It starts from "none has", and runs passes from states that meet the equalities so far until none breaks one.
func (s *session) guessEqualities() {
	if len(s.counters) == 0 {
		return
	}
	// What inner loops fail to show without the outer invariants must be tried again with them.
	refuted := maps.Clone(s.prover.refuted)
	for context := range refuted {
		s.prover.refuted[context] = maps.Clone(refuted[context])
	}
	again, _ := s.Pass(nil, nil)
	for context := range s.prover.refuted {
		if s.prover.refuted[context] = refuted[context]; refuted[context] == nil {
			s.prover.refuted[context] = map[string]bool{}
		}
	}
	done := map[term.Sort]bool{}
	for _, v := range s.counters {
		if sort := v.Region.Sort; !done[sort] {
			done[sort] = true
			s.relate(slices.DeleteFunc(slices.Clone(s.counters), func(o exec.Variable) bool { return o.Region.Sort != sort }), again)
		}
	}
}

func (s *session) relate(counters []exec.Variable, again []exec.View) {
	moved, equalities := make([]term.Term, len(counters)), make([][]int64, len(counters))
	small, strides := term.True, make([]int64, len(counters))
	for i, v := range counters {
		moved[i], equalities[i] = term.Sub(v.Head, v.Entry), make([]int64, len(counters))
		equalities[i][i] = 1
		limit := int64(min(maxSample, v.Region.Sort.Mask()>>3))
		small = term.And(small, term.Le(constant(v.Head, -limit), moved[i]), term.Le(moved[i], constant(v.Head, limit)))
	}
	holds := func(equality []int64) term.Term {
		sum := constant(moved[0], 0)
		for i, coefficient := range equality {
			sum = term.Add(sum, term.Binary(term.OpMul, moved[i], constant(sum, coefficient)))
		}
		return term.Eq(sum, constant(sum, 0))
	}
	for _, view := range again {
		for after := s.in(view, repeating, nil); len(equalities) > 0; {
			all := term.True
			for _, e := range equalities {
				all = term.And(all, holds(e))
			}
			sample := s.solver.Glance(queryEffort/4, view.Path, all, small, after.of(small), term.Not(after.of(all)))
			if sample.Answer == smt.Unsat || sample.Model == nil {
				break
			}
			point := make([]int64, len(moved))
			for i := range moved {
				point[i] = sample.Model.Value(after.of(moved[i])).Int()
				strides[i] = gcd(strides[i], point[i]-sample.Model.Value(moved[i]).Int())
			}
			fewer := meetingAlso(equalities, point)
			if len(fewer) == len(equalities) { // the model is only of an approximation
				break
			}
			equalities = fewer
		}
	}
	for _, e := range equalities {
		s.add(holds(e), counters[0].Key, "equality")
	}
	for i, v := range counters {
		s.congruent(v, moved[i], strides[i])
	}
}

// congruent guesses that a counter moves in multiples of its stride, or of a factor of that.
func (s *session) congruent(v exec.Variable, moved term.Term, stride int64) {
	remainder := term.OpSRem
	if v.Region.Sort == term.Integer {
		remainder = term.OpFloorMod
	}
	for _, step := range term.Leaves(term.Sub(v.Next, v.Head)) {
		if step.IsConst() {
			stride = gcd(stride, step.Int())
		}
	}
	for _, modulus := range []int64{stride, gcd(stride, 2), gcd(stride, 4), gcd(stride, 3)} {
		if m := constant(moved, modulus); stride > 0 && 1 < modulus && modulus <= maxCoefficient {
			s.add(term.Eq(term.Binary(remainder, moved, m), constant(m, 0)), v.Key, "congruence")
		}
	}
}

// meetingAlso combines equalities into a basis of those that a further point meets.
func meetingAlso(equalities [][]int64, point []int64) (met [][]int64) {
	var pivot []int64
	var pivotValue int64
	for _, e := range equalities {
		value := int64(0)
		for i := range e {
			value += e[i] * point[i]
		}
		switch {
		case value == 0:
			met = append(met, e)
		case pivot == nil:
			pivot, pivotValue = e, value
		default:
			combined, common := make([]int64, len(e)), int64(0)
			for i := range e {
				combined[i] = e[i]*pivotValue - pivot[i]*value
				common = gcd(common, combined[i])
			}
			for i := range combined {
				combined[i] /= max(common, 1)
			}
			if max(slices.Max(combined), -slices.Min(combined)) <= maxCoefficient {
				met = append(met, combined)
			}
		}
	}
	return met
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// closedForm is what an equality says that a variable is.
type closedForm struct{ variable, value term.Term }

// byAlgebra is True if the closed forms that the pass assumed turn a goal into an identity, which
// a solver is slow to see through wraparound. Otherwise it is the goal.
func (s *session) byAlgebra(goal term.Term) term.Term {
	if len(s.solved.Known) > 0 && goal.Op() == term.OpEq && smt.MultipliedOut(s.solved.Apply(goal)) == term.True {
		return term.True
	}
	return goal
}

// reduced divides a sum by as much of a scale as divides all its coefficients. With wraparound, 2x == 0 says less than x == 0.
func reduced(sum term.Term, scale int64) term.Term {
	parts, coefficients, offset := sum.Linear()
	for _, c := range append(slices.Clip(coefficients), offset) {
		scale = gcd(scale, int64(c))
	}
	quotient := constant(sum, int64(offset)/scale)
	for i, part := range parts {
		quotient = term.Add(quotient, term.Binary(term.OpMul, part, constant(sum, int64(coefficients[i])/scale)))
	}
	return quotient
}

// guessPolynomials solves the variables whose differences from pass to pass vanish by the fourth. After m
// passes such a one is x + m*d1 + m(m-1)/2*d2 + m(m-1)(m-2)/6*d3, with the differences taken on entry.
func (s *session) guessPolynomials() {
	count := s.passCount()
	if !count.Valid() || len(s.Results) > 0 {
		return
	}
	next := exec.View{}
	for _, v := range s.Variables {
		next.Values = append(next.Values, v.Next)
	}
	stepped, initial := s.in(next, repeating, nil), s.in(s.Entry, entering, nil)
	for _, v := range s.counters {
		var differences []term.Term
		for d := v.Head; v.Region.Sort == count.Sort() && len(differences) < 4 && s.isTemplate(d); differences = append(differences, d) {
			if d = term.Sub(stepped.Apply(d), d); !smt.Expandable(d) {
				break
			} else if d = term.Expand(d); d != constant(d, 0) {
				continue
			}
			scale := [...]int64{1, 1, 2, 6}[len(differences)]
			closed, falling := term.Binary(term.OpMul, term.Sub(v.Entry, v.Head), constant(d, scale)), constant(d, 1)
			for order, difference := range differences {
				falling = term.Binary(term.OpMul, falling, term.Sub(count, constant(d, int64(order))))
				weight := constant(d, scale/[...]int64{1, 2, 6}[order])
				closed = term.Add(closed, term.Binary(term.OpMul, term.Binary(term.OpMul, falling, initial.Apply(difference)), weight))
			}
			if smt.Expandable(closed) {
				closed = reduced(term.Expand(closed), scale)
			}
			holds := term.Eq(closed, constant(d, 0))
			if value := term.Add(closed, v.Head); !term.Mentions(value, v.Head) {
				s.closedForms[holds] = closedForm{v.Head, value}
			}
			s.add(holds, v.Key, "polynomial")
			break
		}
	}
}
