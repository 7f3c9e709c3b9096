package facts

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// kind is the form of a value.
type kind uint8

const (
	constant    kind = iota // k; a condition is 0 or 1
	parameter               // the word of the arguments at index k
	unknown                 // what a call, a join or a choice gave
	object                  // the address of an allocation
	loaded                  // the word at the column and row in args, in memory that has not changed
	part                    // the address of a field of args[0]
	sum                     // linear
	applied                 // op of args, where no sum says it
	keyOf                   // the number of a key
	member                  // whether the tag args[0] belongs to class
	supplied                // whether args[0] comes from an importer; with k = 1, and through no hidden field
	nonPositive             // the condition linear <= 0
	negation                // of the atom args[0]
	both                    // the conjunction of args
	either                  // their disjunction
)

// value is what a register or a word of memory holds, as an expression. It means the same on every path.
// Values are interned, so two that are built alike are one. An atom is any value that is not a constant, a sum or a compound condition.
type value struct {
	shape
	id int32
	// bounds hold wherever the value is used.
	bounds interval
	// input says that a caller can evaluate it before the call.
	input bool
	// weight is its size as a tree. An opaque value is one that would be too heavy, and is treated as if it had no parts.
	weight int32
	opaque bool
	// library says that, as a tag, it is nil or one that an assumed contract of the library gave.
	library bool
	// foreign says that a dependency has come up with it. What a call of it runs is then that dependency's affair.
	foreign bool
	// ofOwnArray says that it was loaded, at an unknown index, from an array that the function has made.
	ofOwnArray bool
	// escaped says that other code may have the address of an object.
	escaped bool
	// origins, unless nil, are all the ways in which it can be nil.
	origins []origin
	linear  *linear
	not     *value // of a condition, once it has been asked for
}

// shape is all that tells one interned value from another, but for the terms of a sum.
type shape struct {
	kind     kind
	op       term.Op
	sort, of term.Sort // of the result, and of the operands
	k        number
	args     [3]*value
	slot     slot // of a load; a part has only its field
	class    *ir.Type
}

// origin is a way to be nil. It needs both that the place holds a nil and that the input is nil, where they are given.
type origin struct {
	place *ir.Place
	input *value
}

// maxOrigins bounds the ways that a value keeps apart. With more, it may be nil for any reason.
const maxOrigins = 8

// table makes the values of one function.
type table struct {
	shapes map[shape]*value
	sums   map[sumKey]*value
	count  int32
}

type sumKey struct {
	linear
	condition bool
}

var (
	never  = &value{shape: shape{kind: constant, k: zero}, bounds: interval{zero, zero}, input: true}
	always = &value{shape: shape{kind: constant, k: one}, bounds: interval{one, one}, input: true}
)

func newTable() *table { return &table{shapes: map[shape]*value{}, sums: map[sumKey]*value{}} }

func (t *table) add(s shape, bounds interval) *value {
	t.count++
	return &value{shape: s, id: t.count, bounds: bounds}
}

// maxWeight keeps the rounds of a hash from making values whose size is exponential.
const maxWeight = 24

func (t *table) intern(s shape, bounds interval) *value {
	v := t.shapes[s]
	if v == nil {
		v = t.add(s, bounds)
		v.input, v.weight = true, 1
		for _, arg := range s.args {
			if arg != nil {
				v.input, v.weight = v.input && arg.input, v.weight+max(1, arg.weight)
			}
		}
		if v.weight > maxWeight && (s.kind == applied || s.kind == loaded || s.kind == keyOf) {
			v.opaque, v.input, v.weight = true, false, 1
		}
		t.shapes[s] = v
	}
	return v
}

func (t *table) constant(k number) *value {
	switch k {
	case zero:
		return never
	case one:
		return always
	}
	return t.intern(shape{kind: constant, k: k}, interval{k, k})
}

// literal is the value of a constant term.
func (t *table) literal(c term.Term) *value {
	switch {
	case c.IsLarge():
		return t.unknown(term.Integer, everything)
	case c.Sort() == term.Bool || c.Sort() == term.Addr:
		return t.constant(number{Lo: c.Uint()})
	}
	return t.constant(num(c.Int()))
}

func (t *table) unknown(sort term.Sort, bounds interval) *value {
	return t.add(shape{kind: unknown, sort: sort}, bounds)
}

// anyIn is any word of a region.
func (t *table) anyIn(r *ir.Region) *value { return t.unknown(r.Sort, boundsOf(r)) }

func boundsOf(r *ir.Region) interval {
	switch {
	case r.Role == ir.Length && r.Limit != 0:
		return between(0, int64(r.Limit))
	case r.Role == ir.Length && r.Sort == term.Integer:
		return interval{zero, infinity}
	case (r.Role == ir.Length || r.Role == ir.Row) && r.Sort == term.I64:
		return between(0, ir.MaxLength)
	case r.Role == ir.Code || r.Role == ir.Tag:
		return interval{zero, valuesOf(r.Sort).Hi}
	}
	return valuesOf(r.Sort)
}

var addresses = interval{one, valuesOf(term.Addr).Hi}

func (t *table) newObject() *value { return t.add(shape{kind: object, sort: term.Addr}, addresses) }

// partOf is the address of a field. As in the engine, an element of an element is in the same column.
func (t *table) partOf(base *value, f field) *value {
	switch {
	case base.kind == constant:
		return t.constant(base.k.plus(num(int64(f.Offset))))
	case f == element && base.kind == part && base.slot.Field == element:
		return base
	}
	return t.intern(shape{kind: part, sort: term.Addr, args: [3]*value{base}, slot: slot{Field: f}}, addresses)
}

// root is the address that a part is of.
func (v *value) root() *value {
	for v.kind == part {
		v = v.args[0]
	}
	return v
}

// isPrivate reports whether an address is in an allocation that no other code can get at.
func (v *value) isPrivate() bool { return v.root().kind == object && !v.root().escaped }

func (t *table) sum(l linear) *value {
	switch {
	case l.count == 0:
		return t.constant(l.k)
	case l.count == 1 && l.coefs[0] == 1 && l.k == zero:
		return l.atoms[0]
	}
	return t.internSum(sumKey{l, false}, shape{kind: sum}, staticRange(&l))
}

func (t *table) internSum(key sumKey, s shape, bounds interval) *value {
	v := t.sums[key]
	if v == nil {
		v = t.add(s, bounds)
		v.linear = new(key.linear)
		v.input = key.all(isInput)
		for _, atom := range key.atoms[:key.count] {
			v.weight += max(1, atom.weight)
		}
		v.library = bounds.within(libraryTags)
		t.sums[key] = v
	}
	return v
}

var libraryTags = between(ir.FirstLibraryType, ir.FirstLibraryType+ir.MaxLength)

func isInput(v *value) bool { return v.input }

func staticRange(l *linear) interval {
	total := interval{l.k, l.k}
	for i, atom := range l.atoms[:l.count] {
		total = total.plusMultiple(int64(l.coefs[i]), atom.bounds)
	}
	return total
}

// walk visits the atoms that a value is made of, and theirs, for as long as visit asks to go into them.
func (v *value) walk(visit func(*value) bool) {
	if v.linear != nil {
		for _, atom := range v.linear.atoms[:v.linear.count] {
			atom.walk(visit)
		}
	} else if v.kind != constant && visit(v) && !v.opaque {
		for _, arg := range v.args {
			if arg != nil {
				arg.walk(visit)
			}
		}
	}
}

// isHidden reports whether a word is reached through a field that only its own package can set.
func (v *value) isHidden() bool {
	for !v.slot.Field.Hidden && (v.kind == loaded || v.kind == part) {
		v = v.args[0]
	}
	return v.slot.Field.Hidden
}

// isForeign reports whether a word has come from a dependency, or out of what has.
func (v *value) isForeign() bool { return v.base().foreign }

// base is the value from which a chain of loads and fields starts.
func (v *value) base() *value {
	for v.kind == loaded || v.kind == part {
		v = v.args[0]
	}
	return v
}
