package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// A value of a type parameter is a word that the code can only copy, box, and call methods on. Its default is nil.
var (
	valueTyped = ir.NewRegion("is a value type", term.Bool, ir.Scalar, true)
	boxes      = ir.NewRegion("boxed", term.Addr, ir.Reference, true)
	// openHandle marks the System.Type of a type that is made from a type parameter.
	openHandle = ir.NewRegion("type.open", term.Bool, ir.Scalar, true)
)

// openQuestion is a condition that depends on type arguments. A static constructor that asks one cannot run ahead of time.
func (b *builder) openQuestion() ir.Value {
	b.require(b.Not(b.Concrete()), "a question about a type parameter")
	return b.Choose(layout.Bool, no)
}

func (b *builder) isValueType(t *types.Type) ir.Value {
	if !t.MayBeValue() || t.MustBeValue() {
		return fixed(t.IsValue() || t.MustBeValue())
	}
	return b.Load(valueTyped, b.constant("parameter "+t.Key, nil), zero)
}

// isDoubtful is whether a tag is of a known type that passes for t with some type arguments, but not with all.
func (b *builder) isDoubtful(t *types.Type, tag ir.Value) ir.Value {
	if t.Kind != md.Var && len(t.Args) == 0 && !t.IsArray() || !b.hasOpenTypes() {
		return no
	}
	p, key := b.Program, "doubtful "+t.Key
	if p.dynamic[key] == nil {
		p.dynamic[key] = &ir.Type{Name: "perhaps " + t.String(), ID: ir.Hash([]byte(key)), Includes: memo(p, true, func(member *ir.Type) bool {
			return p.typeOf[member].MayBeAssignableTo(t) && !p.typeOf[member].AssignableTo(t)
		})}
	}
	// What is not known of an unknown type is open already.
	return b.and(b.mayBeKnown(tag), b.is(p.dynamic[key], tag))
}

func (p *Program) hasOpenTypes() bool { return p.Target.Rows(md.GenericParam) > 0 }

// boxOpen gives, for a value type, an object that is new each time. Only a Nullable without a value gives null.
func (b *builder) boxOpen(t *types.Type, x item) item {
	value := b.wordsOf(x, t)[0]
	return reference(t, b.either(b.isValueType(t), oneObject, func() words {
		return b.either(b.isSet(value), oneObject, func() words {
			boxed := b.Load(boxes, value, b.Choose(long, zero))
			b.Assume(b.isSet(boxed))
			return words{boxed}
		}, func() words {
			b.openQuestion()
			boxed := b.Choose(boxes, null)
			if t.MustBeValue() {
				b.Assume(b.isSet(boxed))
			}
			return words{boxed}
		})
	}, func() words { return words{value} })[0])
}

// callOnOpen is a constrained call on a type parameter. Whatever the caller chose for that, its methods are the caller's code.
func (b *builder) callOnOpen(t *types.Type, m *types.Method, args []item) item {
	results := b.Layouts.Regions(m.Result())
	supplied := func(tag ir.Value, args []item, params []*types.Type) words {
		return b.Emit(ir.Instr{Kind: ir.Hole, Text: b.virtualName(m), Args: append(words{tag}, b.arguments(params, args)...)}, results...)
	}
	if m.IsStatic() {
		inherits := no
		if !m.IsAbstract() && !m.Library {
			inherits = b.Choose(layout.Bool, no)
		}
		return b.itemOf(m.Result(), b.either(inherits, results,
			func() words { return b.wordsOf(b.call(m, args), m.Result()) },
			func() words { return supplied(b.tag(t), args, m.Params()) }))
	}
	receiver := b.loadFrom(args[0], t)
	return b.itemOf(m.Result(), b.either(b.and(b.isValueType(t), b.IsZero(receiver.word())), results,
		func() words { return supplied(b.tag(t), args[1:], m.Params()[1:]) },
		func() words {
			tag, all := b.tagOf(b.deref(receiver)), append([]item{made(t, receiver.word())}, args[1:]...)
			direct := b.mayBeKnown(tag)
			ownCode := !m.IsVirtual() || m.Module == b.Target || slices.ContainsFunc(t.Bounds(), isOwnClass)
			if ownCode || isOfContainer(m) {
				direct = yes
			}
			return b.either(direct, results,
				func() words { return b.wordsOf(b.callVirtual(m, all), m.Result()) },
				func() words { return supplied(tag, all, m.Params()) })
		}))
}

func isOwnClass(t *types.Type) bool { return t.Def != nil && !t.Def.Library && !t.IsInterface() }

// sameType compares two System.Type objects.
func (b *builder) sameType(x, y item) ir.Value {
	if s, t := x.token.typ, y.token.typ; s != nil && t != nil && (s == t || !s.Open && !t.Open) {
		return fixed(s == t)
	}
	p, q := x.word(), y.word()
	b.requireRuntimeType(x)
	b.requireRuntimeType(y)
	same := b.ite(b.or(b.IsZero(p), b.IsZero(q)), b.eq(p, q), b.eq(b.Load(typeHandle, p, zero), b.Load(typeHandle, q, zero)))
	if !b.hasOpenTypes() {
		return same
	}
	return b.either(b.and(b.Not(same), b.or(b.isOpenType(p), b.isOpenType(q))), truth, func() words { return words{b.openQuestion()} }, func() words { return words{same} })[0]
}

func (b *builder) isOpenType(x ir.Value) ir.Value { return b.Load(openHandle, x, zero) }

// requireRuntimeType gives up on a subclass of Type that the program has made, which has no handle.
func (b *builder) requireRuntimeType(x item) {
	b.require(b.Not(b.and(b.isTrue(x), b.and(b.mayBeKnown(x.word()), b.IsZero(b.Load(typeHandle, x.word(), zero))))), "a subclass of System.Type")
}
