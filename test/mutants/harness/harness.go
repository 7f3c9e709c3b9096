// Package harness runs functions on random inputs. It is copied into the module of the mutants.
package harness

import (
	"encoding/json"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
)

const (
	runs     = 400
	maxTicks = 20_000
	// longSlice is beyond the buffers of the corpora.
	longSlice = 1100
)

var ticks int

// Tick ends a run that takes too long.
func Tick() {
	if ticks++; ticks > maxTicks {
		panic("too long")
	}
}

// Run prints a JSON list: for each function, how it crashed, or nothing.
func Run(functions []reflect.Value) {
	crashes := make([]string, len(functions))
	for i, f := range functions {
		for seed := uint64(0); seed < runs && crashes[i] == ""; seed++ {
			crashes[i] = try(f, seed)
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(crashes); err != nil {
		log.Fatal(err)
	}
}

func try(f reflect.Value, seed uint64) (crash string) {
	args := arguments(f.Type(), seed)
	defer func() {
		if cause := recover(); cause != nil && ticks <= maxTicks {
			crash = fmt.Sprintf("%v on %.40v", cause, plain(arguments(f.Type(), seed)))
		}
	}()
	ticks = 0
	f.Call(args)
	return ""
}

func plain(args []reflect.Value) (texts []string) {
	for _, arg := range args {
		texts = append(texts, fmt.Sprint(arg))
	}
	return texts
}

// maker keeps the pointers and slices that it has made, so that inputs share, overlap and have cycles.
type maker struct {
	*rand.Rand
	made map[reflect.Type][]reflect.Value
}

func arguments(signature reflect.Type, seed uint64) (args []reflect.Value) {
	m := maker{rand.New(rand.NewPCG(seed, 1)), map[reflect.Type][]reflect.Value{}}
	for i := range signature.NumIn() {
		args = append(args, reflect.New(signature.In(i)).Elem())
		m.fill(args[i])
	}
	return args
}

func (m maker) number() int64 {
	small := m.Int64N(8) - 2
	return [...]int64{math.MaxInt64 + small, 100 + small, 5000 + small, small, small, small, small, small}[m.IntN(8)]
}

func (m maker) fill(v reflect.Value) {
	t := v.Type()
	switch earlier := m.made[t]; {
	case len(earlier) > 0 && m.IntN(8) == 0:
		if v.Set(earlier[m.IntN(len(earlier))]); t.Kind() == reflect.Slice {
			v.Set(v.Slice(m.IntN(v.Len()+1), v.Len()))
		}
	case v.CanInt():
		v.SetInt(m.number())
	case v.CanUint():
		v.SetUint(uint64(m.number()))
	case t.Kind() == reflect.Bool:
		v.SetBool(m.IntN(2) == 0)
	case t.Kind() == reflect.String:
		for range m.IntN(6) {
			v.SetString(v.String() + string("aa(()1"[m.IntN(6)]))
		}
	case t.Kind() == reflect.Struct:
		for i := range v.NumField() {
			m.fill(v.Field(i))
		}
	case t.Kind() == reflect.Pointer && len(earlier) < 12 && m.IntN(4) > 0:
		v.Set(reflect.New(t.Elem()))
		m.made[t] = append(earlier, v.Elem().Addr())
		m.fill(v.Elem())
	case t.Kind() == reflect.Slice:
		n := m.IntN(6)
		if m.IntN(20) == 0 {
			n = longSlice
		}
		v.Set(reflect.MakeSlice(t, n, n))
		for i := range n {
			m.fill(v.Index(i))
		}
		m.made[t] = append(earlier, v)
	}
}
