package main

import "os"

type counts struct{ seen map[int]int }

func (c *counts) Add(n int) { c.seen[n]++ } // want conditional

type ring struct{ slots []int }

func newRing() *ring {
	r := &ring{}
	r.Reset()
	return r
}

func (r *ring) Reset() { r.slots = make([]int, 4) }

func (r *ring) First() int { return r.slots[0] } // want proved

var rings = map[int]*ring{1: newRing()}

func main() { // want bug
	if r := rings[len(os.Args)]; r != nil {
		println(r.First())
	}
	new(counts).Add(1)
}
