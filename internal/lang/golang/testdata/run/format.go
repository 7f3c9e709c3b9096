// The real package fmt, on the model of reflection.
package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"sort"
)

type colour uint8

func (c colour) String() string { return [...]string{"red", "green"}[c] }

type base struct{ Shown colour }

type record struct {
	base
	Name   string `json:"name"`
	hidden colour
	Any    any
	Next   *record
	Bytes  [2]byte
	Table  map[string][]float32
}

type codeError struct{ code int }

func (e *codeError) Error() string { return fmt.Sprint("code ", e.code) }

func main() {
	r := record{base{1}, "x\n", 1, 2i, nil, [2]byte{1, 2}, map[string][]float32{"b": {1.5}, "a": nil}}
	fmt.Printf("%v\n%+v\n%#v\n%T %x %d\n", r, &r, r, r, &struct{ B [2]byte }{}, r.Table)
	fmt.Println(colour(9), (*codeError)(nil), map[any]int{2: 1, 1: 2, nil: 3}, map[[2]float64]bool{{1, 2}: true, {math.NaN(), 0}: false})
	fmt.Println(struct{ a, _ int }{1, 2})
	fmt.Fprintf(os.Stdout, "%*d|%[1]T|%!|%s\n", int8(4), 7)

	err := fmt.Errorf("%w and %w", errors.New("first"), fmt.Errorf("inner: %w", &codeError{4}))
	var coded *codeError
	var timeout interface{ Timeout() bool }
	fmt.Println(err, errors.As(err, &coded), coded, errors.As(err, &timeout))

	people := []record{{Name: "c"}, {Name: "a", Bytes: [2]byte{9}}, {Name: "b"}}
	sort.Slice(people, func(i, j int) bool { return people[i].Name < people[j].Name })
	fmt.Println(people[0].Name, people[0].Bytes, people[2].Name)

	name := reflect.ValueOf(&r).Elem().Field(1)
	r.Name = "changed"
	field := reflect.TypeOf(r).Field(1)
	fmt.Println(name, name.CanAddr(), field.Tag, field.Offset, field.Type == reflect.TypeOf(""))
}
