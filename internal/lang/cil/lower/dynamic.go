package lower

import (
	"sync"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// memo remembers the answers to a question about types, and asks it under the program's lock.
func memo[K comparable, V any](p *Program, fallback V, answer func(K) V) func(K) V {
	var known sync.Map
	return func(key K) V {
		if found, ok := known.Load(key); ok {
			return found.(V)
		}
		found := fallback
		_ = p.Exclusively(func() { found = answer(key) })
		known.Store(key, found)
		return found
	}
}

func (p *Program) internType(key string, t *types.Type, complete func(*ir.Type)) *ir.Type {
	if p.dynamic[key] == nil {
		interned := &ir.Type{Name: t.String(), ID: ir.Hash([]byte(p.runtime + key))}
		interned.Overlaps = memo(p, true, func(other *ir.Type) bool {
			u, isClass := p.typeOf[other], interned.Includes != nil
			switch {
			case other.Includes == nil:
				return u.MayBeAssignableTo(t) && (isClass || t.Open || u.Open)
			case isClass:
				return t.Overlaps(u)
			}
			return t.MayBeAssignableTo(u)
		})
		complete(interned)
		p.dynamic[key], p.typeOf[interned] = interned, t
	}
	return p.dynamic[key]
}

// dynamicType is the type of the objects that are exactly t. A stub of t has a key and methods of its own.
func (p *Program) dynamicType(t *types.Type, key string, own func(m *types.Method) *ir.Func) *ir.Type {
	return p.internType(t.Key+key, t, func(dynamic *ir.Type) {
		dynamic.Method = memo(p, nil, func(name string) *ir.Func {
			if op := operations[name]; op != nil {
				return p.helper(name+" "+t.String(), t.Key, op.params, op.results, func(b *builder) { b.Return(op.build(b, t)...) })
			} else if handler := p.handlers[name]; handler != nil {
				return handler(t)
			} else if own != nil && own(p.virtuals[name]) != nil {
				return own(p.virtuals[name])
			}
			return p.override(t, p.virtuals[name])
		})
		p.typeByID.Store(dynamic.ID, dynamic)
	})
}

func (p *Program) tag(t *types.Type) ir.Value { return ir.Int(int64(p.dynamicType(t, "", nil).ID)) }

// class is the types that pass for t.
func (p *Program) class(t *types.Type) *ir.Type {
	return p.internType("class "+t.Key, t, func(class *ir.Type) {
		class.Includes = memo(p, false, func(member *ir.Type) bool { return p.typeOf[member].AssignableTo(t) })
	})
}

func (b *builder) tagOf(x ir.Value) ir.Value { return b.Load(layout.Tag, x, zero) }

func (b *builder) is(t *ir.Type, tag ir.Value) ir.Value {
	return b.Emit(ir.Instr{Kind: ir.Is, Type: t, Args: words{tag}}, layout.Bool)[0]
}

func (b *builder) isExactly(t *types.Type, tag ir.Value) ir.Value {
	return b.is(b.dynamicType(t, "", nil), tag)
}

// passesFor is whether a tag is surely that of a type which is assignable to t.
func (b *builder) passesFor(t *types.Type, tag ir.Value) ir.Value {
	if t.Is("System.Object") {
		return yes
	} else if t.IsExact() {
		return b.isExactly(t, tag)
	}
	return b.is(b.class(t), tag)
}

// knownTag is the tag of an object, with what its static type says about it.
func (b *builder) knownTag(x item) ir.Value {
	tag := b.tagOf(x.word())
	// With type parameters, a cast may have been passed by an object that does not surely pass it.
	if x.typ != nil && !x.typ.Is("System.Object") && !x.typ.IsNullable() {
		b.Assume(b.or(b.Not(b.isTrue(x)), b.or(b.passesFor(x.typ, tag), b.isDoubtful(x.typ, tag))))
	}
	return tag
}

// isInstance is whether an object is not null and passes for a type.
func (b *builder) isInstance(x item, t *types.Type) ir.Value {
	if x.want(object); t.IsNullable() {
		t = t.Args[0]
	}
	if x.typ != nil && x.typ.AssignableTo(t) {
		return b.isTrue(x)
	} else if t.IsInterface() && t.Def.Module == b.Models { // the models list only some of their interfaces
		md.Fail("a test for %s (no .NET runtime is installed)", t)
	}
	tag := b.knownTag(x)
	passes := b.passesFor(t, tag)
	if doubtful := b.isDoubtful(t, tag); doubtful != no {
		passes = b.either(doubtful, truth, func() words { return words{b.openQuestion()} }, func() words { return words{passes} })[0]
	}
	return b.and(b.isTrue(x), passes)
}

func (b *builder) allocate(t *types.Type) item {
	x := b.Alloc()
	b.Store(layout.Tag, x, zero, b.tag(t))
	return made(t, x)
}

func (b *builder) payload(x ir.Value) words { return words{b.Field(x, layout.Payload), zero} }

func (b *builder) checkCast(passes ir.Value, x item) {
	b.check(passes, ir.TypeAssertion, "System.InvalidCastException", x.word())
}

func (b *builder) stepType(op md.Op, t *types.Type, x item) item {
	switch {
	case op == md.Box:
		return b.box(t, x)
	case op == md.Isinst:
		return reference(boxedType(t), b.ite(b.isInstance(x, t), x.word(), null))
	case op == md.Castclass || op == md.UnboxAny && !t.IsValue():
		if op == md.UnboxAny && t.MayBeValue() {
			b.If(b.isValueType(t), func() { b.deref(x) }, nil)
		}
		b.checkCast(b.or(b.Not(b.isTrue(x)), b.isInstance(x, t)), x)
		return reference(boxedType(t), x.word())
	case t.IsNullable():
		value := b.itemOf(t, b.either(b.isTrue(x), b.Layouts.Regions(t), func() words {
			b.checkCast(b.isInstance(x, t), x) // here an enum and its underlying type do not pass for each other
			return b.construct(t.Find(".ctor", 1), []item{b.stepType(md.UnboxAny, t.Args[0], x)}).words
		}, func() words { return b.defaultOf(t).words }))
		if op == md.Unbox {
			return b.temporary(value, t)
		}
		return value
	}
	b.deref(x)
	if x.typ != t {
		b.checkCast(b.unboxes(x, t), x)
	}
	if op == md.Unbox {
		return item{kind: managed, typ: t, words: b.payload(x.word())}
	}
	return b.load(t, b.payload(x.word()))
}

func boxedType(t *types.Type) *types.Type {
	if t.IsNullable() {
		return t.Args[0]
	}
	return t
}

// unboxes is whether an object holds a value that passes for a type, as an enum and its underlying type do for each other.
func (b *builder) unboxes(x item, t *types.Type) ir.Value {
	exact, underlying := b.isInstance(x, t), t.Underlying()
	if underlying.Kind.Size() == 0 || underlying.Kind.Float() {
		return exact
	}
	return b.either(exact, truth, func() words { return words{yes} }, func() words {
		tag := b.tagOf(x.word())
		return b.either(b.passesFor(b.Library("System.Enum"), tag), truth,
			func() words { return words{b.eq(b.operate(opUnderlying, x.word())[0], b.tag(underlying))} },
			func() words { return words{b.isExactly(underlying, tag)} })
	})[0]
}

func (b *builder) box(t *types.Type, x item) item {
	switch {
	case t.MayBeValue():
		return b.boxOpen(t, x)
	case !t.IsValue():
		return x
	case t.IsNullable():
		return reference(t.Args[0], b.either(b.isTrue(b.loadField(x, t.Field("hasValue"))), oneObject,
			func() words { return b.box(t.Args[0], b.loadField(x, t.Field("value"))).words }, func() words { return words{null} })[0])
	}
	value := b.wordsOf(x, t)
	boxed := b.allocate(t)
	b.write(b.Layouts.Of(t), b.payload(boxed.word()), value)
	return boxed
}
