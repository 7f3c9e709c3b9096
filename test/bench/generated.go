package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cosym/test/corpus"
	"cosym/test/driver"
)

// inTemp runs a table that generates its subjects.
func (b bench) inTemp(name string, table func(dir string) error) error {
	if !b.rows.MatchString(name) {
		return nil
	}
	dir, err := os.MkdirTemp("", "cosym-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	defer fmt.Println()
	return table(dir)
}

// chains prints how the time for a chain of calls grows with its length.
func (b bench) chains(ctx context.Context) error {
	return b.inTemp("chains", func(dir string) error {
		fmt.Printf("%-10s %9s %8s %8s %16s\n", "chain", "functions", "verdict", "seconds", "ms per function")
		for _, chain := range corpus.Chains {
			for _, length := range []int{250, 1000, 4000} {
				if err := chain.Write(dir, length, false); err != nil {
					return err
				}
				r, _, err := b.alone(ctx, dir, chain.Name, "Top", nil)
				if err != nil {
					return err
				}
				fmt.Printf("%-10s %9d %8s %8.2f %16.2f\n", chain.Name, length, r.Verdict, r.Seconds, 1000*r.Seconds/float64(length))
			}
		}
		return nil
	})
}

// layered is a program of functions that each make some comparisons. On one path each calls the next, and
// the last fails: the path whose branches spell the number target, where 0 is the first to be explored.
func layered(layers, branches, target int) string {
	var source strings.Builder
	fmt.Fprintf(&source, "package layered\n\nfunc Top(v [%d]int) { layer0(v) }\n", layers*branches+1)
	for layer := range layers {
		fmt.Fprintf(&source, "\nfunc layer%d(v [%d]int) {\n\tpath := 0\n", layer, layers*branches+1)
		for i := layer * branches; i < (layer+1)*branches; i++ {
			fmt.Fprintf(&source, "\tif v[%d] < v[%d] {\n\t\tpath *= 2\n\t} else {\n\t\tpath = 2*path + 1\n\t}\n", i, i+1)
		}
		then := fmt.Sprintf("layer%d(v)", layer+1)
		if layer == layers-1 {
			then = `panic("target")`
		}
		fmt.Fprintf(&source, "\tif path == %d {\n\t\t%s\n\t}\n}\n", target, then)
	}
	return source.String()
}

// targets prints what the heuristics save when one path fails.
func (b bench) targets(ctx context.Context) error {
	return b.inTemp("targets", func(dir string) error {
		const columns = " | %13s %6v"
		fmt.Printf("%-18s | %-20s | %-20s | %-20s | h2\n", "targets", "baseline", "trees", "h1")
		fmt.Printf("%-18s%s\n", "", strings.Repeat(fmt.Sprintf(columns, "build+use ms", "checks"), 4))
		for _, shape := range []struct{ layers, branches int }{{1, 10}, {4, 8}} {
			for i, place := range []string{"first", "middle", "last"} {
				source := layered(shape.layers, shape.branches, i*(1<<shape.branches-1)/2)
				if err := errors.Join(
					os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module layered\n\ngo 1.26\n"), 0o666),
					os.WriteFile(filepath.Join(dir, "layered.go"), []byte(source), 0o666),
				); err != nil {
					return err
				}
				fmt.Printf("%-18s", fmt.Sprintf("%d x %d, %s", shape.layers, 1<<shape.branches, place))
				for _, flags := range [][]string{driver.Baseline, driver.Trees("none"), driver.Trees("h1"), driver.Trees("h2")} {
					r, _, err := b.alone(ctx, dir, "", "Top", flags)
					if err != nil {
						return err
					}
					fmt.Printf(columns, cost(r), r.Checks)
				}
				fmt.Println()
			}
		}
		return nil
	})
}

// scale prints how the time and the memory of a whole run grow when a package is ten times as large in some way.
func (b bench) scale(ctx context.Context) error {
	return b.inTemp("scale", func(dir string) error {
		fmt.Printf("%-13s%s\n", "scale", strings.Repeat(fmt.Sprintf(" | %10s %7s %5s %-8s", "size", "seconds", "MiB", "verdict"), 2))
		for _, giant := range corpus.Giants {
			fmt.Printf("%-13s", giant.Name)
			for _, size := range []int{giant.Size, 10 * giant.Size} {
				if err := giant.Write(dir, size); err != nil {
					return err
				}
				report, err := b.cosym.Check(ctx, dir, b.flags...)
				if err != nil {
					return err
				}
				top, _ := report.Lookup("giant.Top")
				fmt.Printf(" | %10d %7.2f %5d %-8s", size, report.Wall.Seconds(), report.PeakRSS>>20, top.Verdict)
			}
			fmt.Println()
		}
		return nil
	})
}
