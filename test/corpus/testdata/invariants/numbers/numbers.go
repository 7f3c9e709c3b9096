// Package numbers holds loops over counters.
package numbers

func assert(holds bool) {
	if !holds {
		panic("assertion")
	}
}

func Evens(steps []bool) {
	x := 0
	for _, long := range steps {
		if long {
			x += 6
		} else {
			x += 2
		}
	}
	assert(x != 1001)
}

func Aligned(steps []bool) {
	var at uint32
	for _, long := range steps {
		if long {
			at += 24
		} else {
			at += 8
		}
	}
	assert(at%8 == 0)
}

func Triples(s []byte) (sum byte) {
	if len(s)%3 != 0 {
		return 0
	}
	for i := 0; i < len(s); i += 3 {
		sum += s[i+2]
	}
	return sum
}

func Odd(n int) {
	x := 1
	for range n {
		x -= 2
	}
	assert(x != 0)
}

func Split(s []bool) {
	yes, no := 0, 0
	for _, b := range s {
		if b {
			yes++
		} else {
			no++
		}
	}
	assert(yes+no == len(s))
}

func Weighted(s []bool) {
	a, b, total := 0, 0, 0
	for _, heavy := range s {
		if heavy {
			a++
			total += 5
		} else {
			b++
			total += 2
		}
	}
	assert(total == 5*a+2*b)
}

func Wrapping(n int) {
	var x, y uint8
	for range n {
		x += 3
		y++
	}
	assert(x == 3*y)
}

func Triangle(n int) {
	sum, i := 0, 0
	for i < n {
		i++
		sum += i
	}
	assert(2*sum == i*(i+1))
}

func Square(n int) {
	sum, i := 0, 0
	for ; i < n; i++ {
		sum += 2*i + 1
	}
	assert(sum == i*i)
}

func Cube(n int) {
	x, y, z, i := 0, 1, 6, 0
	for ; i < n; i++ {
		x, y, z = x+y, y+z, z+6
	}
	assert(x == i*i*i)
}

func Product(n, k int) {
	sum, i := 0, 0
	for ; i < n; i++ {
		sum += k
	}
	assert(sum == i*k)
}

func Swap(n, a, b int) {
	if a == b {
		return
	}
	for range n {
		a, b = b, a
	}
	assert(a != b)
}

func Rotate(n int) {
	a, b, c := 1, 2, 3
	for range n {
		assert(a != b)
		a, b, c = b, c, a
	}
}

func Phases(n int) {
	if n < 100 || n > 1000000 {
		return
	}
	x, y := 0, 50
	for x < n {
		x++
		if x > 50 {
			y++
		}
	}
	assert(y == n)
}

func Chase(s []bool) {
	x, y := 0, 0
	for _, b := range s {
		if x > 1000000 {
			break
		}
		if b {
			x += 3
			y++
		} else {
			x += 7
			y += 2
		}
	}
	assert(2*x <= 7*y)
}

func Lookahead(s []int, table []byte) (sum byte) {
	if len(s) == 0 || uint(s[0]^1) >= uint(len(table)) {
		return 0
	}
	for i := 0; ; i++ {
		sum += table[s[i]^1]
		if i+1 == len(s) || uint(s[i+1]^1) >= uint(len(table)) {
			return sum
		}
	}
}

func Squares(x, n int) int {
	for range 40 {
		x = x*x + 1
	}
	y := x
	for i := 0; i < n; i++ {
		y += 2
	}
	assert((y-x)%2 == 0 && y != x+1)
	return 1 / (y - x - 3)
}
