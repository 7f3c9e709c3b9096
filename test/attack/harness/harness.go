// Package harness is compiled into the program that attacks one package.
package harness

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime/debug"
	"strconv"
	"time"
)

// Function is one of the package's. A method takes its receiver first.
type Function struct {
	Name     string
	Value    any
	IsMethod bool
}

// What an attack prints on standard error: the number of calls at its end, or else the crash.
const (
	Survived = "calls survived: "
	Crashed  = "crashed: "
)

// Main takes the index of the function to attack, a seed, a duration, and n to prepare objects with only one function in n.
func Main(functions []Function) {
	index, _ := strconv.Atoi(os.Args[1])
	seed, _ := strconv.ParseUint(os.Args[2], 10, 64)
	duration, _ := time.ParseDuration(os.Args[3])
	m, calls := &maker{Rand: rand.New(rand.NewPCG(seed, uint64(index)))}, 0
	oneIn, _ := strconv.Atoi(os.Args[4])
	helpers := []Function{functions[index]}
	for _, f := range functions {
		if m.IntN(oneIn) == 0 {
			helpers = append(helpers, f)
		}
	}
	for end := time.Now().Add(duration); time.Now().Before(end); {
		m.prepare(helpers)
		if m.attack(functions[index].Name, reflect.ValueOf(functions[index].Value), functions[index].IsMethod) {
			calls++
		}
	}
	fmt.Fprint(os.Stderr, Survived, calls)
}

// prepare makes some objects and uses them, with small arguments. They are not used after a panic.
func (m *maker) prepare(functions []Function) {
	m.objects, m.small = nil, true
	defer func() {
		if m.small = false; recover() != nil {
			m.objects = nil
		}
	}()
	for range m.IntN(3) * 8 {
		f := functions[m.IntN(len(functions))]
		if args, ok := m.arguments(reflect.TypeOf(f.Value), f.IsMethod); ok {
			m.objects = append(m.objects, call(reflect.ValueOf(f.Value), args)...)
		}
	}
}

// attack reports whether it could make the arguments.
func (m *maker) attack(name string, fn reflect.Value, isMethod bool) bool {
	args, ok := m.arguments(fn.Type(), isMethod)
	if !ok {
		return false
	}
	if isIterator(fn.Type()) && args[0].IsNil() {
		return false // no range loop passes that
	}
	shown := name + "("
	for _, arg := range args {
		shown += describe(arg) + ", "
	}
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "%s%s): %v\n%s", Crashed, shown, cause, debug.Stack())
			os.Exit(1)
		}
	}()
	for _, result := range call(fn, args) {
		for i := 0; result.Kind() == reflect.Func && !result.IsNil() && i < 3; i++ {
			m.attack(shown+")", result, false)
		}
	}
	return true
}

func isIterator(t reflect.Type) bool { return t.CanSeq() || t.CanSeq2() }

// describe runs none of a value's methods.
func describe(v reflect.Value) string {
	if v.Type().PkgPath() == "" && (v.Kind() <= reflect.Complex128 || v.Kind() == reflect.String || v.Type() == reflect.TypeFor[[]byte]()) {
		return fmt.Sprintf("%#v", v)
	}
	return v.Type().String()
}

func call(fn reflect.Value, args []reflect.Value) []reflect.Value {
	if fn.Type().IsVariadic() {
		return fn.CallSlice(args)
	}
	return fn.Call(args)
}
