package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// initialise runs a type's static constructor, unless that has been started.
func (b *builder) initialise(t *types.Type) {
	if constructor := t.Initialiser(); constructor != nil && b.methods[b.fn] != constructor {
		b.initialiseType(t)
	}
}

// initialiseOwner starts a static constructor that is known to throw, if the runtime does so before any call of m.
// Mono does even where only the fields need it. An instance method has no object before the constructor has run.
func (b *builder) initialiseOwner(m *types.Method) {
	if m.Owner.Initialiser() != nil && !m.Library && (b.onMono() || !m.Def.BeforeFieldInit()) {
		doomed := ir.Constant(b.blockOf(m.Owner).doom().Address())
		b.If(b.Load(started, doomed, zero), func() { b.initialise(m.Owner) }, nil)
	}
}

func (b *builder) initialiseType(t *types.Type) {
	flag := ir.Constant(b.blockOf(t).base.Address())
	b.If(b.Not(b.Load(started, flag, zero)), func() { b.Call(b.initialiser(t)) }, nil)
}

var started = ir.NewRegion("initialised", term.Bool, ir.Scalar, false)

func (p *Program) initialiser(t *types.Type) *ir.Func {
	return p.helper("initialise "+t.String(), t.Key, nil, nil, func(b *builder) {
		flag := ir.Constant(b.blockOf(t).base.Address())
		b.If(b.Concrete(), func() {
			earlier := b.Load(layout.Reference, flag, zero)
			b.If(b.isSet(earlier), func() { b.throw(made(b.Library("System.TypeInitializationException"), earlier)) }, nil)
		}, nil)
		restore, failed := b.withoutChain(), b.NewBlock()
		b.Store(started, flag, zero, yes)
		b.Handler = failed
		protected := b.NewBlock()
		b.Jump(protected)
		b.Block = protected
		b.Call(b.Func(t.Initialiser()))
		restore()
		b.Return()

		// The runtime throws again at each later use. Other than a concrete run, the engine runs the constructor again.
		b.Block, b.Handler = failed, nil
		cause := b.caught()
		b.Store(started, flag, zero, no)
		restore()
		wrap := b.Library("Cosym.Runtime").Find("InitialisationFailed", 1)
		wrapped := b.call(wrap, []item{made(wrap.Params()[0], cause[1])}).word()
		b.If(b.Concrete(), func() { b.Store(layout.Reference, flag, zero, wrapped) }, func() { b.assuming(failsAlike) })
		b.resume(slices.Concat(cause[:1], thrown(wrapped)))
	})
}

// startRun does what precedes the first call into the target.
func (b *builder) startRun() {
	if b.twoPasses() {
		b.Store(chainHead, chain, zero, null)
	}
	if !b.Target.Library {
		b.initialise(b.Target.Def(md.TypeDef.Row(1)).Of())
	}
}

// Initialiser is a function that runs a type's static constructor, as any first use of the type would.
func (p *Program) Initialiser(t *types.Type) *ir.Func {
	return p.helper("first use of "+t.String(), t.Key, nil, nil, func(b *builder) {
		b.initialise(t)
		b.Return()
	})
}
