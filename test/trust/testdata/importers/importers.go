package importers

import "errors"

var (
	Buckets  = 8
	Greeting = []byte("hello")
	ErrOdd   = errors.New("odd")
	rounds   = 8
)

func Bucket(hash uint8) int { return int(hash) % Buckets } // want conditional

func Initial() byte { return Greeting[0] } // want conditional

func Round(hash uint8) int { return int(hash) % rounds } // want proved

// It reads a setting, and needs the solver, but is safe whatever the setting is.
func Pick(x uint8) int { // want proved
	table := [2]int{Buckets}
	return table[x*x%4]
}

func Complaint() string { return ErrOdd.Error() } // want proved

type Cache struct {
	Limit   int
	entries map[string]int
	hits    [4]int
	next    int
}

func NewCache() *Cache { return &Cache{entries: map[string]int{}} }

func (c *Cache) Put(key string) { c.entries[key]++ } // want conditional

func (c *Cache) Hit() { // want proved
	c.hits[c.next]++
	c.next = (c.next + 1) % len(c.hits)
}

type Set struct{ members map[string]bool }

func NewSet() *Set { return &Set{map[string]bool{}} }

func (s *Set) Add(key string) { s.members[key] = true } // want proved

// Label reads a record. The length byte must be unsigned.
func Label(b []byte) ([]byte, error) { // want bug
	if len(b) == 0 {
		return nil, ErrOdd
	}
	return b[1 : 1+int(b[0])], nil
}
