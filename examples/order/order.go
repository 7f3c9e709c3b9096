// Package order sorts readings.
package order

// Sorted reports whether a is in ascending order.
func Sorted(a []int) bool {
	for p := range a {
		for q := p; q < len(a); q++ {
			if a[p] > a[q] {
				return false
			}
		}
	}
	return true
}

func occurrences(a []int, v int) (n int) {
	for _, x := range a {
		if x == v {
			n++
		}
	}
	return n
}

// Permutes reports whether a has the elements of b, each as often.
func Permutes(a, b []int) bool {
	for _, v := range b {
		if occurrences(a, v) != occurrences(b, v) {
			return false
		}
	}
	return len(a) == len(b)
}

// Sort puts a in ascending order, by insertion.
//
//cosym:ensures Sorted(a)
//cosym:ensures Permutes(a, old(a))
func Sort(a []int) {
	//cosym:invariant Sorted(a[:i])
	//cosym:invariant Permutes(a, old(a))
	for i := range a {
		//cosym:invariant forall(p, 0, i+1, forall(q, p, i+1, q == j || a[p] <= a[q]))
		//cosym:invariant Permutes(a, old(a))
		for j := i; j > 0 && a[j-1] > a[j]; j-- {
			a[j-1], a[j] = a[j], a[j-1]
		}
	}
}
