package main

import (
	"context"
	"fmt"

	"cosym/test/corpus"
	"cosym/test/driver"
)

// classic compares the default policy with cosym's own classic symbolic execution, on the speed corpus.
func (p peers) classic(ctx context.Context) error {
	dir := p.testdata("speed")
	cases, err := p.cases(dir)
	if err != nil {
		return err
	}
	fmt.Printf("%-26s %17s %17s\n%-26s%s\n", "classic", "default", "classic", "", "  process analysis  process analysis")
	var process, analysis ratios
	for _, c := range cases {
		var both [2]timing
		fmt.Printf("%-26s", c.Function)
		for i, flags := range [][]string{nil, driver.Baseline} {
			if both[i], err = p.decide(ctx, dir, c, corpus.Timeout, flags...); err != nil {
				return err
			}
			fmt.Printf(" %8s %8.3f", both[i], both[i].analysis)
		}
		fmt.Println()
		process, analysis = append(process, both[1].seconds/both[0].seconds), append(analysis, both[1].analysis/both[0].analysis)
	}
	fmt.Printf("processes: %s\nanalysis alone: %s\n", process, analysis)
	return nil
}
