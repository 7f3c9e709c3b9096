// Package target gives each target that a user names to its front end.
package target

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cosym/internal/check"
	"cosym/internal/lang"
	"cosym/internal/lang/cil"
	"cosym/internal/lang/golang"
	"cosym/internal/lang/heaplang"
	"cosym/internal/lang/minipy"
)

// fileLoaders has the front ends whose targets are single files, by extension. Any other target is a Go pattern.
var fileLoaders = map[string]func(path string) (lang.Program, error){
	".dll":    loadAssembly,
	".exe":    loadAssembly,
	".heap":   func(path string) (lang.Program, error) { return heaplang.Load(path) },
	".minipy": func(path string) (lang.Program, error) { return minipy.Load(path) },
}

func loadAssembly(path string) (lang.Program, error) { return cil.Load(path) }

// IsFile reports whether a target is no Go pattern.
func IsFile(name string) bool { return fileLoaders[strings.ToLower(filepath.Ext(name))] != nil }

// Set is some loaded targets.
type Set struct {
	Programs []lang.Program
	Problems []string
	// Broken says that some part could not be loaded.
	Broken bool
}

// Load reads the targets, by default ./... The Go patterns are loaded together, with the options, whose Dir is for files too.
func Load(ctx context.Context, names []string, options golang.Options) (set Set, err error) {
	if len(names) == 0 {
		names = []string{"./..."}
	}
	var paths []string
	for _, name := range names {
		if !IsFile(name) {
			options.Patterns = append(options.Patterns, name)
			continue
		} else if options.Dir != "" && !filepath.IsAbs(name) {
			name = filepath.Join(options.Dir, name)
		}
		path, err := filepath.Abs(name)
		if err != nil {
			return set, err
		} else if slices.Contains(paths, path) {
			continue
		}
		paths = append(paths, path)
		if program, err := fileLoaders[strings.ToLower(filepath.Ext(name))](name); err != nil {
			set.Problems, set.Broken = append(set.Problems, err.Error()), true
		} else {
			set.add(program)
		}
	}
	if len(options.Patterns) == 0 {
		return set, nil
	} else if options.Dir, err = filepath.Abs(options.Dir); err != nil {
		return set, err
	}
	program, err := golang.Load(ctx, options)
	if err == nil {
		set.add(program)
		set.Broken = set.Broken || len(program.Problems()) > 0
	}
	return set, err
}

func (s *Set) add(program lang.Program) {
	s.Programs, s.Problems = append(s.Programs, program), append(s.Problems, program.Problems()...)
}

// Functions lists the entry points, or with all every function.
func (s Set) Functions(all bool) (functions []check.Function) {
	for _, program := range s.Programs {
		functions = append(functions, program.Functions(all)...)
	}
	return functions
}

// StopAfter ends the work that the functions share with the context or the budget, until release is called.
func (s Set) StopAfter(ctx context.Context, budget time.Duration) (release func()) {
	ctx, cancel := context.WithTimeout(ctx, budget)
	var releases []func()
	for _, program := range s.Programs {
		if stopper, ok := program.(lang.Stopper); ok {
			releases = append(releases, stopper.StopWith(ctx))
		}
	}
	return func() {
		for _, release := range releases {
			release()
		}
		cancel()
	}
}
