// Package recursion holds recursive functions and methods.
package recursion

type Tree struct{ Left, Right *Tree }

func assert(holds bool) {
	if !holds {
		panic("assertion")
	}
}

type parser struct {
	text string
	at   int
}

func (p *parser) group() {
	for p.at < len(p.text) && p.text[p.at] == '(' {
		p.at++
		p.group()
		if p.at < len(p.text) {
			p.at++
		}
	}
}

func Rest(text string) string {
	p := &parser{text: text}
	p.group()
	return text[p.at:]
}

type walker struct{ depth int }

func (w *walker) walk(t *Tree) {
	if t == nil {
		return
	}
	w.depth++
	w.walk(t.Left)
	w.walk(t.Right)
	w.depth--
}

func Balanced(t *Tree) {
	w := &walker{}
	w.walk(t)
	assert(w.depth == 0)
}

type stack struct {
	items [8]int
	top   int
}

func (s *stack) descend(n int) {
	if n <= 0 || s.top == len(s.items) {
		return
	}
	s.items[s.top] = n
	s.top++
	s.descend(n - 1)
	s.top--
	s.items[s.top] = 0
}

func Bounded(n int) { new(stack).descend(n) }

func leftmost(t *Tree) *Tree {
	if t.Left == nil {
		return t
	}
	return leftmost(t.Left)
}

func Leftmost(t *Tree) *Tree {
	if t == nil {
		return nil
	}
	return leftmost(t).Right
}

func search(s []int, x, lo, hi int) int {
	if lo >= hi {
		return -1
	}
	mid := lo + (hi-lo)/2
	if s[mid] == x {
		return mid
	} else if s[mid] < x {
		return search(s, x, mid+1, hi)
	}
	return search(s, x, lo, mid)
}

func Search(s []int, x int) int {
	if i := search(s, x, 0, len(s)); i >= 0 {
		return s[i]
	}
	return 0
}

func count(n int) int {
	if n <= 0 {
		return 0
	}
	return count(n-1) + 1
}

func Count(n int) { assert(n < 0 || count(n) == n) }

func letters(s string, i int) int {
	if i < len(s) && s[i] >= 'a' {
		return digits(s, i+1)
	}
	return i
}

func digits(s string, i int) int {
	if i < len(s) && s[i] <= '9' {
		return letters(s, i+1)
	}
	return i
}

func Alternate(s string) string { return s[:letters(s, 0)] }
