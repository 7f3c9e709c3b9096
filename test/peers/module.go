package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"
)

// staticcheck compares runs on a module, each tool with an empty cache of its own and then again. The go command's cache is full.
func (p peers) staticcheck(ctx context.Context) error {
	dir := cmp.Or(p.module, p.testdata("go"))
	if _, text, err := timed(ctx, 10*time.Minute, dir, nil, "go", "build", "./..."); err != nil {
		return fmt.Errorf("%w\n%s", err, text)
	}
	p.cosym.Cache = filepath.Join(p.temp, "cosym")
	fmt.Printf("%-12s %22s %12s %12s\n", "staticcheck", "cosym's first finding", "cosym", "staticcheck")
	for _, name := range []string{"cold", "warm"} {
		theirs, _, _ := timed(ctx, 10*time.Minute, dir, []string{"STATICCHECK_CACHE=" + filepath.Join(p.temp, "staticcheck")}, "staticcheck", "-tests=false", "./...")
		cmd, first, began := p.cosym.Command(ctx, dir, "check", "./..."), 0.0, time.Now()
		out, err := cmd.StdoutPipe()
		if err = cmp.Or(err, cmd.Start()); err != nil {
			return err
		}
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if first == 0 && (strings.Contains(lines.Text(), ": bug: ") || strings.Contains(lines.Text(), ": conditional: ")) {
				first = time.Since(began).Seconds()
			}
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() > 1 {
			return err
		}
		fmt.Printf("%-12s %22s %12.2f %12.2f\n", name, cell(first, first > 0), time.Since(began).Seconds(), theirs)
	}
	return nil
}

// jobs compares one with two, by default on some standard packages.
func (p peers) jobs(ctx context.Context) error {
	dir, targets := p.module, []string{"./..."}
	if dir == "" {
		dir, targets = p.temp, []string{"encoding/base64", "path", "strconv"}
	}
	var seconds [2]float64
	for i := range seconds {
		report, err := p.cosym.Check(ctx, dir, append([]string{"--jobs", fmt.Sprint(i + 1)}, targets...)...)
		if err != nil {
			return err
		}
		seconds[i] = report.Wall.Seconds()
	}
	fmt.Printf("jobs: one takes %.1f s, and two %.1f s: %.2fx\n", seconds[0], seconds[1], seconds[0]/seconds[1])
	return nil
}
