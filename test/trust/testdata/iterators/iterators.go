package iterators

import (
	"iter"
	"strings"
)

func Deaf(words []string) iter.Seq[string] { // want bug
	return func(yield func(string) bool) {
		for _, word := range words {
			yield(word)
		}
	}
}

func Lines(text string) iter.Seq[string] { // want bug
	return func(yield func(string) bool) {
		rest := text
		for {
			line, after, found := strings.Cut(rest, "\n")
			if !found || !yield(line) {
				break
			}
			rest = after
		}
		yield(rest)
	}
}

func Numbered(words []string) iter.Seq2[int, string] { // want proved
	return func(yield func(int, string) bool) {
		for i, word := range words {
			if !yield(i, word) {
				return
			}
		}
		yield(-1, "")
	}
}

func DeafLater(n int) iter.Seq[int] { // want bug
	return func(yield func(int) bool) {
		if n > 0 && yield(1) {
			yield(2)
			yield(3)
		}
	}
}

func Flagged(n int) iter.Seq[int] { // want proved
	return func(yield func(int) bool) {
		more := true
		if n > 0 {
			more = yield(1)
		}
		if n > 1 && more {
			more = yield(2)
		}
		if more {
			yield(3)
		}
	}
}

type Tree struct {
	Left, Right *Tree
	Key         int
}

func (t *Tree) walk(yield func(int) bool) bool {
	return t == nil || t.Left.walk(yield) && yield(t.Key) && t.Right.walk(yield)
}

func (t *Tree) Keys() iter.Seq[int] { // want proved
	return func(yield func(int) bool) { t.walk(yield) }
}

func (t *Tree) visit(yield func(int) bool) {
	if t == nil {
		return
	}
	t.Left.visit(yield)
	if yield(t.Key) {
		t.Right.visit(yield)
	}
}

func (t *Tree) DeafKeys() iter.Seq[int] { // want bug
	return t.visit
}

func twice(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		yield(n)
		yield(n)
	}
}

func Passed(n int) iter.Seq[int] { // want bug
	inner := twice(n)
	return func(yield func(int) bool) { inner(yield) }
}

type Source struct{ All iter.Seq[int] }

func Filed() *Source { // want bug
	return &Source{All: func(yield func(int) bool) {
		yield(1)
		yield(2)
	}}
}
