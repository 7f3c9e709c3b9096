package cases

import (
	_ "embed"
	"fmt"
	"sync"
	"unsafe"

	"m/lib"
)

var (
	counter   int                            // want mutable
	cells     [2]struct{ n int }             // want mutable
	addressed int                            // want mutable
	cast      int                            // want mutable
	mu        sync.Mutex                     // want mutable
	inClosure int                            // want mutable
	inGeneric int                            // want mutable
	inMethod  int                            // want mutable
	inBound   int                            // want mutable
	inUnused  int                            // want mutable
	inAsm     int                            // want mutable
	elements  = []int{1}                     // want shallow
	updated   = map[int]int{}                // want shallow
	deleted   = map[int]int{1: 1}            // want shallow
	ranged    = map[int]*node{1: {}}         // want shallow
	appended  = make([]int, 0, 4)            // want shallow
	target    = []int{1}                     // want shallow
	zeroed    = []int{1}                     // want shallow
	deferred  = []int{1}                     // want shallow
	handed    = []int{1}                     // want shallow
	tailed    = []int{1, 2}                  // want shallow
	returned  = []int{1}                     // want shallow
	wrapped   = []int{1}                     // want shallow
	outParam  = []int{1}                     // want shallow
	aliased   = []int{1}                     // want shallow
	sent      = []int{1}                     // want shallow
	captured  = []int{1}                     // want shallow
	thrown    = []int{1}                     // want shallow
	printed   = []int{1}                     // want shallow
	called    = []int{1}                     // want shallow
	boxed     = any(&node{})                 // want shallow
	rotated   = []int{1}                     // want shallow
	cloned    = []*node{{}}                  // want shallow
	mixed     = []int{1}                     // want shallow
	deep      = [][][][][][]int{{{{{{1}}}}}} // want shallow
	channel   = make(chan []int, 1)          // want shallow
)

//go:embed stub.s

var embedded string // want mutable

//go:linkname linked m/lib.pulled
var linked int // want mutable

type bumper struct{}

func (bumper) bump()  { inMethod++ }
func (bumper) bound() { inBound++ }
func unused()         { inUnused++ }

func init() { bumper{}.bump(); bumper{}.bound() }

func Dispatch(b interface{ bump() }) func() { b.bump(); return bumper{}.bound }
func Address() *int                         { return &addressed }
func Returned() []int                       { return inner() }
func inner() []int                          { return returned }
func Wrapped() *op                          { return &op{args: wrapped} }
func Out(p *[]int)                          { *p = outParam }
func Bump[T any]()                          { inGeneric++ }
func Mixed[T []int | [1]int](t T)           { t[0] = 1 }
func through(a, b *[]int, s []int)          { *a = s; (*b)[0] = 1 }

func rotate(a, b, c []int, n int) {
	if n > 0 {
		rotate(b, c, a, n-1)
	}
	a[0] = 1
}

func Write(f func([]int)) func() {
	counter++
	cells[1].n = 1
	*(*byte)(unsafe.Pointer(&cast)) = 1
	mu.Lock()
	elements[0] = 2
	updated[1] = 1
	delete(deleted, 1)
	for _, n := range ranged {
		n.key++
	}
	_ = append(appended, 1)
	copy(target, elements)
	lib.Zero(zeroed)
	defer clear(deferred)
	lib.Keep(handed)
	lib.Tail(tailed)[0] = 1
	var local []int
	through(&local, &local, aliased)
	channel <- sent
	fmt.Println(printed)
	f(called)
	boxed.(*node).key = 1
	rotate(nil, nil, rotated, 2)
	append([]*node(nil), cloned...)[0].key = 1
	Mixed(mixed)
	deep[0][0][0][0][0][0] = 2
	if f == nil {
		panic(thrown)
	}
	s := captured
	return func() { inClosure++; s[0]++ }
}
