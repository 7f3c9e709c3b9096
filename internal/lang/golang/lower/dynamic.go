package lower

import (
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// The operations that every dynamic type has, beside its methods. Each takes the two words after the tag.
const (
	opEqual = "$equal" // and those of another value of the type
	opKey   = "$key"
	opName  = "$name"
	opBasic = "$basic" // the value in an interface of its underlying type, if that is basic; else nil

	// These are among those of reflectionOf, which are named after their models.
	opPlain   = "$isPlain"
	opKind    = "$kindOf"
	opTry     = "$tryMethods"
	opEncodes = "$encodesPlainly"
)

// TypeByID implements ir.Program.
func (p *Program) TypeByID(id uint64) *ir.Type {
	found, _ := p.typeByID.Load(id)
	t, _ := found.(*ir.Type)
	return t
}

// GoType is the type that a dynamic type or a class stands for. It is nil for the class of uncomparable types.
func (p *Program) GoType(t *ir.Type) types.Type {
	found, _ := p.goTypes.Load(t)
	goType, _ := found.(types.Type)
	return goType
}

func (p *Program) dynamicType(t types.Type) *ir.Type {
	t = types.Default(t)
	if known, ok := p.dynamic.At(t).(*ir.Type); ok {
		return known
	}
	var methods sync.Map
	dynamic := &ir.Type{Name: t.String(), ID: p.uniqueID("type " + types.TypeString(t, p.identity))}
	if p.isOfLibrary(t) {
		for dynamic.ID = ir.FirstLibraryType + dynamic.ID%ir.MaxLength; p.TypeByID(dynamic.ID) != nil; {
			dynamic.ID++
		}
	}
	dynamic.Method = func(name string) (f *ir.Func) {
		if known, ok := methods.Load(name); ok {
			return known.(*ir.Func)
		}
		p.Exclusively(func() { f = p.method(t, name) })
		methods.Store(name, f)
		return f
	}
	p.dynamic.Set(t, dynamic)
	p.goTypes.Store(dynamic, t)
	p.typeByID.Store(dynamic.ID, dynamic)
	return dynamic
}

// class is the types that implement an interface.
func (p *Program) class(t types.Type) *ir.Type {
	class, ok := p.classes.At(t).(*ir.Type)
	if !ok {
		var members sync.Map
		class = &ir.Type{Name: t.String(), Includes: func(member *ir.Type) (implements bool) {
			if known, ok := members.Load(member); ok {
				return known.(bool)
			}
			p.Exclusively(func() { implements = types.Implements(p.GoType(member), t.Underlying().(*types.Interface)) })
			members.Store(member, implements)
			return implements
		}}
		p.classes.Set(t, class)
		p.goTypes.Store(class, t)
	}
	return class
}

func (b *builder) isUncomparable(tag ir.Value) ir.Value {
	if p := b.Program; p.uncomparable == nil {
		p.uncomparable = &ir.Type{Name: "uncomparable", Includes: func(t *ir.Type) bool { return !types.Comparable(p.GoType(t)) }}
	}
	return b.is(b.uncomparable, tag)
}

func (b *builder) is(t *ir.Type, tag ir.Value) ir.Value {
	return b.Emit(ir.Instr{Kind: ir.Is, Type: t, Args: words{tag}}, boolRegion)[0]
}

func (b *builder) tag(t types.Type) ir.Value { return ir.Int(int64(b.dynamicType(t).ID)) }

func (b *builder) box(t types.Type, x words) words {
	tag := b.tag(t)
	if layout.Boxed(t) {
		return words{tag, b.record([]types.Type{t}, x), ir.Int(0)}
	}
	return words{tag, x[0], x[1]}
}

func (b *builder) unbox(t types.Type, payload words) words {
	if layout.Boxed(t) {
		return b.readRecord([]types.Type{t}, payload[0])
	}
	return payload[:2:2]
}

// isReceiverCheck reports whether go/ssa made an assertion only to check the x of a method value x.M for nil.
func isReceiverCheck(v *ssa.TypeAssert) bool {
	if v.CommaOk || !types.Identical(v.X.Type(), v.AssertedType) {
		return false
	}
	// One in the source has the position of its parenthesis; this one has none, or that of the method's name.
	return !v.Pos().IsValid() || slices.ContainsFunc(v.Block().Instrs, func(in ssa.Instruction) bool {
		_, binds := in.(*ssa.MakeClosure)
		return binds && in.Pos() == v.Pos()
	})
}

func (b *builder) typeAssert(from, to types.Type, x words, commaOk bool) words {
	if to.String() == "*runtime.TypeAssertionError" {
		// The model of that error has a type of its own, and would not pass for it.
		model := b.dynamicType(b.Source.Models.Types.Scope().Lookup("assertionError").Type())
		b.If(b.is(model, x[0]), func() { b.opaque("a test for runtime.TypeAssertionError", types.NewTuple(), nil) }, nil)
	}
	var ok ir.Value
	value := func() words { return x }
	switch {
	case !types.IsInterface(to):
		ok, value = b.is(b.dynamicType(to), x[0]), func() words { return b.fromBox(to, b.unbox(to, x[1:])) }
	case types.Implements(from, to.Underlying().(*types.Interface)):
		ok = b.Not(b.IsZero(x[0]))
	default:
		ok = b.is(b.class(to), x[0])
	}
	if !commaOk {
		operands := slices.Concat(x[:1], b.text(runtimeName(from)), words{b.tag(to)})
		b.check(ok, ir.TypeAssertion, "wrongType", operands...)
		return value()
	}
	result := b.variables(to)
	b.If(ok, func() { b.Set(result, value()...) }, func() { b.Set(result, b.zero(to)...) })
	return append(result, ok)
}

func (p *Program) operationSignature(op string) (params, results []*ir.Region) {
	payload := p.Layouts.Regions(anyType)[1:]
	switch op {
	case opEqual:
		return slices.Concat(payload, payload), []*ir.Region{boolRegion}
	case opKey:
		return payload, []*ir.Region{intRegion}
	case opName:
		return payload, p.Layouts.Regions(stringType)
	case opBasic:
		return payload, p.Layouts.Regions(anyType)
	}
	model := p.model(op[1:])
	return model.Params[1:], model.Results
}

// dispatch runs an operation for the type of a tag, which is the first argument and not nil.
func (b *builder) dispatch(op string, args words) words {
	params, results := b.operationSignature(op)
	forUnknownTypes := b.helper(op+" of any type", anyType, append(b.Layouts.Regions(anyType)[:1], params...), results, func(b *builder) {
		if op == opEqual || op == opKey {
			b.checkComparable(b.Not(b.isUncomparable(b.Params[0])), b.Params[0], op)
		} else if op == opTry {
			b.tryUnknownType()
		} else if op == opEncodes {
			b.Return(ir.Constant(term.Truth(b.boxesPlainly(encodingMethods))))
		} else if reflectionOf(op[1:]) != nil && op != opPlain && op != opKind {
			b.Return(b.giveUp("reflection on a value of unknown type")...)
		}
		b.Return(b.anyWords(results)...)
	})
	if op != opEqual && op != opKey && !forUnknownTypes.AnyTarget { // a comparable type may still have a part that is not
		forUnknownTypes.AnyTarget = true
	}
	return b.Emit(ir.Instr{Kind: ir.Dispatch, Text: op, Func: forUnknownTypes, Args: args}, results...)
}

func (b *builder) checkComparable(comparable, tag ir.Value, op string) {
	b.check(comparable, ir.Uncomparable, "notComparable", tag, ir.Constant(term.Truth(op == opKey)))
}

func (p *Program) method(t types.Type, name string) *ir.Func {
	if name[0] == '$' {
		params, results := p.operationSignature(name)
		return p.helper(name, t, params, results, func(b *builder) { b.Return(b.operation(t, name)...) })
	}
	for selection := range p.Source.SSA.MethodSets.MethodSet(t).Methods() {
		if selection.Obj().Id() != name {
			continue
		}
		if method := selection.Obj().(*types.Func); p.leftOut(t, method) {
			sig := method.Signature()
			params := slices.Concat(p.Layouts.Regions(anyType)[1:], p.Layouts.Regions(sig.Params()))
			return p.helper("missing "+name, t, params, p.Layouts.Regions(sig.Results()), func(b *builder) {
				b.Return(b.giveUp("a call of " + method.FullName())...)
			})
		}
		target := p.callee(p.Source.SSA.MethodValue(selection), nil)
		if !layout.Boxed(t) {
			return target
		}
		params := slices.Concat(p.Layouts.Regions(anyType)[1:], target.Params[len(p.Layouts.Regions(t)):])
		return p.helper("unbox "+name, t, params, target.Results, func(b *builder) {
			args := slices.Concat(b.unbox(t, b.Params), b.Params[2:], words{b.context()})
			b.Return(b.Emit(ir.Instr{Kind: ir.Call, Func: target, Args: args, WithContext: true}, target.Results...)...)
		})
	}
	return nil
}

// leftOut reports whether t is a model that has the method only from an interface that it embeds.
func (p *Program) leftOut(t types.Type, method *types.Func) bool {
	named, ok := t.(*types.Named)
	return ok && named.Obj().Pkg() == p.Source.Models.Types && types.IsInterface(method.Signature().Recv().Type())
}

func (b *builder) operation(t types.Type, op string) words {
	switch reflects := reflectionOf(op[1:]); {
	case reflects != nil && !suits(op[1:], t):
		return b.giveUp("reflection on a value of another kind")
	case reflects != nil && looksInside(op[1:], t):
		return b.giveUp("reflection on the inside of " + runtimeName(t))
	case reflects != nil:
		return reflects(reflection{b, t, b.Params[:2:2], b.Params[2:]})
	case op == opName && strings.Contains(runtimeName(t), inexactName):
		return b.giveUp("the name of a local type in generic code")
	case op == opName:
		return b.text(runtimeName(t))
	case op == opBasic && query.Is(t, types.IsConstType):
		return b.box(t.Underlying(), b.unbox(t, b.Params))
	case op == opBasic:
		return b.zero(anyType)
	case !types.Comparable(t):
		b.checkComparable(no, b.tag(t), op)
		return words{ir.Constant(b.fn.Results[0].Zero())}
	case op == opEqual && modelledName(t) == "*runtime.TypeAssertionError": // each real one has an address of its own
		return words{b.and(b.equal(t, b.unbox(t, b.Params), b.unbox(t, b.Params[2:])), b.Choose(boolRegion, yes))}
	case op == opEqual:
		return words{b.equal(t, b.unbox(t, b.Params), b.unbox(t, b.Params[2:]))}
	}
	return words{b.keyNumber(t, b.unbox(t, b.Params))}
}
