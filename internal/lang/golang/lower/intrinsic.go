package lower

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

var floatIntrinsics = map[string]term.Op{
	"sqrt": term.OpFSqrt, "floor": term.OpFFloor, "ceil": term.OpFCeil, "trunc": term.OpFTrunc, "mulAdd": term.OpFMulAdd,
}

// lowerIntrinsic writes the body of an intrinsic of package models, and reports whether fn is one.
func lowerIntrinsic(b *builder, fn *ssa.Function) bool {
	b.doubtUntested(fn)
	if fn.Pkg != b.Source.Models.SSA || fn.Signature.Recv() != nil {
		return false
	}
	args := b.Params
	var results words
	switch name := fn.Name(); name {
	case "concrete":
		results = words{b.Concrete()}
	case "trying", "observed":
		results = b.Emit(ir.Instr{Kind: ir.Concrete, Text: name}, boolRegion)
	case "setsSplit":
		sets := true
		if made := b.values(); made != nil {
			split := b.Source.Lookup("bufio").Types.Scope().Lookup("SplitFunc").Type().Underlying()
			sets = slices.ContainsFunc(made.funcs, func(fn *ssa.Function) bool {
				return types.Identical(fn.Signature, split) && (fn.Pkg == nil || fn.Pkg.Pkg.Path() != "bufio")
			})
		}
		results = words{ir.Constant(term.Truth(sets))}
	case "unknownBits":
		results = b.Emit(ir.Instr{Kind: ir.Choose, Text: ir.Unknowable, Args: words{ir.Int(0)}}, intRegion)
	case "libraryError":
		results = b.anyOf(fn.Signature.Results(), true)
	case "logIsRedirected":
		results = words{ir.Constant(term.Truth(b.redirectsLog()))}
	case "randomIsReplaced":
		results = words{ir.Constant(term.Truth(b.replacesRandom()))}
	case "maySignZero":
		made := b.values()
		results = words{ir.Constant(term.Truth(made == nil || b.maySignZero(made)))}
	case "assume":
		b.Assume(args[0])
	case "anyInt", "anyBool", "anyRune", "anyLength", "anyFloat", "anyString", "anyValue", "anyError":
		for i, r := range b.fn.Results {
			if name == "anyLength" {
				r = b.Layouts.Regions(stringType)[layout.Len]
			}
			results = append(results, b.Choose(r, b.zero(fn.Signature.Results())[i]))
		}
	case "clobber":
		b.Emit(ir.Instr{Kind: ir.Clobber, Text: ir.ByMethods, Args: args})
	case "exit", "block":
		b.End(ir.Instr{Kind: ir.Halt, Args: args})
	case "fatal":
		b.End(ir.Instr{Kind: ir.Throw, Args: b.box(stringType, args), Site: &ir.Site{Failure: ir.Fatal}})
	case "rethrow":
		b.End(ir.Instr{Kind: ir.Rethrow, Args: args})
	case "try":
		b.try(fn, args[:2], args[2])
	case "write":
		b.Emit(ir.Instr{Kind: ir.Print, Region: b.Layouts.Text(), Args: args})
	case "mismatch":
		results = words{b.mismatch(args[:3], args[3:6], args[6])}
	case "isComparable":
		results = words{b.Not(b.isUncomparable(args[0]))}
	case "tagOf":
		results = args[:1]
	case "typeName":
		results = b.dispatch(opName, words{args[0], nilAddress, ir.Int(0)})
	case "underlyingBasic":
		results = b.dispatch(opBasic, args)
	case "withSpare":
		results = append(words{}, args[:5]...)
		results[layout.Spare] = args[5]
	case "bitsOf64", "bitsOf32", "floatOf64", "floatOf32":
		results = args
	default:
		if op, ok := floatIntrinsics[name]; ok {
			results = words{b.Op(op, args...)}
		} else if reflectionOf(name) != nil {
			results = b.dispatch("$"+name, args)
		} else {
			return false
		}
	}
	b.Return(results...)
	return true
}

// specialCall lowers the calls whose meaning depends on the constants or types at the call.
func (f *function) specialCall(callee *ssa.Function, c *ssa.CallCommon, args words) (results words, special bool) {
	name := query.Origin(callee).String()
	if intrinsic, ok := strings.CutPrefix(name, load.ModelsPath+"."); ok {
		return f.intrinsicCall(intrinsic, c, args)
	} else if name == "fmt.Errorf" {
		if wrapped := wrappedOperands(c); wrapped != nil {
			return f.callModel("errorfWrapping", args, wrapped), true
		}
	}
	if f.source.Pkg == f.Source.Models.SSA {
		return nil, false
	}
	return f.regexpCall(name, c, args)
}

// intrinsicCall is specialCall for a function of package models.
func (f *function) intrinsicCall(name string, c *ssa.CallCommon, args words) (results words, special bool) {
	switch name {
	case "unmodelled":
		f.Return(f.giveUp(constant.StringVal(c.Args[0].(*ssa.Const).Value))...)
		return nil, true
	case "recast":
		return args, true
	case "holders", "setHolders":
		at, region := f.holdersOf(c.Args[0])
		if len(c.Args) == 1 {
			return words{f.Load(region, at[0], at[1])}, true
		}
		f.Store(region, at[0], at[1], args[2])
		return nil, true
	case "mayWrapNil":
		wrapper, ok := types.Unalias(pointee(c.Args[0])).(*types.Named)
		return words{ir.Constant(term.Truth(!ok || f.mayWrapNil(wrapper)))}, true
	case "mayBeZero":
		return words{ir.Constant(term.Truth(f.makesZero(pointee(c.Args[0]))))}, true
	case "errorsMayClash":
		made := f.Program.values()
		return words{ir.Constant(term.Truth(made == nil || made.errorsMayClash()))}, true
	case "mayRecoverNil":
		return words{ir.Constant(term.Truth(f.Source.PanicNil))}, true
	case "firstWord":
		return args[:1], true
	case "known":
		return f.Emit(ir.Instr{Kind: ir.Concrete, Text: ir.IfKnown, Args: args[:1]}, boolRegion), true
	case "supplied", "handed":
		return words{f.isTrusted(args[0], name == "supplied")}, true
	case "anyApart", "anyShared":
		return f.anyOf(c.Signature().Results(), name == "anyApart"), true
	case "inner":
		return f.fieldNamed(pointee(c.Args[0]), args[:2], constant.StringVal(c.Args[1].(*ssa.Const).Value)), true
	case "forgetPrivate":
		f.forgetPrivate(pointee(c.Args[0]), args)
		return nil, true
	case "declares":
		return words{ir.Constant(term.Truth(f.declaresMethod(strings.Fields(constant.StringVal(c.Args[0].(*ssa.Const).Value)))))}, true
	case "firstPointerIn":
		cells, want := f.Layouts.Of(pointee(c.Args[0])).Cells(), f.Layouts.Of(types.Typ[types.UnsafePointer]).Words[0].Mutable
		return f.cellAddress(args, cells[slices.IndexFunc(cells, func(c layout.Cell) bool { return c.Mutable == want })]), true
	}
	return nil, false
}

// holdersOf is the word in which a lock counts its holders.
func (f *function) holdersOf(lock ssa.Value) (at words, region *ir.Region) {
	cells := f.Layouts.Of(pointee(lock)).Cells()
	word := cells[slices.IndexFunc(cells, func(c layout.Cell) bool { return c.Mutable.Kept })]
	return f.cellAddress(f.pointer(lock), word), word.Mutable
}

// deferredStandIn is for a deferred call whose target is not known. That may be one that the lowering wrote, which no list of the program's functions has.
func (p *Program) deferredStandIn(sig types.Type) *ir.Func {
	return p.helper("deferred", sig, p.Layouts.Regions(sig), nil, func(b *builder) {
		b.Emit(ir.Instr{Kind: ir.Hole, Args: b.Params})
		b.Return()
	})
}

// try calls a function value with a context, and returns what it throws, or zeros.
func (b *builder) try(fn *ssa.Function, callee words, context ir.Value) {
	handler := b.NewBlock()
	b.Handler = handler
	body := b.NewBlock()
	b.Jump(body)
	b.Block = body
	sig := fn.Params[0].Type()
	b.Emit(ir.Instr{
		Kind: ir.CallValue, Func: b.deferredStandIn(sig),
		Args: words{callee[0], callee[1], context}, WithContext: true,
	})
	b.Return(b.zero(fn.Signature.Results())...)
	b.Block = handler
	b.Return(b.catch()...)
}
