package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// Each later call follows a Hole, which is the caller's turn: it changes what it can reach, and gives the arguments.
// An input has a later call for each such Hole on its path.

// LaterCall starts the name of such a Hole, and so those of the arguments.
const LaterCall = "the argument of "

// Later is the call that follows the Hole with a name, if it is such a one.
func (p *Program) Later(name string) (input.Turn, bool) {
	turn, ok := p.turns[name]
	return turn, ok
}

// callersTurn gives the arguments of a later call, without its receiver.
func (b *builder) callersTurn(m *types.Method, by route) []item {
	turn, name := input.Turn{Method: m, After: by.calls}, LaterCall+m.String()
	for b.turns[name] != turn && b.turns[name].Method != nil {
		name += "'"
	}
	b.turns[name] = turn
	params := m.Params()[1:]
	hole := ir.Instr{Kind: ir.Hole, Text: name, Args: words{zero}}
	return b.items(params, b.Emit(hole, b.Layouts.Regions(params...)...))
}

// repeatedly writes any number of calls of x. If other code may share its variables, one call in any state is all.
func (b *builder) repeatedly(x ir.Value, by route, call func()) {
	if by.steps > 0 {
		b.share(words{x})
		call()
		return
	}
	b.While(func() ir.Value { return b.Choose(layout.Bool, yes) }, call)
}

// handOutResults hands out what a later call has returned, or stored in its arguments.
func (b *builder) handOutResults(m *types.Method, args []item, result words, by route) {
	for i, t := range m.Params()[1:] {
		if !t.IsDelegate() {
			b.handOutParts(t, b.wordsOf(args[i], t))
		}
	}
	b.handOutAside(m.Result(), result, by.intoResult())
}

// callLater calls a delegate, unless it is the caller's own.
func (b *builder) callLater(t *types.Type, x ir.Value, by route) {
	m, results := invokeOf(t), b.Layouts.Regions(invokeOf(t).Result())
	params := append([]*ir.Region{layout.Code}, b.Layouts.Regions(m.Params()...)...)
	unknown := b.helper("any "+t.String()+" that is handed out", t.Key, params, results, func(b *builder) {
		b.require(b.ask(ir.IfHanded, b.Params[0]), "handing out a "+t.String()+" whose code is not known")
		b.End(ir.Instr{Kind: ir.Halt})
	})
	callee := words{b.Load(layout.Code, x, zero), b.Load(layout.Target, x, zero)}
	b.repeatedly(x, by, func() {
		args := b.callersTurn(m, by)
		operands := slices.Concat(callee, b.arguments(m.Params()[1:], args))
		b.handOutResults(m, args, b.Emit(ir.Instr{Kind: ir.CallValue, Func: unknown, Args: operands}, results...), by)
	})
}

// useLater calls some methods of an object, in any order.
func (b *builder) useLater(x item, methods []*types.Method, by route) {
	b.repeatedly(x.word(), by, func() {
		done := b.NewBlock()
		for _, m := range methods {
			b.If(b.Choose(layout.Bool, yes), func() {
				if len(m.Args) > 0 {
					b.giveUp("handing out the generic method " + m.String())
					return
				}
				args := b.callersTurn(m, by)
				result := b.Call(b.override(x.typ, m), slices.Concat(x.words, b.arguments(m.Params()[1:], args))...)
				b.handOutResults(m, args, result, by)
				b.Jump(done)
			}, nil)
		}
		b.End(ir.Instr{Kind: ir.Halt})
		b.Block = done
	})
}

// enumerateLater does what foreach does with a sequence or an enumerator, and may break after any element.
func (b *builder) enumerateLater(t, static *types.Type, x ir.Value, by route) {
	b.assuming(enumeratedOnce)
	if by.steps > 0 {
		b.share(words{x})
	}
	enumerator := made(static, x)
	if isSequence(static) {
		owner := static
		if len(static.Args) == 1 {
			owner = b.Library("System.Collections.Generic.IEnumerable`1", static.Args...)
		}
		start := owner.Find("GetEnumerator", 0)
		b.callersTurn(start, by)
		enumerator, by = b.callVirtual(start, []item{enumerator}), by.intoResult()
		enumerator.typ = start.Result()
	} else {
		b.Emit(ir.Instr{Kind: ir.Hole, Text: "the caller's turn", Args: words{zero}})
	}
	step := func(m *types.Method) words {
		b.If(b.searching(), func() { b.callersTurn(m, by) }, nil)
		return b.wordsOf(b.callVirtual(m, []item{enumerator}), m.Result())
	}
	next := b.Library("System.Collections.IEnumerator").Find("MoveNext", 0)
	current := enumerator.typ.Find("get_Current", 0)
	// With the first step outside the loop, an iterator is always at a yield there, which makes for plain invariants.
	pass, done := b.NewBlock(), b.NewBlock()
	b.Branch(step(next)[0], pass, done)
	b.Block = pass
	b.requireAtYield(t, enumerator.word())
	b.handOutAside(current.Result(), step(current), by.intoResult())
	b.If(b.Choose(layout.Bool, no), func() { b.Jump(done) }, nil)
	b.Branch(step(next)[0], pass, done)
	b.Block = done
	disposable := b.Library("System.IDisposable")
	b.If(b.isInstance(enumerator, disposable), func() { step(disposable.Find("Dispose", 0)) }, nil)
}

// requireAtYield gives up unless an iterator that a compiler has made is at a yield, as it is whenever it has given an
// element. A proof then sees that the code before the first yield does not run again, and keeps what that has set up.
func (b *builder) requireAtYield(t *types.Type, x ir.Value) {
	for _, f := range t.InstanceFields() {
		if (f.Name == "<>1__state" || f.Name == "$PC") && f.Type().Kind == md.I4 {
			b.If(b.isExactly(t, b.tagOf(x)), func() {
				state := b.loadField(made(t, x), f).word()
				b.require(b.less(b.like(state, 0), state), "an iterator that is not at a yield")
			}, nil)
		}
	}
}
