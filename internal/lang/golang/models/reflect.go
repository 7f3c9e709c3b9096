package models

import "reflect"

// reflectType is a reflect.Type. The methods that it has only by embedding are not modelled.
type reflectType struct {
	reflect.Type
	tag int
}

//cosym:concrete reflect.TypeOf
func reflectTypeOf(value any) reflect.Type {
	if value == nil {
		return nil
	}
	return reflectType{tag: tagOf(value)}
}

//cosym:concrete (reflect.Value).Type
func valueType(v reflectValue) reflect.Type {
	if v.tag == nil {
		unmodelled(misuse)
	}
	return reflectType{tag: *v.tag}
}

func (t reflectType) zero() variable     { return variable{tag: t.tag} }
func (t reflectType) String() string     { return typeName(t.tag) }
func (t reflectType) Kind() reflect.Kind { return reflect.Kind(kindOf(t.zero())) }
func (t reflectType) NumField() int      { return valueNumField(reflected(t.zero(), 0)) }

func (t reflectType) Elem() reflect.Type {
	if k := kindOf(t.zero()); k != arrayKind && k != chanKind && k != mapKind && k != pointerKind && k != sliceKind {
		unmodelled(misuse)
	}
	return reflectType{tag: partOf(t.zero(), 0).tag}
}

func (t reflectType) Field(i int) reflect.StructField {
	inner, f := valueField(reflected(t.zero(), 0), i), fieldOf(t.zero(), i)
	return reflect.StructField{
		Name: f.name, PkgPath: f.path, Type: valueType(inner), Tag: reflect.StructTag(f.tag),
		Offset: f.offset, Index: []int{i}, Anonymous: f.embedded,
	}
}

//cosym:concrete internal/fmtsort.Sort
func sortMap(m reflectValue) (sorted []struct{ Key, Value reflect.Value }) {
	inside := func(v variable) reflect.Value { return recast[reflect.Value](reflected(v, m.restriction())) }
	for _, e := range sortedEntries(m.variable()) {
		sorted = append(sorted, struct{ Key, Value reflect.Value }{inside(e.key), inside(e.value)})
	}
	return sorted
}
