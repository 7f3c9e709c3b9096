package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"cosym/test/corpus"
	"cosym/test/driver"
)

func (p peers) cases(dir string) ([]corpus.Case, error) {
	selected, err := regexp.Compile(p.subset)
	if err != nil {
		return nil, err
	}
	cases, err := corpus.Suite{Dir: dir}.Cases()
	return slices.DeleteFunc(cases, func(c corpus.Case) bool { return !selected.MatchString(c.Function) }), err
}

// split gives the package and the name of a case that is no method.
func split(c corpus.Case) (pkg, name string) {
	dot := strings.LastIndex(c.Function, ".")
	return c.Function[:dot], c.Function[dot+1:]
}

// timing is that of a process, and of the analysis in it. A case that is left open counts as the whole limit.
type timing struct {
	seconds, analysis float64
	decided           bool
}

func (t timing) String() string { return cell(t.seconds, t.decided) }

// decide has cosym check one case in a process of its own.
func (p peers) decide(ctx context.Context, dir string, c corpus.Case, limit time.Duration, flags ...string) (timing, error) {
	pkg, _ := split(c)
	report, err := p.cosym.CheckStrict(ctx, dir, limit, slices.Concat(flags, []string{"--run", "^" + regexp.QuoteMeta(c.Function) + "$", pkg})...)
	got, _ := report.Lookup(c.Function)
	switch {
	case err != nil || got.Verdict == driver.Unknown:
		return timing{limit.Seconds(), limit.Seconds(), false}, err
	case got.Verdict != c.Want:
		return timing{}, fmt.Errorf("wrong: %s", got)
	}
	return timing{report.Wall.Seconds(), got.Seconds, true}, nil
}

func cell(seconds float64, decided bool) string {
	if !decided {
		return "-"
	}
	return fmt.Sprintf("%.2f", seconds)
}
