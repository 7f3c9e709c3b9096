package history

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// objectIn is ObjectIn. A test has to make a value of an unexported type in the same way.
func (p *Planner) objectIn(t types.Type) *types.Named {
	if object := ObjectIn(t); object != nil || !p.forTests {
		return object
	}
	if named := query.NamedBehind(t); named != nil && !named.Obj().Exported() && !types.IsInterface(named) && named.Obj().Pkg() != nil {
		return named
	}
	return nil
}

func (c *Call) openReceiver(t types.Type) {
	params := append([]*types.Var{types.NewParam(0, nil, "", t)}, slices.Collect(c.Signature.Params().Variables())...)
	c.OpenReceiver, c.Signature = true, types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), c.Signature.Results(), c.Signature.Variadic())
}

const (
	maxTestMakers, maxTestSteps = 10, 12
	maxVariables                = 2
)

// ForTests lists histories that end in a call of fn, the plainest first. Between them they put its objects in many states.
func (p Planner) ForTests(fn *ssa.Function) (histories []*History) {
	p.forTests = true
	var makers []maker
	subject := slices.IndexFunc(fn.Params, func(param *ssa.Parameter) bool {
		if t := p.objectIn(param.Type()); t != nil {
			makers = usualFirst(p.makers(t))
		}
		return len(makers) > 0
	})
	add := func(m maker, rotation int, steps ...*types.Func) {
		p.rotation = rotation
		if h := p.build(fn, subject, m, steps, false); h != nil {
			histories = append(histories, h)
		}
	}
	if subject < 0 {
		add(maker{}, 0)
		return histories
	}
	steps := first(p.stepsForTests(makers[0].object), maxTestSteps)
	for i := range max(len(makers), len(steps)) {
		if i < len(makers) {
			add(makers[i], i)
		}
		if i < len(steps) {
			add(makers[0], 0, steps[i])
		}
		if i < min(len(steps), 3) {
			add(makers[0], 0, steps[i], steps[i])
			add(makers[0], 1, steps[i], steps[i], steps[i])
		}
	}
	for i, m := range first(makers, 3) {
		add(m, i+1)
		for _, step := range first(steps, 4) {
			add(m, i, step)
		}
	}
	for _, a := range first(steps, 3) {
		for _, b := range steps {
			add(makers[0], 0, a, b)
		}
	}
	return histories
}

// usualFirst starts with a few of the package's own objects, which users take before they make one.
func usualFirst(makers []maker) []maker {
	variables := slices.DeleteFunc(slices.Clone(makers), func(m maker) bool { return !m.isVariable() })
	few := min(len(variables), maxVariables)
	return slices.Concat(variables[:few], first(slices.DeleteFunc(makers, maker.isVariable), maxTestMakers), first(variables[few:], maxTestMakers))
}

// rotated chooses how to make a further object: in the same way as the subject, or else in one way after another.
func (b *builder) rotated(t *types.Named, makers []maker) maker {
	makers, index := usualFirst(makers), b.rotation
	for _, v := range b.variables {
		if types.Identical(v.Object, t) && (b.Subject == nil || !types.Identical(b.Subject.Object, t)) {
			index++
		}
	}
	return makers[index%len(makers)]
}

// stepsForTests lists the methods that change an object: first those that are given plain data.
func (p *Planner) stepsForTests(t *types.Named) []*types.Func {
	var fields []string
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			fields = append(fields, field.Name())
		}
	}
	rank := func(step *types.Func) int {
		switch params := slices.Collect(step.Signature().Params().Variables()); {
		case slices.ContainsFunc(params, isObject):
			return 2
		case len(params) == 0 || step.Name() == "Reset" || step.Name() == "Grow":
			return 1
		}
		return 0
	}
	steps := p.Steps(t, fields)
	slices.SortStableFunc(steps, func(a, b *types.Func) int { return rank(a) - rank(b) })
	return steps
}

// Writes reports whether a function may change a field, or anything else through a pointer that it was given.
func (p *Planner) Writes(fn *types.Func) (writes bool) {
	p.walk(fn, func(in ssa.Instruction) {
		if store, ok := in.(*ssa.Store); ok {
			address := store.Addr
			for field, ok := address.(*ssa.FieldAddr); ok; field, ok = address.(*ssa.FieldAddr) {
				address = field.X
			}
			switch address.(type) {
			case *ssa.Alloc, *ssa.IndexAddr, *ssa.FreeVar:
			default:
				writes = true
			}
		}
	})
	return writes
}
