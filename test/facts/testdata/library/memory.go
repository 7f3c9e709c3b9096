package library

import (
	"encoding/json"
	"errors"
	"regexp"
	"sync"
)

type Index struct {
	mutex sync.Mutex
	seen  map[string]int
}

func NewIndex() *Index { return &Index{seen: map[string]int{}} }

func (x *Index) Add(key string) { // want proved
	x.mutex.Lock()
	defer x.mutex.Unlock()
	x.seen[key]++
}

type Pool struct{ free map[int]bool }

func NewPool() *Pool        { return &Pool{map[int]bool{}} }
func (p *Pool) Close()      { p.free = nil }
func (p *Pool) Put(key int) { p.free[key] = true } // want unknown

type Node struct{ Value int }

func open(ok bool) (*Node, error) {
	if !ok {
		return nil, errors.New("closed")
	}
	return &Node{}, nil
}

func Tested(ok bool) int { // want proved
	n, err := open(ok)
	if err != nil {
		return 0
	}
	return n.Value
}

func Untested(ok bool) int { // want unknown
	n, _ := open(ok)
	return n.Value
}

func Given(n *Node) int { return n.Value } // want conditional

type record struct{ Next *Node }

func Decoded(text []byte) int { // want unknown
	r := record{&Node{}}
	_ = json.Unmarshal(text, &r)
	return r.Next.Value
}

func Aliased(a, b *Node) int { // want unknown
	if a == nil || b == nil {
		return 0
	}
	a.Value, b.Value = 1, 0
	return 1 / a.Value
}

func Shared(c byte) int { // want unknown
	text, table := []byte{'a'}, ['b']int{}
	if match := regexp.MustCompile(`a`).Find(text); len(match) > 0 {
		match[0] = c
	}
	return table[text[0]]
}

type Part struct{}

func (Part) get() int { panic("never") }

// Whole can be implemented by embedding a Part.
type Whole interface {
	get() int
	More()
}

type Box struct{ w Whole }

func NewBox(w Whole) *Box { return &Box{w} }

func (b *Box) Get() int { // want unknown
	if b.w == nil {
		return 0
	}
	return b.w.get()
}

type Cell struct{ value *int }

func NewCell() *Cell { return &Cell{new(int)} }

// Cells invites a make, whose elements are zero.
type Cells []Cell

func (all Cells) Sum() (sum int) { // want unknown
	for i := range all {
		sum += *all[i].value
	}
	return sum
}

type Holder struct{ Held *int }

func Converted(a *Holder, b *struct{ Held *int }) int { // want unknown
	if a == nil || b == nil {
		return 0
	}
	a.Held, b.Held = new(int), nil
	return *a.Held
}

type setting struct{ on bool }

type Settings struct{ all map[string]*setting }

func NewSettings() *Settings {
	return &Settings{map[string]*setting{"debug": {}, "trace": {true}}}
}

func (s *Settings) Debug() bool { return s.all["debug"].on } // want proved
func (s *Settings) Quiet() bool { return s.all["quiet"].on } // want unknown

type route struct{ hits int }

var routes = map[string]*route{"/": {}}

func Forget(path string) { delete(routes, path) }
func Hits() int          { return routes["/"].hits } // want unknown
