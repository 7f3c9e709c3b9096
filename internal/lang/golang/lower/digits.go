package lower

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// findsSharedDigits reports whether the program may change a number of math/big behind its back, through
// Bits, SetBits or a shallow copy. One may then be zero and have a sign, and the package promises nothing.
func (p *Program) findsSharedDigits() bool {
	made := p.values()
	if made == nil {
		return true
	}
	seen := map[types.Type]bool{}
	holds := func(t types.Type) bool { return holdsDigits(t, seen) }
	for t := range made.handled {
		if holds(t) {
			return true
		}
	}
	// Unsafe code and reflection can copy a number that they are given a pointer to.
	untyped := slices.Clone(made.recast)
	if made.reflects >= movesData {
		for _, box := range made.boxed {
			untyped = append(untyped, box.X.Type())
		}
	}
	reached := map[types.Type]bool{}
	return slices.ContainsFunc(made.arguments, holds) ||
		slices.ContainsFunc(untyped, func(t types.Type) bool { return leadsTo(t, isDigit, reached) })
}

func isDigit(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "Word" && named.String() == "math/big.Word"
}

// holdsDigits reports whether a copy of a value shares a number's digits. Seen has the types that are known not to.
func holdsDigits(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || isDigit(t) {
		return isDigit(t)
	}
	seen[t] = true
	switch t.Underlying().(type) {
	case *types.Basic, *types.Pointer, *types.Interface, *types.Signature:
		return false
	}
	return slices.ContainsFunc(partsOf(t), func(part types.Type) bool { return holdsDigits(part, seen) })
}

var (
	// keepsSign matches the functions of math/big that leave no zero with a sign.
	keepsSign = regexp.MustCompile(`^(New(Int|Rat|Float)|Jacobi|Add|Sub|Mul|MulRange|Binomial|Neg|Abs|Inv|Quo|Rem|` +
		`QuoRem|Div|Mod|DivMod|Exp|GCD|ModInverse|ModSqrt|Sqrt|Rand|Lsh|Rsh|And|AndNot|Or|Xor|Not|Copy|` +
		`Set(Int|Int64|Uint64|Float64|Bytes|Bit|Frac|Frac64|Rat|Prec|Mode|Inf|MantExp)?|` +
		`Sign|Signbit|Cmp|CmpAbs|Bit|BitLen|TrailingZeroBits|Bytes|FillBytes|Is(Int|Int64|Uint64|Inf)|ProbablyPrime|` +
		`Int|Int64|Uint64|Float32|Float64|Rat|Num|Denom|Prec|MinPrec|Mode|Acc|MantExp|FloatPrec|` +
		`String|Text|Append|AppendText|Format|RatString|FloatString|Marshal(Text|JSON)|GobEncode|Error)$`)
	// parses matches those that may, but not if their receiver is new.
	parses = regexp.MustCompile(`^(SetString|Unmarshal(Text|JSON)|Scan|Parse)$`)
	// onlyReads matches the library's other functions and methods that take any value, and decode into none.
	onlyReads = regexp.MustCompile(`^((Fp|Sp|P)rint|Append|Fatal|Panic|Error|Log|Skip)(f|ln)?$|^(Debug|Info|Warn)$|` +
		`^(Marshal(Indent)?|Encode|Execute(Template)?|TypeOf|ValueOf|DeepEqual|As|Is|Slice(Stable)?|Any|With|` +
		`WithValue|Value|Load|Store|LoadOrStore|Delete|Swap|CompareAndSwap|Put|Push(Back|Front)?|KeepAlive|SetFinalizer)$`)
)

// maySignZero reports whether the program may make a number of math/big that is zero and negative.
// GobDecode takes the sign as it comes, and a parser that fails drops a number's digits but not its sign.
func (p *Program) maySignZero(made *madeValues) bool {
	for fn, calls := range made.calls {
		parsesAnew := isOfBig(fn) && !forwards(fn) && parses.MatchString(fn.Name()) && query.All(calls, startsAtZero)
		if p.mayDecode(fn) && !parsesAnew {
			return true
		}
	}
	for name, calls := range made.indirect {
		takesAny := slices.ContainsFunc(calls, func(call *ssa.CallCommon) bool { return takesNumbers(call.Signature()) })
		if name == "GobDecode" || parses.MatchString(name) || takesAny && !onlyReads.MatchString(name) {
			return true
		}
	}
	return slices.ContainsFunc(made.funcs, p.mayDecode)
}

// mayDecode reports whether a function of the library may parse into a number. The program's own are scanned.
func (p *Program) mayDecode(fn *ssa.Function) bool {
	if fn.Object() == nil {
		return false
	} else if isOfBig(fn) {
		return !keepsSign.MatchString(fn.Object().Name())
	}
	return (p.isStandard(fn) || forwards(fn)) && takesNumbers(fn.Signature) && !onlyReads.MatchString(fn.Object().Name())
}

// takesNumbers reports whether a function may get a number in an interface, or by reflection, and so parse into it.
func takesNumbers(sig *types.Signature) bool {
	return slices.ContainsFunc(query.TupleTypes(sig.Params()), func(t types.Type) bool {
		if list, ok := t.Underlying().(*types.Slice); ok {
			t = list.Elem()
		}
		methods, ok := t.Underlying().(*types.Interface)
		if !ok {
			return isReflectValue(t)
		}
		for method := range methods.Methods() {
			if method.Name() == "GobDecode" || parses.MatchString(method.Name()) {
				return true
			}
		}
		return methods.Empty()
	})
}

func isOfBig(fn *ssa.Function) bool { return pathOf(fn) == "math/big" }

// startsAtZero reports whether a call is the first use of its receiver, which is a new variable.
func startsAtZero(call *ssa.CallCommon) bool {
	made, ok := call.Args[0].(*ssa.Alloc)
	if !ok {
		return false
	}
	for _, in := range made.Block().Instrs {
		if _, isNote := in.(*ssa.DebugRef); !isNote && slices.Contains(*made.Referrers(), in) {
			first, ok := in.(*ssa.Call)
			return ok && first.Common() == call
		}
	}
	return false
}
