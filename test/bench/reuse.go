package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"cosym/test/corpus"
	"cosym/test/driver"
)

// alone checks one function in a process of its own, so that it builds all that it uses.
func (b bench) alone(ctx context.Context, dir, pkg, function string, flags []string) (driver.Result, driver.Report, error) {
	args := slices.Concat([]string{"--jobs", "1", "--run", `\.` + function + "$"}, flags, b.flags, []string{"./" + pkg})
	report, err := b.cosym.CheckStrict(ctx, dir, corpus.Timeout, args...)
	if err != nil {
		return driver.Result{}, report, fmt.Errorf("%s.%s: %w", pkg, function, err)
	}
	return report.Results[0], report, nil
}

// cost gives the milliseconds spent on building summaries or trees, and on the rest.
func cost(r driver.Result) string {
	if r.Verdict == driver.Unknown {
		return "undecided"
	}
	return fmt.Sprintf("%.0f + %.0f", 1000*r.BuildSeconds, 1000*(r.Seconds-r.BuildSeconds))
}

var treeSizes = regexp.MustCompile(`(\d+) nodes?, (\d+) when expanded`)

// reuse prints what it costs to explore all of each small correct program, with and without trees and summaries.
func (b bench) reuse(ctx context.Context) error {
	if !b.rows.MatchString("reuse") {
		return nil
	}
	suite := b.speedCorpus()
	cases, err := suite.Cases()
	if err != nil {
		return err
	}
	const columns = " | %13s %6v %4v"
	fmt.Printf("%-10s | %-25s | %-25s | %-25s | tree nodes\n", "reuse", "baseline", "trees", "effect summaries")
	fmt.Printf("%-10s%s | stored, expanded\n", "", strings.Repeat(fmt.Sprintf(columns, "build+use ms", "solver", "MiB"), 3))
	for _, c := range cases {
		if c.Tier != "small" || c.Want != driver.Proved {
			continue
		}
		pkg, function, _ := strings.Cut(strings.TrimPrefix(c.Function, "speed/"), ".")
		fmt.Printf("%-10s", pkg)
		for _, flags := range [][]string{driver.Baseline, driver.Trees("none"), {"--calls", "summary"}} {
			result, report, err := b.alone(ctx, suite.Dir, pkg, function, flags)
			if err != nil {
				return err
			}
			fmt.Printf(columns, cost(result), result.SolverCalls, report.PeakRSS>>20)
		}
		tree, err := b.cosym.Command(ctx, suite.Dir, "explain", "--show", "tree", "--timeout", corpus.Timeout.String(), "./"+pkg, function).Output()
		if err != nil {
			return fmt.Errorf("explaining %s: %w", c.Function, err)
		}
		if sizes := treeSizes.FindSubmatch(tree); sizes != nil {
			fmt.Printf(" | %s, %s\n", sizes[1], sizes[2])
		} else {
			fmt.Println(" | unfinished")
		}
	}
	fmt.Println()
	return nil
}
