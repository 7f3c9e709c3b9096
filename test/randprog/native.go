package randprog

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"strings"

	"cosym/test/driver"
	"cosym/test/randprog/harness"
)

//go:embed harness/harness.go
var harnessSource string

// sweepSource joins the generated package, to give the harness its functions.
const sweepSource = `package random

import "random/harness"

var observe = harness.Observe

var slip int

var Functions = []harness.Function{
%s}
`

const mainSource = `package main

import (
	"log"
	"os"

	"random"
	"random/harness"
)

func main() {
	if err := harness.Run(os.Stdout, random.Functions); err != nil {
		log.Fatal(err)
	}
}
`

func fileName(seed uint64) string { return fmt.Sprintf("f%d.go", seed) }

// packageFiles returns the files of a module that holds only the programs.
func packageFiles(drafts []draft) (map[string]string, error) {
	const clause = "package " + Package + "\n"
	files := map[string]string{
		"go.mod":     "module " + Package + "\n\ngo 1.26\n",
		"prelude.go": clause + prelude,
	}
	for _, d := range drafts {
		source, err := format.Source([]byte(clause + "\n" + d.source))
		if err != nil {
			return nil, fmt.Errorf("seed %d: %w\n%s", d.seed, err, d.source)
		}
		files[fileName(d.seed)] = string(source)
	}
	return files, nil
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}

// sweep builds the programs in dir, and runs each on all of its inputs: with no slip, and then with each that it can switch on.
func sweep(ctx context.Context, dir string, drafts []draft) ([]harness.Outcome, error) {
	files, err := packageFiles(drafts)
	if err != nil {
		return nil, err
	}
	var table strings.Builder
	for _, d := range drafts {
		call, bits := d.call(fromVariable)
		for slip := range d.slips + 1 {
			fmt.Fprintf(&table, "\t{Bits: %d, Call: func(input int) { slip = %d; %s }},\n", bits, slip, call)
		}
	}
	files["sweep.go"] = fmt.Sprintf(sweepSource, &table)
	files["harness/harness.go"] = harnessSource
	files["main/main.go"] = mainSource
	if err := writeFiles(dir, files); err != nil {
		return nil, err
	}
	out, err := driver.Go(ctx, dir, "run", "./main")
	if err != nil {
		return nil, err
	}
	var outcomes []harness.Outcome
	err = json.Unmarshal([]byte(out), &outcomes)
	return outcomes, err
}
