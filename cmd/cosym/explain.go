package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"cosym/internal/check"
	"cosym/internal/report"
	"cosym/internal/smt/z3"
)

func explainCommand() *cobra.Command {
	var views []string
	var options check.Options
	var smtlib bool
	cmd := &cobra.Command{
		Use:     "explain TARGET [FUNC]",
		Short:   "Show what cosym knows about a function",
		Example: "  cosym explain ./wire Decode --show paths\n  cosym explain ./window Window.At --show ir,summary",
		Args:    cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			program, err := loadWhole(cmd, args[0])
			if err != nil {
				return err
			}
			name := append(args, "")[1]
			function, err := program.Find(name)
			if err != nil {
				return err
			}
			for _, view := range views {
				var text string
				switch view {
				case "contracts":
					text, err = explainContracts(program, name)
				case "vc":
					text, err = explainConditions(cmd.Context(), function, options, smtlib)
				default:
					text, err = explain(cmd.Context(), function, view, options)
				}
				if err != nil {
					return err
				}
				if view != "ocaml" && (view != "vc" || !smtlib) { // which must stay programs
					text = fmt.Sprintf("# %s of %s\n%s", view, function.Name, text)
				}
				if _, err := fmt.Print(text); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&views, "show", []string{"summary"}, "what to show: ir, paths, summary, tree, equations, contracts, invariants, vc, ocaml")
	cmd.Flags().BoolVar(&smtlib, "smtlib", false, "write --show vc as SMT-LIB")
	policyFlags(cmd.Flags(), &options.Policy)
	cmd.Flags().DurationVar(&options.Timeout, "timeout", defaultTimeout, "effort for each view")
	return cmd
}

func explain(ctx context.Context, function check.Function, view string, options check.Options) (text string, err error) {
	describe := check.Summary
	switch view {
	case "ir":
		entry, err := function.Prepare()
		if err != nil {
			return "", err
		}
		return entry.Func.Text(), nil
	case "equations", "ocaml":
		return explainEquations(ctx, function, view, options)
	case "paths":
		describe = check.Paths
	case "summary", "tree", "invariants":
	default:
		return "", fmt.Errorf("--show %s: the views are ir, paths, summary, tree, equations, contracts, invariants, vc and ocaml", view)
	}
	if options.Z3, err = z3.Find(); err != nil {
		return "", err
	}
	if view == "invariants" {
		inferred, err := check.Invariants(ctx, function, options)
		if err != nil {
			return "", err
		}
		return report.Invariants(inferred), nil
	}
	if view == "tree" {
		tree, err := check.TreeOf(ctx, function, options)
		if err != nil {
			return "", err
		}
		return report.Tree(tree), nil
	}
	explanation, err := describe(ctx, function, options)
	if err != nil {
		return "", err
	}
	return report.Explanation(explanation), nil
}
