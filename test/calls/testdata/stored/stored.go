// Package stored has a callee whose summary takes the solver to build.
package stored

func search(s []int, want int) int {
	lo, hi := 0, len(s)
	for lo < hi {
		if mid := (lo + hi) / 2; s[mid] < want {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

func First(s []int) int { return search(s, 1) }

func SecondSafe(s []int, want int) []int { return s[:search(s, want)] }

func SecondFaulty(s []int, want int) int { return s[search(s, want)] }
