package mutants

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"cosym/test/driver"
)

//go:embed harness/harness.go
var harnessSource string

const (
	module = "mutants"
	clause = "package " + module + "\n"
	goMod  = "module " + module + "\n\ngo 1.26\n"
)

const mainSource = `package main

import (
	"reflect"

	"mutants/harness"
)

var tick = harness.Tick

func main() { harness.Run([]reflect.Value{%s}) }
%s`

// subject is a function to run: a mutant, or an original that must not crash.
type subject struct {
	name, source, metered string
	original              bool
}

// OfGo writes into dir a module with the mutants of some functions that crash when run natively.
// Each function is in a package of one file, which is named after its folder.
func OfGo(ctx context.Context, dir, corpus string, functions []string, every int) (*Brood, error) {
	b := &Brood{every: every, Targets: []string{"."}}
	var subjects []subject
	for _, function := range functions {
		folder, name, _ := strings.Cut(path.Base(function), ".")
		original, err := extractFrom(filepath.Join(corpus, folder, folder+".go"), name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", function, err)
		}
		add := func(f *file) {
			rename := strings.NewReplacer(clause, "", tag, fmt.Sprint("_", len(subjects))).Replace
			subjects = append(subjects, subject{rename(name + tag), rename(f.text), rename(f.metered()), f == original})
		}
		add(original)
		for _, mutation := range original.mutations() {
			if mutant, err := load(original.edited(original.tree, mutation)); err == nil && b.samples() {
				add(mutant)
			}
		}
	}
	crashes, err := runNatively(ctx, filepath.Join(dir, "native"), subjects)
	if err != nil {
		return nil, err
	}
	files := fstest.MapFS{"go.mod": {Data: []byte(goMod)}}
	for i, s := range subjects {
		if crashes[i] != "" && s.original {
			return nil, fmt.Errorf("%s fails as it is: %s", s.name, crashes[i])
		} else if crashes[i] != "" {
			b.Crashing = append(b.Crashing, Mutant{module + "." + s.name, s.source, crashes[i]})
			files[fmt.Sprint("mutant", i, ".go")] = &fstest.MapFile{Data: []byte(clause + s.source)}
		}
	}
	return b, os.CopyFS(dir, files)
}

func extractFrom(path, function string) (*file, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	whole, err := load(string(text))
	if err != nil {
		return nil, err
	}
	found := whole.pkg.Scope().Lookup(function)
	if found == nil {
		return nil, fmt.Errorf("not in %s", path)
	}
	return load(whole.extract(found))
}

// runNatively says how each subject crashes, if it does.
func runNatively(ctx context.Context, dir string, subjects []subject) (crashes []string, err error) {
	var table, code strings.Builder
	for _, s := range subjects {
		fmt.Fprintf(&table, "reflect.ValueOf(%s), ", s.name)
		code.WriteString(s.metered)
	}
	err = os.CopyFS(dir, fstest.MapFS{
		"go.mod":             {Data: []byte(goMod)},
		"main.go":            {Data: fmt.Appendf(nil, mainSource, &table, &code)},
		"harness/harness.go": {Data: []byte(harnessSource)},
	})
	if err != nil {
		return nil, err
	}
	out, err := driver.Go(ctx, dir, "run", ".")
	if err != nil {
		return nil, err
	}
	err = json.Unmarshal([]byte(out), &crashes)
	return crashes, err
}
