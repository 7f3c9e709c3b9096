package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"cosym/test/corpus"
	"cosym/test/driver"
)

// kleeSettings are a level of optimisation for clang, and flags. Each case counts with its fastest.
var kleeSettings = [][]string{{"-O2", "--search=dfs"}, {"-O1", "--optimize"}, {"-O0", "--search=dfs"}}

// kleeFinding leaves out the errors of KLEE itself, which name no line of the twin.
var kleeFinding = regexp.MustCompile(`KLEE: ERROR: \S+\.[ch]:\d+: `)

// klee compares the speed corpus with its C twins. $CLANG names a clang of KLEE's own LLVM.
func (p peers) klee(ctx context.Context) error {
	dir := p.testdata("speed")
	cases, err := p.cases(dir)
	if err != nil {
		return err
	}
	fmt.Printf("%-24s %8s %8s\n", "klee", "cosym", "KLEE")
	byTier := map[string]ratios{}
	for _, c := range cases {
		own, err := p.decide(ctx, dir, c, corpus.Timeout)
		if err != nil {
			return err
		}
		best := corpus.Timeout.Seconds()
		for _, settings := range kleeSettings {
			if seconds, ok := p.runKLEE(ctx, dir, c, settings, time.Duration(best*float64(time.Second))); ok {
				best = min(best, seconds)
			}
		}
		fmt.Printf("%-24s %8s %8s\n", c.Function, own, cell(best, best < corpus.Timeout.Seconds()))
		byTier[c.Tier] = append(byTier[c.Tier], best/own.seconds)
	}
	fmt.Printf("small: %s\nlarge: %s\n", byTier["small"], byTier["large"])
	return nil
}

func (p peers) runKLEE(ctx context.Context, dir string, c corpus.Case, settings []string, limit time.Duration) (seconds float64, decided bool) {
	pkg, name := split(c)
	code, out := filepath.Join(p.temp, "twin.bc"), filepath.Join(p.temp, "klee")
	defer os.RemoveAll(out)
	compiling, _, err := timed(ctx, limit, dir, nil, cmp.Or(os.Getenv("CLANG"), "clang"), "-emit-llvm", "-c", "-g", settings[0], "-Xclang", "-disable-O0-optnone",
		"-fno-vectorize", "-fno-slp-vectorize", "-fwrapv", "-DUSE_KLEE", "-DENTRY="+name, filepath.Join("c", path.Base(pkg)+".c"), "-o", code)
	if err != nil {
		return 0, false
	}
	// Its own allocator reserves more addresses than the memory cap allows.
	seconds, text, err := timed(ctx, limit, dir, nil, "klee", "--solver-backend=z3", "--kdalloc=false", "--exit-on-error", "--write-no-tests", "--output-stats=false", "--output-istats=false",
		"--output-source=false", "--output-dir="+out, settings[1], code)
	if c.Want == driver.Bug {
		return compiling + seconds, kleeFinding.MatchString(text)
	}
	return compiling + seconds, err == nil && strings.Contains(text, "partially completed paths = 0")
}
