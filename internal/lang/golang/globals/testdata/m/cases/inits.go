package cases

import "m/lib"

var (
	filled   [4]int               // want frozen
	registry = map[string]*node{} // want frozen
	computed = func() []int {     // want frozen
		s := make([]int, 2)
		s[1] = 1
		return s
	}()
	still, moving *op // want frozen shallow

	shared   int                 // want mutable
	late     int                 // want mutable
	racing   int                 // want mutable
	pointee  int                 // want mutable
	pointer  = &pointee          // want shallow
	rows     = [][]int{{1}, {2}} // want shallow
	row      = rows[0]           // want shallow
	leaked   []int               // want shallow
	hooked   []int               // want shallow
	raced    []int               // want shallow
	enclosed []int               // want shallow
	poke     func()              // want shallow
	plain    func()              // want frozen
	foreign  = lib.Hidden()      // want shallow
	scratch  = lib.Scratch       // want shallow

	left   = &node{} // want shallow
	right  = left    // want shallow
	joined = &node{} // want shallow
)

var withFunc = newOpWith(func(int) int { return 0 }) // want frozen

func newOpWith(f func(int) int) *op { return &op{run: f} }

func NewOp() *op                    { o := new(op); o.setUp(); return o }
func (o *op) setUp()                { o.args = make([]int, 1) }
func register(name string, n *node) { registry[name] = n }
func both()                         { shared++ }
func race(s []int)                  { racing++; s[0]++ }
func join()                         { left.next = joined }

func init() {
	for i := range filled {
		filled[i] = i
	}
	register("a", &node{})
	still, moving = NewOp(), NewOp()
	both()
	join()
	plain = func() { late++ }

	a, b, c, d := []int{1}, []int{1}, []int{1}, []int{1}
	leaked, hooked, raced, enclosed = a, b, c, d
	lib.Keep(a)
	lib.Hook = b
	go race(c)
	poke = func() { d[0]++ }
}

func Later() int {
	both()
	plain()
	moving.args[0]++
	*pointer++
	row[0]++
	right.next.key++
	return registry["a"].key + still.args[0] + computed[1]
}
