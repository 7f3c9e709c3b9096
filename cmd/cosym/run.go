package main

import (
	"context"
	"os"
	"time"

	"github.com/spf13/cobra"

	"cosym/internal/lang"
)

func runCommand() *cobra.Command {
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "run TARGET [FUNC [ARG...]]",
		Short: "Interpret a function on concrete arguments",
		Long: "Run interprets a function, or main, and prints its results. Arguments are Go expressions, the receiver first.\n" +
			"For an assembly they are C# literals.\n" +
			"For a .heap file they are assignments to its inputs, and FUNC may be left out.\n" +
			"For a .minipy file they are Python expressions, and any further ones are the values for havoc.\n" +
			"It exits as the program would, or with 125 where the program does something that is not modelled.",
		Example:           "  cosym run prog.go\n  cosym run ./wire Decode '[]byte(\"REC\")'\n  cosym run list.heap 'p := new {Key = 1}'",
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeTargetAndFunction,
		RunE: func(cmd *cobra.Command, args []string) error {
			program, err := loadWhole(cmd, args[0])
			if err != nil {
				return err
			}
			ctx, name := cmd.Context(), functionIn(args)
			if timeout > 0 {
				var cancel func()
				ctx, cancel = context.WithTimeoutCause(ctx, timeout, lang.Declined{Reason: "it takes longer than " + timeout.String()})
				defer cancel()
			}
			status, err := program.Interpret(ctx, name, args[min(len(args), 2):], os.Stdout, os.Stderr)
			if err != nil {
				return suggesting(err, program, name)
			}
			return exitStatus(status)
		},
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 0, "decline a program that runs for longer (default: no limit)")
	cmd.Flags().SetInterspersed(false) // so that -1 is an argument
	return cmd
}
