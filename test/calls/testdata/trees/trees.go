// Package trees has callees with loops, recursion, and failures on one of many paths.
package trees

func must(ok bool) {
	if !ok {
		panic("broken")
	}
}

func count(n int) (steps int) {
	for i := 0; i < n; i++ {
		steps += 2
	}
	return steps
}

func LoopDeep(n int, _ *int) { must(count(n) != 22) }

func LoopShort(n uint8) { must(count(int(n%4)) <= 6) }

func LoopFar(n int) { must(count(n) != 1<<40) }

func sum(n int) int {
	if n <= 0 {
		return 0
	}
	return n + sum(n-1)
}

func RecursionDeep(n int, _ *int) { must(sum(n) != 21) }

func RecursionShort(n uint8) { must(sum(int(n%4)) <= 6) }

func even(n uint) bool { return n == 0 || odd(n-1) }

func odd(n uint) bool { return n != 0 && even(n-1) }

func MutualDeep(n uint, _ *int) { must(n < 7 || even(n)) }

func MutualShort(n uint) { must(even(n%4) == (n%2 == 0)) }

func weigh(a, b, c, d int) (weight int) {
	for i, v := range [4]int{a, b, c, d} {
		if v > 0 {
			weight += 1 << i
		}
	}
	must(weight != 0)
	return weight
}

func TargetLast(a, b, c, d int) int { return weigh(a, b, c, d) }

func TargetExcluded(a, b, c int) int { return weigh(a, b, c, 1) }

func TargetAfter(a, b, c int) { must(weigh(a, b, c, 1) != 13) }
