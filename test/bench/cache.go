package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"cosym/test/driver"
)

// edits are functions with few callers, with some, and with many.
var edits = []struct{ pkg, file, function string }{
	{"encoding/hex", "hex.go", "Encode"},
	{"strings", "strings.go", "Cut"},
	{"unicode/utf8", "utf8.go", "AppendRune"},
}

// cache prints the cost of checking all the standard packages in one run: at first, again, and after each edit.
func (b bench) cache(ctx context.Context) error {
	if !b.rows.MatchString("cache") {
		return nil
	}
	temp, err := os.MkdirTemp("", "cosym-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(temp)
	goroot := filepath.Join(temp, "go")
	b.cosym.Cache, b.cosym.Env = filepath.Join(temp, "cache"), []string{"GOROOT=" + goroot}
	if err := copyGo(ctx, goroot, b.cosym.Env); err != nil {
		return err
	}
	var cold time.Duration
	measure := func(name string) error {
		report, err := b.cosym.Check(ctx, temp, slices.Concat([]string{"--budget", "1h"}, b.flags, driver.StandardPackages)...)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		var row tally
		if row.add(report); cold == 0 {
			cold = report.Wall
		}
		fmt.Printf("%-38s %6.1f s %7.1fx %8d %6d\n", name, report.Wall.Seconds(), float64(cold)/float64(report.Wall), row.functions-row.cached, row.cached)
		return nil
	}
	fmt.Printf("%-38s %8s %8s %8s %6s\n", "cache", "wall", "speed-up", "analysed", "cached")
	for _, name := range []string{"cold", "warm"} {
		if err := measure(name); err != nil {
			return err
		}
	}
	for _, e := range edits {
		if err := edit(filepath.Join(goroot, "src", e.pkg, e.file), e.function); err != nil {
			return err
		}
		if err := measure("after editing " + e.pkg + "." + e.function); err != nil {
			return err
		}
	}
	return nil
}

// copyGo makes a GOROOT that may be edited, and compiles it, so that the cold run does not pay for that.
func copyGo(ctx context.Context, to string, env []string) error {
	from, err := driver.Go(ctx, "", "env", "GOROOT")
	if err != nil {
		return err
	}
	if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		return err
	}
	build := exec.CommandContext(ctx, "go", slices.Concat([]string{"build"}, driver.StandardPackages)...)
	build.Dir = filepath.Dir(to)
	build.Env, build.Stderr = append(build.Environ(), env...), os.Stderr
	return build.Run()
}

// edit changes a function's code but not its meaning, and moves all the lines below it.
func edit(path, function string) error {
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	head := regexp.MustCompile(`(?m)^func ` + function + `\(.*\{\n`)
	if !head.Match(source) {
		return fmt.Errorf("%s has no function %s", path, function)
	}
	return os.WriteFile(path, head.ReplaceAll(source, []byte("${0}\tfor range 1 {\n\t}\n")), 0o666)
}
