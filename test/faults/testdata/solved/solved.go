// Package solved needs the solver. A name says what its function does.
package solved

func SafeMiddle(list []int, key int) int {
	lo, hi := 0, len(list)
	for lo < hi {
		if mid := lo + (hi-lo)/2; list[mid] < key {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	return lo
}

func SafeSum(a, b, c int32) {
	if int64(a)+int64(b) < int64(c) && int64(b)+int64(c) < int64(a) && b > 0 {
		panic("both")
	}
}

func FailsMixed(a, b uint32) {
	if a*7+b*13 == 1000003 && a^b == 0x7a21b&(a|b) && a > 1000 && b > 1000 && a < 1<<20 && b < 1<<20 {
		panic("found")
	}
	if a-b == 77777 && a+b*3 == 1077777 {
		panic("found")
	}
}

func FailsLate(list []int, n int) (int, error) {
	if n > 1000 && 3*n+len(list) == 70001 {
		return list[n], nil
	}
	return 0, nil
}
