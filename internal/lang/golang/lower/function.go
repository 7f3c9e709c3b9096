package lower

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/contract"
	"cosym/internal/lang/golang/handout"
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
	// sharesFrame says that the body of a range over a function may add to that list.
	sharesFrame bool
}

func lowerFunction(b *builder, fn *ssa.Function) {
	ensureBuilt(fn)
	b.Position = &b.fn.Position
	if lowerIntrinsic(b, fn) || lowerGeneric(b, fn) || refuseOversize(b, fn) {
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
	f.startFromZero()
	f.allowForEarlyUses()
	f.announceArguments()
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
	skipped := b.unevaluated(fn)
	schedule, doubtful := b.schedule(fn)
	for _, block := range fn.DomPreorder() {
		f.current, b.Block = block, f.blocks[block.Index]
		f.claimInvariants(block)
		for i, in := range schedule[block.Index] {
			if !skipped[in] {
				if f.locate(schedule[block.Index][i:]); doubtful[in] {
					b.opaque("an operand that may be read before or after a call", types.NewTuple(), nil)
				}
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
	if f.fn.Closure {
		ts := typesOf(f.source.FreeVars)
		for i, captured := range f.split(ts, f.readRecord(ts, params[0])) {
			if forwards(f.source) {
				captured = f.fromBox(ts[i], captured)
			}
			f.values[f.source.FreeVars[i]] = captured
		}
		params = params[1:]
	}
	for i, value := range f.split(typesOf(f.source.Params), params) {
		param := f.source.Params[i]
		f.values[param] = value
		f.nameRegisters(param, param.Name())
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
	_, returns := instrs[0].(*ssa.Return)
	_, runsDeferred := instrs[0].(*ssa.RunDefers)
	if (returns && f.kept != nil || runsDeferred) && !instrs[len(instrs)-1].Pos().IsValid() { // at the closing brace
		f.Position = new(f.PositionOf(f.source.Syntax().End() - 1))
		return
	}
	if closure, ok := instrs[0].(*ssa.MakeClosure); ok && handout.IsLoopBody(closure) { // the call that follows has no position
		f.Position = new(f.PositionOf(closure.Fn.Pos()))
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
		if array, ok := v.(*ssa.SliceToArrayPointer); ok && pointee(array).Underlying().(*types.Array).Len() > 0 {
			break // the slice has elements
		}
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

func pointee(v ssa.Value) types.Type { return v.Type().Underlying().(*types.Pointer).Elem() }
