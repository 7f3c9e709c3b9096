package lower

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// An input of a known class may be passed on as an object, or as an interface of the library. A call on it
// then runs that type's code, and not the caller's. The roster has the tags of the classes that the arguments lead to.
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

// The first rows of the roster say where its tags end. Those of the target's own types come first, and only they count for the methods of Object.
const (
	lastRow = iota
	lastOwnRow
)

// census is a walk through the types that the arguments lead to.
type census struct {
	*builder
	reached      []*types.Type
	seen         map[*types.Type]bool
	own, foreign words
}

func (c *census) add(more ...*types.Type) {
	for _, t := range more {
		if t != nil && !c.seen[t] {
			c.seen[t], c.reached = true, append(c.reached, t)
		}
	}
}

func parts(t *types.Type) []*types.Type {
	if t.Elem != nil {
		return []*types.Type{t.Elem}
	}
	return t.Args
}

// addForeign lists arrays and the classes of other assemblies. In a hidden field, tryMade finds those that the target makes.
func (c *census) addForeign(t *types.Type, hidden bool) {
	class := t.Def != nil && t.Def.Module != c.Target && t.IsConcrete() && !t.IsValue() && !t.IsDelegate() && !t.Is("System.Object")
	if (t.IsArray() && !hidden || class && (!hidden || !c.makes(t.Def))) && !slices.Contains(c.foreign, c.tag(t)) {
		c.foreign = append(c.foreign, c.tag(t))
	}
	for _, part := range parts(t) {
		c.addForeign(part, hidden)
	}
}

func (c *census) visit(t *types.Type) {
	for _, bound := range t.Bounds() {
		c.add(bound)
		c.addForeign(bound, false)
	}
	if c.add(parts(t)...); t.Def == nil || t.Is("System.Object") {
		return
	}
	own := t.Def.Module == c.Target
	if own || !t.Def.Library || t.IsConcrete() {
		c.addSubtypes(t)
	}
	if !own {
		return
	}
	if base := t.Base(); base != nil && base.Def.Module == c.Target {
		c.add(base)
	} else if base != nil {
		c.add(base.Args...)
	}
	c.addAnswers(t)
	for _, i := range t.Listed() {
		if i.Def.Module == c.Target && t.Def.IsExtensible() {
			c.addAnswers(i)
		}
	}
	for _, f := range t.InstanceFields() {
		c.add(f.Type())
		c.addForeign(f.Type(), layout.Hidden(f))
	}
	if t.IsValue() || t.IsInterface() || !c.answersLibrary(t) {
		return
	}
	if t.IsConcrete() {
		c.own = append(c.own, c.tag(t))
	}
	if hasHeirs(t) {
		c.own = append(c.own, c.heirTag(t))
	}
}

// addSubtypes adds the target's classes that pass for a type, the generic and the abstract ones too.
func (c *census) addSubtypes(t *types.Type) {
	if t.Def.IsSealed() {
		return
	}
	known, _ := c.Subtypes(t)
	c.add(known...)
	for _, sub := range slices.Concat(c.ConcreteTypes(), c.extensibleTypes()) {
		if sub.Def == t.Def || !sub.MayBeAssignableTo(t) {
			continue
		} else if len(sub.Args) == len(t.Args) && sub.AssignableTo(t.Def.Of(sub.Args...)) {
			sub = sub.Def.Of(t.Args...)
		}
		if c.add(sub); sub.IsValue() && !slices.Contains(c.own, c.tag(sub)) { // it comes boxed
			c.own = append(c.own, c.tag(sub))
		}
	}
}

// addAnswers adds what the caller's overrides of a type's methods give.
func (c *census) addAnswers(t *types.Type) {
	for _, d := range t.Def.Methods() {
		if !d.IsOverridable() {
			continue
		}
		m := t.Method(d, d.Generic().Args...)
		for i, given := range append([]*types.Type{m.Result()}, m.Params()[1:]...) {
			if i == 0 || given.Kind == md.ByRef {
				c.add(given)
				c.addForeign(given, false)
			}
		}
	}
}

func (b *builder) writeRoster(params []*types.Type) {
	c := &census{builder: b, seen: map[*types.Type]bool{}}
	for _, t := range params {
		c.add(t)
		_ = md.Try(func() { c.addForeign(t, false) })
	}
	whole := true
	for i := 0; i < len(c.reached) && whole; i++ {
		whole = i < maxReached && len(c.own) <= maxRoster
		_ = md.Try(func() { c.visit(c.reached[i]) }) // what cannot be loaded is not modelled where it is used
	}
	_ = md.Try(func() {
		if mayCoincide(c.reached) {
			b.assuming(separateInstances)
		}
	})
	members := slices.Concat(c.own, c.foreign)
	for row, count := range []int{lastRow: len(members), lastOwnRow: len(c.own)} {
		if !whole || count > maxRoster {
			b.Store(rosterRows, roster, ir.Int(int64(row)), ir.Int(-1))
		} else if count > 0 {
			b.Store(rosterRows, roster, ir.Int(int64(row)), ir.Int(int64(lastOwnRow+count)))
		}
	}
	for i, tag := range members[:min(len(members), maxRoster)] {
		b.Store(rosterRows, roster, ir.Int(int64(lastOwnRow+1+i)), tag)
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
	last := ir.Int(lastRow)
	if m.Owner.Is("System.Object") {
		last = ir.Int(lastOwnRow)
	}
	count, row := b.Load(rosterRows, roster, last), b.NewRegs(long)
	b.If(b.ask(ir.IfKnown, count), func() {
		b.require(b.Le(zero, count), "a call of "+m.String()+" among arguments of so many types")
		b.Set(row, count)
		b.While(func() ir.Value { return b.less(ir.Int(lastOwnRow), row[0]) }, func() {
			tag := b.Load(rosterRows, roster, row[0])
			b.If(b.and(b.passesFor(static, tag), b.eq(tag, b.Params[0])), func() {
				b.Return(b.Emit(ir.Instr{Kind: ir.Invoke, Text: b.virtualName(m), Func: b.fn, Args: append(words{tag}, b.Params[1:]...)}, b.fn.Results...)...)
			}, nil)
			b.Set(row, b.add(row[0], ir.Int(-1)))
		})
	}, nil)
}
