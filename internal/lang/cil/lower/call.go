package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

func (l *method) stepCall(in *md.Instruction, constrained *types.Type) {
	if in.Op == md.Calli {
		l.push(l.callPointer(md.MethodSignatureOf(l.scope.Blob(in.Token(), md.StandAloneSignature))))
		return
	} else if array, name, params := l.scope.ArrayMethod(in.Token()); array != nil {
		l.push(l.callArrayMethod(array, name, params))
		return
	}
	m := l.scope.Callee(in.Token())
	switch in.Op {
	case md.Newobj:
		l.push(l.construct(m, l.popSeveral(len(m.Signature.Params))))
	case md.Jmp:
		var args []item
		for i := range l.subject.Params() {
			args = append(args, l.loadVariable(i))
		}
		l.finish(l.call(m, args))
	case md.Ldftn, md.Ldvirtftn:
		if in.Op == md.Ldvirtftn {
			l.deref(l.pop())
		} else if constrained != nil {
			m = l.implementation(constrained, m)
		}
		code := scalar(int64s, ir.Int(int64(l.Func(m).ID)))
		code.token = token{method: m, virtual: in.Op == md.Ldvirtftn}
		l.push(code)
	default:
		switch args := l.popSeveral(len(m.Params())); {
		case constrained != nil:
			l.push(l.callConstrained(constrained, m, args))
		case in.Op == md.Callvirt:
			l.push(l.callVirtual(m, args))
		default:
			l.push(l.call(m, args))
			l.takeResized()
		}
	}
}

// call runs the very method.
func (b *builder) call(m *types.Method, args []item) item {
	if result, ok := b.intrinsic(m, args); ok {
		return result
	}
	return b.itemOf(m.Result(), b.Call(b.Func(m), b.arguments(m.Params(), args)...))
}

func (b *builder) construct(m *types.Method, args []item) item {
	t := m.Owner
	switch {
	case t.IsDelegate() && len(args) == 2:
		return b.newDelegate(t, args[0], args[1].token)
	case t.Is("System.String"):
		for _, d := range t.Def.Named("New") {
			if maker := t.Method(d); slices.Equal(maker.Params(), m.Params()[1:]) {
				return b.call(maker, args)
			}
		}
		md.Fail("this constructor of System.String")
	case t.IsValue():
		at := words{b.Alloc(), zero}
		b.call(m, append([]item{{kind: managed, typ: t, words: at}}, args...))
		return b.load(t, at)
	}
	x := b.allocate(t)
	b.call(m, append([]item{x}, args...))
	return x
}

func (p *Program) implementation(t *types.Type, m *types.Method) *types.Method {
	target := t.Override(m)
	if target == nil {
		md.Fail("a call of %s on a %s", m, t)
	}
	return target
}

func (b *builder) callConstrained(t *types.Type, m *types.Method, args []item) item {
	switch {
	case t.Kind == md.Var:
		return b.callOnOpen(t, m, args)
	case m.IsStatic():
		return b.call(b.implementation(t, m), args)
	case t.IsValue() && m.IsVirtual() && b.implementation(t, m).Owner == t:
		return b.call(b.implementation(t, m), args)
	}
	return b.callVirtual(m, append([]item{b.box(t, b.loadFrom(args[0], t))}, args[1:]...))
}

func (l *method) callPointer(signature md.Signature) item {
	if signature.HasThis {
		md.Fail("a call through a pointer to an instance method")
	}
	code, params, result := l.wide(l.integer(l.pop())), l.scope.Types(signature.Params), l.scope.Resolve(signature.Result)
	operands, results := l.arguments(params, l.popSeveral(len(params))), l.Layouts.Regions(result)
	key, regions := result.Key, append([]*ir.Region{layout.Code, layout.Target}, l.Layouts.Regions(params...)...)
	for _, t := range params {
		key += "," + t.Key
	}
	unknown := l.helper("function pointer", key, regions, results, func(*builder) { md.Fail("a call through a function pointer that is not known") })
	// The engine takes an ID that names no function for one that cannot occur.
	l.require(l.Le(ir.Int(1<<61), code), "a call through a function pointer that is not known")
	return l.itemOf(result, l.Emit(ir.Instr{Kind: ir.CallValue, Func: unknown, Args: append(words{code, null}, operands...)}, results...))
}
