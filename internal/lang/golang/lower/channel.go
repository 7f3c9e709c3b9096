package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/term"
)

const channelOperation = "a channel operation"

// onlyConcretely gives what exact computes in a concrete run, and is Opaque in any other.
func (b *builder) onlyConcretely(what string, results []*ir.Region, operands words, exact func() words) words {
	result := b.NewRegs(results...)
	b.If(b.Concrete(), func() { b.Set(result, exact()...) }, func() {
		b.Set(result, b.Emit(ir.Instr{Kind: ir.Opaque, Text: what, Args: operands}, results...)...)
	})
	return result
}

// onChannel calls a function of models/channel.go.
func (b *builder) onChannel(model string, channel words, args ...ir.Value) words {
	return b.callModel(model, words{channel[0], ir.Int(0)}, args)
}

// channelBuiltin is close, len or cap.
func (b *builder) channelBuiltin(model string, channel words) words {
	return b.onlyConcretely(channelOperation, b.model(model).Results, channel, func() words { return b.onChannel(model, channel) })
}

func elemOfChannel(v ssa.Value) types.Type { return v.Type().Underlying().(*types.Chan).Elem() }

func (f *function) makeChannel(v *ssa.MakeChan) words {
	channel, size, elemSize := words{f.Alloc()}, f.index(v.Size), f.Source.Sizes.Sizeof(elemOfChannel(v))
	prepare := func() words { return f.onChannel("prepareChannel", channel, size, ir.Int(elemSize)) }
	if size.IsConst() && size.Const.Uint() <= 1<<20 && elemSize < 1<<16 { // it cannot fail
		f.If(f.Concrete(), func() { prepare() }, nil)
	} else {
		f.onlyConcretely(channelOperation, nil, nil, prepare)
	}
	return channel
}

func (f *function) send(channel, value ssa.Value) words {
	return f.onChannel("send", f.value(channel), f.newVariable(elemOfChannel(channel), f.value(value))...)
}

// receive gives the value, and whether it was sent.
func (f *function) receive(channel ssa.Value) words {
	item := f.onChannel("receive", f.value(channel))[1:]
	value, sent := f.variables(elemOfChannel(channel)), f.Not(f.IsZero(item[0]))
	f.If(sent, func() { f.Set(value, f.load(f.Layouts.Of(elemOfChannel(channel)), item, false)...) },
		func() { f.Set(value, f.zero(elemOfChannel(channel))...) })
	return append(value, sent)
}

// communicate lowers a send, a receive or a select.
func (f *function) communicate(in ssa.Instruction, result types.Type) words {
	regions := f.Layouts.Regions(result)
	exact := func() words {
		switch in := in.(type) {
		case *ssa.Send:
			return f.send(in.Chan, in.X)
		case *ssa.Select:
			return f.selectCase(in)
		}
		return f.receive(in.(*ssa.UnOp).X)[:len(regions)]
	}
	choice, selects := in.(*ssa.Select)
	if _, sends := in.(*ssa.Send); sends || selects && slices.ContainsFunc(choice.States, func(s *ssa.SelectState) bool { return s.Dir == types.SendOnly }) {
		return f.onlyConcretely(channelOperation, regions, f.allOperands(in), exact)
	}
	// A receive never fails, and may give anything.
	received := f.NewRegs(regions...)
	f.If(f.Concrete(), func() { f.Set(received, exact()...) }, func() {
		for i, r := range regions {
			f.Set(received[i:i+1], f.anyWord(r))
		}
		if selects {
			first := int64(-1)
			if choice.Blocking {
				first = 0
			}
			f.Assume(f.and(f.Le(ir.Int(first), received[0]), f.less(received[0], ir.Int(int64(len(choice.States))))))
		}
	})
	return received
}

// selectCase takes the first case that is ready. It gives its index, whether a value was sent, and a value for each receive.
func (f *function) selectCase(s *ssa.Select) words {
	result := f.variables(s.Type())
	f.Set(result, f.zero(s.Type())...)
	f.Set(result[:1], ir.Int(-1))
	if len(s.States) > 1 {
		f.Emit(ir.Instr{Kind: ir.Concrete, Text: ir.ForOrder}, boolRegion)
	}
	undecided := func() ir.Value { return f.eq(result[0], ir.Int(-1)) }
	rest := result[2:]
	for i, state := range s.States {
		sends := state.Dir == types.SendOnly
		ready := f.onChannel("isReady", f.value(state.Chan), ir.Constant(term.Truth(sends)))[0]
		f.If(f.and(undecided(), ready), func() {
			if f.Set(result[:1], ir.Int(int64(i))); sends {
				f.send(state.Chan, state.Send)
				return
			}
			received := f.receive(state.Chan)
			f.Set(slices.Concat(rest[:len(received)-1], result[1:2]), received...)
			rest = rest[len(received)-1:]
		}, nil)
	}
	if s.Blocking {
		f.If(undecided(), func() { f.callModel("block") }, nil)
	}
	return result
}
