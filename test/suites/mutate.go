package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"cosym/test/driver"
	"cosym/test/mutants"
)

type mutant struct {
	path, original string
	source         func() string
}

// mutate runs a package's tests on a seeded sample of the mutants that compile. Those that change nothing count as missed.
func (s suites) mutate(ctx context.Context, pkg string) (string, error) {
	paths, err := driver.Go(ctx, s.dir, "list", "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`, pkg)
	if err != nil {
		return "", err
	}
	var all []mutant
	for path := range strings.SplitSeq(paths, "\n") {
		source, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		some, err := mutants.Simple(string(source))
		if err != nil {
			return "", err
		}
		for _, m := range some {
			all = append(all, mutant{path, string(source), m})
		}
	}
	tried, caught := 0, 0
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(all)) {
		if tried == s.mutants || ctx.Err() != nil {
			break
		}
		program, err := s.build(ctx, pkg, all[i])
		if err != nil {
			continue
		}
		if tried++; fails(ctx, program) {
			caught++
		} else if s.verbose {
			fmt.Println("survives:", all[i])
		}
	}
	return fmt.Sprintf("%d/%d", caught, tried), ctx.Err()
}

func (s suites) build(ctx context.Context, pkg string, m mutant) (program string, err error) {
	changed, overlay, program := filepath.Join(s.dir, "mutant.txt"), filepath.Join(s.dir, "overlay.json"), filepath.Join(s.dir, "mutant.exe")
	index, err := json.Marshal(map[string]map[string]string{"Replace": {m.path: changed}})
	if err = errors.Join(err, os.WriteFile(overlay, index, 0o666), os.WriteFile(changed, []byte(m.source()), 0o666)); err == nil {
		_, err = driver.Go(ctx, s.dir, "test", "-c", "-vet=off", "-ldflags=-s -w", "-overlay", overlay, "-o", program, "./"+pkg)
	}
	return program, err
}

// fails caps time and memory, since a mutant may loop.
func fails(ctx context.Context, program string) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	return exec.CommandContext(ctx, "sh", "-c", `ulimit -v 2000000; exec "$0" -test.run=Cosym`, program).Run() != nil
}

func (m mutant) String() string {
	original := strings.Split(m.original, "\n")
	for i, line := range strings.Split(m.source(), "\n") {
		if line != original[i] {
			return fmt.Sprintf("%s:%d: %s", filepath.Base(m.path), i+1, strings.TrimSpace(line))
		}
	}
	return m.path
}
