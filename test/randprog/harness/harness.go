// Package harness runs generated functions on every one of their inputs.
// This file is copied into each generated module, so it imports only the
// standard library.
package harness

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
)

// Function is a generated function, with its arguments packed into Bits bits.
type Function struct {
	Bits int
	Call func(input int)
}

// Outcome is what a function did on all of its inputs.
type Outcome struct {
	Inputs  int
	Panics  int            // how many inputs make it panic
	Witness int            // the first of them
	Probes  map[int]Values // only the probes that were reached
}

// Values describes the set of values that a probe saw.
type Values struct {
	Min, Max int64
	Rarest   int64 // seen least often
	Missed   int64 // the first value after Rarest that was never seen
}

// seen counts the values at each probe of the running function.
var seen = map[int]map[int64]int{}

// Observe records a value at a probe.
func Observe(probe int, value int64) {
	if seen[probe] == nil {
		seen[probe] = map[int64]int{}
	}
	seen[probe][value]++
}

// Run writes the outcomes of functions to w, as a JSON array.
func Run(w io.Writer, functions []Function) error {
	outcomes := make([]Outcome, len(functions))
	for i, f := range functions {
		outcomes[i] = f.sweep()
	}
	return json.NewEncoder(w).Encode(outcomes)
}

func (f Function) sweep() Outcome {
	clear(seen)
	outcome := Outcome{Inputs: 1 << f.Bits, Probes: map[int]Values{}}
	for input := outcome.Inputs - 1; input >= 0; input-- {
		if f.panics(input) {
			outcome.Panics++
			outcome.Witness = input
		}
	}
	for probe, counts := range seen {
		outcome.Probes[probe] = describe(counts)
	}
	return outcome
}

func (f Function) panics(input int) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f.Call(input)
	return false
}

func describe(counts map[int64]int) Values {
	sorted := slices.Sorted(maps.Keys(counts))
	v := Values{Min: sorted[0], Max: sorted[len(sorted)-1]}
	// The extremes are tested anyway, so a tie goes to a value from the middle.
	middle := len(sorted) / 2
	v.Rarest = slices.MinFunc(slices.Concat(sorted[middle:], sorted[:middle]), func(a, b int64) int { return counts[a] - counts[b] })
	v.Missed = v.Rarest
	for counts[v.Missed] > 0 {
		v.Missed++
	}
	return v
}
