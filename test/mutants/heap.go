package mutants

import (
	"fmt"
	"os"
	"path/filepath"

	"cosym/test/randheap"
)

const heapRuns = 300

// OfHeap writes into dir the mutants of some .heap programs that crash on the reference interpreter.
func OfHeap(dir, corpus string, names []string, every int) (*Brood, error) {
	b := &Brood{every: every}
	for _, name := range names {
		source, err := os.ReadFile(filepath.Join(corpus, name+".heap"))
		if err != nil {
			return nil, err
		}
		program, err := randheap.Parse(string(source))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		} else if run := program.Failure(heapRuns); run != nil {
			return nil, fmt.Errorf("%s fails as it is, on %s", name, run.Input)
		}
		for mutant := range program.Mutants {
			if !b.samples() {
				continue
			}
			if run := mutant.Failure(heapRuns); run != nil {
				m := Mutant{fmt.Sprint(name, "_", b.made), mutant.Source(), run.Input}
				b.Crashing, b.Targets = append(b.Crashing, m), append(b.Targets, m.Function+".heap")
				if err := os.WriteFile(filepath.Join(dir, m.Function+".heap"), []byte(m.Source), 0o644); err != nil {
					return nil, err
				}
			}
		}
	}
	return b, nil
}
