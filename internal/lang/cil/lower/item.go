package lower

import (
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// kind is a type of the evaluation stack. A native int is an int64.
type kind uint8

const (
	nothing kind = iota
	int32s
	int64s
	float32s
	float64s
	object
	managed
	pointer
	structure
)

// item is a value on the evaluation stack.
type item struct {
	kind kind
	// typ is the static type of an object (nil for null) or a struct, or what a pointer points to (if that is known).
	typ   *types.Type
	words words
	// present says that an object is not null.
	present bool
	// condition, if not nil, is whether a number that is 0 or 1 is 1.
	condition *ir.Value
	token     token
}

// token is what an item is known to name.
type token struct {
	method  *types.Method
	virtual bool
	typ     *types.Type
	field   *types.Field
	text    string
}

func (x item) word() ir.Value {
	if len(x.words) == 0 {
		invalid("an operand is empty")
	}
	return x.words[0]
}

func (x item) isInteger() bool { return x.kind == int32s || x.kind == int64s }
func (x item) isFloat() bool   { return x.kind == float32s || x.kind == float64s }
func (x item) isAddress() bool { return x.kind == managed || x.kind == pointer }

func (x item) want(k kind) {
	if x.kind != k {
		invalid("an operand of the wrong type")
	}
}

func scalar(k kind, v ir.Value) item { return item{kind: k, words: words{v}} }

func reference(t *types.Type, v ir.Value) item { return item{kind: object, typ: t, words: words{v}} }

func made(t *types.Type, v ir.Value) item {
	return item{kind: object, typ: t, words: words{v}, present: true}
}

func (b *builder) boolean(cond ir.Value) item {
	x := scalar(int32s, b.ite(cond, number(term.I32, 1), number(term.I32, 0)))
	x.condition = &cond
	return x
}

// isTrue is whether an item is neither zero nor null.
func (b *builder) isTrue(x item) ir.Value {
	switch {
	case x.condition != nil:
		return *x.condition
	case x.present:
		return yes
	case x.kind == pointer:
		return b.or(b.isSet(x.words[0]), b.isSet(x.words[1]))
	}
	return b.isSet(x.word())
}

// itemOf is a stored value as the stack holds it.
func (b *builder) itemOf(t *types.Type, stored words) item {
	switch element := t.Underlying().Kind; {
	case element == md.Void:
		return item{}
	case element == md.Boolean:
		return b.boolean(stored[0])
	case element.Size() > 0:
		return b.numberOf(element, stored[0])
	case element == md.ByRef:
		return item{kind: managed, typ: t.Elem, words: stored}
	case element == md.Pointer:
		return item{kind: pointer, typ: t.Elem, words: stored}
	case t.IsReference():
		return reference(t, stored[0])
	}
	return item{kind: structure, typ: t, words: stored}
}

func (b *builder) numberOf(element md.Element, stored ir.Value) item {
	switch {
	case element == md.R4:
		return scalar(float32s, stored)
	case element == md.R8:
		return scalar(float64s, stored)
	case element.Size() == 8:
		return scalar(int64s, stored)
	}
	return scalar(int32s, b.Resize(stored, term.I32, element.Signed()))
}

func (b *builder) items(ts []*types.Type, stored words) (items []item) {
	for _, t := range ts {
		n := len(b.Layouts.Of(t).Cells)
		items, stored = append(items, b.itemOf(t, stored[:n:n])), stored[n:]
	}
	return items
}

func sortOf(element md.Element) term.Sort { return term.Sort(8 * element.Size()) }

// wordsOf is an item as a variable of a type holds it (III.1.6).
func (b *builder) wordsOf(x item, t *types.Type) words {
	switch element := t.Underlying().Kind; {
	case element == md.Void:
		return nil
	case element == md.Boolean && x.condition != nil:
		return words{*x.condition}
	case element == md.Boolean:
		return words{b.isSet(b.Resize(b.integer(x), term.I8, false))}
	case element.Float():
		return words{b.float(x, sortOf(element))}
	case element.Size() > 0:
		return words{b.Resize(b.integer(x), sortOf(element), true)}
	case element == md.ByRef:
		return b.managedTo(x, t.Elem)
	case element == md.Pointer:
		return b.pointerOf(x).words
	case t.IsReference():
		x.want(object)
	case x.kind != structure || x.typ != t:
		invalid("a struct of the wrong type")
	}
	return x.words
}

func (b *builder) arguments(ts []*types.Type, args []item) (all words) {
	if len(ts) != len(args) {
		invalid("a wrong number of arguments")
	}
	for i, t := range ts {
		all = append(all, b.wordsOf(args[i], t)...)
	}
	return all
}

func (b *builder) integer(x item) ir.Value {
	if x.isAddress() {
		x = b.pointerOf(x)
		b.require(b.IsZero(x.words[0]), "an address used as a number")
		return x.words[1]
	} else if !x.isInteger() {
		invalid("an operand is no integer")
	}
	return x.word()
}

func (b *builder) float(x item, to term.Sort) ir.Value {
	if !x.isFloat() {
		invalid("an operand is no float")
	} else if b.Body.Sort(x.word()) != to {
		return b.Convert(term.OpFToF, to, x.word())
	}
	return x.word()
}

// shape is what all the items that reach one place on the stack have in common.
type shape struct {
	kind kind
	typ  *types.Type
}

func (b *builder) join(s shape, x item) shape {
	switch {
	case s.kind == nothing || s.kind == object && x.kind == object && s.typ == nil:
		return shape{x.kind, x.typ}
	case s.kind == x.kind && (s.typ == x.typ || x.kind == object && x.typ == nil):
	case s.kind == object && x.kind == object:
		for _, common := range []*types.Type{s.typ, x.typ} {
			for base := range common.Ancestry {
				if x.typ.AssignableTo(base) && s.typ.AssignableTo(base) && !base.Is("System.Object") && !base.Is("System.Array") {
					return shape{object, base}
				}
			}
		}
		if s.typ.Kind == md.Vector && x.typ.Kind == md.Vector && s.typ.Elem.IsReference() && x.typ.Elem.IsReference() {
			return shape{object, b.join(shape{object, s.typ.Elem}, item{kind: object, typ: x.typ.Elem}).typ.Vector()}
		}
		return shape{object, b.Primitive(md.Object)}
	case s.kind == managed && x.kind == managed && b.Layouts.Unit(s.typ) == b.Layouts.Unit(x.typ):
	case s.kind == managed || s.kind == pointer || x.isAddress():
		return shape{pointer, nil}
	case s.kind <= float64s && x.kind <= float64s && (s.kind >= float32s) == x.isFloat():
		return shape{max(s.kind, x.kind), nil}
	default:
		invalid("stacks that differ where paths meet")
	}
	return s
}

// carrier is a type whose variables hold the items of a shape.
func (b *builder) carrier(s shape) *types.Type {
	switch s.kind {
	case object:
		return b.Primitive(md.Object)
	case managed:
		return s.typ.Derived(md.ByRef, 0)
	case pointer:
		return b.Primitive(md.Void).Derived(md.Pointer, 0)
	case structure:
		return s.typ
	}
	return b.Primitive([...]md.Element{int32s: md.I4, int64s: md.I8, float32s: md.R4, float64s: md.R8}[s.kind])
}

func (b *builder) load(t *types.Type, at words) item {
	return b.itemOf(t, b.read(b.Layouts.Of(t), at))
}

func (b *builder) store(t *types.Type, at words, x item) {
	b.write(b.Layouts.Of(t), at, b.wordsOf(x, t))
}

func (b *builder) defaultOf(t *types.Type) item { return b.itemOf(t, zeros(b.Layouts.Regions(t))) }

// elements is where the rows of an array or a string start.
func (b *builder) elements(x ir.Value) ir.Value { return b.Field(x, layout.Elements) }

func (b *builder) length(x ir.Value) ir.Value { return b.Load(layout.Length, b.elements(x), zero) }
