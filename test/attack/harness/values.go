package harness

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
)

// maker makes arguments.
type maker struct {
	*rand.Rand
	// objects are the results of earlier calls.
	objects []reflect.Value
	// small keeps a call that is not attacked from taking all the time or memory.
	small bool
}

var (
	numbers = []int64{
		0, 0, 1, 1, 2, 3, 4, 7, 8, 10, 16, 36, 63, 64, 65, -1, -2,
		127, 128, 255, 256, 0xd800, 0x10ffff, 0x110000, math.MaxInt32, math.MinInt32, 1 << 32, math.MaxInt64, math.MinInt64,
	}
	floats = []float64{0, 1, -1, 0.5, 1e21, 1e-320, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	pieces = []string{
		"a", "Z", "0", "1", "9", "ff", " ", "\n", "\r", "\x00", "\xff", "\xc3", "é", "世", "\U0001f600", "\xed\xa0\x80", "1.2.3.4", "::1", "http://",
		"-", "+", ".", "..", "/", "\\", "%", "%2", "&", ";", "#", "=", "==", ":", "?", "@", "[", "]", "*", "\"", "'", "`", "_", "0x", "e", "<", "~",
	}
)

// smallNumbers is how many of the numbers are.
const smallNumbers = 17

const maxDepth = 4

func (m *maker) arguments(fn reflect.Type, isMethod bool) (args []reflect.Value, ok bool) {
	for i := range fn.NumIn() {
		arg, ok := m.value(fn.In(i), 0)
		if !ok || i == 0 && isMethod && arg.Kind() == reflect.Pointer && arg.IsNil() {
			return nil, false
		}
		// A stream does not use the object that is reading or writing it.
		if i > 0 && arg.Kind() == reflect.Interface && args[0].Kind() == reflect.Pointer && arg.Elem().Kind() == reflect.Pointer &&
			arg.Elem().Pointer() == args[0].Pointer() {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, true
}

func (m *maker) text() (text string) {
	for range m.IntN(1 << m.IntN(5)) {
		text += pieces[m.IntN(len(pieces))]
	}
	return text
}

func (m *maker) number() int64 {
	if m.small {
		return numbers[m.IntN(smallNumbers)]
	} else if m.IntN(4) == 0 {
		return m.Int64() >> m.IntN(64)
	}
	return numbers[m.IntN(len(numbers))]
}

// value reports false if it needs an object that no call has returned.
func (m *maker) value(t reflect.Type, depth int) (v reflect.Value, ok bool) {
	v = reflect.New(t).Elem()
	if object, found := m.object(t); found && (isHidden(t) || m.IntN(2) == 0) {
		v.Set(object)
		return v, true
	} else if isHidden(t) {
		return v, false
	}
	switch {
	case t.Kind() == reflect.Bool:
		v.SetBool(m.IntN(2) == 0)
	case v.CanInt():
		v.SetInt(m.number())
	case v.CanUint() && m.small:
		v.SetUint(uint64(max(0, m.number())))
	case v.CanUint():
		v.SetUint(uint64(m.number()))
	case v.CanFloat():
		v.SetFloat(floats[m.IntN(len(floats))])
	case t.Kind() == reflect.String:
		v.SetString(m.text())
	case t.Kind() == reflect.Struct || t.Kind() == reflect.Array:
		return v, m.fill(v, depth)
	case depth < maxDepth && m.IntN(8) > 0:
		m.refer(v, depth)
	}
	return v, true
}

// isHidden reports whether only its package can make a value of a type, or what that points to.
func isHidden(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if !t.Field(i).IsExported() {
			return true
		}
	}
	return false
}

func (m *maker) object(t reflect.Type) (reflect.Value, bool) {
	for _, i := range m.Perm(len(m.objects)) {
		object := m.objects[i]
		if object.Kind() == reflect.Interface {
			object = object.Elem()
		} else if object.Kind() == reflect.Struct && t == reflect.PointerTo(object.Type()) {
			variable := reflect.New(object.Type())
			variable.Elem().Set(object)
			return variable, true
		}
		isNil := !object.IsValid() || object.Kind() == reflect.Pointer && object.IsNil()
		if !isNil && object.Type().AssignableTo(t) && object.Kind() != reflect.Func {
			return object, true
		} else if !isNil && object.Type() == reflect.PointerTo(t) {
			return object.Elem(), true
		}
	}
	return reflect.Value{}, false
}

func (m *maker) fill(v reflect.Value, depth int) bool {
	count, part := v.Len, v.Index
	if v.Kind() == reflect.Struct {
		count, part = v.NumField, v.Field
	}
	for i := range count() {
		value, ok := m.value(part(i).Type(), depth+1)
		if !ok {
			return false
		}
		part(i).Set(value)
	}
	return true
}

// refer sets a value that is nil, if it can make what that is to refer to.
func (m *maker) refer(v reflect.Value, depth int) {
	switch t := v.Type(); t.Kind() {
	case reflect.Slice:
		count := m.IntN(5)
		list := reflect.MakeSlice(t, count, count+m.IntN(3))
		if text := reflect.ValueOf([]byte(m.text())); text.CanConvert(t) {
			v.Set(text.Convert(t))
		} else if m.fill(list, depth) {
			v.Set(list)
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range m.IntN(3) {
			key, hasKey := m.value(t.Key(), depth+1)
			if value, ok := m.value(t.Elem(), depth+1); ok && hasKey && key.Comparable() {
				v.SetMapIndex(key, value)
			}
		}
	case reflect.Pointer:
		if target, ok := m.value(t.Elem(), depth+1); ok {
			v.Set(target.Addr())
		}
	case reflect.Func:
		v.Set(reflect.MakeFunc(t, func([]reflect.Value) (results []reflect.Value) {
			for i := range t.NumOut() {
				result, _ := m.value(t.Out(i), depth+1)
				results = append(results, result)
			}
			return results
		}))
	case reflect.Interface:
		samples := []any{m.text(), int(m.number()), io.EOF, strings.NewReader(m.text()), bytes.NewBufferString(m.text()), binary.LittleEndian}
		for _, i := range m.Perm(len(samples)) {
			if sample := reflect.ValueOf(samples[i]); sample.Type().Implements(t) {
				v.Set(sample)
			}
		}
	}
}
