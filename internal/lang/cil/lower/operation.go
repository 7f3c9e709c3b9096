package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// operation is something that the runtime does for an object of any type. The object is its first parameter.
type operation struct {
	params, results []*ir.Region
	build           func(b *builder, t *types.Type) words
	// unknown does it for a type that is not known. Its first parameter is the tag.
	unknown func(b *builder) words
}

const (
	opType        = "$type"
	opUnderlying  = "$underlying" // the tag of an enum's underlying type
	opAccepts     = "$accepts"    // whether an array may hold an object
	opRank        = "$rank"       // 0 for a vector
	opClone       = "$clone"
	opEquals      = "$equals"  // ValueType.Equals, for an object of the same type
	opPlainFields = "$plain"   // whether the fields of a struct hash plainly
	opFormats     = "$formats" // whether the program's own TryFormat writes it
	opOwn         = "$own"     // whether the program declares its type
)

// What is asked of an unknown array: rejected has a row for each tag that it cannot hold.
var (
	rejected    = ir.NewRegion("rejects", term.Bool, ir.Scalar, true)
	unknownRank = ir.NewRegion("rank", term.I32, ir.Length, true)
)

var operations map[string]*operation

func init() {
	pair, oneInt := slices.Concat(oneObject, oneObject), []*ir.Region{layout.Numbers[4]}
	operations = map[string]*operation{
		opType: {oneObject, oneObject, func(b *builder, t *types.Type) words { return b.typeObject(t).words }, func(b *builder) words {
			x := b.allocate(b.Library("System.RuntimeType")).word()
			b.Store(typeHandle, x, zero, b.Params[0])
			b.Assume(b.isSet(b.Params[0]))
			// Type objects are compared by their handles, but this one may also be the very object that typeof gives.
			same := b.Choose(layout.Reference, x)
			b.Assume(b.and(b.isSet(same), b.and(b.eq(b.Load(typeHandle, same, zero), b.Params[0]), b.Not(b.isOpenType(same)))))
			return words{same}
		}},
		opUnderlying: {oneObject, []*ir.Region{long}, func(b *builder, t *types.Type) words { return words{b.tag(t.Underlying())} },
			func(b *builder) words { return words{b.Load(typeHandle, b.Params[1], ir.Int(1))} }},
		opAccepts: {pair, truth, func(b *builder, t *types.Type) words {
			if !t.IsArray() {
				invalid("a store into what is no array")
			}
			return words{b.isInstance(made(nil, b.Params[1]), t.Elem)}
		}, func(b *builder) words { return words{b.Not(b.rejects(b.Params[1], b.Params[2]))} }},
		opRank: {oneObject, oneInt, func(_ *builder, t *types.Type) words { return words{number(term.I32, int64(t.Rank))} },
			func(b *builder) words {
				rank := b.Load(unknownRank, b.Params[1], zero)
				b.Assume(b.Le(rank, number(term.I32, 32)))
				return words{rank}
			}},
		opMulticast: {oneObject, []*ir.Region{layout.Code}, (*builder).multicast, nil},
		opClone:     {oneObject, oneObject, func(b *builder, t *types.Type) words { return b.clone(t, b.tag(t)) }, nil},
		opEquals:    {pair, truth, (*builder).equalBits, nil},
		opPlainFields: {oneObject, truth, func(b *builder, t *types.Type) words { return words{fixed(b.fieldsHashPlainly(t))} },
			func(*builder) words { return words{no} }},
		opOwn: {oneObject, truth, func(_ *builder, t *types.Type) words { return words{fixed(t.Def != nil && !t.Def.Library)} },
			func(*builder) words { return words{no} }},
		opFormats: {oneObject, truth, func(_ *builder, t *types.Type) words { return words{fixed(formatsItself(t))} },
			func(*builder) words { return words{no} }},
	}
}

func formatsItself(t *types.Type) bool {
	for class := range t.Ancestry {
		if class.Def != nil && !class.Def.Library && slices.ContainsFunc(class.Listed(), func(i *types.Type) bool { return i.Is("System.ISpanFormattable") }) {
			return true
		}
	}
	return false
}

func (b *builder) rejects(array, element ir.Value) ir.Value {
	return b.Load(rejected, array, b.tagOf(element))
}

// operate runs an operation on an object that is not null.
func (b *builder) operate(name string, args ...ir.Value) words {
	op := operations[name]
	unknown := b.helper(name+" of any type", "", append([]*ir.Region{layout.Tag}, op.params...), op.results, func(b *builder) {
		if op.unknown == nil {
			md.Fail("%s of an object of unknown type", map[string]string{opClone: "a copy", opMulticast: "a combination", opEquals: "ValueType.Equals"}[name])
		}
		// An address that a proof has forgotten may be an allocation, whose unknown words read as zeros.
		if name != opType {
			b.If(b.Not(b.ask(ir.IfSupplied, b.Params[0])), func() { b.Return(b.Choose(op.results[0], zeros(op.results)[0])) }, nil)
		}
		b.Return(op.unknown(b)...)
	})
	return b.Emit(ir.Instr{Kind: ir.Dispatch, Text: name, Func: unknown, Args: append(words{b.tagOf(args[0])}, args...)}, op.results...)
}

func (b *builder) clone(t *types.Type, tag ir.Value) words {
	from, to := b.Params[0], b.Alloc()
	b.Store(layout.Tag, to, zero, tag)
	switch {
	case t.IsArray():
		length := b.length(from)
		b.Store(layout.Length, b.elements(to), zero, length)
		b.copyRows(layout.Extent, layout.Extent, words{to, zero}, words{from, zero}, ir.Int(int64(t.Rank)))
		b.move(t.Elem, words{b.elements(to), zero}, words{b.elements(from), zero}, b.wide(length))
	case t.IsValue():
		b.move(t, b.payload(to), b.payload(from), ir.Int(1))
	case t.IsDelegate() || t.Is("System.String"):
		md.Fail("a copy of a %s", t)
	default:
		for f := range t.ObjectFields {
			b.storeField(made(t, to), f, b.loadField(made(t, from), f))
		}
	}
	return words{to}
}

func (b *builder) equalBits(t *types.Type) words {
	return words{b.fieldsEqual(t, b.load(t, b.payload(b.Params[0])), b.load(t, b.payload(b.Params[1])))}
}

func (b *builder) fieldsEqual(t *types.Type, x, y item) ir.Value {
	if x.isInteger() {
		return b.equal(x, y)
	} else if x.kind != structure {
		md.Fail("ValueType.Equals of a %s", t)
	}
	for _, f := range t.InstanceFields() {
		p, q := b.loadField(x, f), b.loadField(y, f)
		if b.Layouts.SlotOf(f).Repeat != 1 || p.isAddress() {
			md.Fail("ValueType.Equals of a %s", t)
		}
		same := b.call(b.Library("Cosym.Runtime").Find("SameField", 2), []item{b.box(f.Type(), p), b.box(f.Type(), q)})
		b.If(b.Not(b.isTrue(same)), func() { b.Return(no) }, nil)
	}
	return yes
}
