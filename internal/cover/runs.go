package cover

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/fuzz"
	"cosym/internal/tactic"
)

// fuzz makes concrete runs with one driver, starting from the inputs of its earlier turns.
func (s *subject) fuzz(paths tactic.Exploration, sc *scenario, index int) {
	driver := sc.drivers[index]
	seeds := slices.Concat(sc.inputs[index], ordinaryInputs(driver.Driver))
	if len(sc.inputs[index]) == 0 {
		seeds = append(seeds, s.borrowed(driver.Driver)...)
	}
	driver.Seeds = append(seeds, driver.Seeds...)
	search, tracer := paths.Fuzz(driver), s.newTracer()
	search.Tracer, search.Ran = tracer, func(in fuzz.Input, outcome *exec.Outcome) bool {
		features := tracer.take()
		kept := sc.isCase(outcome) && s.offer(candidate{scenario: sc, features: features, size: sizeOf(in), driver: &sc.drivers[index], values: in})
		if kept {
			sc.inputs[index] = append(sc.inputs[index], in)
		}
		return kept
	}
	search.Run()
}

const maxBorrowed = 24

// borrowed fits to a driver the texts that other scenarios of the subject have done well with. The last texts are those of the last call.
func (s *subject) borrowed(d fuzz.Driver) (inputs []fuzz.Input) {
	for _, c := range slices.Backward(s.candidates) {
		if in := d.Zero(); len(inputs) < maxBorrowed && c.values.Size() > 0 && len(in.Texts) > 0 {
			for i := range min(len(in.Texts), len(c.values.Texts)) {
				in.Texts[len(in.Texts)-1-i] = c.values.Texts[len(c.values.Texts)-1-i]
			}
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// ordinaryInputs have no two parts alike, and none at an edge.
func ordinaryInputs(d fuzz.Driver) (inputs []fuzz.Input) {
	random := rand.New(rand.NewPCG(1, 1))
	for round, texts := range [][]string{{"abc", "b", "xy"}, {"Hello, 世界", "l", "wor"}, {"The quick brown fox jumps over the lazy dog", "o", "0123456789"}} {
		in := d.Zero()
		for i := range in.Texts {
			in.Texts[i] = texts[i%len(texts)]
		}
		for i, values := range d.Numbers {
			if v := [...]uint64{uint64(2 + i), uint64(37 + 29*i), random.Uint64()}[round] & values.Sort.Mask(); values.Contains(v) {
				in.Numbers[i] = v
			}
		}
		inputs = append(inputs, in)
	}
	return inputs
}

// sizeOf is about how much there is to read.
func sizeOf(in fuzz.Input) int {
	size := in.Size() + len(in.Texts)
	for _, n := range in.Numbers {
		size += 1 + min(bits.Len64(n), bits.Len64(-n))/4
	}
	return size
}
