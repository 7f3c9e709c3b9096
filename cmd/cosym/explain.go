package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"cosym/internal/check"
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
			subject := subject{program, name, function, options, smtlib}
			for _, view := range views {
				text, err := subject.show(cmd.Context(), view)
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
