package compiler

import (
	"sync"
	"unique"
)

func must(ok bool) {
	if !ok {
		panic("broken")
	}
}

type I interface{ M() int }

func MethodValueText() {
	defer func() { must(recover().(error).Error()[0] == 'r') }()
	var i I
	_ = i.M
}

func bound[T I](t T) func() int { return t.M }

func GenericBound() { bound[I](nil) }

func AssignOrderB() { x := 1; f := func() int { x = 2; return 0 }; a, _ := x, f(); must(a == 2) }

func AssignOrderA() { x := 1; f := func() int { x = 2; return 0 }; a, _ := x, f(); must(a == 1) }

func ReturnOrder() {
	x := 1
	f := func() int { x = 2; return 0 }
	g := func() (int, int) { return x, f() }
	a, _ := g()
	must(a == 1)
}

func IndexOrder() { s := []int{1}; f := func() int { s = nil; return 0 }; _ = s[f()] }

type parser struct {
	i int
	s []int
}

func (p *parser) next() int { p.i++; return 0 }

func FieldOrder() int { p := &parser{s: []int{1}}; return p.s[p.i] + p.next() }

func pair(a, b int) int { return a }

func ArgOrder() { p := &parser{}; must(pair(p.i, p.next()) == 0) }

func LiteralOrder() { p := &parser{}; v := []int{p.i, p.next()}; must(v[0] == 0) }

func StoreOrder() { p := &parser{s: []int{1}}; p.s[p.i] = p.next() }

func PoolNil() { var p *sync.Pool; p.Put(1) }

func PoolNilItem() { var p *sync.Pool; p.Put(nil) }

func Handle() { var h unique.Handle[int]; h.Value() }

type link struct {
	a    uint64
	b    uint
	next *link
}

type Octets struct{ A, B uint8 }

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// Small changes here stop the optimiser from swapping the last two nil checks.
func SwappedNilChecks(x Octets) (sum uint16) {
	n := x.A
	l := link{6, uint(n), either(x == x, nil, new(link))}
	var other *link
	if l.next != nil {
		other = &link{uint64(x.B), 54, &*l.next}
	}
	shifted := l.a << 2
	for i := 0; i < int(n>>6); i++ {
		p := &l
		sum += uint16(i)
		if p != nil {
			sum += uint16(p.a)
		}
	}
	sum -= uint16(n)
	sum += uint16(shifted)
	sum += uint16(l.next.a)
	sum += uint16(other.b)
	panic("unreachable")
}
