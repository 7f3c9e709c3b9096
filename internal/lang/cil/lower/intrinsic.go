package lower

import (
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// callSite is a call that is lowered in place, where the static types of its arguments are known.
type callSite struct {
	*builder
	m    *types.Method
	args []item
}

func (c callSite) arg(i int) ir.Value { return c.args[i].word() }

func (c callSite) index(i int) ir.Value { return c.wide(c.integer(c.args[i])) }

func (c callSite) result(value ...ir.Value) item { return c.itemOf(c.m.Result(), value) }

// intrinsics has what the runtime does itself, by the class and the name of the method. A handler may decline a call.
var intrinsics = map[string]func(c callSite) (result item, ok bool){}

func define(class string, handlers map[string]func(c callSite) item) {
	for names, handle := range handlers {
		for name := range strings.FieldsSeq(names) {
			intrinsics[class+"::"+name] = func(c callSite) (item, bool) { return handle(c), true }
		}
	}
}

func (b *builder) intrinsic(m *types.Method, args []item) (result item, ok bool) {
	c := callSite{b, m, args}
	switch class := m.Def.Name; {
	case len(args) != len(m.Params()):
		invalid("a wrong number of arguments")
	case m.Name == "Invoke" && m.Owner.IsDelegate():
		return b.invokeDelegate(m, args), true
	case !m.Library:
	case intrinsics[class+"::"+m.Name] != nil:
		return intrinsics[class+"::"+m.Name](c)
	case asksForHardware(m):
		// The library's scalar code does the same as its vector code. The user's need not.
		return b.boolean(no), b.within != nil && b.within.Library
	case (class == "System.SR" || class == "SR" || class == "Locale" || m.Name == "GetResourceString" || m.Name == "GetArgumentName") && m.Result().Is("System.String"):
		return b.anyString(), true
	}
	return item{}, false
}

// asksForHardware is false for the IsSupported of a generic vector, which is about its type of elements.
func asksForHardware(m *types.Method) bool {
	class := m.Def.Name
	isVectors := strings.HasPrefix(class, "System.Runtime.Intrinsics.") || strings.HasPrefix(class, "System.Numerics.Vector")
	return isVectors && (m.Name == "get_IsHardwareAccelerated" || m.Name == "get_IsSupported" && !strings.Contains(class, "`"))
}

// typedModel sends a call whose arrays are all of one static type to the generic model of the same name.
func typedModel(c callSite) (item, bool) {
	var vector *types.Type
	for i, param := range c.m.Params() {
		switch t := c.args[i].typ; {
		case param.Kind == md.I4:
		case !param.Is("System.Array") || t == nil || t.Kind != md.Vector || vector != nil && t != vector:
			return item{}, false
		default:
			vector = t
		}
	}
	return c.call(c.Library("Cosym.Vectors").Find(c.m.Name, len(c.args), vector.Elem), c.args), true
}

func floatFunction(op term.Op) func(c callSite) (item, bool) {
	return func(c callSite) (item, bool) {
		if !c.m.Result().Kind.Float() {
			return item{}, false
		}
		return c.result(c.Op(op, c.wordsOf(c.args[0], c.m.Result())[0])), true
	}
}

// inexact is a function that never fails, and whose last digits differ from one machine to another.
func inexact(c callSite) item {
	c.require(c.Not(c.Concrete()), "the exact value of "+c.m.String())
	region := c.Layouts.Regions(c.m.Result())[0]
	return c.result(c.Choose(region, ir.Constant(region.Zero())))
}

func typeProperty(has func(b *builder, t *types.Type) ir.Value) func(c callSite) (item, bool) {
	return func(c callSite) (item, bool) {
		if t := c.args[0].token.typ; t != nil {
			return c.boolean(has(c.builder, t)), true
		}
		return item{}, false
	}
}

// closed answers a question about a type that is not made from a type parameter.
func closed(has func(t *types.Type) bool) func(b *builder, t *types.Type) ir.Value {
	return func(b *builder, t *types.Type) ir.Value {
		if t.Open {
			return b.openQuestion()
		}
		return fixed(has(t))
	}
}

func init() {
	for _, name := range []string{"Copy", "CopyTo", "Clear"} {
		intrinsics["System.Array::"+name] = typedModel
	}
	intrinsics["System.Array::Sort"] = func(c callSite) (item, bool) {
		if len(c.m.Args) != 1 || c.m.Args[0].Kind.Size() == 0 || c.m.Args[0].Kind.Float() || len(c.args) != 1 && len(c.args) != 4 ||
			c.within == nil || c.within.Def.Name == "Cosym.Vectors" {
			return item{}, false
		}
		return c.call(c.Library("Cosym.Vectors").Find("Sort", len(c.args), c.m.Args[0]), c.args), true
	}
	for _, class := range []string{"ArraySortHelper`1", "ArraySortHelper`2"} {
		define("System.Collections.Generic."+class, map[string]func(callSite) item{"CreateArraySortHelper": func(c callSite) item {
			helper, key := c.m.Owner, c.m.Owner.Args[0]
			if key.Kind != md.Var && key.AssignableTo(c.Library("System.IComparable`1", key)) {
				helper = c.Library("System.Collections.Generic.Generic"+class, helper.Args...)
			}
			return c.construct(helper.Find(".ctor", 0), nil)
		}})
	}
	for _, class := range []string{"System.Math", "System.MathF"} {
		for name, op := range map[string]term.Op{"Sqrt": term.OpFSqrt, "Floor": term.OpFFloor, "Ceiling": term.OpFCeil, "Truncate": term.OpFTrunc} {
			intrinsics[class+"::"+name] = floatFunction(op)
		}
		define(class, map[string]func(callSite) item{
			"Sin Cos Tan Asin Acos Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh Exp Log Log2 Log10 Pow Cbrt": inexact,
		})
	}
	intrinsics["System.GC::AllocateUninitializedArray"] = func(c callSite) (item, bool) {
		if c.within == nil || !c.within.Library { // the model gives zeros, which the library does not read
			md.Fail("what an uninitialised array holds")
		}
		return item{}, false
	}
	intrinsics["System.Type::get_IsValueType"] = typeProperty((*builder).isValueType)
	intrinsics["System.Type::get_IsEnum"] = typeProperty(closed((*types.Type).IsEnum))
	intrinsics["System.Type::get_IsPrimitive"] = typeProperty(closed(func(t *types.Type) bool { return t.Kind.Size() > 0 }))
	intrinsics["System.Enum::HasFlag"] = func(c callSite) (item, bool) {
		t := c.args[0].typ
		if t == nil || t != c.args[1].typ || !t.IsEnum() || !c.args[1].present {
			return item{}, false
		}
		flags, wanted := c.load(t, c.payload(c.arg(0))).word(), c.load(t, c.payload(c.arg(1))).word()
		return c.boolean(c.eq(c.Op(term.OpBitAnd, flags, wanted), wanted)), true
	}
	intrinsics["System.Activator::CreateInstance"] = func(c callSite) (item, bool) {
		switch t := c.m.Result(); {
		case len(c.m.Args) != 1:
		case t.IsValue() && t.DefaultConstructor() == nil:
			return c.defaultOf(t), true
		case t.DefaultConstructor() != nil:
			return c.call(c.Library("Cosym.Runtime").Find("Create", 0, t), nil), true
		}
		return item{}, false
	}
	define("System.Type", map[string]func(callSite) item{
		"GetTypeFromHandle": func(c callSite) item {
			if c.args[0].token.typ == nil {
				md.Fail("a System.RuntimeTypeHandle")
			}
			return c.typeObject(c.args[0].token.typ)
		},
		"op_Equality":   func(c callSite) item { return c.boolean(c.sameType(c.args[0], c.args[1])) },
		"op_Inequality": func(c callSite) item { return c.boolean(c.Not(c.sameType(c.args[0], c.args[1]))) },
	})
	define("System.Object", map[string]func(callSite) item{
		".ctor": func(callSite) item { return item{} },
		"GetType": func(c callSite) item {
			if x, t := c.deref(c.args[0]), c.args[0].typ; t == nil || !t.IsExact() {
				c.knownTag(c.args[0])
				return made(c.m.Result(), c.operate(opType, x)[0])
			}
			return c.typeObject(c.args[0].typ)
		},
		"MemberwiseClone": cloneOf,
		"ReferenceEquals": func(c callSite) item { return c.boolean(c.identical(c.args[0], c.args[1])) },
	})
	define("System.String", map[string]func(callSite) item{
		"get_Length": lengthOf,
		"FastAllocateString": func(callSite) item {
			md.Fail("a string that is filled in place")
			return item{}
		},
		"get_Chars": func(c callSite) item {
			text := c.deref(c.args[0])
			return c.result(c.Load(layout.Text, c.elements(text), c.checkIndex(c.args[1], c.length(text))))
		},
		"GetRawStringData GetPinnableReference": func(c callSite) item { return c.characters(c.deref(c.args[0])) },
	})
	define("System.Array", map[string]func(callSite) item{
		"get_Length": lengthOf, "Clone": cloneOf,
		"get_LongLength get_NativeLength": func(c callSite) item { return scalar(int64s, c.wide(lengthOf(c).word())) },
		"get_Rank": func(c callSite) item {
			rank := c.rank(c.args[0])
			return c.result(c.ite(c.IsZero(rank), c.like(rank, 1), rank))
		},
		"GetLength": func(c callSite) item { return c.result(c.extent()) },
		"GetLowerBound": func(c callSite) item {
			c.extent()
			return c.result(number(term.I32, 0))
		},
		"GetUpperBound": func(c callSite) item { return c.result(c.add(c.extent(), number(term.I32, -1))) },
	})
	define("System.BitConverter", map[string]func(callSite) item{
		"DoubleToInt64Bits Int64BitsToDouble SingleToInt32Bits Int32BitsToSingle DoubleToUInt64Bits UInt64BitsToDouble SingleToUInt32Bits UInt32BitsToSingle": sameBits,
	})
	define("System.Runtime.CompilerServices.RuntimeHelpers", map[string]func(callSite) item{
		"get_OffsetToStringData":             func(c callSite) item { return c.result(number(term.I32, 0)) },
		"IsKnownConstant IsBitwiseEquatable": func(c callSite) item { return c.boolean(no) },
		"EnsureSufficientExecutionStack":     func(callSite) item { return item{} },
		"IsReferenceOrContainsReferences": func(c callSite) item {
			return c.boolean(closed(func(t *types.Type) bool { return slices.Contains(c.Layouts.Regions(t), layout.Reference) })(c.builder, c.m.Args[0]))
		},
		"InitializeArray": func(c callSite) item {
			if c.args[0].typ == nil || !c.args[0].typ.IsArray() {
				md.Fail("the initialiser of an array of unknown type")
			}
			elem := c.args[0].typ.Elem
			c.move(elem, words{c.elements(c.arg(0)), zero}, words{c.initialData(1, elem), zero}, c.wide(c.length(c.arg(0))))
			return item{}
		},
		"CreateSpan": func(c callSite) item {
			data := c.initialData(0, c.m.Args[0])
			return c.span(c.m.Result(), words{data, zero}, c.Load(layout.Length, data, zero))
		},
	})
}

func lengthOf(c callSite) item { return scalar(int32s, c.length(c.deref(c.args[0]))) }

func sameBits(c callSite) item { return c.result(c.wordsOf(c.args[0], c.m.Params()[0])...) }

func cloneOf(c callSite) item {
	x, t := c.deref(c.args[0]), c.args[0].typ
	if t == nil || !t.IsArray() {
		return made(t, c.operate(opClone, x)[0])
	}
	// Arrays that pass for one another are laid out alike.
	copied := c.Inline(words{x}, oneObject, func() { c.Return(c.clone(t, c.tagOf(x))...) })
	return made(t, copied[0])
}

func (c callSite) initialData(arg int, elem *types.Type) ir.Value {
	f, size := c.args[arg].token.field, elem.Underlying().Kind.Size()
	if f == nil || size == 0 {
		md.Fail("the initialiser of an array of %s", elem)
	}
	return c.data(f, size)
}

// extent is the length of the dimension of an array that the second argument names.
func (c callSite) extent() ir.Value {
	rank := c.rank(c.args[0])
	vector := c.IsZero(rank)
	dimension := c.checkIndex(c.args[1], c.ite(vector, c.like(rank, 1), rank))
	return c.ite(vector, c.length(c.arg(0)), c.Load(layout.Extent, c.arg(0), dimension))
}

func (b *builder) span(t *types.Type, at words, length ir.Value) item {
	if !slices.Equal(b.Layouts.Regions(t), []*ir.Region{layout.Column, layout.Row, layout.SpanLength}) {
		md.Fail("this runtime's %s", t)
	}
	return b.itemOf(t, words{at[0], at[1], length})
}
