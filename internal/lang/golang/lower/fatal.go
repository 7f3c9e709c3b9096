package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/fatal"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// The runtime's words for the fatal errors that package fatal looks for.
const (
	Deadlock      = "all goroutines are asleep - deadlock!"
	StackOverflow = "stack overflow"
	OutOfMemory   = "out of memory"
)

// checkFatal comes before an instruction of the checked code.
func (f *function) checkFatal(in ssa.Instruction) {
	switch in.(type) {
	case *ssa.Call, *ssa.MakeSlice, *ssa.MapUpdate:
	default:
		return
	}
	if f.Block == nil || !f.effects().IsChecked(f.source) {
		return
	}
	if f.fatals().WritesUnderReadLock(in) {
		f.If(f.Not(f.Concrete()), func() { f.opaque("a write to a map under a read lock", types.NewTuple(), nil) }, nil)
	}
	switch in := in.(type) {
	case *ssa.MakeSlice:
		f.checkAllocation(in)
	case *ssa.Call:
		f.checkRelock(in)
		f.checkProgress(in)
	}
}

func (b *builder) checkOrDie(cond ir.Value, how ir.Fatality, message string, operands ...ir.Value) {
	if cond != yes {
		site := &ir.Site{Failure: ir.Fatal, Fatality: how, Message: message, Position: *b.Position}
		b.Emit(ir.Instr{Kind: ir.Check, Site: site, Args: append(words{cond}, operands...)})
	}
}

// checkAllocation leaves to makeSlice the sizes that the runtime refuses with a panic.
func (f *function) checkAllocation(in *ssa.MakeSlice) {
	size := f.Source.Sizes.Sizeof(elemOf(in.Type()))
	if size == 0 || !f.fatals().IsDecoded(in.Cap) {
		return
	}
	count := f.index(in.Cap)
	fits := f.Le(count, ir.Int(ir.MaxAllocation/size))
	f.checkOrDie(f.or(fits, f.less(ir.Int(ir.MaxLength/size), count)), ir.Exhaustion, OutOfMemory, count)
}

func (f *function) checkRelock(call *ssa.Call) {
	shares, relocks := f.fatals().Relocks(call)
	if !relocks {
		return
	}
	at, region := f.holdersOf(call.Call.Args[0])
	holders, none := f.Load(region, at[0], at[1]), ir.Constant(region.Zero())
	free := f.eq(holders, none)
	if shares {
		free = f.Le(none, holders)
	}
	f.checkOrDie(free, ir.Deadlock, Deadlock, holders)
}

func (f *function) checkProgress(call *ssa.Call) {
	changing, repeats := fatal.Repeats(call)
	if !repeats {
		return
	}
	differs := no
	for _, i := range changing {
		now, next := f.value(f.source.Params[i]), f.value(call.Call.Args[i])
		word := 0
		if !query.Is(f.source.Params[i].Type(), types.IsInteger|types.IsBoolean) {
			word = layout.Len // of a part of itself
		}
		differs = f.or(differs, f.Not(f.Op(term.OpEq, now[word], next[word])))
	}
	f.checkOrDie(differs, ir.Runaway, StackOverflow)
}
