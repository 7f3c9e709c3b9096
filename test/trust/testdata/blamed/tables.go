package blamed

type Level int

const (
	Debug Level = iota
	Info
	Fatal
)

func (l Level) Name() string { return [...]string{"debug", "info"}[l] } // want bug

var levelMarks = []string{".", "-"}

func (l Level) Mark() string { return levelMarks[l] } // want bug

func (l Level) Of(names []string) string { return names[l] } // want conditional

type Suit uint8

const (
	Clubs Suit = iota
	Hearts
	suits
)

func (s Suit) Name() string { return [suits]string{"clubs", "hearts"}[s] } // want conditional

type Shape int

const (
	Round Shape = iota
	Square
	shapeless
)

func ShapeOf(corners int) Shape {
	if corners == 4 {
		return Square
	}
	return shapeless
}

func (s Shape) Corners() int { // want bug
	switch s {
	case Round:
		return 0
	case Square:
		return 4
	}
	panic("unreachable")
}
