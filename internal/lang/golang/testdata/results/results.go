// Package results imports nothing, and has functions for cosym run to print or to decline.
package results

type node struct {
	Name string
	next *node
}

type failure struct{}

func (failure) Error() string { return "failed" }

func Values(name string) (*node, map[int8][]bool, error, error) {
	return &node{name, nil}, map[int8][]bool{2: {true}, -1: nil}, failure{}, nil
}

func Address() { println(new(int)) }

func Blocks() { <-make(chan int) }

func Goroutine() { go Blocks() }
