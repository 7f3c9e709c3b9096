package ir

import (
	"fmt"
	"slices"

	"cosym/internal/term"
)

// Validate checks that every block ends properly and every instruction has operands of the right sorts.
func Validate(f *Func, body *Body) error {
	for _, b := range body.Blocks {
		if len(b.Instrs) == 0 {
			return fmt.Errorf("invalid IR in %s: %s is empty", f.Name, b)
		}
		for i := range b.Instrs {
			in := &b.Instrs[i]
			if last := i == len(b.Instrs)-1; in.Kind.Terminates() != last || last && len(b.Next) != successorCount(in.Kind) {
				return fmt.Errorf("invalid IR in %s: %s does not end properly at %q", f.Name, b, in)
			}
			if !wellSorted(f, body, in) {
				return fmt.Errorf("invalid IR in %s: wrong operands in %s: %q", f.Name, b, in)
			}
		}
	}
	return nil
}

func successorCount(k Kind) int {
	switch k {
	case Jump:
		return 1
	case Branch:
		return 2
	}
	return 0
}

type sorts []term.Sort

func (s sorts) are(want ...term.Sort) bool { return slices.Equal(s, want) }

func (s sorts) start(want term.Sort) bool { return len(s) > 0 && s[0] == want }

func (s sorts) fit(regions []*Region) bool {
	return slices.EqualFunc(s, regions, func(sort term.Sort, r *Region) bool { return sort == r.Sort })
}

func wellSorted(f *Func, body *Body, in *Instr) bool {
	const addr, i64, boolean = term.Addr, term.I64, term.Bool
	args, dst := make(sorts, 0, 8), make(sorts, 0, 8)
	for _, arg := range in.Args {
		args = append(args, body.Sort(arg))
	}
	for _, r := range in.Dst {
		dst = append(dst, body.Regs[r].Sort)
	}
	if in.WithContext {
		args = args[:len(args)-1]
	}
	switch in.Kind {
	case Move, Choose:
		return args.are(dst...)
	case Compute:
		return len(dst) == 1 && len(args) == in.Op.Arity() && computes(in.Op, dst[0], args)
	case Field:
		return args.are(addr) && dst.are(addr)
	case Alloc, Local, Context:
		return args.are() && dst.are(addr)
	case Load:
		return args.are(addr, in.Region.RowSort()) && dst.are(in.Region.Sort)
	case Store:
		return args.are(addr, in.Region.RowSort(), in.Region.Sort)
	case Copy:
		row := in.Region.RowSort()
		return args.are(addr, row, addr, row, row) && in.Region.Sort == in.Source.Sort && row == in.Source.RowSort()
	case Clear:
		return args.are(addr, i64, i64) || args.are(addr)
	case Mismatch:
		return args.are(addr, i64, addr, i64, i64) && dst.are(i64) && in.Region.Immutable
	case Key:
		return dst.are(i64) && (in.Region == nil || in.Region.Immutable && args.are(addr, i64, i64))
	case Is:
		return args.are(i64) && dst.are(boolean)
	case Call, CallValue, Invoke, Dispatch:
		return args.fit(in.Func.Params) && dst.fit(in.Func.Results) && (in.Kind == Call || args.start(i64))
	case Claim, Suppose:
		return args.fit(in.Func.Params) && sorts{boolean}.fit(in.Func.Results) && (in.Kind == Suppose || dst.are(boolean))
	case All, Count:
		return len(args) > 1 && args[0] == args[1] && args[1:].fit(in.Func.Params) && sorts{boolean}.fit(in.Func.Results) &&
			(in.Kind == All && dst.are(boolean) || in.Kind == Count && dst.are(args[0]))
	case Check:
		return args.start(boolean) && in.Site != nil && (in.Site.Raise == nil || args[1:].fit(in.Site.Raise.Params))
	case Assume, Branch, Keep:
		return args.are(boolean)
	case Concrete:
		return dst.are(boolean)
	case Hole, Rethrow:
		return args.start(i64)
	case Print:
		return args.are(i64, addr, i64, i64)
	case Object:
		return args.are(i64, addr, i64) && in.Args[0].IsConst()
	case Return:
		return args.fit(f.Results)
	case Throw:
		return in.Site != nil
	}
	return true
}

func computes(op term.Op, result term.Sort, args sorts) bool {
	last := args[len(args)-1]
	switch {
	case op == term.OpIte:
		return args.are(term.Bool, result, result)
	case op == term.OpEq:
		return result == term.Bool && args[0] == last
	case op == term.OpNot || op == term.OpAnd || op == term.OpOr:
		return result == term.Bool && args[0] == result && last == result
	case op == term.OpToInteger:
		return last <= term.I64 && result == term.Integer
	case op == term.OpWrap:
		return last == term.Integer && result <= term.I64
	case last == term.Integer && op == term.OpSLt:
		return result == term.Bool && args[0] == last
	case last == term.Integer || op == term.OpFloorDiv || op == term.OpFloorMod:
		exact := []term.Op{term.OpAdd, term.OpSub, term.OpMul, term.OpFloorDiv, term.OpFloorMod}
		return result == term.Integer && args.are(result, result) && slices.Contains(exact, op)
	case last > term.I64 || args[0] != last:
		return false
	case op.Compares():
		return result == term.Bool
	case op == term.OpTrunc:
		return result <= last
	case op == term.OpZExt || op == term.OpSExt:
		return last <= result && result <= term.I64
	}
	return op.Converts() || result == last
}
