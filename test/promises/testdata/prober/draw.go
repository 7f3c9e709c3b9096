package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
)

var pieces = []string{
	"", "a", "A", " ", "\t", "\n", ",", ".", "/", "..", "%", "%zz", "=", "&", ";", "[", "]", `\`, `"`, "*", "?", ":",
	"-", "+", "$1", "${", "0", "7", "19", "1e9", "true", "\xff", "\xe2\x82", "é", "ı", "ſ", "K", "ⱥ", "Ⱥ",
	"\U0001F600", "\ufffd", "::1", "10.0.0.1", "/8", ":80", "http://u:p@h:1", "2006-01-02", "1h", "&amp", "&#x", "YQ==",
	"-----BEGIN A-----\n-----END A-----", `{"N":7,"B":"YQ=="}`, "0:1:2:3:4:5",
}

// fileNames are all the texts that a function gets if it asks the outside world. None leads out of the prober's folder.
var fileNames = []string{"", "f", "g", "d", "d/f", "a\x00", "UTC"}

var (
	smallNumbers = []int64{0, 1, -1, 2, 3, 8, 10, 16, 32, 36, 37, 64}
	numbers      = append([]int64{
		'a', 'f', 0x80, 0xD800, 0xFFFD, 0x110000, math.MaxInt32, math.MinInt64, math.MaxInt64,
	}, smallNumbers...)
)

// An operand is a value, and the expression that stands for it in the source.
type operand struct {
	text  string
	value reflect.Value
}

// A script is one call that is being made, and written down.
type script struct {
	subject
	random *rand.Rand
	lines  []string
	// variables are what the call may change, and arguments what a later argument may share memory with.
	variables, arguments []operand
	zeroes               bool
}

func pick[T any](s *script, from []T) T { return from[s.random.IntN(len(from))] }

func (s *script) oneIn(n int) bool { return s.random.IntN(n) == 0 }

func (s *script) write(format string, args ...any) {
	s.lines = append(s.lines, fmt.Sprintf(format, args...))
}

func (s *script) declare(prefix string, x operand) operand {
	name := fmt.Sprint(prefix, len(s.lines))
	s.write("%s := %s; _ = %[1]s", name, x.text)
	return operand{name, x.value}
}

func (s *script) argument(t reflect.Type) operand {
	x, shared := s.alias(t)
	if !shared {
		x = s.draw(t)
	}
	s.arguments = append(s.arguments, x)
	return x
}

// alias is an earlier argument, or a part of one.
func (s *script) alias(t reflect.Type) (operand, bool) {
	for _, earlier := range s.arguments {
		v := earlier.value
		switch {
		case earlier.text == "nil" || !s.oneIn(3):
		case t.Kind() == reflect.Pointer && v.Type() == t:
			return earlier, true
		case t.Kind() == reflect.Slice && v.Kind() == reflect.Slice && v.Type().AssignableTo(t):
			end := s.random.IntN(v.Cap() + 1)
			start := s.random.IntN(end + 1)
			part := operand{fmt.Sprintf("%s[%d:%d]", earlier.text, start, end), v.Slice(start, end)}
			return s.declare("a", part), true
		case t == reflect.TypeFor[any]() && v.Type() == reflect.TypeFor[[]byte]():
			made := operand{"&record{B: " + earlier.text + "}", reflect.ValueOf(&record{B: v.Bytes()})}
			holder := s.declare("a", made)
			s.variables = append(s.variables, holder)
			return holder, true
		}
	}
	return operand{}, false
}

func (s *script) draw(t reflect.Type) operand {
	made := slices.DeleteFunc(slices.Clone(fixtures), func(f fixture) bool { return !s.fits(f, t) })
	switch kind := t.Kind(); {
	case isNullable(kind) && s.oneIn(8):
		return operand{"nil", reflect.Zero(t)}
	case len(made) > 0 && (!isPlain(t) || s.oneIn(2)):
		return s.object(pick(s, made))
	case !isPlain(t) && kind != reflect.Slice:
		panic(noFixture{t})
	case kind == reflect.Slice:
		whole := s.declare("b", s.literal(t))
		s.variables = append(s.variables, whole)
		length := max(whole.value.Len()-s.random.IntN(2)*s.random.IntN(4), 0)
		return s.declare("a", operand{fmt.Sprintf("%s[:%d]", whole.text, length), whole.value.Slice(0, length)})
	case kind == reflect.Map:
		s.variables = append(s.variables, s.declare("a", s.literal(t)))
		return s.variables[len(s.variables)-1]
	}
	return s.literal(t)
}

// noFixture unwinds a call for one of whose parameters no argument can be made.
type noFixture struct{ reflect.Type }

func (s *script) fits(f fixture, t reflect.Type) bool {
	result := reflect.TypeOf(f.make).Out(0)
	if t == reflect.TypeFor[any]() {
		return strings.Contains(f.name, "Value")
	}
	exact := result == t || t.Kind() == reflect.Interface && result.Implements(t)
	costly := f.name == s.endless || s.modest && strings.Contains(f.name, "Huge")
	return exact && !costly && result.Kind() != reflect.Int
}

// object calls a fixture, and changes some of the fields that its user can.
func (s *script) object(f fixture) operand {
	x := s.declare("a", operand{f.name + "()", reflect.ValueOf(f.make).Call(nil)[0]})
	s.variables = append(s.variables, x)
	s.zeroes = s.zeroes || strings.HasPrefix(f.name, "zero")
	if x.value.Kind() != reflect.Pointer || x.value.Elem().Kind() != reflect.Struct || s.oneIn(3) {
		return x
	}
	for field, v := range x.value.Elem().Fields() {
		if field.IsExported() && isPlain(field.Type) && field.Name != "Extra" && s.oneIn(2) {
			part := s.literal(field.Type)
			s.write("%s.%s = %s", x.text, field.Name, part.text)
			v.Set(part.value)
		}
	}
	return x
}

func isNullable(kind reflect.Kind) bool {
	nullable := []reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map, reflect.Func, reflect.Interface}
	return slices.Contains(nullable, kind)
}

// isPlain reports whether a type's values can be written as literals that name no package.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Slice, reflect.Map:
		return isPlain(t.Elem())
	case reflect.Pointer, reflect.Struct, reflect.Array, reflect.Func, reflect.Interface, reflect.Chan:
		return false
	}
	return true
}

func spell(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice:
		return "[]" + spell(t.Elem())
	case reflect.Map:
		return "map[" + spell(t.Key()) + "]" + spell(t.Elem())
	case reflect.Interface:
		return "any"
	}
	return t.Kind().String()
}

func (s *script) text() (text string) {
	if s.outside {
		return pick(s, fileNames)
	}
	for range s.random.IntN(4) {
		text += pick(s, pieces)
	}
	return text
}

func (s *script) literal(t reflect.Type) operand {
	v, n := reflect.New(t).Elem(), pick(s, numbers)
	if s.modest {
		n = pick(s, smallNumbers)
	}
	switch {
	case t.String() == "fs.FileMode": // any other would keep the folder from being removed
		v.SetUint(0o700)
	case v.CanInt():
		v.SetInt(n)
	case v.CanUint():
		v.SetUint(uint64(n))
	case v.CanFloat():
		v.SetFloat(pick(s, []float64{float64(n), 0.5, math.NaN(), math.Inf(-1), 5e-324}))
		return operand{fmt.Sprintf("floatOf(%#x)", bitsOf(v.Float())), v}
	case t.Kind() == reflect.Bool:
		v.SetBool(s.oneIn(2))
	case t.Kind() == reflect.String:
		v.SetString(s.text())
	case t.Kind() == reflect.Map:
		key, element := s.literal(t.Key()), s.literal(t.Elem())
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(key.value, element.value)
		return operand{fmt.Sprintf("%s{%s: %s}", spell(t), key.text, element.text), v}
	case t.Kind() == reflect.Slice:
		return s.list(t)
	default:
		return s.draw(t)
	}
	return operand{constant(v), v}
}

// list has no spare capacity, so that the engine knows the same of it as the library.
func (s *script) list(t reflect.Type) operand {
	var elements []operand
	if t.Elem().Kind() == reflect.Uint8 {
		for _, c := range []byte(s.text()) {
			elements = append(elements, operand{fmt.Sprint(c), reflect.ValueOf(c)})
		}
	} else {
		for range s.random.IntN(4) {
			elements = append(elements, s.literal(t.Elem()))
		}
	}
	v, texts := reflect.MakeSlice(reflect.SliceOf(t.Elem()), len(elements), len(elements)), []string(nil)
	for i, element := range elements {
		v.Index(i).Set(element.value)
		texts = append(texts, element.text)
	}
	return operand{spell(t) + "{" + strings.Join(texts, ", ") + "}", v}
}

// constant writes a number, a bool or a string with no type.
func constant(v reflect.Value) string {
	switch {
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	case v.Kind() == reflect.Bool:
		return fmt.Sprint(v.Bool())
	}
	return fmt.Sprintf("%q", v.String())
}
