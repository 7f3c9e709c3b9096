package lower

import (
	"math"
	"slices"

	"cosym/internal/ir"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// prefixes are those that stand before an instruction.
type prefixes struct {
	constrained *types.Type
	readonly    bool
}

// step lowers an instruction, and returns the prefixes of the next.
func (l *method) step(in *md.Instruction, prefix prefixes) prefixes {
	switch in.Op {
	case md.Nop:
		return prefix
	case md.Constrained:
		return prefixes{constrained: l.scope.Type(in.Token())}
	case md.Readonly:
		return prefixes{readonly: true}
	case md.Ldarg, md.Ldloc:
		l.push(l.loadVariable(l.variableOf(in)))
	case md.Starg, md.Stloc:
		l.storeVariable(l.variableOf(in), l.pop())
	case md.Ldarga, md.Ldloca:
		l.push(l.addressOf(l.variableOf(in)))
	case md.Ldnull:
		l.push(reference(nil, null))
	case md.Ldc:
		l.push(l.numberOf(in.Element, number(sortOf(in.Element), in.Operand)))
	case md.Ldstr:
		l.push(l.literal(l.scope.Literal(in.Token())))
	case md.Ldtoken:
		l.push(l.handle(in.Token()))
	case md.Dup:
		x := l.pop()
		l.stack = append(l.stack, x, x)
	case md.Pop:
		l.pop()
	case md.Add, md.Sub, md.Mul, md.Div, md.Rem, md.And, md.Or, md.Xor, md.Shl, md.Shr:
		operands := l.popSeveral(2)
		l.push(l.binary(in, operands[0], operands[1]))
	case md.Neg, md.Not:
		l.push(l.unary(in.Op, l.pop()))
	case md.Conv:
		l.push(l.convertTwice(in, l.pop()))
	case md.Ckfinite:
		x := l.pop()
		magnitude := l.Op(term.OpBitAnd, l.float(x, term.I64), ir.Int(math.MaxInt64))
		l.checkOverflow(l.less(magnitude, floatConstant(math.Inf(1))))
		l.push(x)
	case md.Ceq, md.Cgt, md.Clt:
		operands := l.popSeveral(2)
		l.push(l.boolean(l.compare(in.Op, in.Unsigned, operands[0], operands[1])))
	case md.Call, md.Callvirt, md.Newobj, md.Calli, md.Jmp, md.Ldftn, md.Ldvirtftn:
		l.stepCall(in, prefix.constrained)
	case md.Ldfld, md.Ldflda, md.Stfld, md.Ldsfld, md.Ldsflda, md.Stsfld:
		l.stepField(in.Op, l.scope.Member(in.Token()))
	case md.Newarr, md.Ldlen, md.Ldelem, md.Ldelema, md.Stelem:
		l.stepArray(in, prefix.readonly)
	case md.Castclass, md.Isinst, md.Box, md.Unbox, md.UnboxAny:
		l.push(l.stepType(in.Op, l.scope.Type(in.Token()), l.pop()))
	case md.Ldobj, md.Stobj, md.Cpobj, md.Initobj, md.Localloc, md.Cpblk, md.Initblk, md.Sizeof:
		l.stepMemory(in)
	case md.TypedReference:
		md.Fail("a typed reference")
	default:
		l.stepControl(in)
	}
	return prefixes{}
}

// convertTwice rounds an unsigned number to a float once, as the runtimes do for conv.r.un and then conv.r4.
func (l *method) convertTwice(in *md.Instruction, x item) item {
	if next := l.Code[min(l.at.index+1, len(l.Code)-1)]; in.Element == md.R8 && in.Unsigned && next.Op == md.Conv && next.Element == md.R4 && !l.leaders[l.at.index+1] {
		return l.convert(&md.Instruction{Element: md.R4, Unsigned: true}, x)
	}
	return l.convert(in, x)
}

func (l *method) stepControl(in *md.Instruction) {
	switch in.Op {
	case md.Br:
		l.Jump(l.target(in.Targets[0]))
	case md.Brtrue:
		l.branch(l.isTrue(l.pop()), in.Targets[0])
	case md.Brfalse:
		l.branch(l.Not(l.isTrue(l.pop())), in.Targets[0])
	case md.Switch:
		l.branchByTable(in.Targets)
	case md.Leave:
		l.leave(in.Targets[0], 0)
	case md.Endfinally:
		l.endFinally()
	case md.Endfilter:
		if !l.inFilter {
			invalid("an endfilter outside a filter")
		}
		l.Return(l.isTrue(l.pop()))
	case md.Throw:
		l.throw(l.pop())
	case md.Rethrow:
		l.rethrow()
	case md.Ret:
		var result item
		if l.subject.Result().Kind != md.Void {
			result = l.pop()
		}
		l.finish(result)
	default:
		operands := l.popSeveral(2)
		l.branch(l.compare(in.Op, in.Unsigned, operands[0], operands[1]), in.Targets[0])
	}
}

func (l *method) finish(result item) {
	if l.handsOutAsInterface(result) {
		l.knownTag(result)
	}
	if l.inFilter {
		invalid("a return from a filter")
	}
	value := l.wordsOf(result, l.subject.Result())
	l.leaveProtected()
	l.Return(value...)
}

func (l *method) handle(t md.Token) item {
	name, named := "System.RuntimeTypeHandle", token{}
	switch table := t.Table(); {
	case table == md.Field || table == md.MemberRef && md.IsFieldSignature(l.scope.Blob(t, md.MemberSignature)):
		name, named.field = "System.RuntimeFieldHandle", l.scope.Member(t)
	case table == md.TypeDef || table == md.TypeRef || table == md.TypeSpec:
		named.typ = l.scope.Type(t)
	default:
		md.Fail("reflection on a method")
	}
	// Only what knows the token can use the handle.
	if next := l.Code[min(l.at.index+1, len(l.Code)-1)]; next.Op != md.Call ||
		!slices.Contains([]string{"GetTypeFromHandle", "InitializeArray", "CreateSpan"}, l.scope.Callee(next.Token()).Name) {
		md.Fail("a %s", name)
	}
	return item{kind: structure, typ: l.Library(name), token: named}
}

func (l *method) stepMemory(in *md.Instruction) {
	typeAt := func(address item) *types.Type {
		if in.Element != 0 {
			return l.accessed(in.Element, address.typ)
		}
		return l.scope.Type(in.Token())
	}
	switch in.Op {
	case md.Ldobj:
		address := l.pop()
		l.push(l.loadFrom(address, typeAt(address)))
	case md.Stobj:
		operands := l.popSeveral(2)
		l.storeTo(operands[0], typeAt(operands[0]), operands[1])
	case md.Cpobj:
		operands := l.popSeveral(2)
		l.storeTo(operands[0], typeAt(operands[0]), l.loadFrom(operands[1], typeAt(operands[1])))
	case md.Initobj:
		address := l.pop()
		l.storeTo(address, typeAt(address), l.defaultOf(typeAt(address)))
	case md.Sizeof:
		l.push(l.sizeOf(l.scope.Type(in.Token())))
	case md.Localloc:
		l.push(l.allocateOnStack(l.Resize(l.integer(l.pop()), term.I64, false), l.allocatedType(), l.ZeroLocals || l.fn.Hidden))
	case md.Cpblk:
		l.call(l.Library("Cosym.Memory").Find("Copy", 3), l.popSeveral(3))
	case md.Initblk:
		l.call(l.Library("Cosym.Memory").Find("Fill", 3), l.popSeveral(3))
	}
}

func (b *builder) sizeOf(t *types.Type) item {
	if t.Open && (t.MayBeValue() || t.IsValue()) {
		md.Fail("the size of a type parameter")
	} else if b.Layouts.Of(t).Elastic {
		md.Fail("the size of a Vector<T>")
	}
	return scalar(int32s, number(term.I32, int64(b.Layouts.Of(t).Size)))
}

// allocatedType guesses what the memory of a localloc will hold, from where its address goes. A wrong guess costs only precision.
func (l *method) allocatedType() *types.Type {
	for i := range l.Code[l.at.index:] {
		var t *types.Type
		if in := &l.Code[l.at.index+i]; in.Op == md.Stloc && l.variable(l.variableOf(in)).typ.Kind == md.Pointer {
			t = l.variable(l.variableOf(in)).typ.Elem
		} else if in.Op == md.Newobj && !l.scope.IsArrayMethod(in.Token()) && l.scope.Callee(in.Token()).Owner.IsSpan() {
			t = l.scope.Callee(in.Token()).Owner.Args[0]
		}
		if t != nil && t.Kind != md.Void {
			return t
		}
	}
	return l.Primitive(md.U1)
}
