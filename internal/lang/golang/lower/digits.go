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
	var holdsDigits func(t types.Type) bool
	holdsDigits = func(t types.Type) bool {
		if seen[t] {
			return false
		} else if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Name() == "Word" && named.String() == "math/big.Word" {
			return true
		}
		switch seen[t] = true; u := t.Underlying().(type) {
		case *types.Struct:
			return query.AnyField(u, func(field *types.Var) bool { return holdsDigits(field.Type()) })
		case *types.Pointer:
			return false
		case interface{ Elem() types.Type }:
			return holdsDigits(u.Elem())
		}
		return false
	}
	for t := range made.handled {
		if holdsDigits(t) {
			return true
		}
	}
	return slices.ContainsFunc(made.arguments, holdsDigits)
}

// decoderName matches the methods that parse into a number of math/big, and the library's functions that call those.
var decoderName = regexp.MustCompile(`^(GobDecode|SetString|Unmarshal(Text|JSON)?|Decode(Element|Value)?|([FS]s|S)can(f|ln)?|TextVar)(\$\w+)?$`)

// maySignZero reports whether the program may make a number of math/big that is zero and negative.
// GobDecode takes the sign as it comes, and a parser that fails drops a number's digits but not its sign.
func (made *madeValues) maySignZero() bool {
	for fn, calls := range made.calls {
		if isDecoder(fn) && (fn.Name() == "GobDecode" || !isOfBig(fn) || forwards(fn) || !query.All(calls, startsAtZero)) {
			return true
		}
	}
	for name := range made.indirect {
		if decoderName.MatchString(name) {
			return true
		}
	}
	return slices.ContainsFunc(made.funcs, isDecoder)
}

func isDecoder(fn *ssa.Function) bool {
	return decoderName.MatchString(fn.Name()) && (isOfBig(fn) || slices.ContainsFunc(tupleTypes(fn.Signature.Params()), func(t types.Type) bool {
		if list, ok := t.(*types.Slice); ok {
			t = list.Elem()
		}
		return types.IsInterface(t) || t.String() == "reflect.Value"
	}))
}

func isOfBig(fn *ssa.Function) bool {
	return fn.Object() != nil && fn.Object().Pkg() != nil && fn.Object().Pkg().Path() == "math/big"
}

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
