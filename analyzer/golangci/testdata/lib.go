package lib

func At(list []int, i int) int {
	return list[i] // want `index out of range .*; input: lib.At\(.*confirmed`
}

func Sum(list []int) (sum int) {
	for _, n := range list {
		sum += n
	}
	return sum
}
