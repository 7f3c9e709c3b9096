package interfaces

type List interface {
	Len() int
	At(i int) int
}

type Ints []int

func (s Ints) Len() int     { return len(s) }
func (s Ints) At(i int) int { return s[i] } // want conditional

func Last(l List) int { // want bug
	if l == nil || l.Len() <= 0 {
		return 0
	}
	return l.At(l.Len())
}

func Sum(l List) (sum int) { // want proved
	for i := 0; l != nil && i < l.Len(); i++ {
		sum += l.At(i)
	}
	return sum
}

type Cursor struct{ list List }

func NewCursor(values []int) *Cursor { return &Cursor{Ints(values)} }

func (c *Cursor) Second() (int, error) { return c.list.At(1), nil } // want bug

type Logger interface{ Log(level int, text string) }

type Counter struct{ Lines map[int]int }

func (c *Counter) Log(level int, _ string) { c.Lines[level]++ }

func Greet(l Logger) { // want proved
	if l != nil {
		l.Log(-1, "hello")
	}
}
