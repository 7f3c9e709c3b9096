package models

type entry struct{ key, value variable }

// addEntry keeps the list sorted, and stable.
func addEntry(list *[]entry, key, value variable) {
	entries, i := append(*list, entry{}), len(*list)
	for ; i > 0 && compareKeys(key, entries[i-1].key) < 0; i-- {
		entries[i] = entries[i-1]
	}
	entries[i], *list = entry{key, value}, entries
}

// sortedEntries lists a map in the order in which fmt prints it.
func sortedEntries(m variable) (list []entry) {
	listEntries(m, &list)
	return list
}

func compareKeys(a, b variable) int {
	switch k := kindOf(a); {
	case k == structKind || k == arrayKind:
		for i := range lengthOf(a) {
			if order := compareKeys(partOf(a, i), partOf(b, i)); order != 0 {
				return order
			}
		}
		return 0
	case !k.nullable():
		return compareBasic(widest(valueOf(a)), widest(valueOf(b)))
	case holdsNil(a) || holdsNil(b):
		return compareBasic(!holdsNil(a), !holdsNil(b))
	case k == interfaceKind && tagOf(valueOf(a)) == tagOf(valueOf(b)):
		return compareKeys(hold(valueOf(a)), hold(valueOf(b)))
	case valueOf(a) != valueOf(b):
		unmodelled("printing a map in the order of addresses")
	}
	return 0
}

// compareBasic orders two results of widest that have one type.
func compareBasic(a, b any) int {
	switch a := a.(type) {
	case bool:
		return sign(!a && b.(bool), a && !b.(bool))
	case int64:
		return sign(a < b.(int64), a > b.(int64))
	case uint64:
		return sign(a < b.(uint64), a > b.(uint64))
	case float64:
		return compareFloats(a, b.(float64))
	case complex128:
		if order := compareFloats(real(a), real(b.(complex128))); order != 0 {
			return order
		}
		return compareFloats(imag(a), imag(b.(complex128)))
	}
	return compareText(a.(string), b.(string))
}

// compareFloats puts NaN first.
func compareFloats(a, b float64) int {
	return sign(a < b || a != a && b == b, a > b || a == a && b != b)
}

func sign(negative, positive bool) int {
	switch {
	case negative:
		return -1
	case positive:
		return 1
	}
	return 0
}

// widest converts a number of any type to int64, uint64, float64 or complex128.
func widest(value any) any {
	switch v := underlyingBasic(value).(type) {
	case int:
		return int64(v)
	case int8:
		return int64(v)
	case int16:
		return int64(v)
	case int32:
		return int64(v)
	case uint:
		return uint64(v)
	case uint8:
		return uint64(v)
	case uint16:
		return uint64(v)
	case uint32:
		return uint64(v)
	case uintptr:
		return uint64(v)
	case float32:
		return float64(v)
	case complex64:
		return complex128(v)
	default:
		return v
	}
}
