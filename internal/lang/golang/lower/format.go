package lower

import (
	"errors"
	"fmt"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// harmlessToFormat lists types whose formatting methods write nothing and call no others.
var harmlessToFormat = []string{
	"*errors.errorString", "*fmt.wrapError", "*fmt.wrapErrors", "time.Duration",
	"*" + load.ModelsPath + ".wrapsOne", "*" + load.ModelsPath + ".wrapsSeveral",
}

func hasFormatMethod(t types.Type) bool {
	return slices.ContainsFunc(formatMethods, func(name string) bool {
		_, found := types.LookupSelection(t, false, nil, name)
		return found
	})
}

// plain reports whether fmt can format any value of the type without running code that might write.
func plain(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] || slices.Contains(harmlessToFormat, t.String()) {
		return true
	}
	seen[t] = true
	if hasFormatMethod(t) {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		// Reflection cannot call the methods of what is in an unexported field.
		return !query.AnyField(t, func(v *types.Var) bool {
			return (v.Exported() || v.Embedded()) && !plain(v.Type(), seen)
		})
	case *types.Map:
		return plain(t.Key(), seen) && plain(t.Elem(), seen)
	case interface{ Elem() types.Type }:
		return plain(t.Elem(), seen)
	}
	return !types.IsInterface(t)
}

// operandNumber stands in for an operand of fmt.Errorf.
type operandNumber int

func (operandNumber) Error() string { return "" }

// wrappedOperands asks the real fmt.Errorf what a call of it wraps. It gives the last two
// arguments of the model errorfWrapping, or nil if the format or the operands' count varies.
func wrappedOperands(c *ssa.CallCommon) words {
	pattern, isConst := c.Args[0].(*ssa.Const)
	count, counted := variadicCount(c.Args[1])
	if !isConst || !counted || count >= 64 {
		return nil
	}
	operands := make([]any, count)
	for i := range operands {
		operands[i] = operandNumber(i)
	}
	err := fmt.Errorf(constant.StringVal(pattern.Value), operands...)
	wrapped := []error{errors.Unwrap(err)}
	list, several := err.(interface{ Unwrap() []error })
	if several {
		wrapped = list.Unwrap()
	}
	var mask int64
	for i := range count {
		if slices.Contains(wrapped, error(operandNumber(i))) {
			mask |= 1 << i
		}
	}
	return words{ir.Int(mask), ir.Constant(term.Truth(several))}
}

func variadicCount(v ssa.Value) (count int64, known bool) {
	if slice, ok := v.(*ssa.Slice); ok && slice.Low == nil && slice.High == nil {
		if array, ok := slice.X.(*ssa.Alloc); ok {
			return pointee(array).Underlying().(*types.Array).Len(), true
		}
	}
	return 0, isNilConstant(v)
}
