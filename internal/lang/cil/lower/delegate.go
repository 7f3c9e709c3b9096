package lower

import (
	"fmt"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// A delegate is a closure whose environment is its target. One that combines others has
// an array of them for its target, so that a call of an unknown one needs no loop.
var combined = ir.NewRegion("delegate.combined", term.Bool, ir.Scalar, true)

const opMulticast = "$multicast" // the code of the delegates of a type that combine others

func invokeOf(t *types.Type) *types.Method {
	if found := t.Def.Named("Invoke"); len(found) > 0 && found[0].Signature.HasThis {
		return t.Method(found[0])
	}
	md.Fail("the damaged delegate type %s", t)
	return nil
}

// closure is a function that takes a target and then the arguments of a delegate type.
func (p *Program) closure(name, key string, t *types.Type, build func(b *builder, args []item) item) *ir.Func {
	invoke := invokeOf(t)
	f := p.helperLike(invoke, name, key+t.Key, func(b *builder) {
		b.Return(b.wordsOf(build(b, b.items(invoke.Params(), b.Params)), invoke.Result())...)
	})
	return asClosure(f)
}

func (b *builder) delegateOf(t *types.Type, code *ir.Func, target ir.Value) item {
	x := b.allocate(t)
	b.Store(layout.Code, x.word(), zero, ir.Int(int64(code.ID)))
	b.Store(layout.Target, x.word(), zero, target)
	return x
}

func (b *builder) newDelegate(t *types.Type, target item, code token) item {
	m := code.method
	if target.want(object); m == nil {
		md.Fail("a delegate made from a function pointer that is not known")
	}
	bound := len(m.Params()) == len(invokeOf(t).Params())
	if bound && m.Signature.HasThis {
		b.check(b.isTrue(target), Thrown, "System.ArgumentException")
	}
	x := b.delegateOf(t, b.closure("delegate of "+m.String(), fmt.Sprint(m.Key, code.virtual), t, func(b *builder, args []item) item {
		switch {
		case !bound:
			args = args[1:]
		case m.Owner.IsValue() && m.Signature.HasThis:
			args[0] = item{kind: managed, typ: m.Owner, words: b.payload(args[0].word())}
		default:
			args[0].typ, args[0].present = m.Params()[0], m.Signature.HasThis
		}
		if code.virtual || m.Owner.IsDelegate() {
			return b.callVirtual(m, args)
		}
		return b.call(m, args)
	}), target.word())
	if m.IsVirtual() {
		b.Store(methodName, x.word(), zero, ir.Int(int64(ir.Hash([]byte(m.Name))|1)))
	}
	return x
}

// methodName stands for the name of a delegate's method, if that is virtual.
var methodName = ir.NewRegion("delegate.name", term.I64, ir.Scalar, true)

// sameMethod compares two delegates with one target. Virtual methods of one name may turn out to be one.
func (b *builder) sameMethod(x, y ir.Value) ir.Value {
	same, name := b.eq(b.Load(layout.Code, x, zero), b.Load(layout.Code, y, zero)), b.Load(methodName, x, zero)
	return b.either(b.and(b.Not(same), b.and(b.isSet(name), b.eq(name, b.Load(methodName, y, zero)))), truth, func() words {
		b.require(b.Not(b.Concrete()), "whether two virtual methods are one")
		return words{b.Choose(layout.Bool, no)}
	}, func() words { return words{same} })[0]
}

func (b *builder) invokeDelegate(m *types.Method, args []item) item {
	x, results := b.deref(args[0]), b.Layouts.Regions(m.Result())
	operands := append(words{b.Load(layout.Code, x, zero), b.Load(layout.Target, x, zero)}, b.arguments(m.Params()[1:], args[1:])...)
	unknown := b.helper("any "+m.Owner.String(), m.Key, append([]*ir.Region{layout.Code}, b.Layouts.Regions(m.Params()...)...), results, func(b *builder) {
		b.supplied(b.virtualName(m), b.delegateQuestion(m.Owner))
	})
	return b.itemOf(m.Result(), b.Emit(ir.Instr{Kind: ir.CallValue, Func: unknown, Args: operands}, results...))
}

// multicast gives the code that calls each of an array of delegates of a type.
func (b *builder) multicast(t *types.Type) words {
	if !t.IsDelegate() {
		invalid("a combination of what are no delegates")
	}
	invoke := invokeOf(t)
	f := b.closure("all of "+t.String(), "", t, func(b *builder, args []item) item {
		list, i, result := args[0].word(), b.NewRegs(long), b.NewRegs(b.fn.Results...)
		b.Set(slices.Concat(result, i), append(zeros(b.fn.Results), zero)...)
		b.While(func() ir.Value { return b.less(i[0], b.wide(b.length(list))) }, func() {
			args[0] = made(t, b.Load(layout.Reference, b.elements(list), i[0]))
			b.Set(result, b.wordsOf(b.invokeDelegate(invoke, args), invoke.Result())...)
			b.Set(i, b.add(i[0], ir.Int(1)))
		})
		return b.itemOf(invoke.Result(), result)
	})
	return words{ir.Int(int64(f.ID))}
}

// combine makes a delegate of the type of another from an array of delegates.
func (b *builder) combine(like, list ir.Value) item {
	x := b.Alloc()
	b.Store(layout.Tag, x, zero, b.tagOf(like))
	b.Store(layout.Code, x, zero, b.operate(opMulticast, like)[0])
	b.Store(layout.Target, x, zero, list)
	b.Store(combined, x, zero, yes)
	return made(b.Library("System.Delegate"), x)
}

// asClosure marks a helper when it is new, and leaves alone one that other runs may be reading.
func asClosure(f *ir.Func) *ir.Func {
	if !f.Closure {
		f.Closure = true
	}
	return f
}
