package models

import "reflect"

// someType is a reflect.Type of which only the kind and some counts are known. Its zero is bool.
type someType struct {
	reflect.Type
	kindAfterBool            uint8
	fields, ins, outs, funcs uint16
}

func (t someType) Kind() reflect.Kind {
	assume(t.kindAfterBool <= uint8(reflect.UnsafePointer-reflect.Bool))
	return reflect.Bool + reflect.Kind(t.kindAfterBool)
}

func demand(holds bool) {
	if !holds {
		reject("reflect: the method does not suit the type")
	}
}

func (t someType) count(of reflect.Kind, count uint16) int {
	demand(t.Kind() == of)
	return int(count)
}

func (t someType) NumField() int  { return t.count(reflect.Struct, t.fields) }
func (t someType) NumIn() int     { return t.count(reflect.Func, t.ins) }
func (t someType) NumOut() int    { return t.count(reflect.Func, t.outs) }
func (t someType) NumMethod() int { return int(t.funcs) }

// The zero type gets past none of these demands, so no concrete run sees the results.

func (t someType) Field(i int) (f reflect.StructField) { demand(0 <= i && i < t.NumField()); return }
func (t someType) In(i int) (in reflect.Type)          { demand(0 <= i && i < t.NumIn()); return }
func (t someType) Out(i int) (out reflect.Type)        { demand(0 <= i && i < t.NumOut()); return }
func (t someType) Method(i int) (m reflect.Method)     { demand(0 <= i && i < t.NumMethod()); return }
func (t someType) Key() (key reflect.Type)             { demand(t.Kind() == reflect.Map); return }
func (t someType) IsVariadic() (is bool)               { demand(t.Kind() == reflect.Func); return }
func (t someType) ChanDir() reflect.ChanDir            { return reflect.ChanDir(t.count(reflect.Chan, t.ins)) }

func (t someType) Len() int {
	demand(t.Kind() == reflect.Array)
	return anyLength()
}

func (t someType) Bits() int {
	demand(t.isBetween(reflect.Int, reflect.Complex128))
	return int(t.ins)
}

func (t someType) isBetween(first, last reflect.Kind) bool {
	return first <= t.Kind() && t.Kind() <= last
}

func (t someType) Elem() (elem reflect.Type) {
	demand(t.isBetween(reflect.Array, reflect.Chan) || t.isBetween(reflect.Map, reflect.Slice))
	return
}

func (t someType) FieldByName(string) (f reflect.StructField, ok bool) {
	demand(t.Kind() == reflect.Struct)
	return
}

func (t someType) FieldByNameFunc(func(string) bool) (f reflect.StructField, ok bool) {
	return t.FieldByName("")
}

func (t someType) FieldByIndex(index []int) (f reflect.StructField) {
	demand(t.Kind() == reflect.Struct)
	if len(index) > 0 {
		unmodelled("a path of fields in a type that is not known")
	}
	return
}

func (t someType) OverflowInt(int64) (over bool) {
	demand(t.isBetween(reflect.Int, reflect.Int64))
	return
}

func (t someType) OverflowUint(uint64) (over bool) {
	demand(t.isBetween(reflect.Uint, reflect.Uintptr))
	return
}

func (t someType) OverflowFloat(float64) (over bool) {
	demand(t.isBetween(reflect.Float32, reflect.Float64))
	return
}

func (t someType) OverflowComplex(complex128) (over bool) {
	demand(t.isBetween(reflect.Complex64, reflect.Complex128))
	return
}

func (t someType) Implements(u reflect.Type) bool {
	demand(u != nil && u.Kind() == reflect.Interface)
	return t.AssignableTo(u)
}

func (t someType) ConvertibleTo(u reflect.Type) bool { return t.AssignableTo(u) }

func (someType) AssignableTo(u reflect.Type) bool {
	demand(u != nil)
	return unknownBits() == 0
}
