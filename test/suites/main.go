// Suites measures the tests that cosym writes for twenty standard packages: their
// statement coverage, and for five of them the share of simple mutants that they catch.
//
// Usage:
//
//	go run ./test/suites [-cosym PATH] [-run REGEXP] [-mutants N] [-dir DIR [-written]] [-v]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"cosym/test/driver"
)

// mutated are of different kinds, and package testing imports none of them, so that a mutant is quick to build.
var mutated = []string{"encoding/base64", "encoding/hex", "image/color", "net/netip", "net/url"}

type suites struct {
	cosym            driver.Cosym
	dir              string
	mutants          int
	written, verbose bool
}

func main() {
	var s suites
	flag.IntVar(&s.mutants, "mutants", 100, "how many to try in each of five packages")
	flag.StringVar(&s.dir, "dir", "", "keep the tests in this `directory`")
	flag.BoolVar(&s.written, "written", false, "measure the tests that are there already")
	flag.BoolVar(&s.verbose, "v", false, "list the mutants that survive")
	driver.Main("packages", s.run)
}

func (s *suites) run(ctx context.Context, cosym driver.Cosym, selected *regexp.Regexp) (err error) {
	if s.cosym = cosym; s.dir == "" {
		if s.dir, err = os.MkdirTemp("", "suites"); err != nil {
			return err
		}
		defer os.RemoveAll(s.dir)
	}
	if err := errors.Join(os.MkdirAll(s.dir, 0o777), os.WriteFile(filepath.Join(s.dir, "go.mod"), []byte("module suites\n\ngo 1.26\n"), 0o666)); err != nil {
		return err
	}
	packages, total := slices.DeleteFunc(slices.Clone(driver.StandardPackages), func(pkg string) bool { return !selected.MatchString(pkg) }), 0.0
	fmt.Println("| package | time, s | cases | branches taken | dead | statements | mutants caught |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, pkg := range packages {
		percent, err := s.measure(ctx, pkg)
		if err != nil {
			return fmt.Errorf("%s: %w", pkg, err)
		}
		total += percent
	}
	fmt.Printf("\n%.1f%% of statements on average\n", total/float64(len(packages)))
	return nil
}

var (
	summary  = regexp.MustCompile(`(\d+) cases?; (\d+) of (\d+) branches taken .* (\d+) proved dead`)
	coverage = regexp.MustCompile(`coverage: ([\d.]+)%`)
)

// measure prints the row of a package. The tests of its bugs are meant to fail, and are left out.
func (s suites) measure(ctx context.Context, pkg string) (percent float64, err error) {
	began, counts := time.Now(), make([]string, 5)
	if !s.written {
		out, err := s.cosym.Command(ctx, s.dir, "test", "--no-cache", "--out", ".", pkg).CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) || !summary.Match(out) {
			return 0, fmt.Errorf("%w\n%s", err, out)
		}
		counts = summary.FindStringSubmatch(string(out))
	}
	seconds := time.Since(began).Seconds()
	out, err := driver.Go(ctx, s.dir, "test", "-count=2", "-run=Cosym", "-coverpkg="+pkg, "./"+pkg)
	if err != nil {
		return 0, err
	} else if percent, err = strconv.ParseFloat(coverage.FindStringSubmatch(out)[1], 64); err != nil {
		return 0, err
	}
	caught := ""
	if s.mutants > 0 && slices.Contains(mutated, pkg) {
		if caught, err = s.mutate(ctx, pkg); err != nil {
			return 0, err
		}
	}
	fmt.Printf("| `%s` | %.0f | %s | %s | %s | %.1f%% | %s |\n", pkg, seconds, counts[1], strings.Join(counts[2:4], "/"), counts[4], percent, caught)
	return percent, nil
}
