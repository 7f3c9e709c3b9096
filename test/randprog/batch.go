package randprog

import (
	"context"
	"fmt"
	"path/filepath"
)

// Package is the import path of the generated functions, and of their module.
const Package = "random"

// Program is a generated function, and the truth about it.
type Program struct {
	Seed     uint64 // determines all the rest
	Function string // its full name
	File     string // the name of its file
	Source   string // the text of that
	Inputs   int    // how many inputs it has
	Panics   int    // how many of them make it panic
	Witness  string // a call that panics, if one does
}

// Generate writes a module into dir, with one exported function for each of n
// seeds from first on, and runs every function on all of its inputs.
func Generate(ctx context.Context, dir string, first uint64, n int) ([]Program, error) {
	drafts := make([]draft, n)
	for i := range drafts {
		drafts[i] = newDraft(first + uint64(i))
	}
	// The leading underscore hides the drafts from the pattern ./... in dir.
	seen, err := sweep(ctx, filepath.Join(dir, "_drafts"), drafts)
	if err != nil {
		return nil, fmt.Errorf("running the drafts: %w", err)
	}
	for i := range drafts {
		drafts[i].source = drafts[i].tighten(seen[i])
	}
	outcomes, err := sweep(ctx, filepath.Join(dir, "_final"), drafts)
	if err != nil {
		return nil, fmt.Errorf("running the programs: %w", err)
	}
	files, err := packageFiles(drafts)
	if err != nil {
		return nil, err
	}
	programs := make([]Program, n)
	for i, d := range drafts {
		programs[i] = Program{
			Seed:     d.seed,
			Function: Package + "." + functionName(d.seed),
			File:     fileName(d.seed),
			Source:   files[fileName(d.seed)],
			Inputs:   outcomes[i].Inputs,
			Panics:   outcomes[i].Panics,
		}
		if outcomes[i].Panics > 0 {
			programs[i].Witness, _ = d.call(fromConstant(outcomes[i].Witness))
		}
	}
	return programs, writeFiles(dir, files)
}
