package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

var outputNames = []string{"dst", "dest", "out", "output"}

// IsOutput reports whether a parameter of a built function is a buffer to be filled:
// a slice that is named like one, or that the function writes and never reads.
func IsOutput(p *ssa.Parameter) bool {
	if _, ok := p.Type().Underlying().(*types.Slice); !ok {
		return false
	}
	var use usage
	use.follow(p, map[ssa.Value]bool{})
	return slices.Contains(outputNames, p.Name()) || use.written && !use.read
}

// outputSlices are the function's output buffers and the slices of them.
func outputSlices(fn *ssa.Function) map[ssa.Value]bool {
	found := map[ssa.Value]bool{}
	for _, p := range fn.Params {
		if IsOutput(p) {
			new(usage).follow(p, found)
		}
	}
	return found
}

// maxUsageDepth bounds the calls that a slice is followed through. Without it a chain of calls costs the square of its length.
const maxUsageDepth = 16

type usage struct {
	read, written bool
	depth         int
}

func (u *usage) follow(v ssa.Value, seen map[ssa.Value]bool) {
	if seen[v] {
		return
	}
	seen[v] = true
	for _, user := range *v.Referrers() {
		switch user := user.(type) {
		case *ssa.Slice, *ssa.Phi, *ssa.IndexAddr, *ssa.FieldAddr:
			u.follow(user.(ssa.Value), seen)
		case *ssa.Store:
			u.written = u.written || user.Addr == v
		case *ssa.UnOp:
			u.read = u.read || len(*user.Referrers()) > 0
		case *ssa.Convert:
			u.read = true
		case *ssa.Call:
			u.followCall(&user.Call, v, seen)
		}
	}
}

func (u *usage) followCall(c *ssa.CallCommon, v ssa.Value, seen map[ssa.Value]bool) {
	if builtin := query.Builtin(c); builtin != "" {
		if builtin == "copy" {
			u.written, u.read = u.written || c.Args[0] == v, u.read || c.Args[1] == v
		}
		return
	}
	callee := c.StaticCallee()
	if callee != nil {
		ensureBuilt(callee)
	}
	if i := slices.Index(c.Args, v); callee != nil && i >= 0 && i < len(callee.Params) && len(callee.Blocks) > 0 && u.depth < maxUsageDepth {
		u.depth++
		u.follow(callee.Params[i], seen)
		u.depth--
	} else {
		u.read = true
	}
}
