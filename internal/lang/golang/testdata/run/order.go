// Each line reads a variable in the statement whose call changes it.
package main

type state struct {
	n    int
	list []int
	next *state
	get  func(int) int
}

func (s state) byValue(int) int    { return s.n }
func (s *state) byPointer(int) int { return s.n }

type reader interface{ byPointer(int) int }

var (
	x     int
	s     *state
	list  []int
	array [2]int
	table map[int]int
	text  string
	bytes []byte
	boxed any
	r     reader
)

var initial = []int{x, change(), first(x, reset())}

func reset() int { set(0); return 0 }

func set(n int) {
	if s != nil {
		s.n, bytes[0], list[0], table[0] = n+10, byte('A'+n), n+10, n+10
	}
	x, s = n, &state{n, []int{n, n + 2}, &state{n: n}, func(int) int { return n }}
	list, array, table = []int{n, n + 2}, [2]int{n, n + 2}, map[int]int{0: n, 1: n + 2}
	text, bytes, boxed, r = "ab"[n:n+1], []byte{byte('a' + n)}, n, s
}

func change() int { set(1); return 0 }

func first[T any](a T, _ ...int) T { return a }

func number(b bool) int {
	if b {
		return 1
	}
	return 0
}

func returned() (int, int) { return x, change() }

func main() {
	println(initial[0], initial[2])
	yes := len(initial) > 0
	for i, f := range []func() int{
		func() int { return x + change() },
		func() int { a, _ := x, change(); return a },
		func() int { var a, _ = x, change(); return a },
		func() int { a, _ := returned(); return a },
		func() int { return first(x, change()) },
		func() int { return first(x) + change() },
		func() int { return first(-x*3, 0, change()) },
		func() int { return s.n + change() },
		func() int { p := s; return p.n + change() },
		func() int { p := &x; return *p + change() },
		func() int { return s.next.n + s.list[x] + change() },
		func() int { return list[change()] },
		func() int { return array[x] + change() },
		func() int { return table[x] + change() },
		func() int { return table[change()] },
		func() int { return int(text[0]) + change() },
		func() int { return int(first(text+"c", change())[0]) },
		func() int { return int(first(string(bytes), change())[0]) },
		func() int { b := bytes; return int(first(string(b), change())[0]) },
		func() int { return int(first([]byte(text), change())[0]) },
		func() int { return len(list[x:]) + change() },
		func() int { return list[change():][0] },
		func() int { return first(list[:1], change())[0] },
		func() int { return boxed.(int) + change() },
		func() int { return first(any(x), change()).(int) },
		func() int { return first[any](x, change()).(int) },
		func() int { return min(x, 5) + change() },
		func() int { return max(x, change()) },
		func() int { return []int{x, change()}[0] },
		func() int { return first([]int{x}, change())[0] },
		func() int { return first([2]int{x}, change())[0] },
		func() int { return first(state{n: x}, change()).n },
		func() int { return first(&state{next: &state{n: x}}, change()).next.n },
		func() int { return first(map[int]int{0: x}, change())[0] },
		func() int { return map[int]int{0: x, 1: change()}[0] },
		func() int { return append(list, change())[0] },
		func() int { return append([]int(nil), x, change())[0] },
		func() int { return s.get(change()) },
		func() int { return s.byPointer(change()) },
		func() int { return s.byValue(change()) },
		func() int { p := s; return p.byValue(change()) },
		func() int { return r.byPointer(change()) },
		func() int { return first(s.byValue, change())(0) },
		func() int { p := s; return first(p.byValue, change())(0) },
		func() int { a, _ := x, yes && change() == 0; return a },
		func() int { a, _, _ := s.n, !yes || x > 5, change(); return a },
		func() int { a, _ := yes && x == 0, change(); return len(map[bool]string{true: "a"}[a]) },
		func() int { list[x] = change() + 7; return list[1] },
		func() int { table[x] = change() + 7; return table[1] },
		func() int { s.n = change() + 7; return s.n },
		func() int { list[x] += change() + 7; return list[1] },
		func() int { x += change(); return x },
		func() int { s.n, _ = x, change(); return s.n },
		func() int { return first[any]([2]int{x}, change()).([2]int)[0] },
		func() int { return first[any](array, change()).([2]int)[0] },
		func() int { return int(first[any](int8(x), change()).(int8)) },
		func() int { return []any{[2]int{x}, change()}[0].([2]int)[0] },
		func() int { return number(first([2]int{x} == [2]int{}, change())) },
		func() int { return number([2]int{x} == [2]int{0, change()}) },
		func() int { m := map[string]int{"a": 1}; return m[string(bytes)] + change() },
		func() int { m := map[string]int{}; m[string(bytes)] = change() + 7; return m["a"] },
		func() int { m := map[[2]int]int{{}: 1}; return m[[2]int{x}] + change() },
		func() int { m := map[any]int{0: 1}; return m[x] + change() },
		func() int { m := map[int][]int{}; m[x] = append(m[x], change()); return len(m[0]) },
		func() int { m := map[string][]int{}; m[text] = append(m[text], change()); return len(m["a"]) },
		func() int {
			boxed = table
			return boxed.(map[int]int)[0] + func() int { boxed = map[int]int{0: 9}; return 0 }()
		},
		func() (n int) {
			defer func() { _ = recover() }()
			var none []state
			n, none[0].n = 7, 1
			return 0
		},
		func() int { l := list; return l[0] + copy(l, []int{9}) },
		func() (n int) { defer func(a, _ int) { n = a }(x, change()); return },
		func() int { c := make(chan int, 1); c <- x + change(); return <-c },
		func() (n int) {
			if x == change() {
				n = 1
			}
			switch set(0); x {
			case change():
				n += 2
			}
			for set(0); x < 1+change(); x++ {
				n += 4
			}
			return n
		},
		func() (n int) {
			defer func() { _, n = recover(), x }()
			var none []int
			return none[0] + change()
		},
	} {
		set(0)
		println(i, f())
	}
}
