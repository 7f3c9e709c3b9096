package randprog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type kind int

const (
	intKind kind = iota
	boolKind
	floatKind
	stringKind
	arrayKind
	sliceKind
	pointerKind
	structKind
	mapKind
	anyKind
	stepperKind // an interface with the method step
	funcKind
)

// typ is a Go type. Two are the same type if they have the same name.
type typ struct {
	kind   kind
	name   string
	bits   int     // of an integer
	signed bool    // of an integer
	length int     // of an array
	key    *typ    // of a map
	elem   *typ    // of an array, slice, pointer or map; the argument and result of a func or of step
	fields []field // of a struct
}

type field struct {
	name string
	typ  *typ
}

var (
	int8Type   = &typ{name: "int8", bits: 8, signed: true}
	uint8Type  = &typ{name: "uint8", bits: 8}
	intType    = &typ{name: "int", bits: strconv.IntSize, signed: true}
	runeType   = &typ{name: "int32", bits: 32, signed: true}
	boolType   = &typ{kind: boolKind, name: "bool"}
	stringType = &typ{kind: stringKind, name: "string"}
	anyType    = &typ{kind: anyKind, name: "any"}

	byteTypes = []*typ{int8Type, uint8Type}
	wideTypes = []*typ{
		intType,
		{name: "uint", bits: strconv.IntSize},
		{name: "int16", bits: 16, signed: true},
		{name: "uint16", bits: 16},
		runeType,
		{name: "uint32", bits: 32},
		{name: "int64", bits: 64, signed: true},
		{name: "uint64", bits: 64},
	}
	// Bytes wrap around most often, so they are listed twice.
	intTypes   = slices.Concat(byteTypes, byteTypes, wideTypes)
	floatTypes = []*typ{{kind: floatKind, name: "float32"}, {kind: floatKind, name: "float64"}}
)

func arrayOf(length int, elem *typ) *typ {
	return &typ{kind: arrayKind, name: fmt.Sprintf("[%d]%s", length, elem), length: length, elem: elem}
}

func sliceOf(elem *typ) *typ { return &typ{kind: sliceKind, name: "[]" + elem.name, elem: elem} }

func pointerTo(elem *typ) *typ { return &typ{kind: pointerKind, name: "*" + elem.name, elem: elem} }

func mapOf(key, elem *typ) *typ {
	return &typ{kind: mapKind, name: fmt.Sprintf("map[%s]%s", key, elem), key: key, elem: elem}
}

func funcOn(elem *typ) *typ {
	return &typ{kind: funcKind, name: fmt.Sprintf("func(%s) %[1]s", elem), elem: elem}
}

func (t *typ) String() string { return t.name }

func (t *typ) is(u *typ) bool { return t.name == u.name }

func (t *typ) nilable() bool {
	return slices.Contains([]kind{sliceKind, pointerKind, mapKind, anyKind, stepperKind, funcKind}, t.kind)
}

// parts returns the types that one selector, index or dereference leads to.
// A map has none, as its elements are not addressable.
func (t *typ) parts() []field {
	switch t.kind {
	case arrayKind, sliceKind, pointerKind:
		return []field{{typ: t.elem}}
	default:
		return t.fields
	}
}

// reaches reports whether a wanted type is at most steps parts away from t.
func (t *typ) reaches(wanted func(*typ) bool, steps int) bool {
	return wanted(t) || steps > 0 && slices.ContainsFunc(t.parts(), func(f field) bool { return f.typ.reaches(wanted, steps-1) })
}

func ofKind(k kind) func(*typ) bool {
	return func(t *typ) bool { return t.kind == k }
}

// declaration defines a struct type.
func (t *typ) declaration() string {
	var b strings.Builder
	for _, f := range t.fields {
		fmt.Fprintf(&b, "%s %s\n", f.name, f.typ)
	}
	return fmt.Sprintf("type %s struct {\n%s}", t, &b)
}
