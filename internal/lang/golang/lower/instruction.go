package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
)

func (f *function) lowerInstruction(in ssa.Instruction) {
	f.keepArguments(in)
	f.tryHandedOut(in)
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
		f.storeAt(in.Addr, f.value(in.Val))
	case *ssa.MapUpdate:
		f.mapUpdate(in.Map.Type(), f.value(in.Map)[0], f.value(in.Key), f.value(in.Value))
	case *ssa.Defer:
		f.deferCall(in)
	case *ssa.RunDefers:
		if f.frame != nil {
			f.callMarked(ir.RunsDeferred, "runDeferred", f.frame)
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
		f.showGoroutine(in)
		// While an input is tried, a goroutine runs to its end at once. That serves one that only feeds a channel.
		f.If(f.Emit(ir.Instr{Kind: ir.Concrete, Text: ir.IfTrying}, boolRegion)[0], func() {
			f.call(&in.Call, f.callOperands(&in.Call), false)
		}, func() { f.opaque("a goroutine", types.NewTuple(), f.allOperands(in)) })
		return
	}
	f.End(ir.Instr{Kind: ir.Throw, Args: f.box(stringType, f.text("go of nil func value")), Site: &ir.Site{Failure: ir.Fatal, Position: *f.Position}})
	f.Block = f.NewBlock()
}

// showGoroutine lets the facts stage judge the call of a go statement, as one that starts after any other code has run.
func (f *function) showGoroutine(in *ssa.Go) {
	f.If(f.inFactsStage(), func() {
		f.If(f.Choose(boolRegion, no), func() {
			f.Emit(ir.Instr{Kind: ir.Clobber, Args: f.allOperands(in)})
			f.call(&in.Call, f.callOperands(&in.Call), false)
			f.End(ir.Instr{Kind: ir.Halt})
		}, nil)
	}, nil)
}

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
		return append(f.Emit(ir.Instr{Kind: kind}, addressRegion), ir.Int(0))
	case *ssa.UnOp:
		if g, ok := v.X.(*ssa.Global); ok && f.directives.models[g.String()] != nil {
			return f.Call(f.funcOf(f.directives.models[g.String()]))
		} else if value := f.reinterpreted(v); value != nil {
			return value
		} else if v.Op == token.MUL {
			return f.loadAt(v.X)
		} else if v.Op == token.ARROW {
			return f.communicate(v, v.Type())
		}
		return f.unary(v.Op, v.X.Type(), f.value(v.X))
	case *ssa.BinOp:
		return f.lowerBinary(v)
	case *ssa.Call:
		if results, generated := f.contractCall(v); generated {
			return results
		} else if f.lowerImport(v) {
			return nil
		}
		results := f.call(&v.Call, f.callOperands(&v.Call), forwards(f.source))
		f.assumeGiven(&v.Call, results)
		return f.fromPool(&v.Call, results)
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
		if len(*v.Referrers()) > 0 {
			f.keepBoxed(v.X)
			f.keepPooled(v)
		}
		return f.box(v.X.Type(), f.value(v.X))
	case *ssa.TypeAssert:
		if isReceiverCheck(v) {
			f.checkNotNil(f.value(v.X)[0])
			return f.value(v.X)
		}
		return f.typeAssert(v.X.Type(), v.AssertedType, f.value(v.X), v.CommaOk)
	case *ssa.MakeClosure:
		if forwards(v.Fn.(*ssa.Function)) && len(v.Bindings) == 1 {
			f.keepBoxed(v.Bindings[0])
		}
		return words{f.value(v.Fn)[0], f.record(typesOf(v.Bindings), f.allValues(v.Bindings))}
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
		if table, isMap := v.X.Type().Underlying().(*types.Map); isMap {
			return f.lookUp(v, table)
		}
		return f.indexValue(v.X, v.Index)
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
