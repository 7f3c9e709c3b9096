// Package search looks readings up by bisection.
package search

// Index returns a position of key in a, or -1 if there is none.
//
//cosym:requires forall(i, 0, len(a), forall(j, i, len(a), a[i] <= a[j]))
//cosym:ensures result == -1 || a[result] == key
//cosym:ensures result != -1 || !exists(k, 0, len(a), a[k] == key)
func Index(a []int, key int) int {
	lo, hi := 0, len(a)
	//cosym:invariant forall(k, 0, lo, a[k] < key)
	//cosym:invariant forall(k, hi, len(a), a[k] > key)
	for lo < hi {
		mid := lo + (hi-lo)/2
		switch {
		case a[mid] < key:
			lo = mid + 1
		case a[mid] > key:
			hi = mid
		default:
			return mid
		}
	}
	return -1
}
