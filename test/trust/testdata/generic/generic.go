package generic

type integer interface{ ~int | ~int8 | ~uint8 }

// It fails for int8, but not for int.
func Middle[T integer](table *[100]int, a, b T) int { // want !proved
	if table == nil || a < 0 || a > 99 || b < 0 || b > 99 {
		return 0
	}
	return table[(a+b)/2]
}

func UsesInt(a int) int { return Middle(new([100]int), a, a) } // want proved

func same[T comparable](a, b T) bool { return a == b }

func Same[T comparable](a, b T) bool { return same(a, b) } // want !proved

func UsesSame() bool { return Same(1, 2) } // want proved

type Set[T comparable] struct{}

func (Set[T]) Of(item T) map[T]bool { return map[T]bool{item: true} } // want !proved

func UsesSet() int { return len(Set[int]{}.Of(1)) } // want proved
