package input

import (
	"math"
	"slices"

	"cosym/internal/exec"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// demand is a type test that the model passes, or fails.
type demand struct {
	typ          *types.Type
	exact, holds bool
}

func (r *reader) demandsOn(address uint64) (demands []demand) {
	for _, tag := range r.tags[address] {
		for _, test := range r.Machine.TestsOf(tag) {
			demands = append(demands, demand{r.TypeOf(test.Type).As(r.generic, r.instance), test.Type.Includes == nil, r.Model.Holds(test.Holds)})
		}
		// A summary that was composed leaves only the number.
		if known := r.TypeOf(r.TypeByID(r.Model.Eval(tag))); known != nil {
			demands = append(demands, demand{known.As(r.generic, r.instance), true, true})
		}
	}
	return demands
}

// typeAt picks the type that meets most of the demands on an object. A test that fails may be one that the failure does not depend on.
func (r *reader) typeAt(static *types.Type, address uint64) (best *types.Type, stub bool) {
	if static.IsDelegate() {
		return static, true
	}
	demands, called, least := r.demandsOn(address), len(r.holesOf(address)) > 0, math.MaxInt
	consider := func(t *types.Type, asStub bool) {
		cost := 0
		for _, d := range demands {
			if holds := t.AssignableTo(d.typ) && (!d.exact || t == d.typ && !asStub); d.holds && !holds {
				cost += 1000
			} else if holds && !d.holds {
				cost += 10
			}
		}
		if asStub != called {
			cost += 5
		}
		if cost < least && t.AssignableTo(static) {
			best, stub, least = t, asStub, cost
		}
	}
	bounds := []*types.Type{static}
	for _, d := range demands {
		if d.holds {
			bounds = append(bounds, d.typ)
		}
	}
	for _, bound := range bounds {
		for _, t := range r.candidates(bound) {
			if t.IsConcrete() && !t.IsDelegate() && (r.AnyValue || isVisible(t)) {
				consider(t, false)
			}
		}
		if bound.IsDelegate() || bound.Def != nil && bound.Def.IsExtensible() && isVisible(bound) && (bound.IsInterface() || !bound.Def.Library || bound.Is("System.Object") || bound.Def.Module == r.generic.Module) {
			consider(bound, true)
		}
	}
	if best == nil {
		md.Fail("it needs a %s, and no way was found to make one", static)
	}
	return best, stub
}

func isVisible(t *types.Type) bool {
	if t.Elem != nil {
		return isVisible(t.Elem)
	}
	return t.Def != nil && t.Def.Visible() && !slices.ContainsFunc(t.Args, func(arg *types.Type) bool { return !isVisible(arg) })
}

// candidates lists types that may pass for one, the plainest first.
func (r *reader) candidates(t *types.Type) []*types.Type {
	found := []*types.Type{t}
	if t.IsArray() {
		for _, elem := range r.candidates(t.Elem)[1:] {
			found = append(found, elem.Derived(t.Kind, t.Rank))
		}
		return found
	} else if t.IsValue() {
		return found
	}
	if t.IsInterface() && len(t.Args) == 1 {
		found = append(found, t.Args[0].Vector(), r.Library("System.Collections.Generic.List`1", t.Args[0]))
	}
	found = append(found, r.Primitive(md.String), r.Primitive(md.I4), r.Primitive(md.I8), r.Primitive(md.I4).Vector(), r.Primitive(md.I4).Derived(md.Array, 2))
	own, _ := r.Subtypes(t)
	return append(found, own...)
}

// holesOf lists the calls that the failing path makes of the caller's own methods of an object.
func (r *reader) holesOf(address uint64) (holes []exec.Hole) {
	for _, hole := range r.Outcome.Holes {
		if callee := hole.Callee; len(callee.Args()) == 2 && callee.Symbol() != nil && r.Model.Eval(callee.Arg(0)) == address && r.Model.Holds(hole.Path.Conjuncts()...) {
			holes = append(holes, hole)
		}
	}
	return holes
}

func (r *reader) answers(v *Value, address uint64) {
	for _, hole := range r.holesOf(address) {
		open := r.Virtual(hole.Method)
		m := open.Owner.As(r.generic, r.instance).Method(open.MethodDef)
		if v.Type.IsDelegate() {
			m = v.Type.Method(open.MethodDef)
		} else if len(open.Args) > 0 || !v.Type.AssignableTo(m.Owner) || !m.IsOverridable() {
			md.Fail("it needs a class of its own for %s", open)
		}
		i := slices.IndexFunc(v.Answers, func(a Answer) bool { return a.Method == m })
		if i < 0 {
			i, v.Answers = len(v.Answers), append(v.Answers, Answer{Method: m})
		}
		if len(hole.Results) > 0 {
			result := r.argument(open.Result(), hole.Results, false)
			v.Answers[i].Results = append(v.Answers[i].Results, result)
		}
	}
	if slices.ContainsFunc(v.Overridden(), func(a Answer) bool { return a.Method.Signature.Generics > 0 || a.Method.IsStatic() }) {
		md.Fail("it needs a class that implements %s", v.Type)
	}
}
