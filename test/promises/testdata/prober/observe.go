package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

const (
	maxDepth    = 3
	maxElements = 6
)

// getters show the private state of the library's objects, and change none.
var getters = []string{"Sign", "Buffered", "Available", "Len"}

// expect ends the function unless all that a program can see of some operands is as it is now.
func (s *script) expect(operands []operand, more ...string) {
	facts := more
	for i, x := range operands {
		facts = append(facts, factsOf(x, 0)...)
		for _, other := range operands[:i] {
			if x.value.Kind() == reflect.Pointer && x.value.Type() == other.value.Type() {
				facts = append(facts, fact(x.text+" == "+other.text, x.value.Pointer() == other.value.Pointer()))
			}
		}
	}
	for _, condition := range facts {
		s.write("if !(%s) { return }", condition)
	}
}

func fact(condition string, holds bool) string {
	if holds {
		return condition
	}
	return "!(" + condition + ")"
}

// factsOf lists conditions, each of which may rely on those before it.
func factsOf(x operand, depth int) (facts []string) {
	v := x.value
	part := func(v reflect.Value, format string, args ...any) {
		facts = append(facts, factsOf(operand{fmt.Sprintf(format, args...), v}, depth+1)...)
	}
	if depth > maxDepth {
		return nil
	} else if isNullable(v.Kind()) || v.Kind() == reflect.Chan {
		facts = append(facts, fact(x.text+" == nil", v.IsNil()))
	}
	switch v.Kind() {
	case reflect.Func, reflect.Chan:
	case reflect.Float32, reflect.Float64:
		facts = append(facts, fmt.Sprintf("bitsOf(float64(%s)) == %#x", x.text, bitsOf(v.Float())))
	case reflect.String, reflect.Slice, reflect.Array:
		facts = append(facts, fmt.Sprintf("len(%s) == %d", x.text, v.Len()))
		for i := range v.Len() {
			if i < maxElements || i == v.Len()-1 {
				part(v.Index(i), "%s[%d]", x.text, i)
			}
		}
	case reflect.Map:
		facts = append(facts, fmt.Sprintf("len(%s) == %d", x.text, v.Len()))
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(constant(a), constant(b)) })
		for _, key := range keys[:min(len(keys), maxElements)] {
			part(v.MapIndex(key), "%s[%s]", x.text, constant(key))
		}
	case reflect.Interface:
		if err, ok := v.Interface().(error); ok && v.Type() == reflect.TypeFor[error]() {
			facts = append(facts, fact("isEnd("+x.text+")", isEnd(err)),
				fact("isOfPath("+x.text+")", isOfPath(err)), fact("isOfNumber("+x.text+")", isOfNumber(err)))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			part(v.Elem(), "(*%s)", x.text)
			facts = append(facts, privateFacts(x)...)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				part(value, "%s.%s", x.text, field.Name)
			}
		}
	default:
		facts = append(facts, x.text+" == "+constant(v))
	}
	return facts
}

func privateFacts(x operand) (facts []string) {
	for _, name := range getters {
		if method := x.value.MethodByName(name); method.IsValid() && method.Type() == reflect.TypeFor[func() int]() {
			facts = append(facts, fmt.Sprintf("%s.%s() == %s", x.text, name, constant(method.Call(nil)[0])))
		}
	}
	return facts
}

// overwrite zeroes the slices among some operands, and reports whether there are any.
func (s *script) overwrite(operands []operand) (found bool) {
	for _, x := range operands {
		if x.value.Kind() == reflect.Slice && x.value.Len() > 0 && isPlain(x.value.Type()) {
			s.write("clear(%s)", x.text)
			x.value.Clear()
			found = true
		}
	}
	return found
}
