package input

import (
	"maps"
	"slices"

	"cosym/internal/check"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// World is the lowered program that a model is of.
type World interface {
	ir.Program
	TypeOf(*ir.Type) *types.Type
	Virtual(name string) *types.Method
	Later(hole string) (Turn, bool)
	// Subtypes lists the target's own types that pass for one.
	Subtypes(*types.Type) (known []*types.Type, complete bool)
	ConcreteTypes() []*types.Type
	Primitive(md.Element) *types.Type
	Library(name string, args ...*types.Type) *types.Type
}

// reader makes values from a model. It fails, with a *metadata.Error, where no caller could make one.
type reader struct {
	World
	*check.Witness
	layouts           *layout.Table
	generic, instance *types.Method
	cells             map[place]map[int64]uint64 // by row
	tags              map[uint64][]term.Term     // the cells that are the tag of an object
	objects           map[uint64]*Value
	variables         map[[2]uint64]*Value
	depth             int
}

type place struct {
	region *ir.Region
	column uint64
}

const (
	maxElements = 1 << 24
	maxDepth    = 200
)

// Read turns a model in which a method fails into a call of it.
func Read(world World, layouts *layout.Table, plan Plan, w *check.Witness) *Call {
	m := plan.Method
	r := &reader{
		World: world, Witness: w, layouts: layouts, generic: m, cells: map[place]map[int64]uint64{},
		tags: map[uint64][]term.Term{}, objects: map[uint64]*Value{}, variables: map[[2]uint64]*Value{},
	}
	if r.instance = Instance(world, m); r.instance == nil {
		md.Fail("no type arguments were found that meet its constraints")
	}
	for _, cell := range w.Cells {
		if meaning := w.Machine.Space.Meaning(cell.Symbol()); meaning.Origin == heap.Input && len(cell.Args()) == 2 {
			at := place{meaning.Region, w.Model.Eval(cell.Arg(0))}
			if r.cells[at] == nil {
				r.cells[at] = map[int64]uint64{}
			}
			if r.cells[at][int64(w.Model.Eval(cell.Arg(1)))] = w.Model.Eval(cell); meaning.Region == layout.Tag {
				r.tags[at.column] = append(r.tags[at.column], cell)
			}
		}
	}
	call, args := &Call{Method: r.instance}, w.Args
	take := func(t *types.Type, needed bool) *Value {
		words := args[:len(layouts.Of(t).Cells)]
		args = args[len(words):]
		return r.argument(t, words, needed)
	}
	for i, t := range m.Params() {
		if i == 0 && m.IsConstructor() {
			args = args[len(layouts.Of(t).Cells):]
		} else if calls := plan.Makers[i]; calls != nil {
			call.Args = append(call.Args, r.made(t.As(m, r.instance), calls, take))
		} else {
			call.Args = append(call.Args, take(t, i == 0 && m.Signature.HasThis))
		}
	}
	call.Then = r.laterCalls()
	return call
}

// made is the object that some calls leave, for a parameter of a type.
func (r *reader) made(param *types.Type, calls []*types.Method, take func(t *types.Type, needed bool) *Value) *Value {
	v := &Value{}
	for _, open := range calls {
		step := Step{Method: open.Owner.As(r.generic, r.instance).Method(open.MethodDef)}
		for _, t := range open.Params()[1:] {
			step.Args = append(step.Args, take(t, false))
		}
		if v.Type == nil {
			v.Type, v.Constructor, v.Args = step.Method.Owner, step.Method, step.Args
		} else {
			v.Steps = append(v.Steps, step)
		}
	}
	if param.Kind == md.ByRef {
		return &Value{Type: param, Extents: []int{1}, Elements: []Element{{0, v}}}
	}
	return v
}

// Instance gives a generic method type arguments, and prefers those that are laid out as its parameters are. It may return nil.
func Instance(world World, m *types.Method) *types.Method {
	candidates := []*types.Type{world.Primitive(md.Object), world.Primitive(md.String), world.Primitive(md.I4)}
	for _, t := range world.ConcreteTypes() {
		if len(t.Args) == 0 && t.Def.Visible() {
			candidates = append(candidates, t)
		}
	}
	return m.Instance(candidates)
}

func (r *reader) argument(open *types.Type, terms []term.Term, needed bool) (v *Value) {
	t, words := open.As(r.generic, r.instance), make([]uint64, len(terms))
	for i, word := range terms {
		words[i], needed = r.Model.Eval(word), needed || slices.Contains(r.Cells, word)
	}
	if !slices.Equal(r.layouts.Regions(t), r.layouts.Regions(open)) {
		return &Value{Type: t, Default: true}
	} else if needed || !t.IsReference() {
		return r.value(t, words)
	}
	return r.ifPossible(t, words[0])
}

// ifPossible is an object that does not matter, or else null.
func (r *reader) ifPossible(t *types.Type, address uint64) (v *Value) {
	if depth := r.depth; md.Try(func() { v = r.object(t, address) }) != nil {
		v, r.depth = &Value{Type: t, Default: true}, depth
	}
	return v
}

func (r *reader) word(region *ir.Region, column uint64, row int64) uint64 {
	return r.cells[place{region, column}][row]
}

func columnOf(c layout.Cell, base uint64) uint64 {
	for _, f := range c.Path {
		base += f.Offset
	}
	return base
}

// load reads a value from memory, and reports whether the model says anything of it.
func (r *reader) load(l *layout.Layout, column uint64, row int64) (words []uint64, matters bool) {
	for _, c := range l.Cells {
		word, ok := r.cells[place{c.Region, columnOf(c, column)}][row*c.Scale+c.Row]
		words, matters = append(words, word), matters || ok
	}
	return words, matters
}

func (r *reader) value(t *types.Type, words []uint64) *Value {
	switch {
	case t.IsScalar():
		return &Value{Type: t, Bits: words[0]}
	case t.IsReference():
		return r.object(t, words[0])
	case t.Kind == md.ByRef:
		key := [2]uint64{words[0], words[1]}
		if r.variables[key] == nil || r.variables[key].Type != t {
			r.variables[key] = r.array(&Value{Type: t, Extents: []int{1}}, words[0], int64(words[1]))
		}
		return r.variables[key]
	case t.IsSpan() && len(words) == 3:
		return r.array(&Value{Type: t, Extents: []int{int(words[2])}}, words[0], int64(words[1]))
	case t.Kind == md.Pointer || !slices.ContainsFunc(words, func(w uint64) bool { return w != 0 }) || t.IsNullable() && words[0] == 0:
		return &Value{Type: t, Default: true}
	case t.IsNullable():
		return &Value{Type: t, Constructor: t.Find(".ctor", 1), Args: []*Value{r.value(t.Args[0], words[1:])}}
	case t.Is("System.Decimal"):
		return decimal(t, words...)
	}
	v := &Value{Type: t}
	for _, f := range t.InstanceFields() {
		if slot := r.layouts.SlotOf(f); f.Settable() && slot.Repeat == 1 {
			if part := r.value(f.Type(), words[slot.First:slot.First+len(slot.Cells)]); !part.isZero() {
				v.Steps = append(v.Steps, Step{Field: f, Args: []*Value{part}})
			}
		}
	}
	return v
}

// array fills in the elements that the model has, from some row of a column on.
func (r *reader) array(v *Value, column uint64, first int64) *Value {
	if v.length() > maxElements {
		md.Fail("it needs an array of over %d elements", maxElements)
	}
	elem, indices := ElementType(v.Type), map[int64]bool{}
	l := r.layouts.Of(elem)
	for _, c := range l.Cells {
		for row := range r.cells[place{c.Region, columnOf(c, column)}] {
			indices[row/c.Scale-first] = true
		}
	}
	for _, i := range slices.Sorted(maps.Keys(indices)) {
		if 0 <= i && i < int64(v.length()) {
			words, _ := r.load(l, column, first+i)
			if element := r.value(elem, words); !element.isZero() {
				v.Elements = append(v.Elements, Element{int(i), element})
			}
		}
	}
	return v
}

func (r *reader) object(static *types.Type, address uint64) *Value {
	if known := r.objects[address]; address == 0 {
		return &Value{Type: static, Default: true}
	} else if known != nil && known.Type.AssignableTo(static) {
		return known
	} else if r.depth++; r.depth > maxDepth {
		md.Fail("it needs objects that nest too deeply")
	}
	defer func() { r.depth-- }()
	t, stub := r.typeAt(static, address)
	v, length := &Value{Type: t, Stub: stub}, int(r.word(layout.Length, address, 0))
	switch r.objects[address] = v; {
	case t.Is("System.String"):
		if length > maxElements {
			md.Fail("it needs a string of over %d characters", maxElements)
		}
		v.Text = slices.Repeat([]uint16{'a'}, length)
		for row, c := range r.cells[place{layout.Text, address}] {
			if 0 <= row && row < int64(length) {
				v.Text[row] = uint16(c)
			}
		}
	case t.IsArray():
		if v.Extents = []int{length}; t.Rank > 0 {
			v.Extents = nil
			for i := range t.Rank {
				v.Extents = append(v.Extents, int(r.word(layout.Extent, address, int64(i))))
			}
		}
		r.array(v, address, 0)
	case t.IsValue():
		words, _ := r.load(r.layouts.Of(t), address, 0)
		*v = *r.value(t, words)
		v.Default = false
	case layout.IsList(t) && !stub:
		r.list(v, address)
	case t.IsDelegate() || t.IsInterface():
		r.answers(v, address)
	default:
		r.fields(v, address)
	}
	return v
}

func (r *reader) field(f *types.Field, address uint64) (words []uint64, matters bool) {
	slot := r.layouts.SlotOf(f)
	return r.load(slot.Layout, address+slot.Selector.Offset, 0)
}

func (r *reader) list(v *Value, address uint64) {
	t := v.Type
	size, _ := r.field(t.Field("_size"), address)
	items, _ := r.field(t.Field("_items"), address)
	if size[0] > 1<<12 {
		md.Fail("it needs a list of %d elements", size[0])
	}
	v.Constructor = t.DefaultConstructor()
	for i := range int64(size[0]) {
		words, _ := r.load(r.layouts.Of(t.Args[0]), items[0], i)
		v.Steps = append(v.Steps, Step{Method: t.Find("Add", 1), Args: []*Value{r.value(t.Args[0], words)}})
	}
}

// fields makes an object by its simplest constructor. Where any value will do, it is zeros as the model's hidden fields are.
func (r *reader) fields(v *Value, address uint64) {
	t, needsZeros, hasState := v.Type, false, false
	for f := range t.ObjectFields {
		words, matters := r.field(f, address)
		if hasState = true; matters && f.Settable() {
			v.Steps = append(v.Steps, Step{Field: f, Args: []*Value{r.value(f.Type(), words)}})
		} else if matters {
			needsZeros = true
		}
	}
	constructors := append(t.Constructors(), factories(t)...)
	const baseCallOnly = 4
	switch plain := t.DefaultConstructor(); {
	case v.Stub && (r.AnyValue || !hasState):
		r.answers(v, address)
	case v.Stub:
		md.Fail("it needs a subclass of %s", t)
	case plain != nil && (!r.AnyValue || !needsZeros || plain.Modelled() != plain.MethodDef || plain.Code() != nil && len(plain.Code().Code) <= baseCallOnly):
		v.Constructor = plain
	case r.AnyValue && t.Def.Module == r.generic.Module:
	case len(constructors) == 0 || r.depth > 4:
		md.Fail("it needs a %s, and no public constructor or method was found that makes one", t)
	default:
		v.Constructor = constructors[0]
		for i, param := range Params(v.Constructor) {
			if spare := term.SpareAddress(address + uint64(i)); param.IsReference() {
				v.Args = append(v.Args, r.ifPossible(param, spare))
			} else {
				v.Args = append(v.Args, r.value(param, make([]uint64, len(r.layouts.Of(param).Cells))))
			}
		}
	}
}

// factories lists the public methods, of a class or of the one around it, that make its objects and may return them.
func factories(t *types.Type) (found []*types.Method) {
	for _, def := range []*types.Def{t.Def, t.Def.Outer()} {
		if def == nil || len(def.Parameters()) != len(t.Args) {
			continue
		}
		for _, d := range def.Methods() {
			m := def.Of(t.Args...).Method(d)
			_ = md.Try(func() { // one that cannot be loaded makes nothing
				if d.IsPublic() && d.Signature.Generics == 0 && (d.IsStatic() || def != t.Def && !m.Owner.IsValue()) && t.AssignableTo(m.Result()) && allocates(m, t, 1) {
					found = append(found, m)
				}
			})
		}
	}
	return found
}

func allocates(m *types.Method, t *types.Type, depth int) bool {
	return m.Code() != nil && slices.ContainsFunc(m.Code().Code, func(in md.Instruction) bool {
		if in.Op != md.Newobj && in.Op != md.Call || m.Scope().IsArrayMethod(in.Token()) {
			return false
		}
		callee := m.Scope().Callee(in.Token())
		return in.Op == md.Newobj && callee.Owner == t || depth > 0 && callee.Owner == m.Owner && allocates(callee, t, depth-1)
	})
}
