package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"reflect"
	"sort"
	"strings"
	"unsafe"
)

type level int8

func (l *level) UnmarshalText(text []byte) error {
	*l = level(len(text))
	return nil
}

type base struct {
	ID uint16 `json:"id,omitempty" other:"x"`
}

type record struct {
	base
	Name   string
	Level  level
	Ratio  *float32
	Tags   []string
	Counts map[string]int
	ByID   map[int]bool
	Pair   [2]int
	Raw    []byte
	Rest   any
	hidden int
}

type header struct {
	Magic [2]byte
	Size  uint32
	Scale float32
}

func main() {
	var r record
	err := json.Unmarshal([]byte(`{"id":7,"name":"é","Level":"high","Ratio":0.5,"Tags":["a","b","c"],"Counts":{"x":1},"ByID":{"3":true},"Pair":[1,2,3],"Raw":"AQI=","Rest":[1,{"k":null}]}`), &r)
	text, _ := json.Marshal(r)
	fmt.Println(err, string(text), cap(r.Tags))
	for _, bad := range []string{`{"id":70000}`, `{"Tags":3}`, `[`, `{"Ratio":1e99}`} {
		fmt.Println(json.Unmarshal([]byte(bad), &r))
	}
	var loose any
	fmt.Println(json.NewDecoder(strings.NewReader(`{"a":[true,"s",2]}`)).Decode(&loose), loose)

	var h header
	fmt.Println(binary.Read(bytes.NewReader([]byte("ab\x00\x00\x01\x00\x3f\x80\x00\x00")), binary.BigEndian, &h), h)

	other := r
	other.Tags = []string{"a", "b", "c"}
	fmt.Println(reflect.DeepEqual(r, other), reflect.DeepEqual(r, record{}), reflect.DeepEqual([]int{}, []int(nil)), reflect.DeepEqual(main, main))

	t := reflect.TypeFor[record]()
	fmt.Println(t.Name(), t.PkgPath(), t.Kind(), t.Comparable(), reflect.TypeFor[base]().Field(0).Tag.Get("other"), reflect.PointerTo(reflect.TypeOf(r.Level)).NumMethod())
	list := reflect.Append(reflect.MakeSlice(reflect.SliceOf(reflect.TypeOf(0)), 1, 4), reflect.ValueOf(uint8(200)).Convert(reflect.TypeOf(0)))
	fmt.Println(list.Interface(), list.Cap(), list.Slice(1, 3).Interface(), reflect.ValueOf(h).IsZero(), reflect.Zero(t).IsZero())

	numbers := []int{3, 1, 2}
	sort.Slice(numbers, func(i, j int) bool { return numbers[i] < numbers[j] })
	b, s, x := []byte("bytes"), "string", 1.5
	fmt.Println(unsafe.Slice(&numbers[0], 2), unsafe.String(unsafe.SliceData(b), 3), unsafe.Slice(unsafe.StringData(s), 2), *(*string)(unsafe.Pointer(&b)), *(*uint64)(unsafe.Pointer(&x)))
}
