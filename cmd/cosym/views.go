package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"cosym/internal/check"
	"cosym/internal/equations/ocaml"
	"cosym/internal/explain"
	"cosym/internal/lang"
	"cosym/internal/report"
	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
)

var viewNames = []string{"ir", "paths", "summary", "tree", "equations", "contracts", "invariants", "vc", "ocaml"}

// subject is a function to be explained.
type subject struct {
	program  lang.Program
	name     string // as the user gave it
	function check.Function
	options  schedule.Options
	smtlib   bool
}

func (s subject) show(ctx context.Context, view string) (report.View, error) {
	switch view {
	case "ir":
		entry, err := s.function.Prepare()
		if err != nil {
			return report.View{}, err
		}
		return report.IR(entry.Func), nil
	case "tree":
		return solved(ctx, s, explain.TreeOf, report.Sources{}.Tree)
	}
	text, err := s.showText(ctx, view)
	return report.View{Text: text}, err
}

func (s subject) showText(ctx context.Context, view string) (string, error) {
	switch view {
	case "contracts":
		transformer, ok := s.program.(lang.Transformer)
		if !ok {
			return "", errors.New("--show contracts is not available for this language; --show ir has the same in instructions")
		}
		return transformer.Contracts(s.name)
	case "equations", "ocaml":
		system, err := explain.Equations(ctx, s.function, s.options)
		if err != nil {
			return "", err
		} else if view == "ocaml" {
			return ocaml.Translate(system)
		}
		return system.String(), nil
	case "paths":
		return solved(ctx, s, explain.Paths, report.Explanation)
	case "summary":
		return solved(ctx, s, explain.Summary, report.Explanation)
	case "invariants":
		return solved(ctx, s, explain.Invariants, report.Invariants)
	case "vc":
		return solved(ctx, s, explain.VerificationConditions, func(c *explain.Conditions) string { return report.Conditions(c, s.smtlib) })
	}
	return "", fmt.Errorf("--show %s: the views are %s", view, strings.Join(viewNames, ", "))
}

// solved makes a view that needs the solver.
func solved[View, Shown any](
	ctx context.Context, s subject, analyse func(context.Context, check.Function, schedule.Options) (View, error), write func(View) Shown,
) (shown Shown, err error) {
	if s.options.Z3, err = z3.Find(); err != nil {
		return shown, err
	}
	view, err := analyse(ctx, s.function, s.options)
	if err != nil {
		return shown, err
	}
	return write(view), nil
}
