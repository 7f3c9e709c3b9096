package models

//cosym:model (reflect.Value).NumMethod
func valueNumMethod(v reflectValue) int {
	if v.tag == nil {
		unmodelled(misuse)
	}
	return describe(v.variable()).methods
}

//cosym:model (reflect.Value).IsZero
func valueIsZero(v reflectValue) bool {
	if v.tag == nil {
		unmodelled(misuse)
	}
	return isZero(v.variable())
}

func isZero(v variable) bool {
	switch k := kindOf(v); {
	case k.nullable():
		return holdsNil(v)
	case k != arrayKind && k != structKind:
		return valueOf(v) == valueOf(newLike(v))
	}
	for i := range lengthOf(v) {
		if !isZero(partOf(v, i)) {
			return false
		}
	}
	return true
}

//cosym:model (reflect.Value).Equal
func valueEqual(a, b reflectValue) bool {
	if a.tag == nil || b.tag == nil {
		return (a.tag == nil || valueKind(a) == interfaceKind && valueIsNil(a)) && (b.tag == nil || valueKind(b) == interfaceKind && valueIsNil(b))
	}
	x, y := valueOf(a.variable()), valueOf(b.variable())
	if tagOf(x) == tagOf(y) && x != nil && !isComparable(x) {
		unmodelled(misuse)
	}
	return x == y
}

// maxCompared is the depth at which values are taken to have a cycle.
const maxCompared = 200

//cosym:model reflect.DeepEqual
func deepEqual(a, b any) bool { return sameDeeply(a, b, 0) }

// deepEqualContract: the comparison calls no method, and fails for no value.
//
//cosym:contract cosym/models.deepEqual
func deepEqualContract(a, b any) bool { return tagOf(a) == tagOf(b) && (a == nil || anyBool()) }

func sameDeeply(a, b any, depth int) bool {
	return tagOf(a) == tagOf(b) && (a == nil || sameVariables(hold(a), hold(b), depth))
}

func sameVariables(a, b variable, depth int) bool {
	if depth > maxCompared {
		unmodelled("comparing values that may have a cycle")
	}
	switch k := kindOf(a); {
	case k.nullable() && (holdsNil(a) || holdsNil(b) || k == funcKind):
		return holdsNil(a) && holdsNil(b)
	case k == interfaceKind:
		return sameDeeply(valueOf(a), valueOf(b), depth+1)
	case k == pointerKind:
		return valueOf(a) == valueOf(b) || sameVariables(partOf(a, 0), partOf(b, 0), depth+1)
	case k == mapKind:
		return sameMaps(a, b, depth)
	case k != arrayKind && k != structKind && k != sliceKind:
		return valueOf(a) == valueOf(b)
	case lengthOf(a) != lengthOf(b):
		return false
	case k == sliceKind && lengthOf(a) > 0 && partOf(a, 0).at == partOf(b, 0).at:
		return true
	}
	for i := range lengthOf(a) {
		if !sameVariables(partOf(a, i), partOf(b, i), depth+1) {
			return false
		}
	}
	return true
}

func sameMaps(a, b variable, depth int) bool {
	if lengthOf(a) != lengthOf(b) {
		return false
	} else if identityOf(a) == identityOf(b) {
		return true
	}
	for _, e := range sortedEntries(a) {
		if other, found := lookUp(b, e.key); !found || !sameVariables(e.value, other, depth+1) {
			return false
		}
	}
	return true
}
