package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"cosym/test/corpus"
)

func (b bench) speedCorpus() corpus.Suite {
	return corpus.Suite{Dir: filepath.Join(b.root, "test", "corpus", "testdata", "speed")}
}

// timings has the seconds of each case. One that is not decided counts as the whole limit.
type timings map[string]float64

func (b bench) time(ctx context.Context, flags ...string) (timings, error) {
	score, err := b.speedCorpus().Run(ctx, b.cosym, slices.Concat([]string{"--jobs", "1"}, flags, b.flags)...)
	seconds := timings{}
	for _, answer := range score.Right {
		seconds[answer.Function] = min(answer.Got.Seconds, corpus.Timeout.Seconds())
	}
	for _, answer := range score.Open {
		seconds[answer.Function] = corpus.Timeout.Seconds()
	}
	for _, answer := range score.Wrong {
		err = errors.Join(err, fmt.Errorf("wrong with %v: %s", flags, answer))
	}
	return seconds, err
}

// policies prints the speed corpus under each way to merge.
func (b bench) policies(ctx context.Context) error {
	if !b.rows.MatchString("merge") {
		return nil
	}
	cases, err := b.speedCorpus().Cases()
	if err != nil {
		return err
	}
	names := []string{"smart", "always", "never"}
	var columns []timings
	for _, name := range names {
		column, err := b.time(ctx, "--merge", name)
		if err != nil {
			return err
		}
		columns = append(columns, column)
	}
	printRow := func(name string, cell func(i int) string) {
		fmt.Printf("%-22s", name)
		for i := range columns {
			fmt.Printf(" %13s", cell(i))
		}
		fmt.Println()
	}
	printRow("seconds", func(i int) string { return names[i] })
	for _, c := range cases {
		printRow(strings.TrimPrefix(c.Function, "speed/"), func(i int) string { return fmt.Sprintf("%.3f", columns[i][c.Function]) })
	}
	printRow("decided", func(i int) string { return fmt.Sprint(columns[i].decided()) })
	printRow("geometric mean", func(i int) string { return fmt.Sprintf("%.3f", columns[i].mean()) })
	printRow("against the default", func(i int) string { return fmt.Sprintf("%.1fx", columns[i].mean()/columns[0].mean()) })
	fmt.Println()
	return nil
}

func (t timings) mean() float64 {
	var sum float64
	for _, seconds := range t {
		sum += math.Log(seconds)
	}
	return math.Exp(sum / float64(len(t)))
}

func (t timings) decided() (count int) {
	for _, seconds := range t {
		if seconds < corpus.Timeout.Seconds() {
			count++
		}
	}
	return count
}
