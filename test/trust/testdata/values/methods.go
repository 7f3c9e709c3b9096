package values

import (
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

type Counter struct{ n int }

func (c *Counter) Get() int { return c.n }

func (c *Counter) GetOrZero() int {
	if c == nil {
		return 0
	}
	return c.n
}

var counters = map[string]*Counter{}

func Given(c *Counter) func() int { return c.Get } // want conditional

func Named(name string) func() int { return counters[name].Get } // want bug

func Tolerant(name string) func() int { return counters[name].GetOrZero } // want proved

func Fresh() func() int { return new(Counter).Get } // want proved

func (c *Counter) Getter() func() int { return c.Get } // want proved

func Locked() func() { // want !proved
	var mu sync.Mutex
	mu.Lock()
	return mu.Unlock
}

func Pending() func() { // want !proved
	var group sync.WaitGroup
	group.Add(1)
	return group.Done
}

func Decoder() func([]byte) uint32 { return binary.BigEndian.Uint32 } // want conditional

func Largest() func([]int) int { return slices.Max[[]int] } // want bug

func Tester() func(string, string) bool { return strings.HasPrefix } // want proved
