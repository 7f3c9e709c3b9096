package library

import "math"

func at(s []int, i int) int { return s[i] }

func Last(s []int) int { // want proved
	if len(s) == 0 {
		return 0
	}
	return at(s, len(s)-1)
}

func PastLast(s []int) int { return at(s, len(s)) } // want unknown

func find(s []int, x int) int {
	for i := range s {
		if s[i] == x {
			return i
		}
	}
	return -1
}

func Found(s []int, x int) int { // want proved
	if i := find(s, x); i >= 0 {
		return s[i]
	}
	return 0
}

func NotFound(s []int, x int) int { return s[find(s, x)] } // want unknown

func Pairs(s []int) (sum int) { // want proved
	for i := 0; i+1 < len(s); i += 2 {
		sum += s[i] * s[i+1]
	}
	return sum
}

func OddPairs(s []int) (sum int) { // want unknown
	for i := 0; i < len(s); i += 2 {
		sum += s[i] * s[i+1]
	}
	return sum
}

func Wraps(s []int, i int) int { // want unknown
	if i >= 0 && i+1 < len(s) {
		return s[i+1]
	}
	return 0
}

func LeastFactor(n int) int { return 1 / (n * math.MinInt64) } // want unknown

func depth(n int) int {
	if n <= 0 {
		return 1
	}
	return depth(n-1) / n
}

func Recurs(n int) int { return depth(n) } // want proved
