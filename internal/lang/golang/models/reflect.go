package models

import "reflect"

// reflectType is a reflect.Type. The methods that it has only by embedding are not modelled.
type reflectType struct {
	reflect.Type
	tag int
}

func typeOfTag(tag int) reflect.Type { return reflectType{tag: tag} }

// zeroOf stands for the type behind an interface, which must be the model.
func zeroOf(t reflect.Type) variable {
	model, ok := t.(reflectType)
	if !ok {
		unmodelled("a reflect.Type from outside")
	}
	return model.zero()
}

//cosym:model reflect.TypeOf
func reflectTypeOf(value any) reflect.Type {
	if value == nil {
		return nil
	}
	return typeOfTag(tagOf(value))
}

//cosym:model (reflect.Value).Type
func valueType(v reflectValue) reflect.Type {
	if v.tag == nil {
		unmodelled(misuse)
	}
	return typeOfTag(*v.tag)
}

//cosym:model reflect.PointerTo reflect.PtrTo
func pointerType(t reflect.Type) reflect.Type { return typeOfTag(pointerTo(zeroOf(t)).tag) }

//cosym:model reflect.SliceOf
func sliceType(t reflect.Type) reflect.Type { return typeOfTag(sliceOf(zeroOf(t)).tag) }

func (t reflectType) zero() variable     { return variable{tag: t.tag} }
func (t reflectType) String() string     { return typeName(t.tag) }
func (t reflectType) Kind() reflect.Kind { return reflect.Kind(kindOf(t.zero())) }
func (t reflectType) NumField() int      { return valueNumField(reflected(t.zero(), 0)) }
func (t reflectType) Name() string       { return describe(t.zero()).name }
func (t reflectType) PkgPath() string    { return describe(t.zero()).path }
func (t reflectType) Size() uintptr      { return uintptr(describe(t.zero()).size) }
func (t reflectType) NumMethod() int     { return describe(t.zero()).methods }
func (t reflectType) Comparable() bool   { return describe(t.zero()).comparable }

func (t reflectType) OverflowInt(x int64) bool   { return valueOverflowInt(reflected(t.zero(), 0), x) }
func (t reflectType) OverflowUint(x uint64) bool { return valueOverflowUint(reflected(t.zero(), 0), x) }
func (t reflectType) OverflowFloat(x float64) bool {
	return valueOverflowFloat(reflected(t.zero(), 0), x)
}

func (t reflectType) AssignableTo(u reflect.Type) bool { return assignable(t.zero(), zeroOf(u)) }

func (t reflectType) Bits() int {
	if k := kindOf(t.zero()); k < intKind || k > complex128Kind {
		unmodelled(misuse)
	}
	return 8 * describe(t.zero()).size
}

func (t reflectType) Len() int {
	if kindOf(t.zero()) != arrayKind {
		unmodelled(misuse)
	}
	return lengthOf(t.zero())
}

func (t reflectType) Key() reflect.Type {
	if kindOf(t.zero()) != mapKind {
		unmodelled(misuse)
	}
	return typeOfTag(keyOf(t.zero()).tag)
}

func (t reflectType) Elem() reflect.Type {
	if k := kindOf(t.zero()); k != arrayKind && k != chanKind && k != mapKind && k != pointerKind && k != sliceKind {
		unmodelled(misuse)
	}
	return typeOfTag(partOf(t.zero(), 0).tag)
}

func (t reflectType) Implements(u reflect.Type) bool {
	if kindOf(zeroOf(u)) != interfaceKind {
		unmodelled(misuse)
	}
	return missingMethod(t.zero(), zeroOf(u)) == ""
}

func (t reflectType) Field(i int) reflect.StructField {
	inner, f := valueField(reflected(t.zero(), 0), i), fieldOf(t.zero(), i)
	return reflect.StructField{
		Name: f.name, PkgPath: f.path, Type: valueType(inner), Tag: reflect.StructTag(f.tag),
		Offset: f.offset, Index: []int{i}, Anonymous: f.embedded,
	}
}

//cosym:model (reflect.StructField).IsExported
func fieldIsExported(f reflect.StructField) bool { return f.PkgPath == "" }

//cosym:model (reflect.StructTag).Get
func tagGet(tag, key string) string {
	value, _ := tagLookup(tag, key)
	return value
}

// tagLookup reads tags that are in the usual form, and have no escapes.
//
//cosym:model (reflect.StructTag).Lookup
func tagLookup(tag, key string) (string, bool) {
	for tag != "" {
		colon := indexByte(tag, ':')
		if tag[0] == ' ' {
			tag = tag[1:]
			continue
		} else if colon <= 0 || colon+2 >= len(tag) || tag[colon+1] != '"' {
			return "", false
		}
		name, rest := tag[:colon], tag[colon+2:]
		end := indexByte(rest, '"')
		if end < 0 || indexByte(name, ' ') >= 0 || indexByte(name, '"') >= 0 {
			return "", false
		} else if isOddTag(tag[:colon+2+end]) {
			unmodelled("a struct tag with an escape or an odd character")
		} else if name == key {
			return rest[:end], true
		}
		tag = rest[end+1:]
	}
	return "", false
}

func isOddTag(text string) bool {
	for _, r := range text {
		if r < ' ' || r == 0x7f || r == '\\' || r == replacement {
			return true
		}
	}
	return false
}

//cosym:model (reflect.Kind).String
func kindName(k kind) string {
	names := [...]string{
		"invalid", "bool", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32", "uint64", "uintptr", "float32", "float64",
		"complex64", "complex128", "array", "chan", "func", "interface", "map", "ptr", "slice", "string", "struct", "unsafe.Pointer",
	}
	if k > unsafeKind {
		return "kind" + decimal(int64(k))
	}
	return names[k]
}

//cosym:model reflect.New
func reflectNew(t reflect.Type) reflectValue { return reflected(pointerTo(newLike(zeroOf(t))), 0) }

//cosym:model reflect.Zero
func reflectZero(t reflect.Type) reflectValue { return reflected(newLike(zeroOf(t)), 0) }

//cosym:model reflect.MakeMap
func reflectMakeMap(t reflect.Type) reflectValue {
	m := newLike(zeroOf(t))
	if kindOf(m) != mapKind {
		unmodelled(misuse)
	}
	makeMap(m)
	return reflected(m, 0)
}

//cosym:model reflect.MakeMapWithSize
func reflectMakeMapWithSize(t reflect.Type, _ int) reflectValue { return reflectMakeMap(t) }

//cosym:model reflect.MakeSlice
func reflectMakeSlice(t reflect.Type, length, capacity int) reflectValue {
	s := newLike(zeroOf(t))
	if kindOf(s) != sliceKind || length < 0 || length > capacity || capacity > maxReflected || describe(partOf(s, 0)).size > maxReflected {
		unmodelled(misuse)
	}
	makeSlice(s, length, capacity)
	return reflected(s, 0)
}

//cosym:model (reflect.Value).Convert
func valueConvert(v reflectValue, t reflect.Type) reflectValue {
	to := newLike(zeroOf(t))
	switch from := valueKind(v); {
	case from == 0:
		unmodelled(misuse)
	case kindOf(to) == interfaceKind:
		store(to, v.variable())
	case underlyingOf(v.variable()).tag == underlyingOf(to).tag:
		copyFrom(to, v.variable())
	case !convertNumber(to, v):
		unmodelled("a conversion by reflection")
	}
	return reflected(to, v.restriction())
}

// mapIterator is kept in a reflect.MapIter. It goes by the order of the keys, which is one of those that Go allows.
type mapIterator struct {
	entries []entry
	next    int
	flags   uintptr
}

func iteratorIn(iter *reflect.MapIter) *mapIterator { return (*mapIterator)(*firstPointerIn(iter)) }

//cosym:concrete (reflect.Value).MapRange
func valueMapRange(v reflectValue) *reflect.MapIter {
	iter := new(reflect.MapIter)
	*firstPointerIn(iter) = addressOf(&mapIterator{entries: entriesOf(v), flags: v.restriction()})
	return iter
}

//cosym:concrete (*reflect.MapIter).Next
func iterNext(iter *reflect.MapIter) bool {
	state := iteratorIn(iter)
	state.next++
	return state.next <= len(state.entries)
}

func (state *mapIterator) current() entry {
	if state.next < 1 || state.next > len(state.entries) {
		unmodelled(misuse)
	}
	return state.entries[state.next-1]
}

//cosym:concrete (*reflect.MapIter).Key
func iterKey(iter *reflect.MapIter) reflectValue {
	return reflected(iteratorIn(iter).current().key, iteratorIn(iter).flags)
}

//cosym:concrete (*reflect.MapIter).Value
func iterValue(iter *reflect.MapIter) reflectValue {
	return reflected(iteratorIn(iter).current().value, iteratorIn(iter).flags)
}

//cosym:concrete (reflect.Value).MapKeys
func valueMapKeys(v reflectValue) []reflect.Value {
	keys := []reflect.Value{}
	for _, e := range entriesOf(v) {
		keys = append(keys, recast[reflect.Value](reflected(e.key, v.restriction())))
	}
	return keys
}

//cosym:model reflect.Append
func reflectAppend(s reflectValue, elements ...reflect.Value) reflectValue {
	if valueKind(s) != sliceKind || s.restriction() != 0 {
		unmodelled(misuse)
	}
	longer := copyOf(s.variable())
	length := lengthOf(longer)
	if length+len(elements) <= capacityOf(longer) {
		reslice(longer, 0, length+len(elements)) // an element may be in the spare capacity, which grow would clear
	} else {
		grow(longer, len(elements))
	}
	for i, element := range elements {
		store(partOf(longer, length+i), exported(recast[reflectValue](element)))
	}
	return reflected(longer, 0)
}

//cosym:concrete internal/fmtsort.Sort
func sortMap(m reflectValue) (sorted []struct{ Key, Value reflect.Value }) {
	inside := func(v variable) reflect.Value { return recast[reflect.Value](reflected(v, m.restriction())) }
	for _, e := range sortedEntries(m.variable()) {
		sorted = append(sorted, struct{ Key, Value reflect.Value }{inside(e.key), inside(e.value)})
	}
	return sorted
}
