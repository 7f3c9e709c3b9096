// Package loops has functions of x and y. Those named Refused have no translation.
package loops

import (
	"encoding/hex"
	"math"
	"os"
	"slices"
	"strconv"
	"unicode/utf8"
)

func GCD(x, y int) int {
	for y != 0 {
		x, y = y, x%y
	}
	return 100 / x
}

func Wraps(x, y int) int {
	a, b, c := int8(x), uint16(y), uint64(x)
	for i := range 9 {
		a, b = a*37-int8(b>>3)>>(i&3), b/uint16(i+1)^uint16(a)<<uint(y&31)
		c = c*0x9E3779B97F4A7C15 + c%(uint64(b)+1) + uint64(int32(c)/-3)
		if uint8(a) < uint8(c) || c > 1<<63 && a < -5 {
			c |= uint64(x>>uint(b&127)) &^ 0xf0
		}
	}
	return int(c) + int(a) + x/(y|1)
}

func Floats(x, y int) int {
	sum := float64(float32(x)) + float64(float32(uint64(y)))
	for i := range 4 {
		sum = math.Floor(math.Sqrt(math.Abs(sum))) - float64(uint64(x))/float64(i+1)
	}
	return int(math.Float64bits(sum)) + int(float64(y&255)/3)
}

func Fibonacci(x, y int) int {
	if x &= 7; x < 2 {
		return y
	}
	return Fibonacci(x-1, y+1) + x*Fibonacci(x-2, y)
}

func Even(x, y int) int {
	if x&15 == 0 {
		return y
	}
	return odd(x-1, y) - x
}

func odd(x, y int) int {
	for range 2 {
		y += 3
	}
	if x&15 == 0 {
		panic("odd")
	}
	return Even(x-1, y) * y
}

type tree struct {
	left, right *tree
	key         int
}

func (t *tree) insert(key int) *tree {
	switch {
	case t == nil:
		return &tree{key: key}
	case key < t.key:
		t.left = t.left.insert(key)
	default:
		t.right = t.right.insert(key)
	}
	return t
}

func Tree(x, y int) int {
	var root *tree
	for i := range x & 7 {
		root = root.insert((y + i*5) % 7)
	}
	return root.right.key
}

func Slices(x, y int) int {
	var s []int
	for i := range x & 15 {
		s = append(s, i*y)
	}
	s[0] = 4
	copy(s[1:], s)
	slices.Reverse(s)
	clear(s[:y&1])
	return s[0] + s[y&7] + cap(s)
}

func Irreducible(x, y int) int {
	n := x & 7
	if y > 2 {
		goto down
	}
up:
	y += n
down:
	if y, n = y*3, n-1; n > 0 {
		goto up
	}
	return y
}

func Text(x, y int) int {
	text := hex.EncodeToString(utf8.AppendRune(nil, rune(y))) + strconv.Itoa(x)
	if text == "021" || text < "01" {
		return -1
	}
	return len(text) + int(text[len(text)-2])
}

func Exits(x, y int) int {
	for i := range x & 3 {
		if i == y&3 {
			os.Exit(1)
		}
	}
	return 1
}

type shape interface{ area() int }

type square int

func (s square) area() int { return int(s * s) }

type box struct{ w, h int }

func (b *box) area() int { return b.w / b.h }

func Interfaces(x, y int) int {
	total := 0
	for _, s := range []shape{square(x), &box{x, y}} {
		total += s.area()
	}
	return total
}

func Closures(x, y int) int {
	s := []int{x, 4, y, -2, x ^ y}
	slices.SortFunc(s, func(a, b int) int { x++; return a%10 - b%10 })
	return s[1] + x
}

func Maps(x, y int) int {
	seen := map[int]int{}
	for i := range 6 {
		seen[(x+i*y)%4] += i
	}
	delete(seen, 1)
	return seen[0] + 10*len(seen)
}

func Recovers(x, y int) (result int) {
	defer func() {
		if y != -1 && recover() != nil {
			result = -1
		}
	}()
	for i := range 3 {
		result += GCD(x&8, i*(y&2))
	}
	return result
}

func Unwinds(x, y int) (result int) {
	defer func() {
		if err, ok := recover().(error); ok && y != 3 {
			result += len(err.Error())
		} else if x == 5 {
			panic("again")
		}
	}()
	var down func(n int) int
	down = func(n int) int {
		defer func() { result = 2*result + n }()
		if n == 0 {
			return 100 / (y & 4)
		}
		return down(n-1) + n
	}
	return down(x & 3)
}

func RefusedGoroutine(x, y int) int {
	go GCD(x, y)
	return 0
}

func RefusedCallback(f func(int) int) int { return f(1) }
