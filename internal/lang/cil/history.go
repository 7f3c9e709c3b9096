package cil

import (
	"maps"
	"slices"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/layout"
	"cosym/internal/lang/cil/lower"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// Limits on the ways to make one object.
const maxConstructors, maxMutators = 6, 4

// histories lists ways to make the arguments that have hidden state: each by a constructor, and the first by calls of its methods too.
func (p *Program) histories(source method, wanted check.Wanted) (histories []check.History) {
	_ = p.lowered.Exclusively(func() {
		for _, plan := range plans(source.Generic(), slices.Concat(wanted.Culprits, wanted.Others)) {
			plan.Followed = true
			histories = append(histories, check.History{
				LastCall: lower.LastCall, Misuse: func(ir.Failure) string { return "" },
				Prepare: func() (*check.Entry, error) { return p.entry(source, plan) },
			})
		}
	})
	return histories
}

func plans(m *types.Method, fields []string) (plans []input.Plan) {
	constructors, first := map[int][]*types.Method{}, -1
	for i, t := range m.Params() {
		if t.Kind == md.ByRef {
			t = t.Elem
		}
		if t.Def == nil || t.Def.Module != m.Module || !hasHiddenState(t) || i == 0 && m.IsConstructor() || m.Params()[i].Kind == md.ByRef && !t.IsValue() {
			continue
		} else if usable := slices.DeleteFunc(t.Constructors(), isAwkward); len(usable) > 0 {
			if constructors[i] = usable[:min(len(usable), maxConstructors)]; first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return nil
	}
	for k := range constructors[first] {
		makers := map[int][]*types.Method{}
		for i, all := range constructors {
			makers[i] = []*types.Method{all[k%len(all)]}
		}
		plans = append(plans, input.Plan{Method: m, Makers: makers})
	}
	for _, calls := range sequences(mutators(constructors[first][0].Owner, fields)) {
		makers := maps.Clone(plans[0].Makers)
		makers[first] = slices.Concat(makers[first], calls)
		plans = append(plans, input.Plan{Method: m, Makers: makers})
	}
	return plans
}

// sequences lists each method alone, then each pair, then each three times.
func sequences(methods []*types.Method) [][]*types.Method {
	var single, pairs, triples [][]*types.Method
	for _, m := range methods {
		single, triples = append(single, []*types.Method{m}), append(triples, []*types.Method{m, m, m})
		for _, next := range methods {
			pairs = append(pairs, []*types.Method{m, next})
		}
	}
	return slices.Concat(single, pairs, triples)
}

func hasHiddenState(t *types.Type) bool {
	for f := range t.ObjectFields {
		if layout.Hidden(f) {
			return true
		}
	}
	return false
}

// isAwkward reports whether reflection cannot call a method.
func isAwkward(m *types.Method) bool {
	return m.Signature.Generics > 0 || slices.ContainsFunc(m.Params()[1:], func(t *types.Type) bool { return t.Kind == md.ByRef || t.Kind == md.Pointer || t.IsSpan() })
}

// mutators lists the public methods that set one of some fields, themselves or through their own class's methods.
func mutators(t *types.Type, fields []string) (found []*types.Method) {
	var sets func(m *types.Method, depth int) bool
	sets = func(m *types.Method, depth int) bool {
		return m.Code() != nil && slices.ContainsFunc(m.Code().Code, func(in md.Instruction) (does bool) {
			_ = md.Try(func() {
				if scope := m.Scope(); in.Op == md.Stfld {
					does = slices.Contains(fields, scope.Member(in.Token()).Name)
				} else if depth > 0 && (in.Op == md.Call || in.Op == md.Callvirt) && !scope.IsArrayMethod(in.Token()) {
					does = scope.Callee(in.Token()).Owner == t && sets(scope.Callee(in.Token()), depth-1)
				}
			})
			return does
		})
	}
	for _, d := range t.Def.Methods() {
		if m := t.Method(d); d.IsPublic() && !d.IsStatic() && !d.IsConstructor() && !isAwkward(m) && sets(m, 2) {
			found = append(found, m)
		}
	}
	// One that takes nothing mostly empties the object.
	slices.SortStableFunc(found, func(a, b *types.Method) int { return min(len(b.Signature.Params), 1) - min(len(a.Signature.Params), 1) })
	return found[:min(len(found), maxMutators)]
}
