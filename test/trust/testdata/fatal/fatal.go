package fatal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync"
)

type Tally struct {
	mu     sync.RWMutex
	total  int
	counts map[string]int
}

func NewTally() *Tally { return &Tally{counts: map[string]int{}} }

func (t *Tally) Total() int { // want proved
	t.mu.RLock()
	defer t.mu.RUnlock()
	return t.total
}

func (t *Tally) Double() { // want bug
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total += t.Total()
}

func (t *Tally) DoubleInTurn() { // want proved
	total := t.Total()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.total += total
}

func (t *Tally) AddEven(all []int) { // want bug
	for _, n := range all {
		if t.mu.Lock(); n%2 != 0 {
			continue
		}
		t.total += n
		t.mu.Unlock()
	}
}

func (t *Tally) AddAll(all []int) { // want proved
	for _, n := range all {
		t.mu.Lock()
		t.total += n
		t.mu.Unlock()
	}
}

func (t *Tally) Note(key string) { // want unknown
	t.mu.RLock()
	defer t.mu.RUnlock()
	bump(t.counts, key)
}

func (t *Tally) Snapshot() map[string]int { // want proved
	t.mu.RLock()
	defer t.mu.RUnlock()
	copied := map[string]int{}
	for key := range t.counts {
		bump(copied, key)
	}
	return copied
}

func bump(counts map[string]int, key string) { counts[key]++ }

type Point struct{ X, Y int }

func (p Point) String() string { return fmt.Sprintf("%d: %v", p.X, p) } // want bug

func Show(x int) string { return fmt.Sprint(Point{X: x}) } // want bug

type Grade int

func (g Grade) String() string { return fmt.Sprintf("grade %d", g) } // want proved

func Root(n, low, high uint16) uint16 { // want bug
	if low >= high {
		return low
	} else if middle := low + (high-low)/2; uint32(middle)*uint32(middle) <= uint32(n) {
		return Root(n, middle, high)
	} else {
		return Root(n, low, middle-1)
	}
}

func Digits(n uint) int { // want proved
	if n == 0 {
		return 0
	}
	return 1 + Digits(n/10)
}

func GCD(a, b uint8) uint8 { // want proved
	if b == 0 {
		return a
	}
	return GCD(b, a%b)
}

var errShort = errors.New("short")

func table(count uint32) []uint64 { return make([]uint64, count) }

func Offsets(b []byte) ([]uint64, error) { // want bug
	if len(b) < 4 {
		return nil, errShort
	}
	return table(binary.BigEndian.Uint32(b)), nil
}

func CheckedOffsets(b []byte) ([]uint64, error) { // want proved
	if len(b) < 4 || int(binary.BigEndian.Uint32(b)) > len(b) {
		return nil, errShort
	}
	return table(binary.BigEndian.Uint32(b)), nil
}
