package lower

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/contract"
	"cosym/internal/term"
)

// function lowers one ssa.Function.
type function struct {
	*builder
	source *ssa.Function
	values map[ssa.Value]words
	blocks []*ir.Block
	// current is the block being lowered, to which the schedule may have moved an instruction.
	current *ssa.BasicBlock
	// notNil has the blocks in which a pointer has been checked.
	notNil  map[ssa.Value][]*ssa.BasicBlock
	outputs map[ssa.Value]bool
	kept    map[*types.Var]kept   // nil unless there are references for debugging
	claimed map[*ssa.Call]bool    // the invariants that start the heads of their loops
	tested  map[int]*ir.Condition // by the index of the block
	frame   words                 // the list of deferred calls, if there are any
}

func lowerFunction(b *builder, fn *ssa.Function) {
	if pkg := packageOf(fn); pkg != nil {
		pkg.Build()
	}
	b.Position = &b.fn.Position
	if lowerIntrinsic(b, fn) || lowerGeneric(b, fn) {
		return
	}
	if len(fn.Blocks) == 0 {
		b.fn.Hidden = true
		b.Return(b.opaque("a call of "+fn.String(), fn.Signature.Results(), b.Params)...)
		return
	}
	f := &function{builder: b, source: fn, values: map[ssa.Value]words{}, notNil: map[ssa.Value][]*ssa.BasicBlock{}}
	f.outputs, f.claimed, f.tested = outputSlices(fn), map[*ssa.Call]bool{}, b.conditions(fn)
	f.bindParameters()
	f.prepareNames()
	f.prepareDeferral()
	for _, block := range fn.Blocks {
		f.blocks = append(f.blocks, b.NewBlock())
		for _, in := range block.Instrs {
			if phi, ok := in.(*ssa.Phi); ok {
				f.values[phi] = b.variables(phi.Type())
				if f.kept == nil {
					f.nameRegisters(phi, phi.Comment)
				}
			}
		}
	}
	b.Jump(f.blocks[0])
	f.lowerHandler()
	skipped, schedule := b.unevaluated(fn), b.schedule(fn)
	for _, block := range fn.DomPreorder() {
		f.current, b.Block = block, f.blocks[block.Index]
		f.claimInvariants(block)
		for i, in := range schedule[block.Index] {
			if !skipped[in] {
				f.locate(schedule[block.Index][i:])
				f.announcing(in)
			} else if v, ok := in.(ssa.Value); ok {
				f.values[v] = f.zero(v.Type())
			}
		}
	}
	f.listVariables()
}

func (f *function) bindParameters() {
	params := f.Params
	bind := func(v ssa.Value, from words) words {
		n := len(f.Layouts.Of(v.Type()).Words)
		f.values[v] = from[:n:n]
		return from[n:]
	}
	if f.fn.Closure {
		var ts []types.Type
		for _, v := range f.source.FreeVars {
			ts = append(ts, v.Type())
		}
		captured := f.readRecord(ts, params[0])
		for _, v := range f.source.FreeVars {
			captured = bind(v, captured)
		}
		params = params[1:]
	}
	for _, v := range f.source.Params {
		params = bind(v, params)
		f.nameRegisters(v, v.Name())
	}
}

func (f *function) nameRegisters(v ssa.Value, name string) { f.nameWords(f.values[v], v.Type(), name) }

func (f *function) nameWords(value words, t types.Type, name string) {
	for i, word := range f.Layouts.Of(t).Words {
		if name != "" && !value[i].IsConst() {
			f.Body.Regs[value[i].Reg].Variable = contract.Shown(name) + word.Path
		}
	}
}

// locate sets the position from the first instruction. An implicit one borrows from those that follow.
func (f *function) locate(instrs []ssa.Instruction) {
	if _, returns := instrs[0].(*ssa.Return); returns && !instrs[0].Pos().IsValid() && f.kept != nil {
		f.Position = new(f.PositionOf(f.source.Syntax().End() - 1))
		return
	}
	for _, in := range instrs[:min(len(instrs), 4)] {
		if _, isPhi := in.(*ssa.Phi); in.Pos().IsValid() && !isPhi {
			position := f.PositionOf(in.Pos())
			f.Position = &position
			return
		}
	}
}

func (f *function) value(v ssa.Value) words {
	switch v := v.(type) {
	case *ssa.Const:
		return f.constant(v)
	case *ssa.Global:
		return words{ir.Constant(f.globalAddress(v)), ir.Int(0)}
	case *ssa.Function:
		return words{ir.Int(int64(f.callee(v, f.source).ID)), nilAddress}
	}
	value, ok := f.values[v]
	if !ok {
		panic(fmt.Sprintf("%s is used before it is defined in %s", v.Name(), f.source))
	}
	return slices.Clip(value)
}

func (f *function) allValues(vs []ssa.Value) (all words) {
	for _, v := range vs {
		all = append(all, f.value(v)...)
	}
	return all
}

func (f *function) constant(c *ssa.Const) words {
	basic, ok := c.Type().Underlying().(*types.Basic)
	if c.Value == nil || !ok {
		return f.zero(c.Type())
	}
	if basic.Info()&types.IsString != 0 {
		return f.text(constant.StringVal(c.Value))
	}
	sort := f.Layouts.Sort(basic)
	float := func(v constant.Value) ir.Value {
		x, _ := constant.Float64Val(v)
		if sort == term.I32 {
			single, _ := constant.Float32Val(v)
			x = float64(single)
		}
		return ir.Constant(term.Float(sort, x+0)) // a constant is never minus zero
	}
	switch info := basic.Info(); {
	case info&types.IsBoolean != 0:
		return words{ir.Constant(term.Truth(constant.BoolVal(c.Value)))}
	case info&types.IsFloat != 0:
		return words{float(constant.ToFloat(c.Value))}
	case info&types.IsComplex != 0:
		return words{float(constant.Real(c.Value)), float(constant.Imag(c.Value))}
	case info&types.IsUnsigned != 0:
		return words{ir.Constant(term.Const(sort, c.Uint64()))}
	}
	return words{ir.Constant(term.Const(sort, uint64(c.Int64())))}
}

// pointer is the value of v, checked for nil unless that is plainly needless.
func (f *function) pointer(v ssa.Value) words {
	switch v.(type) {
	case *ssa.Alloc, *ssa.Global, *ssa.FieldAddr, *ssa.IndexAddr:
	default:
		if _, captured := v.(*ssa.FreeVar); captured && f.source.Parent() != nil {
			break // the address of a variable
		}
		if !slices.ContainsFunc(f.notNil[v], func(b *ssa.BasicBlock) bool { return b.Dominates(f.current) }) {
			f.notNil[v] = append(f.notNil[v], f.current)
			f.checkNotNil(f.value(v)[0])
		}
	}
	return f.value(v)
}

// edge returns the block that carries the index-th edge out of from, with the moves of the phis on it.
func (f *function) edge(from *ssa.BasicBlock, index int) *ir.Block {
	to := from.Succs[index]
	pred := slices.Index(to.Preds, from)
	var regs, values words
	for _, in := range to.Instrs {
		if phi, ok := in.(*ssa.Phi); ok {
			regs, values = append(regs, f.values[phi]...), append(values, f.value(phi.Edges[pred])...)
		}
	}
	if len(regs) == 0 {
		return f.blocks[to.Index]
	}
	current, moves := f.Block, f.NewBlock()
	f.Block = moves
	f.Set(regs, values...)
	f.Jump(f.blocks[to.Index])
	f.Block = current
	return moves
}

func (f *function) lowerInstruction(in ssa.Instruction) {
	switch in := in.(type) {
	case *ssa.Phi:
	case *ssa.DebugRef:
		f.keepVariable(in)
	case *ssa.Jump:
		f.Jump(f.edge(in.Block(), 0))
	case *ssa.If:
		f.SourceBranch(f.value(in.Cond)[0], f.edge(in.Block(), 0), f.edge(in.Block(), 1), f.tested[in.Block().Index])
	case *ssa.Return:
		f.lowerReturn(in)
	case *ssa.Panic:
		if !f.misusedYield(in) {
			f.throw(in.X, f.value(in.X))
		}
	case *ssa.Store:
		f.store(f.Layouts.Of(pointee(in.Addr)), f.pointer(in.Addr), f.value(in.Val))
	case *ssa.MapUpdate:
		f.mapUpdate(in.Map.Type(), f.value(in.Map)[0], f.value(in.Key), f.value(in.Value))
	case *ssa.Defer:
		f.deferCall(in)
	case *ssa.RunDefers:
		if f.frame != nil {
			f.callModel("runDeferred", f.frame)
		}
	case *ssa.Go:
		f.startGoroutine(in)
	case *ssa.Send:
		f.communicate(in, types.NewTuple())
	case ssa.Value:
		f.values[in] = f.lowerValue(in)
	}
}

func (f *function) startGoroutine(in *ssa.Go) {
	// With arguments or results the compiler wraps the call, which then fails in the new goroutine.
	if sig := in.Call.Signature(); in.Call.IsInvoke() || !isNilConstant(in.Call.Value) || sig.Params().Len()+sig.Results().Len() > 0 {
		// While an input is tried, a goroutine runs to its end at once. That serves one that only feeds a channel.
		f.If(f.Emit(ir.Instr{Kind: ir.Concrete, Text: ir.IfTrying}, boolRegion)[0], func() {
			f.call(&in.Call, f.callOperands(&in.Call), false)
		}, func() { f.opaque("a goroutine", types.NewTuple(), f.allOperands(in)) })
		return
	}
	f.End(ir.Instr{Kind: ir.Throw, Args: f.box(stringType, f.text("go of nil func value")), Site: &ir.Site{Failure: ir.Fatal, Position: *f.Position}})
	f.Block = f.NewBlock()
}

func pointee(v ssa.Value) types.Type { return v.Type().Underlying().(*types.Pointer).Elem() }

func (f *function) allOperands(in ssa.Instruction) (operands words) {
	for _, operand := range in.Operands(nil) {
		if _, builtin := (*operand).(*ssa.Builtin); *operand != nil && !builtin {
			operands = append(operands, f.value(*operand)...)
		}
	}
	return operands
}

func (f *function) lowerValue(v ssa.Value) words {
	switch v := v.(type) {
	case *ssa.Alloc:
		kind := ir.Local
		if v.Heap || slices.ContainsFunc(*v.Referrers(), func(r ssa.Instruction) bool { _, ok := r.(*ssa.Phi); return ok }) {
			kind = ir.Alloc
		}
		return append(f.Emit(ir.Instr{Kind: kind}, ir.Plain(term.Addr)), ir.Int(0))
	case *ssa.UnOp:
		if g, ok := v.X.(*ssa.Global); ok && f.directives.models[g.String()] != nil {
			return f.Call(f.funcOf(f.directives.models[g.String()]))
		} else if value := f.reinterpreted(v); value != nil {
			return value
		} else if v.Op == token.MUL {
			return f.load(f.Layouts.Of(v.Type()), f.pointer(v.X), false)
		} else if v.Op == token.ARROW {
			return f.communicate(v, v.Type())
		}
		return f.unary(v.Op, v.X.Type(), f.value(v.X))
	case *ssa.BinOp:
		return f.lowerBinary(v)
	case *ssa.Call:
		if results, generated := f.contractCall(v); generated {
			return results
		}
		return f.call(&v.Call, f.callOperands(&v.Call), forwards(f.source))
	case *ssa.ChangeType:
		return f.value(v.X)
	case *ssa.ChangeInterface:
		return f.value(v.X)
	case *ssa.Convert:
		if reinterpretedPointer(v) != nil {
			return f.value(v.X)
		}
		return f.convert(v.X.Type(), v.Type(), f.value(v.X))
	case *ssa.SliceToArrayPointer:
		return f.sliceToArray(f.value(v.X), pointee(v).Underlying().(*types.Array))
	case *ssa.MakeInterface:
		return f.box(v.X.Type(), f.value(v.X))
	case *ssa.TypeAssert:
		if isReceiverCheck(v) {
			f.checkNotNil(f.value(v.X)[0])
			return f.value(v.X)
		}
		return f.typeAssert(v.X.Type(), v.AssertedType, f.value(v.X), v.CommaOk)
	case *ssa.MakeClosure:
		var ts []types.Type
		for _, binding := range v.Bindings {
			ts = append(ts, binding.Type())
		}
		return words{f.value(v.Fn)[0], f.record(ts, f.allValues(v.Bindings))}
	case *ssa.MakeMap:
		return words{f.Alloc()}
	case *ssa.MakeChan:
		return f.makeChannel(v)
	case *ssa.Select:
		return f.communicate(v, v.Type())
	case *ssa.MakeSlice:
		return f.makeSlice(v.Type(), f.index(v.Len), f.index(v.Cap))
	case *ssa.Slice:
		return f.slice(v)
	case *ssa.FieldAddr:
		return f.fieldAddress(f.pointer(v.X), f.Layouts.Of(pointee(v.X)).Fields[v.Field])
	case *ssa.Field:
		return f.part(v.X, v.Field)
	case *ssa.Extract:
		if next, ok := v.Tuple.(*ssa.Next); ok {
			return f.iterationPart(next, v.Index)
		}
		return f.part(v.Tuple, v.Index)
	case *ssa.IndexAddr:
		return f.indexAddress(v)
	case *ssa.Index:
		return f.indexValue(v.X, v.Index)
	case *ssa.Lookup:
		if _, isMap := v.X.Type().Underlying().(*types.Map); !isMap {
			return f.indexValue(v.X, v.Index)
		}
		return f.mapLookup(v.X.Type(), f.value(v.X)[0], f.value(v.Index), v.CommaOk)
	case *ssa.Range:
		return f.startIteration(v.X.Type(), f.value(v.X))
	case *ssa.Next:
		return f.next(v.Iter.(*ssa.Range).X.Type(), f.value(v.Iter))
	}
	panic(fmt.Sprintf("cannot lower %T in %s", v, f.source))
}

func (f *function) part(v ssa.Value, index int) words {
	field := f.Layouts.Of(v.Type()).Fields[index]
	return f.value(v)[field.First:][:len(field.Words)]
}
