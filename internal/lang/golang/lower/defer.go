package lower

import (
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// prepareDeferral gives a function that defers a list for the calls, and a handler for all its blocks.
func (f *function) prepareDeferral() {
	kind, defers := ir.Local, false
	for in := range query.Instructions(f.source) {
		switch in := in.(type) {
		case *ssa.Defer:
			defers = defers || in.DeferStack == nil
		case *ssa.Call:
			if query.Builtin(&in.Call) == "ssa:deferstack" {
				kind, defers = ir.Alloc, true // the body of a range over a function defers to it
			}
		}
	}
	if defers {
		f.sharesFrame = kind == ir.Alloc
		f.frame = append(f.Emit(ir.Instr{Kind: kind}, addressRegion), ir.Int(0))
		f.Handler = f.NewBlock()
	}
}

// callMarked calls a model that works on the list of deferred calls, and tells the facts stage what it does. That can follow only a list which no other function adds to.
func (f *function) callMarked(mark, name string, args ...words) {
	if shared := f.sharesFrame || f.frame == nil; shared && mark == ir.Defers {
		mark = ir.DefersElsewhere
	} else if shared {
		mark = ""
	}
	f.Emit(ir.Instr{Kind: ir.Call, Func: f.model(name), Text: mark, Args: slices.Concat(args...)})
}

// catch declares the registers in which a handler finds the exception.
func (b *builder) catch() words {
	caught := append(b.NewRegs(intRegion), b.variables(anyType)...)
	b.Body.Caught = ir.Regs(caught)
	return caught
}

func (f *function) lowerHandler() {
	if f.Handler == nil {
		return
	}
	f.Block = f.Handler
	f.callMarked(ir.Unwinds, "unwind", f.frame, f.catch())
	if f.source.Recover != nil {
		f.Jump(f.blocks[f.source.Recover.Index])
	} else {
		f.Return(f.zero(f.source.Signature.Results())...)
	}
}

func (f *function) lowerReturn(in *ssa.Return) {
	runsDeferred := func(in ssa.Instruction) bool { _, ok := in.(*ssa.RunDefers); return ok }
	if reload := f.source.Recover; f.frame != nil && reload != nil && reload != in.Block() && !slices.ContainsFunc(in.Block().Instrs, runsDeferred) {
		// go/ssa drops RunDefers where only the body of a range over a function defers.
		f.callModel("runDeferred", f.frame)
		f.Jump(f.blocks[reload.Index])
		return
	}
	f.Return(f.allValues(in.Results)...)
}

// deferCall packs the evaluated operands with a function that makes the call.
func (f *function) deferCall(d *ssa.Defer) {
	ts := typesOf(operandsOf(&d.Call))
	if d.Call.IsInvoke() {
		f.checkNotNil(f.value(d.Call.Value)[0])
	}
	position, environment := f.Position, f.Layouts.Regions(d.Call.Signature())[1:]
	thunk := &ir.Func{Name: f.fn.Name + "$deferred", Unit: f.fn.Unit, Position: *position, Hidden: true, Closure: true, Params: environment}
	f.register(thunk, "", func(b *builder) {
		b.Position = position
		operands := b.split(ts, b.readRecord(ts, b.Params[0]))
		if query.Builtin(&d.Call) == "recover" {
			b.opaque("deferring recover itself", types.NewTuple(), nil)
		} else {
			(&function{builder: b, source: f.source}).call(&d.Call, operands, true)
		}
		b.Return()
	})
	frame := f.frame
	if d.DeferStack != nil {
		frame = f.value(d.DeferStack)
	}
	f.callMarked(ir.Defers, "push", frame, words{ir.Int(int64(thunk.ID)), f.record(ts, slices.Concat(f.callOperands(&d.Call)...))})
}

func (b *builder) throw(operand ssa.Value, value words) {
	site := &ir.Site{Failure: ir.Explicit, Position: *b.Position, Message: wording(operand)}
	if b.fn == b.model("reject") {
		site.Demand, site.Position = true, ir.Position{} // it is reported at the call
	}
	if _, neverNil := operand.(*ssa.MakeInterface); !neverNil {
		value = b.callModel("panicValue", value)
	}
	b.End(ir.Instr{Kind: ir.Throw, Args: value, Site: site})
}

// wording is the constant parts of a message that is written on the spot.
func wording(v ssa.Value) string {
	switch v := v.(type) {
	case *ssa.Const:
		if v.Value != nil && v.Value.Kind() == constant.String {
			return constant.StringVal(v.Value)
		}
	case *ssa.BinOp:
		return wording(v.X) + wording(v.Y)
	case *ssa.MakeInterface:
		return wording(v.X)
	case *ssa.ChangeInterface:
		return wording(v.X)
	case *ssa.Call: // such as fmt.Sprintf
		for _, arg := range v.Call.Args {
			if _, constant := arg.(*ssa.Const); constant && wording(arg) != "" {
				return wording(arg)
			}
		}
	}
	return ""
}

// isGeneratedLoop reports whether a function is the body of a harness's range loop. Its failure is the iterator's.
func (p *Program) isGeneratedLoop(fn *ssa.Function) bool {
	home := p.homeOf(fn)
	return fn.Synthetic == "range-over-func yield" && home != nil && home.Snippet != ""
}

// misusedYield lowers the panics with which go/ssa guards a range over a function, and reports
// whether in is one. They have no position, and are strings where Go has run-time errors.
func (f *function) misusedYield(in *ssa.Panic) bool {
	loop, test := f.source, in.Block().Idom()
	switch in.Block().Comment {
	case "yield-invalid":
	case "rangefunc.resume.busy":
		for _, before := range test.Instrs {
			if closure, ok := before.(*ssa.MakeClosure); ok {
				loop = closure.Fn.(*ssa.Function)
			}
		}
	default:
		return false
	}
	position := f.PositionOf(loop.Pos())
	if f.fn.Hidden {
		position = ir.Position{}
	}
	f.Position = &position
	if f.rangesOverDependency(loop) {
		f.If(f.inFactsStage(), func() {
			f.callModel("iteratorMisbehaves")
			f.End(ir.Instr{Kind: ir.Halt})
		}, nil)
	}
	state := test.Instrs[len(test.Instrs)-1].(*ssa.If).Cond.(*ssa.BinOp).X
	value := f.callModel("rangeError", f.value(state), words{ir.Constant(term.Truth(loop != f.source))})
	f.End(ir.Instr{Kind: ir.Throw, Args: value, Site: &ir.Site{Failure: ir.Explicit, Position: position}})
	return true
}

// rangesOverDependency reports whether the iterator that gets the body of a loop is what a function of a dependency has returned.
func (f *function) rangesOverDependency(body *ssa.Function) bool {
	for in := range query.Instructions(body.Parent()) {
		call, ok := in.(*ssa.Call)
		if !ok || len(call.Call.Args) != 1 {
			continue
		}
		if closure, ok := call.Call.Args[0].(*ssa.MakeClosure); ok && closure.Fn == body {
			maker, ok := call.Call.Value.(*ssa.Call)
			return ok && maker.Call.StaticCallee() != nil && !f.effects().IsChecked(maker.Call.StaticCallee())
		}
	}
	return false
}
