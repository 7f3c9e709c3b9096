// Package targets calls functions and methods that a loop has made a proof forget.
package targets

type shape interface{ area() int }

type square struct{ side int }

func (s square) area() int { return s.side * s.side }

type line struct{}

func (line) area() int { return 0 }

func Areas(sides []int) (total int) {
	var last shape = line{}
	for _, side := range sides {
		if total += last.area(); side > 0 {
			last = square{side}
		} else if side < -5 {
			last = square{-side}
		}
	}
	return total + last.area()
}

type divider interface{ share(int) int }

type whole struct{}

func (whole) share(n int) int { return n }

type parts struct{ count int }

func (p parts) share(n int) int { return n / p.count }

func Shares(counts []int) (total int) {
	var last divider = whole{}
	for i, count := range counts {
		if total += last.share(100); i > 3 {
			last = parts{count}
		}
	}
	return total
}

var step = func(n int8) int8 { return n + 1 }

func Invert() { step = func(n int8) int8 { return 1 / n } }

func Stepped(n int8) int8 {
	Invert()
	return step(n)
}

func invert(n int) { _ = 1 / n }

func Deferred(count int) {
	for i := 0; i < count; i++ {
		defer invert(i - 70)
	}
}

type Machine struct{ state func(int16) int16 }

func NewMachine() *Machine { return &Machine{func(n int16) int16 { return 100 / n }} }

func (m *Machine) Step(n int16) int16 {
	if m == nil || m.state == nil {
		return 0
	}
	return m.state(n)
}
