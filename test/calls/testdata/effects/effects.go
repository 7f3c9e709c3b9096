// Package effects has callers whose verdicts depend on what a summary keeps of its function.
package effects

func must(ok bool) {
	if !ok {
		panic("broken")
	}
}

func twice(f func(int) int, x int) int { return f(f(x)) }

func ClosureCounts(x int) {
	calls := 0
	must(twice(func(v int) int { calls++; return v + calls }, x) == x+3 && calls == 2)
}

func ClosureFails(x int) int {
	return twice(func(v int) int { must(v != 41 || x == 41); return v + 1 }, x)
}

func adder(step int) func() int {
	sum := 0
	return func() int { sum += step; return sum }
}

func ClosuresApart(a, b int) {
	f, g := adder(a), adder(b)
	f()
	must(g() == b && f() == 2*a)
}

func between(p *int, f func()) int {
	*p = 1
	f()
	return *p
}

func CallbackWrites(x int) {
	var cell int
	must(between(&cell, func() { cell += x }) != 8)
}

type shape interface{ share(n int) int }

type parts struct{ count int }

func (p *parts) share(n int) int { p.count--; return n / p.count }

type whole struct{}

func (whole) share(n int) int { return n }

func ask(s shape, n int) int {
	if n < 0 {
		return 0
	}
	return s.share(n)
}

func pick(count int) shape {
	if count > 1 {
		return &parts{count}
	}
	return whole{}
}

func MethodOnce(count, n int) int { return ask(pick(count), n) }

func MethodTwice(count, n int) int { s := pick(count); return ask(s, n) + ask(s, n) }

func set(p, q *int, v int) {
	*p = v
	*q = v + 1
}

func AliasSame(v int) { var x int; set(&x, &x, v); must(x == v+1) }

func AliasApart(v int) { var x, y int; set(&x, &y, v); must(x == v && y == v+1) }

func AliasMaybe(i, j uint8) { var a [4]int; set(&a[i%4], &a[j%4], 5); must(a[i%4] == 5) }

func shift(to, from []byte) {
	if len(to) > 1 && len(from) > 1 {
		to[0] = from[0]
		to[1] = from[1]
	}
}

func AliasOverlap(a, b byte) { s := []byte{a, b, 0}; shift(s[1:], s); must(s[2] == b) }

func cloned(s []byte) []byte { c := make([]byte, len(s)); copy(c, s); return c }

func CopyKeeps(s []byte) {
	if len(s) > 0 {
		first, c := s[0], cloned(s)
		s[0]++
		must(c[0] == first)
	}
}

type box struct {
	value int
	next  *box
}

func boxed(v int, next *box) *box { return &box{v, next} }

func pair(v int) *box { return boxed(v, boxed(v, nil)) }

func FreshApart(v int) {
	a, b := pair(v), pair(v)
	a.next.value++
	must(a != b && a.next != b.next && a.value == v && b.next.value == v)
}

func fresh(v int) *int { return &v }

func FreshNotInput(p *int, v int) { must(fresh(v) != p) }

func reuse(b *box, v int) *box {
	if v == 3 {
		return b
	}
	return boxed(v, b)
}

func FreshSometimes(v int) { a := boxed(v, nil); must(reuse(a, v) != a) }

func divide(a, b int) int { return a / b }

func Recovered(a, b int) int {
	defer func() { _ = recover() }()
	return divide(a, b)
}
