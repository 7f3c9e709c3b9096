package main

import (
	"os"

	"facts/internal/store"
)

var picks = []func([]int) int{store.AsValue}

func main() { // want unknown
	store.New().Set(1)
	if sizes := make([]int, len(os.Args)); len(sizes) > 0 {
		println(store.Head(sizes), store.Second(sizes))
	}
	for _, pick := range picks {
		pick(nil)
	}
}

func Divide(n int) int { // want unknown
	var p *int
	defer func() { store.WhilePanicking(p) }()
	n = 1 / n
	p = &n
	return n
}

func Halve(n int) int { // want proved
	var p *int
	defer func() { store.AfterNoPanic(p) }()
	n /= 2
	p = &n
	return n
}
