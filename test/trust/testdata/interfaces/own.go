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

type Visitor interface{ Visit(c *Counter) }

type Sizer struct{ Lines int }

func (s *Sizer) Visit(c *Counter) { s.Lines += len(c.Lines) }

func Finish(v Visitor) { // want bug
	if v != nil {
		v.Visit(nil)
	}
}

func Begin(v Visitor) { // want proved
	if v != nil {
		v.Visit(new(Counter))
	}
}

type Queue interface {
	Empty() bool
	Front() int
}

type Line []int

func (l Line) Empty() bool { return len(l) == 0 }

// Front panics if the line is empty.
func (l Line) Front() int { return l[0] }

func Next(q Queue) (int, bool) { // want bug
	if q == nil {
		return 0, false
	}
	return q.Front(), true
}

func CheckedNext(q Queue) (int, bool) { // want proved
	if q == nil || q.Empty() {
		return 0, false
	}
	return q.Front(), true
}
