package aliasing

func must(ok bool) {
	if !ok {
		panic("broken")
	}
}

type pt struct{ x, y int }

type myInt int

type grid struct {
	n     int
	cells [4]int
	pts   [2]pt
}

func Overlap(a, b []int) {
	if len(a) > 1 && len(b) > 0 {
		a[1] = 1
		b[0] = 2
		must(a[1] == 1)
	}
}

func SliceNotScalar(g *grid, s []int) {
	if g != nil && len(s) > 0 {
		g.n = 1
		s[0] = 2
		must(g.n == 1)
	}
}

func NamedPtr(p *int, q *myInt) {
	if p != nil && q != nil {
		*p = 1
		*q = 2
		must(*p == 1)
	}
}

func Nested(p *[2][2]int, s []int) {
	if p != nil && len(s) > 1 {
		p[1][1] = 1
		s[1] = 2
		must(p[1][1] == 1)
	}
}

func AppendShares(s []int) { a := append(s, 1); b := append(s, 2); must(a[len(s)] == 1); _ = b }

func AppendClipped(s []int) {
	s = s[:len(s):len(s)]
	a := append(s, 1)
	b := append(s, 2)
	must(a[len(s)] == 1)
	_ = b
}

func AppendSelf(s []int) {
	if len(s) == 3 {
		x := s[1]
		s = append(s[:1], s[0:2]...)
		must(s[2] == x)
	}
}

func CopyBack(s []int) {
	if len(s) > 3 {
		x := s[1]
		copy(s[1:], s)
		must(s[2] == x)
	}
}

func BeyondLen(s []int) {
	if cap(s) > len(s) {
		must(s[:len(s)+1][len(s)] == 0)
	}
}

func ArrayCopy(g *grid) {
	if g != nil {
		g.cells[0] = 1
		c := *g
		g.cells[0] = 2
		must(c.cells[0] == 1)
	}
}

func RangeArray() {
	a := [3]int{1, 2, 3}
	for i, v := range a {
		a[2] = 0
		must(v == i+1)
	}
}

func RangeArrayPtr() {
	a := [3]int{1, 2, 3}
	for i, v := range &a {
		a[2] = 0
		must(v == i+1)
	}
}

func RangeNilArrayA() (n int) {
	var p *[3]int
	for i := range p {
		n += i
	}
	return n + len(p)
}

func RangeNilArrayB() (n int) {
	var p *[3]int
	for _, v := range p {
		n += v
	}
	return
}

func NilZeroSize(p *struct{}) struct{} { return *p }

func NilEmptyArray(p *[0]int) []int { return p[:] }

func EmptyArrayA() { var s []int; _ = *(*[0]int)(s) }

func EmptyArrayB() { var s []int; _ = [0]int(s) }

type nm map[int]int

func NamedMap(a map[int]int, b nm) {
	if a != nil && b != nil {
		a[0] = 1
		b[0] = 2
		must(a[0] == 1)
	}
}

func LoopVar() {
	var fs []func() int
	for i := 0; i < 3; i++ {
		fs = append(fs, func() int { return i })
	}
	must(fs[0]() == 0 && fs[2]() == 2)
}

func LocalLoop(n int) {
	for i := 0; i < n; i++ {
		var a [2]int
		must(a[0] == 0)
		a[i&1] = i
	}
}

func MapDelete() {
	m := map[int]int{0: 0, 1: 1}
	n := 0
	for k := range m {
		delete(m, 1-k)
		n++
	}
	must(n == 1)
}

func NaNKey(f float64) { m := map[float64]int{}; m[f] = 1; must(m[f] == 1) }

func ZeroKey() { z := 0.0; m := map[float64]int{z: 1}; must(m[-z] == 1) }

func NilMapHash() { var m map[any]int; _ = m[[]int{}] }

func MapInMap(m map[int]map[int]int) {
	if m[0] != nil && m[1] != nil {
		m[0][0] = 1
		m[1][0] = 2
		must(m[0][0] == 1)
	}
}

func IfaceKeys(a int8, b uint8) { m := map[any]int{a: 1}; m[b] = 2; must(m[a] == 1) }

func BlankUncomparable() { type t struct{ _ []int }; var a, b any = t{}, t{}; _ = a == b }

func CompareConst(a any) bool { return a == 3 || "x" == a }

func mk[T any]() any { type t struct{}; return t{} }

func GenericLocal() { must(mk[int]() == mk[string]()) }

func KeyOfAnotherPath(c bool, s string) {
	m := map[string]int{"\x00": 1}
	if c {
		m[string([]byte{'a'})] = 2
	} else if m[s] == 1 {
		panic("found")
	}
}
