package models

import "unsafe"

// reflectValue has the words of the Value of packages reflect and reflectlite.
// Where the real one panics, for being of the wrong kind, this one is not modelled.
type reflectValue struct {
	tag   *int // nil in the zero Value
	at    unsafe.Pointer
	flags uintptr
}

const (
	addressable     = 1 << iota
	unexported      // it was reached through an unexported field
	embeddedPrivate // it is an unexported embedded field, whose own exported fields may be used
)

const misuse = "a call that package reflect rejects"

func reflected(v variable, flags uintptr) reflectValue { return reflectValue{&v.tag, v.at, flags} }

func (v reflectValue) variable() variable { return variable{*v.tag, v.at} }

// restriction is what the values inside v inherit.
func (v reflectValue) restriction() uintptr {
	if v.flags&^addressable != 0 {
		return unexported
	}
	return 0
}

//cosym:model reflect.ValueOf internal/reflectlite.ValueOf
func reflectValueOf(value any) reflectValue {
	if value == nil {
		return reflectValue{}
	}
	return reflected(hold(value), 0)
}

//cosym:model (reflect.Value).IsValid
func valueIsValid(v reflectValue) bool { return v.tag != nil }

//cosym:model (reflect.Value).Kind
func valueKind(v reflectValue) kind {
	if v.tag == nil {
		return 0
	}
	return kindOf(v.variable())
}

//cosym:model (reflect.Value).CanAddr
func valueCanAddr(v reflectValue) bool { return v.flags&addressable != 0 }

//cosym:model (reflect.Value).CanInterface
func valueCanInterface(v reflectValue) bool {
	if v.tag == nil {
		unmodelled(misuse)
	}
	return v.restriction() == 0
}

//cosym:model (reflect.Value).Interface
func valueInterface(v reflectValue) any {
	if !valueCanInterface(v) {
		unmodelled(misuse)
	}
	return valueOf(v.variable())
}

func basicValue[T bool | int64 | uint64 | float64 | complex128](v reflectValue) T {
	if k := valueKind(v); boolKind <= k && k <= complex128Kind {
		if x, ok := widest(valueOf(v.variable())).(T); ok {
			return x
		}
	}
	unmodelled(misuse)
	return *new(T)
}

//cosym:model (reflect.Value).Bool
func valueBool(v reflectValue) bool { return basicValue[bool](v) }

//cosym:model (reflect.Value).Int
func valueInt(v reflectValue) int64 { return basicValue[int64](v) }

//cosym:model (reflect.Value).Uint
func valueUint(v reflectValue) uint64 { return basicValue[uint64](v) }

//cosym:model (reflect.Value).Float
func valueFloat(v reflectValue) float64 { return basicValue[float64](v) }

//cosym:model (reflect.Value).Complex
func valueComplex(v reflectValue) complex128 { return basicValue[complex128](v) }

//cosym:model (reflect.Value).String
func valueString(v reflectValue) string {
	switch valueKind(v) {
	case 0:
		return "<invalid Value>"
	case stringKind:
		text, ok := widest(valueOf(v.variable())).(string)
		if !ok {
			unmodelled("reflection on the inside of a run-time error")
		}
		return text
	}
	return "<" + typeName(*v.tag) + " Value>"
}

//cosym:model (reflect.Value).Bytes
func valueBytes(v reflectValue) []byte {
	if k := valueKind(v); k != sliceKind && (k != arrayKind || !valueCanAddr(v)) || kindOf(partOf(v.variable(), 0)) != uint8Kind {
		unmodelled(misuse)
	}
	return bytesOf(v.variable())
}

//cosym:model (reflect.Value).IsNil
func valueIsNil(v reflectValue) bool {
	if !valueKind(v).nullable() {
		unmodelled(misuse)
	}
	return holdsNil(v.variable())
}

//cosym:model (reflect.Value).UnsafePointer
func valuePointer(v reflectValue) unsafe.Pointer {
	if valueKind(v) == pointerKind {
		return partOf(v.variable(), 0).at
	} else if valueKind(v) == interfaceKind || !valueIsNil(v) {
		unmodelled("an address as a number")
	}
	return nil
}

//cosym:model (reflect.Value).Len (internal/reflectlite.Value).Len
func valueLen(v reflectValue) int {
	if k := valueKind(v); k != arrayKind && k != chanKind && k != mapKind && k != sliceKind && k != stringKind {
		unmodelled(misuse)
	}
	return lengthOf(v.variable())
}

//cosym:model (reflect.Value).Index
func valueIndex(v reflectValue, i int) reflectValue {
	if i < 0 || i >= valueLen(v) {
		unmodelled(misuse)
	}
	switch valueKind(v) {
	case arrayKind:
		return reflected(partOf(v.variable(), i), v.restriction()|v.flags&addressable)
	case sliceKind:
		return reflected(partOf(v.variable(), i), v.restriction()|addressable)
	case chanKind, mapKind:
		unmodelled(misuse)
	}
	return reflected(hold(valueString(v)[i]), v.restriction())
}

//cosym:model (reflect.Value).NumField
func valueNumField(v reflectValue) int {
	if valueKind(v) != structKind {
		unmodelled(misuse)
	}
	return lengthOf(v.variable())
}

//cosym:model (reflect.Value).Field
func valueField(v reflectValue, i int) reflectValue {
	if i < 0 || i >= valueNumField(v) {
		unmodelled(misuse)
	}
	flags := v.flags &^ embeddedPrivate
	if f := fieldOf(v.variable(), i); f.path != "" && f.embedded {
		flags |= embeddedPrivate
	} else if f.path != "" {
		flags |= unexported
	}
	return reflected(partOf(v.variable(), i), flags)
}

//cosym:model (reflect.Value).Elem
func valueElem(v reflectValue) reflectValue {
	switch k := valueKind(v); {
	case k != pointerKind && k != interfaceKind:
		unmodelled(misuse)
	case holdsNil(v.variable()):
		return reflectValue{}
	case k == pointerKind:
		return reflected(partOf(v.variable(), 0), v.flags|addressable)
	}
	return reflected(hold(valueOf(v.variable())), v.restriction())
}

//cosym:model reflect.Swapper internal/reflectlite.Swapper
func swapper(slice any) func(i, j int) {
	v := reflectValueOf(slice)
	if valueKind(v) != sliceKind {
		unmodelled(misuse)
	}
	return func(i, j int) { exchange(valueIndex(v, i).variable(), valueIndex(v, j).variable()) }
}

// liteType has the methods of reflectlite.Type that packages context and errors call.
type liteType struct{ tag int }

//cosym:model internal/reflectlite.TypeOf
func liteTypeOf(value any) any {
	if value == nil {
		return nil
	}
	return liteType{tagOf(value)}
}

func (t liteType) String() string   { return typeName(t.tag) }
func (t liteType) Comparable() bool { return isComparable(recast[any](variable{tag: t.tag})) }
func (t liteType) Elem() any        { return liteType{partOf(variable{tag: t.tag}, 0).tag} }
