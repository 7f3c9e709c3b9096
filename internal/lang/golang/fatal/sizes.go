package fatal

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// IsDecoded reports whether a number may be computed from the contents of bytes or of a text.
func (a *Analysis) IsDecoded(size ssa.Value) bool {
	return origins{a, map[ssa.Value]bool{}}.isDecoded(size)
}

// origins follows a number back through arithmetic, variables, fields and the calls that name their callees.
type origins struct {
	*Analysis
	seen map[ssa.Value]bool
}

func (o origins) anyDecoded(values ...ssa.Value) bool {
	return slices.ContainsFunc(values, o.isDecoded)
}

func (o origins) isDecoded(v ssa.Value) bool {
	if o.seen[v] {
		return false
	}
	o.seen[v] = true
	switch v := v.(type) {
	case *ssa.BinOp:
		return o.anyDecoded(v.X, v.Y)
	case *ssa.Convert:
		return o.isDecoded(v.X)
	case *ssa.ChangeType:
		return o.isDecoded(v.X)
	case *ssa.Phi:
		return o.anyDecoded(v.Edges...)
	case *ssa.Index, *ssa.Lookup:
		return isByte(v.Type())
	case *ssa.Field:
		structure, ok := v.X.Type().Underlying().(*types.Struct)
		return ok && o.anyDecoded(o.stored[structure.Field(v.Field).Origin()]...)
	case *ssa.UnOp:
		return v.Op == token.MUL && o.holdsDecoded(v.X) || v.Op != token.MUL && o.isDecoded(v.X)
	case *ssa.Extract:
		call, ok := v.Tuple.(*ssa.Call)
		return ok && o.givesDecoded(&call.Call, v.Index)
	case *ssa.Call:
		return o.givesDecoded(&v.Call, 0)
	case *ssa.Parameter:
		i := slices.Index(v.Parent().Params, v)
		return slices.ContainsFunc(o.calls[query.Origin(v.Parent())], func(call ssa.CallInstruction) bool {
			return o.isDecoded(call.Common().Args[i])
		})
	}
	return false
}

func isByte(t types.Type) bool { return types.Identical(t.Underlying(), types.Typ[types.Byte]) }

func (o origins) holdsDecoded(address ssa.Value) bool {
	switch address := address.(type) {
	case *ssa.IndexAddr:
		return isByte(address.Type().Underlying().(*types.Pointer).Elem())
	case *ssa.FieldAddr:
		return o.anyDecoded(o.stored[fieldAt(address)]...) || isLocal(address) && o.holdsDecoded(address.X)
	case *ssa.Alloc:
		return slices.ContainsFunc(*address.Referrers(), func(user ssa.Instruction) bool {
			_, toDecoder := user.(*ssa.MakeInterface)
			store, stores := user.(*ssa.Store)
			return toDecoder || stores && o.isDecoded(store.Val)
		})
	}
	return false
}

func (o origins) givesDecoded(call *ssa.CallCommon, result int) bool {
	callee := call.StaticCallee()
	switch {
	case call.IsInvoke():
		return call.Method.Name() == "ReadByte" || call.Method.Pkg() != nil && call.Method.Pkg().Path() == "encoding/binary"
	case callee == nil:
		return slices.Contains([]string{"min", "max"}, query.Builtin(call)) && o.anyDecoded(call.Args...)
	case o.checked[query.Origin(callee)]:
		return slices.ContainsFunc(callee.Blocks, func(block *ssa.BasicBlock) bool {
			exit, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
			return returns && o.isDecoded(exit.Results[result])
		})
	case pathOf(callee) == "encoding/binary":
		return result == 0 && strings.Contains(callee.Name(), "int") && !strings.HasPrefix(callee.Name(), "Put")
	}
	return callee.Name() == "ReadByte" || pathOf(callee) == "strconv" && result == 0
}
