package effects

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
)

// New memory is zero. A word of it counts as filled if on every path a store comes before anything that may read it:
//
//	t := &T{a: x}     // a is filled
//	t.b = y           // and so is b
//	register(t)
//	t.c = z           // c is neither filled nor final

// uses are the instructions that touch some new memory as a whole.
type uses struct {
	stores []*ssa.Store
	reads  []ssa.Instruction
	// escapes may let other code get at it.
	escapes []ssa.Instruction
}

func referrersOf(v ssa.Value) []ssa.Instruction { return *v.Referrers() }

// isAccess reports whether an instruction does nothing with an address but load or store.
func isAccess(in ssa.Instruction, address ssa.Value) bool {
	switch in := in.(type) {
	case *ssa.Store:
		return in.Val != address
	case *ssa.UnOp:
		return in.Op == token.MUL
	case *ssa.DebugRef:
		return true
	}
	return false
}

// fill judges the part of the memory from an instruction that some addresses point to. The outer uses are those of what it is a part of.
func (a *Analysis) fill(made ssa.Instruction, referrers func(ssa.Value) []ssa.Instruction, addresses []ssa.Value, t types.Type, own *ir.Place, outer uses) {
	u := uses{slices.Clip(outer.stores), slices.Clip(outer.reads), slices.Clip(outer.escapes)}
	parts := map[int64][]ssa.Value{}
	for _, address := range addresses {
		for _, user := range referrers(address) {
			if index, selects := partIndex(user); selects {
				parts[index] = append(parts[index], user.(ssa.Value))
			} else {
				u.add(user, address)
			}
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for i := range t.NumFields() {
			if field := t.Field(i); a.fields[field] != nil || isAggregate(field.Type()) {
				a.fill(made, referrers, parts[int64(i)], field.Type(), a.fields[field], u)
			}
		}
	case *types.Array:
		if len(a.InElements(t.Elem())) == 0 {
			return
		}
		for _, elements := range parts {
			a.fill(made, referrers, elements, t.Elem(), a.Element(t.Elem()), u)
		}
		if int64(len(parts)) < t.Len() {
			a.fill(made, referrers, nil, t.Elem(), a.Element(t.Elem()), u)
		}
	default:
		a.judgeWord(made, own, u)
	}
}

func partIndex(in ssa.Instruction) (index int64, selects bool) {
	switch in := in.(type) {
	case *ssa.FieldAddr:
		return int64(in.Field), true
	case *ssa.IndexAddr:
		if c, ok := in.Index.(*ssa.Const); ok {
			return c.Int64(), true
		}
	}
	return 0, false
}

func (u *uses) add(user ssa.Instruction, address ssa.Value) {
	store, stores := user.(*ssa.Store)
	_, notes := user.(*ssa.DebugRef)
	switch {
	case notes:
	case !isAccess(user, address):
		u.escapes = append(u.escapes, user)
	case stores:
		u.stores = append(u.stores, store)
	default:
		u.reads = append(u.reads, user)
	}
}

func (a *Analysis) judgeWord(made ssa.Instruction, place *ir.Place, u uses) {
	if place == nil {
		return
	}
	stores := make([]ssa.Instruction, len(u.stores))
	for i, store := range u.stores {
		stores[i], a.initial[store] = store, true
	}
	looks := slices.Concat(u.reads, u.escapes)
	afterPanic := slices.ContainsFunc(looks, func(in ssa.Instruction) bool { return in.Block() == in.Parent().Recover })
	if place.Filled && (afterPanic || a.leadsTo(made, looks, stores)) {
		place.Filled = false
	}
	change := mayChange
	if query.All(u.stores, func(store *ssa.Store) bool { return isMade(store.Val) }) {
		change = mayBeRenewed
	}
	for _, escape := range u.escapes {
		if (place.Final || place.Stays) && a.leadsTo(escape, stores, []ssa.Instruction{made}) {
			change(place)
		}
	}
}

// leadsTo reports whether some path from an instruction comes to one of the goals before it comes to a barrier.
func (a *Analysis) leadsTo(from ssa.Instruction, goals, barriers []ssa.Instruction) bool {
	if len(goals) == 0 {
		return false
	}
	first := func(among []ssa.Instruction, block *ssa.BasicBlock, after int) int {
		index := len(block.Instrs)
		for _, in := range among {
			if in.Block() == block && a.indexOf(in) > after {
				index = min(index, a.indexOf(in))
			}
		}
		return index
	}
	seen := map[*ssa.BasicBlock]bool{}
	var search func(block *ssa.BasicBlock, after int) bool
	search = func(block *ssa.BasicBlock, after int) bool {
		if goal, barrier := first(goals, block, after), first(barriers, block, after); min(goal, barrier) < len(block.Instrs) {
			return goal <= barrier
		}
		return slices.ContainsFunc(block.Succs, func(next *ssa.BasicBlock) bool {
			isNew := !seen[next]
			seen[next] = true
			return isNew && search(next, -1)
		})
	}
	return search(from.Block(), a.indexOf(from))
}

// indexOf is the position of an instruction in its block.
func (a *Analysis) indexOf(in ssa.Instruction) int {
	if _, known := a.indices[in]; !known {
		for i, other := range in.Block().Instrs {
			a.indices[other] = i
		}
	}
	return a.indices[in]
}
