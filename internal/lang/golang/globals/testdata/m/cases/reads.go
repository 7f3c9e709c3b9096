package cases

import (
	"bytes"
	"errors"
	"maps"
	"slices"

	"m/lib"
)

type node struct {
	key  int
	next *node
}

func (n *node) find(key int) *node {
	if n == nil || n.key == key {
		return n
	}
	return n.next.find(key)
}

type op struct {
	run  func(int) int
	args []int
}

var (
	limit    = 10                                             // want frozen
	array    = [3]int{1, 2, 3}                                // want frozen
	slice    = []int{1, 2, 3}                                 // want frozen
	names    = map[string][]int{"a": {1}}                     // want frozen
	list     = &node{1, &node{2, nil}}                        // want frozen
	magic    = []byte("GIF")                                  // want frozen
	ops      = []op{{func(x int) int { return x }, []int{1}}} // want frozen
	errBad   = errors.New("bad")                              // want frozen
	byCode   = map[int]error{1: errBad}                       // want frozen
	borrowed = lib.Primes                                     // want shallow
	made     = lib.Make()                                     // want frozen
	viaLocal = []int{1}                                       // want frozen
	copied   = []int{1}                                       // want frozen
	generic  = []int{1}                                       // want frozen
	paired   = []int{1}                                       // want frozen
)

func pair() ([]int, *node) { return paired, new(node) }

func Read(i int, b []byte) (int, error) {
	holder := struct{ s *[]int }{&viaLocal}
	n := limit + array[i] + lib.Sum(array[:]) + lib.Tail(slice)[0] + names["a"][0] + list.find(i).key
	n += ops[i].run(ops[i].args[0]) + borrowed[0] + made[0] + (*holder.s)[0]
	n += slices.IndexFunc(slice, func(x int) bool { return x == i })
	if bytes.HasPrefix(b, magic) || bytes.Contains(b, magic) || maps.Equal(byCode, byCode) {
		return 0, byCode[i]
	}
	return n, errBad
}

func Copy() []int          { return append([]int(nil), copied...) }
func Generic[T any](T) int { return generic[0] }
func Second() (n *node)    { _, n = pair(); return n }
