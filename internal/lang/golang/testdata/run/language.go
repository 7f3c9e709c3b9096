// Constructs that go/ssa builds otherwise than the compiler does.
package main

func try(name string, f func()) {
	defer func() {
		if err, ok := recover().(error); ok {
			println(name, err.Error())
		} else {
			println(name, "returns")
		}
	}()
	f()
}

func pair(yield func(int) bool) { _ = yield(1) && yield(2) }

func deferredInBody() (n int) {
	for i := range pair {
		defer func() { n = n*10 + i }()
	}
	return 7
}

type grid struct{ cells [2]int }

type outer struct{ *grid }

type door int

func (door) Open() {}

var nilDoor interface{ Open() } = (*door)(nil)

func main() {
	println(deferredInBody())
	var o *outer
	var rows [][2]int
	try("field", func() {
		for i := range o.cells {
			println(i)
		}
	})
	try("element", func() {
		for i := range rows[3] {
			println(i)
		}
	})
	try("value", func() {
		for i, _ := range rows[3] {
			println(i)
		}
	})
	try("call", func() {
		for range *func() *[2]int { return nil }() {
		}
	})
	for _, n := range []int{-1, 2, 5} {
		try("make", func() { _ = make([]byte, n, 4) })
	}
	try("append", func() {
		s := make([]struct{}, 1<<62)
		_ = append(s, s...)
	})
	try("wrapper", func() { nilDoor.Open() })
	try("assertion", func() {
		_ = any(door(0)).(interface {
			Open()
			Shut()
		})
	})
	switch map[int]int(nil) {
	case nil:
		println("nil")
	}
}
