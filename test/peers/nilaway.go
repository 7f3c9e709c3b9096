package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"time"

	"cosym/test/driver"
)

// nilawayFound is NilAway's exit status when it has findings.
const nilawayFound = 3

// nilaway compares the facts stage with NilAway, by default on cosym's own module. Only the go command's cache is full.
func (p peers) nilaway(ctx context.Context) error {
	dir := cmp.Or(p.module, p.root)
	if _, err := driver.Go(ctx, dir, "list", "-export", "-deps", "./..."); err != nil {
		return err
	}
	module, err := driver.Go(ctx, dir, "list", "-m")
	if err != nil {
		return err
	}
	p.cosym.Cache = "" // so that it runs with --no-cache
	ours, err := p.cosym.Check(ctx, dir, "--timeout", "0", "--no-confirm", "./...")
	if err != nil {
		return err
	}
	fmt.Printf("nilaway: %d functions of %s\n", len(ours.Results), module)
	fmt.Printf("%-24s %8s %7s %14s %16s\n", "", "seconds", "MiB", "cosym's time", "cosym's memory")
	fmt.Printf("%-24s %8.2f %7d\n", "cosym --timeout 0", ours.Wall.Seconds(), ours.PeakRSS>>20)
	for _, row := range []struct {
		name  string
		flags []string
	}{
		{"nilaway", nil},
		{"nilaway -include-pkgs", []string{"-include-pkgs", module}}, // which leaves out the dependencies
	} {
		wall, peak, err := runNilaway(ctx, dir, row.flags)
		if err != nil {
			return err
		}
		fmt.Printf("%-24s %8.2f %7d %13.2fx %15.2fx\n",
			row.name, wall.Seconds(), peak>>20, ours.Wall.Seconds()/wall.Seconds(), float64(ours.PeakRSS)/float64(peak))
	}
	return nil
}

// runNilaway sets no limit on memory, since that is what it measures.
func runNilaway(ctx context.Context, dir string, flags []string) (wall time.Duration, peak int64, err error) {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "nilaway", append(flags, "-test=false", "./...")...)
	cmd.Dir = dir
	cmd.WaitDelay = time.Second
	began := time.Now()
	out, err := cmd.CombinedOutput()
	if err != nil && cmd.ProcessState.ExitCode() != nilawayFound {
		return 0, 0, fmt.Errorf("nilaway: %w\n%s", err, out)
	}
	return time.Since(began), driver.PeakRSS(cmd.ProcessState), nil
}
