package lower

import (
	"fmt"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// Input is a function that makes a call, and returns what that does. The key must tell the call from all others.
func (p *Program) Input(key string, call *input.Call) *ir.Func {
	if f := p.funcs["input "+key]; f != nil {
		return f
	}
	m, result := call.Method, input.Result(call.Method)
	return p.register("input "+key, &ir.Func{Name: "input", Results: p.Layouts.Regions(result)}, func(b *builder) {
		b.startRun()
		k := maker{b, map[*input.Value]item{}}
		args, later := k.all(call.Args, input.Params(m)), make([][]item, len(call.Then))
		for i, l := range call.Then {
			later[i] = k.all(l.Args, l.Method.Params()[1:])
		}
		b.initialiseOwner(m)
		results := []item{b.invoke(m, args)}
		for i, l := range call.Then {
			results = append(results, b.callVirtual(l.Method, append([]item{results[l.On]}, later[i]...)))
		}
		b.Return(b.wordsOf(results[0], result)...)
	})
}

// invoke calls a method as C# would.
func (b *builder) invoke(m *types.Method, args []item) item {
	if m.IsInitialiser() {
		b.initialise(m.Owner)
		return item{}
	} else if m.IsConstructor() {
		return b.construct(m, args)
	} else if m.Signature.HasThis && !m.Owner.IsValue() {
		return b.callVirtual(m, args)
	}
	return b.call(m, args)
}

// maker writes the code that makes values.
type maker struct {
	*builder
	objects map[*input.Value]item
}

func (k maker) all(values []*input.Value, ts []*types.Type) (items []item) {
	for i, v := range values {
		items = append(items, k.as(v, ts[i]))
	}
	return items
}

// as makes a value for a variable of a type.
func (k maker) as(v *input.Value, t *types.Type) item {
	if v.Default && !v.Type.IsValue() || v.Type.IsValue() == t.IsValue() {
		return k.make(v)
	} else if _, done := k.objects[v]; !done {
		k.objects[v] = k.box(v.Type, k.make(v))
	}
	return k.objects[v]
}

func (k maker) make(v *input.Value) item {
	t := v.Type
	if x, done := k.objects[v]; done {
		return x
	}
	switch {
	case v.Default:
		return k.defaultOf(t)
	case t.IsScalar():
		return k.itemOf(t, words{ir.Constant(term.Const(k.Layouts.Regions(t)[0].Sort, v.Bits))})
	case t.Is("System.String"):
		text, source := k.newString(number(term.I32, int64(len(v.Text)))), k.literal(v.Text).word()
		k.copyRows(layout.Text, layout.Text, words{text.word(), zero}, words{source, zero}, ir.Int(int64(len(v.Text))))
		if k.objects[v] = text; len(v.Text) == 0 {
			k.objects[v] = k.literal(nil)
		}
		return k.objects[v]
	case input.ElementType(t) != nil:
		return k.array(v)
	}
	var x item
	switch {
	case v.Stub:
		x = k.stub(v)
	case v.Constructor != nil && !v.Constructor.IsConstructor():
		x = k.stepType(md.Castclass, t, k.invoke(v.Constructor, k.all(v.Args, input.Params(v.Constructor))))
	case v.Constructor != nil:
		x = k.construct(v.Constructor, k.all(v.Args, input.Params(v.Constructor)))
	case t.IsValue():
		x = k.defaultOf(t)
	default:
		x = k.allocate(t)
	}
	for class := range t.Ancestry { // reflection may run these when it makes the object or sets a field
		if class.Def != nil && !class.Def.Library {
			k.initialise(class)
		}
	}
	if t.IsValue() {
		at := k.temporary(x, t)
		k.steps(at, v)
		return k.load(t, at.words)
	}
	k.objects[v] = x
	k.steps(x, v)
	return x
}

func (k maker) steps(x item, v *input.Value) {
	for _, s := range v.Steps {
		if s.Field != nil {
			k.storeField(x, s.Field, k.as(s.Args[0], s.Field.Type()))
		} else {
			k.call(s.Method, append([]item{x}, k.all(s.Args, s.Method.Params()[1:])...))
		}
	}
	for i, a := range v.Answers {
		results, holder := k.Alloc(), x.word()
		if v.Type.IsDelegate() {
			holder = k.Load(layout.Target, holder, zero)
		}
		k.Store(layout.Reference, holder, ir.Int(int64(i)), results)
		for n, result := range a.Results {
			k.store(a.Method.Result(), words{results, ir.Int(int64(n))}, k.as(result, a.Method.Result()))
		}
	}
}

func (k maker) array(v *input.Value) item {
	elem, t := input.ElementType(v.Type), v.Type
	if !t.IsArray() {
		t = elem.Vector()
	}
	var extents []item
	for _, extent := range v.Extents {
		extents = append(extents, scalar(int32s, number(term.I32, int64(extent))))
	}
	x := k.newArray(t, extents)
	first := words{k.elements(x.word()), zero}
	if v.Type.Kind == md.ByRef {
		x = item{kind: managed, typ: elem, words: first}
	} else if v.Type.IsSpan() {
		x = k.span(v.Type, first, extents[0].word())
	}
	k.objects[v] = x
	for _, e := range v.Elements {
		k.store(elem, words{first[0], ir.Int(int64(e.Index))}, k.as(e.Value, elem))
	}
	return x
}

// stub makes an object whose first column has, for each method, the results that it gives and how many it has given.
func (k maker) stub(v *input.Value) item {
	t, methods, key := v.Type, v.Overridden(), "stub"
	for _, a := range methods {
		key += a.Method.Key
	}
	answer := func(b *builder, i int) item {
		row := ir.Int(int64(i))
		count := b.Load(long, b.Params[0], row)
		b.Store(long, b.Params[0], row, b.add(count, ir.Int(1)))
		if methods[i].Method.Result().Kind == md.ByRef {
			md.Fail("a stub that returns a reference")
		}
		return b.load(methods[i].Method.Result(), words{b.Load(layout.Reference, b.Params[0], row), count})
	}
	if t.IsDelegate() {
		return k.delegateOf(t, k.closure("stub of "+t.String(), "", t, func(b *builder, _ []item) item { return answer(b, 0) }), k.Alloc())
	}
	p, x := k.Program, k.Alloc()
	dynamic := p.dynamicType(t, key, func(m *types.Method) *ir.Func {
		i := slices.IndexFunc(methods, func(a input.Answer) bool { return a.Method == m || !t.IsInterface() && t.Dispatch(m) == a.Method })
		if i < 0 && t.IsInterface() && !m.Owner.IsInterface() {
			return p.override(p.Primitive(md.Object), m)
		} else if i < 0 {
			return nil
		}
		return p.helperLike(m, fmt.Sprint("stub of ", m), t.Key+key+m.Key, func(b *builder) {
			b.Return(b.wordsOf(answer(b, i), m.Result())...)
		})
	})
	k.Store(layout.Tag, x, zero, ir.Int(int64(dynamic.ID)))
	return made(t, x)
}
