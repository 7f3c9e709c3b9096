package effects

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
)

// Pool is a package variable of type sync.Pool, all of whose items are pointers of one type.
type Pool struct {
	Item  types.Type
	Place *ir.Place
	// hasNew says that its declaration sets New, so that Get never gives a nil interface.
	hasNew bool
	// mixed says that it is used in some way that the scan does not know.
	mixed bool
}

type pools struct {
	byVariable map[*ssa.Global]*Pool
	byItem     map[*ssa.MakeInterface]*Pool
}

// PoolOf gives the pool from which a call gets an item, or nil.
func (a *Analysis) PoolOf(call *ssa.CallCommon) *Pool {
	if !isCallOf(call, "(*sync.Pool).Get") {
		return nil
	}
	g, _ := call.Args[0].(*ssa.Global)
	pool := a.pools.byVariable[g]
	if pool == nil || pool.mixed || !pool.hasNew || a.unordered[g] {
		return nil
	}
	return pool
}

// PoolFor gives the place of the pool that an item goes into, or nil.
func (a *Analysis) PoolFor(item *ssa.MakeInterface) *ir.Place {
	if pool := a.pools.byItem[item]; pool != nil {
		return pool.Place
	}
	return nil
}

func isCallOf(call *ssa.CallCommon, name string) bool {
	return call.StaticCallee() != nil && call.StaticCallee().String() == name
}

// scanPools accounts for an instruction's use of a pool.
func (a *Analysis) scanPools(in ssa.Instruction, unseen bool) {
	var space [8]*ssa.Value
	for _, operand := range in.Operands(space[:0]) {
		g, ok := (*operand).(*ssa.Global)
		if !ok || !isPool(pointee(g)) || !a.checked[g.Pkg.Pkg] {
			continue
		}
		pool := a.pools.byVariable[g]
		if pool == nil {
			pool = &Pool{Place: &ir.Place{Name: "item of " + g.String(), Filled: true}, mixed: a.isOpenVariable(g)}
			a.pools.byVariable[g] = pool
		}
		if unseen || !a.understands(pool, g, in) {
			pool.mixed = true
		}
	}
}

func isPool(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == "Pool" && named.String() == "sync.Pool"
}

func (a *Analysis) isOpenVariable(g *ssa.Global) bool {
	return g.Object() == nil || g.Object().Exported() && !a.closed[g.Pkg.Pkg] || a.Pinned(g)
}

func (a *Analysis) understands(pool *Pool, g *ssa.Global, in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.DebugRef:
		return true
	case ssa.CallInstruction:
		return isCallOf(in.Common(), "(*sync.Pool).Get") || isCallOf(in.Common(), "(*sync.Pool).Put") && a.admits(pool, in.Common().Args[1])
	case *ssa.FieldAddr:
		return in.Parent() == g.Pkg.Func("init") && a.setsNew(pool, in)
	case *ssa.Store: // of a literal that was made apart
		copied, ok := in.Val.(*ssa.UnOp)
		if !ok || in.Addr != g || in.Parent() != g.Pkg.Func("init") {
			return false
		}
		literal, ok := copied.X.(*ssa.Alloc)
		return ok && query.All(*literal.Referrers(), func(user ssa.Instruction) bool {
			field, selects := user.(*ssa.FieldAddr)
			return user == copied || selects && a.setsNew(pool, field)
		})
	}
	return false
}

// setsNew goes by the one field of a pool that other packages can name.
func (a *Analysis) setsNew(pool *Pool, field *ssa.FieldAddr) bool {
	return query.All(*field.Referrers(), func(user ssa.Instruction) bool {
		store, ok := user.(*ssa.Store)
		pool.hasNew = ok && store.Addr == field && a.makesItems(pool, store.Val)
		return pool.hasNew
	})
}

func (a *Analysis) makesItems(pool *Pool, maker ssa.Value) bool {
	fn, ok := maker.(*ssa.Function)
	if !ok || !a.IsChecked(fn) || len(fn.Blocks) == 0 || fn.Recover != nil {
		return false
	}
	for in := range query.Instructions(fn) {
		if last, ok := in.(*ssa.Return); ok && !a.admits(pool, last.Results[0]) {
			return false
		}
	}
	return true
}

func (a *Analysis) admits(pool *Pool, v ssa.Value) bool {
	item, ok := v.(*ssa.MakeInterface)
	if !ok || !query.IsPointer(item.X.Type()) || a.pools.byItem[item] != nil && a.pools.byItem[item] != pool {
		return false
	}
	if pool.Item == nil {
		pool.Item = item.X.Type()
	}
	a.pools.byItem[item] = pool
	return types.Identical(pool.Item, item.X.Type())
}
