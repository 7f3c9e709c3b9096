package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"cosym"
	"cosym/internal/lang"
	"cosym/internal/report"
	"cosym/internal/schedule"
)

type explainFlags struct {
	views             []string
	options           schedule.Options
	smtlib, dot, html bool
}

func explainCommand() *cobra.Command {
	var flags explainFlags
	cmd := &cobra.Command{
		Use:               "explain TARGET [FUNC]",
		Short:             "Show what cosym knows about a function",
		Example:           "  cosym explain ./wire Decode --show paths\n  cosym explain ./window Window.At --show ir,summary\n  cosym explain ./search Index --show tree --html > tree.html",
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeTargetAndFunction,
		RunE:              flags.execute,
	}
	cmd.Flags().StringSliceVar(&flags.views, "show", []string{"summary"}, "the `views`: "+strings.Join(viewNames, ", "))
	_ = cmd.RegisterFlagCompletionFunc("show", completeViews) // the flag exists
	cmd.Flags().BoolVar(&flags.smtlib, "smtlib", false, "write --show vc as SMT-LIB")
	cmd.Flags().BoolVar(&flags.dot, "dot", false, "write each view as a Graphviz graph")
	cmd.Flags().BoolVar(&flags.html, "html", false, "write the views as one web page")
	cmd.MarkFlagsMutuallyExclusive("dot", "html", "smtlib")
	policyFlags(cmd.Flags(), &flags.options.Policy)
	cmd.Flags().DurationVar(&flags.options.Timeout, "timeout", cosym.DefaultTimeout, "effort for each view")
	return cmd
}

func (flags *explainFlags) execute(cmd *cobra.Command, args []string) error {
	program, err := loadWhole(cmd, args[0])
	if err != nil {
		return err
	}
	name := functionIn(args)
	function, err := program.Find(name)
	if err != nil {
		return suggesting(err, program, name)
	}
	subject := subject{program, name, function, flags.options, flags.smtlib}
	if namer, ok := program.(lang.Namer); ok && slices.Contains(flags.views, "tree") {
		namer.NameVariables()
	}
	var shown []report.View
	for _, view := range flags.views {
		v, err := subject.show(cmd.Context(), view)
		if err != nil {
			return err
		}
		if v.Title = view + " of " + function.Name; flags.dot || flags.html {
			shown = append(shown, v)
			continue
		} else if view != "ocaml" && (view != "vc" || !flags.smtlib) { // which must stay programs
			v.Text = "# " + v.Title + "\n" + v.Text
		}
		if _, err := fmt.Print(v.Text); err != nil {
			return err
		}
	}
	if flags.html {
		return report.HTML(os.Stdout, shown)
	}
	return report.Dot(os.Stdout, shown)
}
