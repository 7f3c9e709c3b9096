package fatal

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"io"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// Repeats reports whether a call runs its own function again, with nothing written since that was entered. If the
// arguments at the changing indices are as they were, it does so for ever. A list or text among them is a part of itself.
func Repeats(call *ssa.Call) (changing []int, repeats bool) {
	fn := call.Parent()
	if call.Call.StaticCallee() != fn {
		return nil, formatsReceiver(call) && writesNothingBefore(call)
	}
	for i, param := range fn.Params {
		switch arg := call.Call.Args[i]; {
		case isCopyOf(arg, param):
		case mayStay(arg, param):
			changing = append(changing, i)
		default:
			return nil, false
		}
	}
	return changing, len(fn.FreeVars) == 0 && writesNothingBefore(call)
}

// isCopyOf allows for the variable that go/ssa gives a parameter whose fields are selected.
func isCopyOf(v ssa.Value, param *ssa.Parameter) bool {
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return v == param
	}
	variable, ok := load.X.(*ssa.Alloc)
	return ok && query.All(*variable.Referrers(), func(user ssa.Instruction) bool {
		store, stores := user.(*ssa.Store)
		return stores && store.Val == param || onlyReads(user)
	}) && slices.ContainsFunc(*param.Referrers(), func(user ssa.Instruction) bool {
		store, stores := user.(*ssa.Store)
		return stores && store.Addr == variable
	})
}

func onlyReads(user ssa.Instruction) bool {
	switch user := user.(type) {
	case *ssa.UnOp, *ssa.DebugRef:
		return true
	case *ssa.FieldAddr:
		return query.All(*user.Referrers(), onlyReads)
	}
	return false
}

// mayStay is false for an argument that plainly changes, and for a pointer, which is taken to lead on.
func mayStay(arg ssa.Value, param *ssa.Parameter) bool {
	isStep := func(v ssa.Value) bool {
		c, ok := v.(*ssa.Const)
		return ok && c.Value != nil && c.Value.Kind() == constant.Int && constant.Sign(c.Value) != 0
	}
	switch arg := arg.(type) {
	case *ssa.Slice:
		return arg.X == param && arg.Max == nil && !isStep(arg.Low) && !query.IsPointer(param.Type())
	case *ssa.BinOp:
		if (arg.Op == token.ADD || arg.Op == token.SUB) && arg.X == param && isStep(arg.Y) || arg.Op == token.REM && arg.Y == param {
			return false
		}
	}
	return query.Is(param.Type(), types.IsInteger|types.IsBoolean)
}

// writesNothingBefore reports whether all that may run before a call in its function does the same each time.
func writesNothingBefore(call *ssa.Call) bool {
	pure, seen := purity{call.Parent(): true}, map[*ssa.BasicBlock]bool{}
	before := slices.Clone(call.Block().Instrs[:slices.Index(call.Block().Instrs, ssa.Instruction(call))])
	for work := slices.Clone(call.Block().Preds); len(work) > 0; work = work[1:] {
		if !seen[work[0]] {
			seen[work[0]] = true
			before, work = append(before, work[0].Instrs...), append(work, work[0].Preds...)
		}
	}
	isOwn := func(in ssa.Instruction) bool {
		earlier, ok := in.(*ssa.Call)
		return ok && earlier.Call.StaticCallee() == call.Parent()
	}
	if slices.ContainsFunc(before, isOwn) {
		before = slices.Collect(query.Instructions(call.Parent()))
	}
	return query.All(before, pure.holdsOf)
}

// purity has the functions that are known, or for now taken, to write nothing.
type purity map[*ssa.Function]bool

// computing are the packages whose plain functions only compute, unless they are given a func.
var computing = []string{"math", "math/bits", "path", "strings", "unicode", "unicode/utf8"}

func (p purity) holdsOf(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.Alloc, *ssa.BinOp, *ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert, *ssa.DebugRef, *ssa.Extract, *ssa.Field,
		*ssa.FieldAddr, *ssa.If, *ssa.Index, *ssa.IndexAddr, *ssa.Jump, *ssa.Lookup, *ssa.MakeInterface, *ssa.MakeSlice,
		*ssa.Panic, *ssa.Phi, *ssa.Range, *ssa.Return, *ssa.Slice, *ssa.TypeAssert:
		return true
	case *ssa.UnOp:
		return in.Op != token.ARROW
	case *ssa.Next:
		return in.IsString
	case *ssa.Store:
		return isLocal(in.Addr)
	case *ssa.Call:
		return p.holdsOfCall(&in.Call, in.Parent())
	}
	return false
}

func (p purity) holdsOfCall(call *ssa.CallCommon, from *ssa.Function) bool {
	callee := call.StaticCallee()
	if callee == nil {
		return slices.Contains([]string{"len", "cap", "min", "max"}, query.Builtin(call))
	} else if slices.Contains(computing, pathOf(callee)) {
		return !slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return query.IsNullable(arg.Type()) })
	}
	if _, known := p[callee]; !known {
		p[callee] = true
		// The functions of other packages may not have been built.
		p[callee] = callee.Pkg == from.Pkg && len(callee.Blocks) > 0 && query.All(slices.Collect(query.Instructions(callee)), p.holdsOf)
	}
	return p[callee]
}

// formatMethod is the one that package fmt gets the text of a type from, or nil.
func formatMethod(program *ssa.Program, t types.Type) *ssa.Function {
	for _, name := range []string{"Format", "Error", "String"} {
		if selection, has := types.LookupSelection(t, false, nil, name); has && selection.Kind() == types.MethodVal {
			return program.FuncValue(selection.Obj().(*types.Func).Origin())
		}
	}
	return nil
}

// formatsReceiver reports whether a String or Error method has package fmt call it again on its own receiver.
func formatsReceiver(call *ssa.Call) bool {
	fn, callee := call.Parent(), call.Call.StaticCallee()
	if callee == nil || pathOf(callee) != "fmt" || !callee.Signature.Variadic() || strings.Contains(callee.Name(), "can") ||
		fn.Signature.Recv() == nil || len(fn.Params) != 1 || formatMethod(fn.Prog, fn.Params[0].Type()) != query.Origin(fn) {
		return false
	}
	args := call.Call.Args
	operands := variadicOperands(args[len(args)-1])
	for i, operand := range operands {
		box, ok := operand.(*ssa.MakeInterface)
		if !ok || !isCopyOf(box.X, fn.Params[0]) {
			continue
		} else if !strings.HasSuffix(callee.Name(), "f") {
			return true
		}
		if pattern, ok := args[len(args)-2].(*ssa.Const); ok && asksForText(constant.StringVal(pattern.Value), i, len(operands)) {
			return true
		}
	}
	return false
}

// variadicOperands are those that a call writes out.
func variadicOperands(list ssa.Value) (operands []ssa.Value) {
	slice, ok := list.(*ssa.Slice)
	if !ok {
		return nil
	}
	array, ok := slice.X.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" {
		return nil
	}
	for _, user := range *array.Referrers() {
		if element, ok := user.(*ssa.IndexAddr); ok {
			operands = append(operands, (*element.Referrers())[0].(*ssa.Store).Val)
		}
	}
	return operands
}

// probe notes that package fmt has asked for its text.
type probe struct{ asked *bool }

func (p probe) String() string {
	*p.asked = true
	return ""
}

// asksForText asks the real package whether a pattern calls the method of one of some operands.
func asksForText(pattern string, index, count int) (asked bool) {
	operands := slices.Repeat([]any{0}, count)
	operands[index] = probe{&asked}
	fmt.Fprintf(io.Discard, pattern, operands...)
	return asked
}
