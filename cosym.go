// Package cosym gives each function of some code a crashing input that it has run, a proof that no input crashes it, or "unknown".
//
// [Load] reads Go packages, .NET assemblies and .heap and .minipy files, and [Program.Check] gives the verdicts.
// The cosym command is built on these two. They need z3 on the PATH and, for Go packages, the go command, whose GOFLAGS apply.
package cosym

import (
	"context"
	"errors"
	"regexp"
	"slices"

	"cosym/internal/check"
	"cosym/internal/lang"
	"cosym/internal/lang/golang"
	"cosym/internal/target"
)

// Config says which code to read. The zero value stands for the exported functions of ./...
type Config struct {
	// Dir is where the targets are looked for. Empty means the working directory.
	Dir string
	// Targets are Go package patterns, and paths of .dll, .exe, .heap and .minipy files.
	Targets []string
	// All includes unexported functions.
	All bool
	// Run, if not nil, selects functions by their full names.
	Run *regexp.Regexp
	// TrustInit lets inputs be run where there is no sandbox, although an initialiser may touch the outside world.
	TrustInit bool
	// Expect, if not nil, is the options of the check to come. If the module's latest check had them, and the same
	// Go files, Load reads no code and Check repeats its results. Whatever else is asked reads the code then.
	Expect *Options
}

// Program is loaded code. It may be checked any number of times.
type Program struct {
	config    Config
	loaded    target.Set
	functions []check.Function
	repeater  *repeater // may be nil
}

// Load reads the targets. One that does not compile is among the [Program.Problems], and the others can still be checked.
func Load(ctx context.Context, config Config) (*Program, error) {
	p := &Program{config: config}
	var listed func(golang.Sources) error
	if config.Expect != nil && !slices.ContainsFunc(config.Targets, target.IsFile) {
		if p.repeater = newRepeater(ctx, config); p.repeater != nil {
			listed = p.repeater.listed
		}
	}
	if err := p.read(ctx, listed); err != nil && !errors.Is(err, errRecalled) {
		return nil, err
	}
	return p, nil
}

func (p *Program) read(ctx context.Context, listed func(golang.Sources) error) (err error) {
	config := p.config
	selects := func(name string) bool { return config.Run == nil || config.Run.MatchString(name) }
	p.loaded, err = target.Load(ctx, config.Targets, golang.Options{Dir: config.Dir, TrustInit: config.TrustInit, ForCheck: true, Fuzz: selects, Listed: listed})
	if err == nil {
		p.functions = slices.DeleteFunc(p.loaded.Functions(config.All), func(f check.Function) bool { return !selects(f.Name) })
	}
	return err
}

func (p *Program) unread() bool { return p.repeater != nil && p.repeater.recalled != nil }

// needCode reads what Load has put off.
func (p *Program) needCode(ctx context.Context) (err error) {
	if p.unread() {
		if err = p.read(ctx, nil); err == nil {
			p.repeater.recalled = nil
		}
	}
	return err
}

// Problems are the messages about what could not be read, a line each.
func (p *Program) Problems() []string { return slices.Clone(p.loaded.Problems) }

// Broken reports whether some target is missing from the program because of them.
func (p *Program) Broken() bool { return p.loaded.Broken }

// Functions lists the full names of those that are to be checked.
func (p *Program) Functions() (names []string) {
	if p.unread() {
		return slices.Clone(p.repeater.recalled.Functions)
	}
	for _, f := range p.functions {
		names = append(names, f.Name)
	}
	return names
}

// Similar lists the full names of a few functions that are spelled much like a name, whether or not they are to be checked.
func (p *Program) Similar(name string) (names []string) {
	if p.needCode(context.Background()) != nil {
		return nil
	}
	for _, f := range lang.Similar(name, p.loaded.Functions(true)) {
		names = append(names, f.Name)
	}
	return names
}
