package lower

import (
	"slices"
	"strings"

	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

const unsafeClass = "System.Runtime.CompilerServices.Unsafe"

func init() {
	handlers := map[string]func(callSite) item{
		"As": reinterpret, "Add": func(c callSite) item { return c.advance(md.Add) }, "Subtract": func(c callSite) item { return c.advance(md.Sub) },
		"AsRef":                        func(c callSite) item { return c.view(c.args[0], c.m.Args[0]) },
		"AsPointer":                    func(c callSite) item { return c.pointerOf(c.args[0]) },
		"SizeOf":                       func(c callSite) item { return c.sizeOf(c.m.Args[0]) },
		"SkipInit":                     func(callSite) item { return item{} },
		"AddByteOffset":                func(c callSite) item { return c.pointerArithmetic(md.Add, c.args[0], c.args[1]) },
		"SubtractByteOffset":           func(c callSite) item { return c.pointerArithmetic(md.Sub, c.args[0], c.args[1]) },
		"ByteOffset":                   func(c callSite) item { return c.pointerArithmetic(md.Sub, c.args[1], c.args[0]) },
		"AreSame":                      func(c callSite) item { return c.boolean(c.equal(c.args[0], c.args[1])) },
		"IsAddressLessThan":            func(c callSite) item { return c.boolean(c.compare(md.Blt, true, c.args[0], c.args[1])) },
		"IsAddressGreaterThan":         func(c callSite) item { return c.boolean(c.compare(md.Bgt, true, c.args[0], c.args[1])) },
		"IsNullRef":                    func(c callSite) item { return c.boolean(c.IsZero(c.arg(0))) },
		"Read ReadUnaligned":           func(c callSite) item { return c.loadFrom(c.args[0], c.m.Args[0]) },
		"CopyBlock CopyBlockUnaligned": func(c callSite) item { return c.call(c.Library("Cosym.Memory").Find("Copy", 3), c.args) },
		"InitBlock InitBlockUnaligned": func(c callSite) item { return c.call(c.Library("Cosym.Memory").Find("Fill", 3), c.args) },
		"Write WriteUnaligned": func(c callSite) item {
			c.storeTo(c.args[0], c.m.Args[0], c.args[1])
			return item{}
		},
		"NullRef": func(c callSite) item {
			if c.within == nil || !c.within.Library { // a managed pointer is not tested before it is followed
				md.Fail("a null managed pointer")
			}
			return c.result(null, zero)
		},
		"BitCast": func(c callSite) item {
			if from, to := c.m.Args[0], c.m.Args[1]; from.Open || to.Open || c.Layouts.Unit(from) != c.Layouts.Unit(to) || !from.IsValue() {
				md.Fail("the bits of a %s as a %s", from, to)
			}
			return sameBits(c)
		},
	}
	define(unsafeClass, handlers)
	define("Internal.Runtime.CompilerServices.Unsafe", handlers)
	define("System.ByReference`1", map[string]func(callSite) item{
		"get_Value": func(c callSite) item { return c.result(c.loadFrom(c.args[0], c.m.Owner).words...) },
		".ctor": func(c callSite) item {
			c.storeTo(c.args[0], c.m.Owner, c.itemOf(c.m.Owner, c.managedTo(c.args[1], c.m.Owner.Args[0])))
			return item{}
		},
	})
	first := func(c callSite) item {
		if t := c.args[0].typ; t == nil || !t.IsArray() {
			md.Fail("the memory of an array of unknown type")
		}
		return item{kind: managed, typ: c.args[0].typ.Elem, words: words{c.elements(c.deref(c.args[0])), zero}}
	}
	define("System.Array", map[string]func(callSite) item{"GetRawSzArrayData": first})
	define("System.Runtime.InteropServices.MemoryMarshal", map[string]func(callSite) item{
		"GetArrayDataReference": first,
		"CreateSpan CreateReadOnlySpan": func(c callSite) item {
			at, length := c.managedTo(c.args[0], c.m.Args[0]), c.integer(c.args[1])
			if !c.staysInBounds() {
				c.require(c.and(c.Le(c.like(length, 0), length), c.Le(c.add(at[1], c.wide(length)), c.rows(at[0]))), outOfBounds)
			}
			return c.span(c.m.Result(), at, length)
		},
	})
	for _, name := range []string{"Span`1::Clear", "Span`1::Fill", "Span`1::ToString", "ReadOnlySpan`1::ToString",
		"MemoryExtensions::SequenceEqual", "MemoryExtensions::IndexOf", "MemoryExtensions::Contains"} {
		intrinsics["System."+name] = spanModel
	}
	intrinsics["System.Buffer::Memmove"] = func(c callSite) (item, bool) {
		if len(c.m.Args) != 1 {
			return c.call(c.Library("Cosym.Memory").Find("Copy", 3), c.args), true
		}
		return moveValues(c), true
	}
}

// spanModel sends a call to the method of the same name in the models' class Spans, if that takes such arguments.
func spanModel(c callSite) (item, bool) {
	args := slices.Clone(c.args)
	if c.m.Signature.HasThis {
		args[0] = c.loadFrom(args[0], c.m.Owner)
	}
	spans, elem := c.Library("Cosym.Spans"), args[0].typ.Args[0]
	d := spans.Def.Named(c.m.Name)[0]
	model := spans.Method(d, slices.Repeat([]*types.Type{elem}, d.Signature.Generics)...)
	if len(args) != len(model.Params()) {
		return item{}, false
	}
	for i, param := range model.Params() {
		if declared := c.m.Params()[i]; param.IsSpan() && args[i].typ.IsSpan() && args[i].typ.Args[0] == param.Args[0] {
			args[i].typ = param
		} else if declared != param {
			return item{}, false
		}
	}
	return c.call(model, args), true
}

func moveValues(c callSite) item {
	t := c.m.Args[0]
	c.move(t, c.managedTo(c.args[0], t), c.managedTo(c.args[1], t), c.index(2))
	return item{}
}

// staysInBounds reports whether the code in hand keeps its managed pointers within one run of values by its own checks.
func (b *builder) staysInBounds() bool {
	if b.within == nil {
		return false
	}
	class := b.within.Def.Name
	return strings.HasPrefix(class, privateDetails) ||
		b.within.Library && slices.ContainsFunc([]string{"System.Span`1", "System.ReadOnlySpan`1", "System.SpanHelpers", "System.MemoryExtensions"},
			func(name string) bool { return strings.HasPrefix(class, name) })
}

// view is an address as one of another type.
func (b *builder) view(x item, t *types.Type) item {
	for x.kind == managed && b.Layouts.Unit(x.typ) != b.Layouts.Unit(t) && x.typ.Underlying().Kind == md.ValueType && len(x.typ.InstanceFields()) == 1 {
		x = b.fieldAddress(x, x.typ.InstanceFields()[0]) // as for an inline array
	}
	if x.kind == managed && x.typ != t && (x.typ.MayBeValue() || t.MayBeValue()) {
		md.Fail("a value of a type parameter viewed as another type")
	} else if x.kind != managed || b.Layouts.Unit(x.typ) != b.Layouts.Unit(t) {
		x = b.pointerOf(x)
	}
	x.typ = t
	return x
}

func reinterpret(c callSite) item {
	if len(c.m.Args) == 2 {
		return c.view(c.args[0], c.m.Args[1])
	}
	t := c.m.Args[0]
	c.require(c.or(c.Not(c.isTrue(c.args[0])), c.isInstance(c.args[0], t)), "an object viewed as another class, "+t.String()+",")
	return reference(t, c.arg(0))
}

func (c callSite) advance(op md.Op) item {
	t, x, count := c.m.Args[0], c.args[0], c.index(1)
	if x.kind != managed || c.Layouts.Unit(x.typ) != c.Layouts.Unit(t) {
		return c.pointerArithmetic(op, x, scalar(int64s, c.Op(term.OpMul, count, c.wide(c.sizeOf(t).word()))))
	}
	row := c.Op(integerOps[op], x.words[1], count)
	if !c.staysInBounds() {
		c.require(c.or(c.IsZero(count), c.Not(c.Op(term.OpULt, c.wide(c.Load(layout.Length, x.words[0], zero)), row))), outOfBounds)
	}
	return item{kind: managed, typ: t, words: words{x.words[0], row}}
}
