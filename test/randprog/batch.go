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

// Family is Generate or GenerateCalls.
type Family func(ctx context.Context, dir string, first uint64, n int) ([]Program, error)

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
	return publish(ctx, dir, drafts)
}

// GenerateCalls is Generate for programs whose functions call each other several levels deep.
func GenerateCalls(ctx context.Context, dir string, first uint64, n int) ([]Program, error) {
	drafts, switchable := make([]draft, n), make([]draft, n)
	for i := range drafts {
		drafts[i] = newCallsDraft(first + uint64(i))
		switchable[i] = drafts[i].switchable()
	}
	outcomes, err := sweep(ctx, filepath.Join(dir, "_drafts"), switchable)
	if err != nil {
		return nil, fmt.Errorf("running the drafts: %w", err)
	}
	for i, d := range switchable {
		if outcomes[noSlip].Panics > 0 {
			return nil, fmt.Errorf("seed %d panics though nothing has slipped:\n%s", d.seed, d.source)
		}
		drafts[i].source = drafts[i].withOneSlip(outcomes[:d.slips+1])
		outcomes = outcomes[d.slips+1:]
	}
	return publish(ctx, dir, drafts)
}

// publish runs the final sources for the truth about them, and writes their module.
func publish(ctx context.Context, dir string, drafts []draft) ([]Program, error) {
	outcomes, err := sweep(ctx, filepath.Join(dir, "_final"), drafts)
	if err != nil {
		return nil, fmt.Errorf("running the programs: %w", err)
	}
	files, err := packageFiles(drafts)
	if err != nil {
		return nil, err
	}
	programs := make([]Program, len(drafts))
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
