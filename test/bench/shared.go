package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"cosym/test/driver"
)

const (
	sharedLayers = 10
	sharedWidth  = 10
	// sharedGoal is the most that ten times the code may multiply the time by.
	sharedGoal = 12
)

// sharedLoops are the bodies of the inner functions. Each gets an index i within s, passes such indices to the
// functions LEFT and RIGHT, and returns one. SALT keeps any two from being the same code.
var sharedLoops = []string{
	"for j := i; j < len(s); j++ {\n\t\tif s[j] > SALT {\n\t\t\ti = LEFT(s, j)\n\t\t}\n\t}\n\treturn RIGHT(s, i)",
	"for i > 0 && s[i] != SALT {\n\t\ti--\n\t\ts[LEFT(s, i)]++\n\t}\n\treturn RIGHT(s, i)",
	"best := LEFT(s, i)\n\tfor j := range s {\n\t\tif s[j]+SALT < s[best] {\n\t\t\tbest = RIGHT(s, j)\n\t\t}\n\t}\n\treturn best",
}

const (
	sharedTop    = "func THIS(s []int) int {\n\tif len(s) == 0 {\n\t\treturn SALT\n\t}\n\treturn s[LEFT(s, 0)] + s[RIGHT(s, len(s)-1)]\n}\n"
	sharedBottom = "for i+1 < len(s) && s[i] < SALT {\n\t\ti++\n\t}\n\treturn i"
)

// sharing is a correct program in layers, of which the first is exported. Each function calls two of the next
// layer and has two callers, so that the wider the program, the more of it lies below each entry point.
func sharing(width int) string {
	name := func(layer, i int) string {
		if layer == 0 {
			return fmt.Sprint("Top", i)
		}
		return fmt.Sprintf("layer%dAt%d", layer, i%width)
	}
	var source strings.Builder
	source.WriteString("package shared\n")
	for layer := range sharedLayers {
		for i := range width {
			body := sharedLoops[(layer+i)%len(sharedLoops)]
			if layer == sharedLayers-1 {
				body = sharedBottom
			}
			text := "func THIS(s []int, i int) int {\n\t" + body + "\n}\n"
			if layer == 0 {
				text = sharedTop
			}
			source.WriteString("\n" + strings.NewReplacer(
				"THIS", name(layer, i), "LEFT", name(layer+1, 2*i), "RIGHT", name(layer+1, 2*i+1), "SALT", fmt.Sprint(layer*width+i),
			).Replace(text))
		}
	}
	return source.String()
}

// shared prints how the time of a whole run grows with a program whose functions share deep, looping callees.
func (b bench) shared(ctx context.Context) error {
	return b.inTemp("shared", func(dir string) error {
		fmt.Printf("%-8s %9s %8s %5s %8s %7s\n", "shared", "functions", "seconds", "MiB", "checked", "proved")
		var seconds []float64
		cutShort := false
		for _, width := range []int{sharedWidth, 10 * sharedWidth} {
			if err := errors.Join(
				os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module shared\n\ngo 1.26\n"), 0o666),
				os.WriteFile(filepath.Join(dir, "shared.go"), []byte(sharing(width)), 0o666),
			); err != nil {
				return err
			}
			report, err := b.cosym.Check(ctx, dir, append([]string{"./..."}, b.flags...)...)
			if err != nil {
				return err
			}
			proved := 0
			for _, r := range report.Results {
				if r.Verdict == driver.Bug || r.Defective() {
					return fmt.Errorf("the program cannot fail, but cosym says %s", r)
				}
				if r.Verdict == driver.Proved {
					proved++
				}
				cutShort = cutShort || r.Cause == "budget"
			}
			seconds = append(seconds, report.Wall.Seconds())
			fmt.Printf("%-8s %9d %8.2f %5d %8d %7d\n", "", width*sharedLayers, report.Wall.Seconds(), report.PeakRSS>>20, len(report.Results), proved)
		}
		fmt.Printf("ten times the code takes %.1f times as long; the goal is at most %d\n", seconds[1]/seconds[0], sharedGoal)
		if cutShort {
			fmt.Println("the budget ended a run, so the true ratio may be larger")
		}
		return nil
	})
}
