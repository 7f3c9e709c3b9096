package lower

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// An input of one of the target's own types may be passed on as an object, or as an interface of the library. A call on it
// then runs the target's code, and not the caller's. The roster has how many such types the arguments lead to, and their tags.
var (
	rosterRows = &ir.Region{Name: "roster", ID: ir.Hash([]byte("roster")), Sort: term.I64, Kept: true}
	roster     = ir.Constant(rosterID.Address())
)

const rosterID heap.ObjectID = 2

const (
	maxRoster = 32
	// maxReached ends the walk through generic types whose fields have ever larger types.
	maxReached = 500
)

func (b *builder) writeRoster(params []*types.Type) {
	var members []*types.Type
	var reached []*types.Type
	seen, whole := map[*types.Type]bool{}, true
	add := func(more ...*types.Type) {
		for _, t := range more {
			if t != nil && !seen[t] {
				seen[t], reached = true, append(reached, t)
			}
		}
	}
	add(params...)
	for i := 0; i < len(reached) && whole; i++ {
		whole = i < maxReached && len(members) <= maxRoster
		_ = md.Try(func() { // what cannot be loaded is not modelled where it is used
			t := reached[i]
			if add(append(slices.Clip(t.Args), t.Elem)...); t.Def == nil || t.Def.Module != b.Target || t.Is("System.Object") {
				return
			}
			known, _ := b.Subtypes(t)
			add(append(known, t.Base())...)
			for _, f := range t.InstanceFields() {
				add(f.Type())
			}
			if t.IsConcrete() && !t.IsValue() && b.answersLibrary(t) {
				members = append(members, t)
			}
		})
	}
	if !whole || len(members) > maxRoster {
		b.Store(rosterRows, roster, zero, ir.Int(-1))
	} else if len(members) > 0 {
		b.Store(rosterRows, roster, zero, ir.Int(int64(len(members))))
		for i, t := range members {
			b.Store(rosterRows, roster, ir.Int(int64(i+1)), b.tag(t))
		}
	}
}

// answersLibrary reports whether a type may have code of its own for a method that another assembly declares.
func (p *Program) answersLibrary(t *types.Type) bool {
	for class := range t.Ancestry {
		if class.Def.Module != p.Target {
			return !class.Is("System.Object") && !t.IsDelegate()
		} else if slices.ContainsFunc(class.Listed(), func(i *types.Type) bool { return i.Def.Module != p.Target }) ||
			slices.ContainsFunc([]string{"ToString", "Equals", "GetHashCode"}, func(name string) bool { return len(class.Def.Named(name)) > 0 }) {
			return true
		}
	}
	return false
}

// tryRoster begins the stand-in of a virtual call with the cases in which the receiver is of a type on the roster.
func (b *builder) tryRoster(static *types.Type, m *types.Method) {
	count, row := b.Load(rosterRows, roster, zero), b.NewRegs(long)
	b.If(b.ask(ir.IfKnown, count), func() {
		b.require(b.Le(zero, count), "a call of "+m.String()+" among arguments of so many types")
		b.Set(row, count)
		b.While(func() ir.Value { return b.less(zero, row[0]) }, func() {
			tag := b.Load(rosterRows, roster, row[0])
			b.If(b.and(b.passesFor(static, tag), b.eq(tag, b.Params[0])), func() {
				b.Return(b.Emit(ir.Instr{Kind: ir.Invoke, Text: b.virtualName(m), Func: b.fn, Args: append(words{tag}, b.Params[1:]...)}, b.fn.Results...)...)
			}, nil)
			b.Set(row, b.add(row[0], ir.Int(-1)))
		})
	}, nil)
}
