package models

import "unsafe"

// The methods of reflect.Value that change things.

func addressOf[T any](p *T) unsafe.Pointer { return unsafe.Pointer(p) }

func copyOf(v variable) variable {
	made := newLike(v)
	copyFrom(made, v)
	return made
}

func settable(v reflectValue, from, to kind) variable {
	if k := valueKind(v); !valueCanSet(v) || k < from || k > to {
		unmodelled(misuse)
	}
	return v.variable()
}

func exported(v reflectValue) variable {
	if !valueCanInterface(v) {
		unmodelled(misuse)
	}
	return v.variable()
}

// missingMethod names a method of an interface that a type lacks, if there is one.
func missingMethod(of, in variable) string {
	for has, needs := methodsOf(of), methodsOf(in); needs != "\n"; {
		end := 1 + indexByte(needs[1:], '\n')
		if index(has, needs[:end+1]) < 0 {
			return needs[1:indexByte(needs, ' ')]
		}
		needs = needs[end:]
	}
	return ""
}

func assignable(from, to variable) bool {
	switch {
	case from.tag == to.tag:
		return true
	case kindOf(to) == interfaceKind:
		return missingMethod(from, to) == ""
	case kindOf(to) == chanKind:
		unmodelled("assigning a channel by reflection")
	}
	return underlyingOf(from).tag == underlyingOf(to).tag && (describe(from).name == "" || describe(to).name == "")
}

// store is an assignment.
func store(to, from variable) {
	switch {
	case !assignable(from, to):
		unmodelled(misuse)
	case from.tag == to.tag || kindOf(to) != interfaceKind:
		copyFrom(to, from)
	case !assign(to, valueOf(from)): // a nil interface
		copyFrom(to, newLike(to))
	}
}

//cosym:model (reflect.Value).CanSet
func valueCanSet(v reflectValue) bool { return v.flags == addressable }

//cosym:model (reflect.Value).Set
func valueSet(v, x reflectValue) { store(settable(v, boolKind, unsafeKind), exported(x)) }

//cosym:model (reflect.Value).SetZero
func valueSetZero(v reflectValue) { copyFrom(settable(v, boolKind, unsafeKind), newLike(v.variable())) }

//cosym:model (reflect.Value).SetBool
func valueSetBool(v reflectValue, x bool) { *(*bool)(settable(v, boolKind, boolKind).at) = x }

//cosym:model (reflect.Value).SetString
func valueSetString(v reflectValue, x string) { *(*string)(settable(v, stringKind, stringKind).at) = x }

//cosym:model (reflect.Value).SetInt
func valueSetInt(v reflectValue, x int64) { setNumber(settable(v, intKind, int64Kind), x) }

//cosym:model (reflect.Value).SetUint
func valueSetUint(v reflectValue, x uint64) { setNumber(settable(v, uintKind, uintptrKind), x) }

//cosym:model (reflect.Value).SetFloat
func valueSetFloat(v reflectValue, x float64) { setNumber(settable(v, float32Kind, float64Kind), x) }

//cosym:model (reflect.Value).SetBytes
func valueSetBytes(v reflectValue, x []byte) {
	if to := settable(v, sliceKind, sliceKind); underlyingOf(to).tag != tagOf(x) {
		unmodelled(misuse)
	}
	*(*[]byte)(v.at) = x
}

func setNumber[T int64 | uint64 | float64](v variable, x T) {
	switch kindOf(v) {
	case intKind:
		*(*int)(v.at) = int(x)
	case intKind + 1:
		*(*int8)(v.at) = int8(x)
	case intKind + 2:
		*(*int16)(v.at) = int16(x)
	case intKind + 3:
		*(*int32)(v.at) = int32(x)
	case int64Kind:
		*(*int64)(v.at) = int64(x)
	case uintKind:
		*(*uint)(v.at) = uint(x)
	case uint8Kind:
		*(*uint8)(v.at) = uint8(x)
	case uint8Kind + 1:
		*(*uint16)(v.at) = uint16(x)
	case uint8Kind + 2:
		*(*uint32)(v.at) = uint32(x)
	case uint8Kind + 3:
		*(*uint64)(v.at) = uint64(x)
	case uintptrKind:
		*(*uintptr)(v.at) = uintptr(x)
	case float32Kind:
		*(*float32)(v.at) = float32(x)
	default:
		*(*float64)(v.at) = float64(x)
	}
}

// convertNumber reports whether it knows the conversion. One from a float to an integer is left to the compiler's whim.
func convertNumber(to variable, v reflectValue) bool {
	switch from, k := valueKind(v), kindOf(to); {
	case k < intKind || k > float64Kind || from < intKind || from > float64Kind:
		return false
	case from <= int64Kind && k != float32Kind:
		setNumber(to, valueInt(v))
	case from <= uintptrKind && k != float32Kind:
		setNumber(to, valueUint(v))
	case from >= float32Kind && k >= float32Kind:
		setNumber(to, valueFloat(v))
	default:
		return false
	}
	return true
}

func unusedBits(v reflectValue, from, to kind) int {
	if k := valueKind(v); k < from || k > to {
		unmodelled(misuse)
	}
	return 64 - 8*describe(v.variable()).size
}

//cosym:model (reflect.Value).OverflowInt
func valueOverflowInt(v reflectValue, x int64) bool {
	unused := unusedBits(v, intKind, int64Kind)
	return x<<unused>>unused != x
}

//cosym:model (reflect.Value).OverflowUint
func valueOverflowUint(v reflectValue, x uint64) bool {
	unused := unusedBits(v, uintKind, uintptrKind)
	return x<<unused>>unused != x
}

//cosym:model (reflect.Value).OverflowFloat
func valueOverflowFloat(v reflectValue, x float64) bool {
	const largest32, largest64 = 0x1p127 * (2 - 0x1p-23), 0x1p1023 * (2 - 0x1p-52)
	x = max(x, -x)
	return unusedBits(v, float32Kind, float64Kind) > 0 && largest32 < x && x <= largest64
}

//cosym:model (reflect.Value).Addr
func valueAddr(v reflectValue) reflectValue {
	if !valueCanAddr(v) {
		unmodelled(misuse)
	}
	return reflected(pointerTo(v.variable()), v.flags&^addressable)
}

//cosym:model reflect.Indirect
func reflectIndirect(v reflectValue) reflectValue {
	if valueKind(v) != pointerKind {
		return v
	}
	return valueElem(v)
}

//cosym:model (reflect.Value).Cap
func valueCap(v reflectValue) int {
	if valueKind(v) == arrayKind {
		return valueLen(v)
	} else if valueKind(v) != sliceKind {
		unmodelled(misuse)
	}
	return capacityOf(v.variable())
}

//cosym:model (reflect.Value).SetLen
func valueSetLen(v reflectValue, n int) {
	if s := settable(v, sliceKind, sliceKind); n < 0 || n > capacityOf(s) {
		unmodelled(misuse)
	}
	reslice(v.variable(), 0, n)
}

// maxReflected is the most elements that reflection makes at once, and the most bytes in each.
const maxReflected = 1 << 24

//cosym:model (reflect.Value).Grow
func valueGrow(v reflectValue, n int) {
	s := settable(v, sliceKind, sliceKind)
	if length, capacity := lengthOf(s), capacityOf(s); n < 0 || n > maxReflected || describe(partOf(s, 0)).size > maxReflected {
		unmodelled(misuse)
	} else if length+n > capacity {
		reslice(s, 0, capacity)
		grow(s, length+n-capacity)
		reslice(s, 0, length)
	}
}

//cosym:model (reflect.Value).Slice
func valueSlice(v reflectValue, low, high int) reflectValue {
	if valueKind(v) != sliceKind || low < 0 || low > high || high > valueCap(v) {
		unmodelled(misuse)
	}
	part := copyOf(v.variable())
	reslice(part, low, high)
	return reflected(part, v.restriction())
}

//cosym:model reflect.Copy
func reflectCopy(to, from reflectValue) int {
	if valueKind(to) != sliceKind && (valueKind(to) != arrayKind || !valueCanSet(to)) || valueKind(from) != sliceKind && valueKind(from) != arrayKind ||
		partOf(exported(to), 0).tag != partOf(exported(from), 0).tag {
		unmodelled(misuse)
	}
	held := make([]variable, min(valueLen(to), valueLen(from)))
	for i := range held {
		held[i] = copyOf(valueIndex(from, i).variable())
	}
	for i, element := range held {
		copyFrom(valueIndex(to, i).variable(), element)
	}
	return len(held)
}

// asKey converts a value to the key type of a map.
func asKey(m reflectValue, key reflectValue) variable {
	if valueKind(m) != mapKind || key.tag == nil {
		unmodelled(misuse)
	}
	converted := newLike(keyOf(m.variable()))
	store(converted, key.variable())
	return converted
}

//cosym:model (reflect.Value).MapIndex
func valueMapIndex(m, key reflectValue) reflectValue {
	converted := asKey(m, key)
	if value, found := lookUp(m.variable(), converted); found {
		return reflected(value, m.restriction()|key.restriction())
	}
	return reflectValue{}
}

//cosym:model (reflect.Value).SetMapIndex
func valueSetMapIndex(m, key, value reflectValue) {
	converted := asKey(m, key)
	if exported(key); value.tag == nil {
		dropEntry(exported(m), converted)
		return
	}
	element := newLike(partOf(exported(m), 0))
	store(element, exported(value))
	putEntry(m.variable(), converted, element)
}

func entriesOf(m reflectValue) []entry {
	if valueKind(m) != mapKind {
		unmodelled(misuse)
	}
	return sortedEntries(m.variable())
}
