package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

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

// targets is all that a command line names.
type targets struct {
	programs []lang.Program
	broken   bool // some of it could not be loaded, and that has been reported
}

// loadTargets gives each target to its front end. The Go patterns are loaded together, with the options.
func loadTargets(cmd *cobra.Command, names []string, options golang.Options) (all targets, err error) {
	var paths []string
	for _, name := range names {
		loader := fileLoaders[strings.ToLower(filepath.Ext(name))]
		if loader == nil {
			options.Patterns = append(options.Patterns, name)
			continue
		}
		path, err := filepath.Abs(name)
		if err != nil {
			return all, err
		} else if slices.Contains(paths, path) {
			continue
		}
		paths = append(paths, path)
		if program, err := loader(name); err != nil {
			cmd.PrintErrln(err)
			all.broken = true
		} else {
			all.programs = append(all.programs, program)
			for _, problem := range program.Problems() {
				cmd.PrintErrln(problem)
			}
		}
	}
	if len(options.Patterns) > 0 {
		program, err := load(cmd, options)
		if err != nil {
			return all, err
		}
		all.programs, all.broken = append(all.programs, program), all.broken || len(program.Problems()) > 0
	}
	return all, nil
}

func (t targets) functions(all bool) (functions []check.Function) {
	for _, program := range t.programs {
		functions = append(functions, program.Functions(all)...)
	}
	return functions
}

// loadWhole is for commands that have nothing to do unless the target compiles.
func loadWhole(cmd *cobra.Command, target string) (lang.Program, error) {
	all, err := loadTargets(cmd, []string{target}, golang.Options{})
	if err != nil {
		return nil, err
	} else if all.broken {
		return nil, exitStatus(statusCannotRun)
	}
	return all.programs[0], nil
}
