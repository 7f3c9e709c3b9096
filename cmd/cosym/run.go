package main

import (
	"os"

	"github.com/spf13/cobra"
)

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run TARGET [FUNC [ARG...]]",
		Short: "Interpret a function on concrete arguments",
		Long: "Run interprets a function, or main, and prints its results. Arguments are Go expressions, the receiver first.\n" +
			"It exits as the program would, or with 125 where the program does something that is not modelled.",
		Example: "  cosym run prog.go\n  cosym run ./wire Decode '[]byte(\"REC\")'",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			program, err := loadWhole(cmd, args[0])
			if err != nil {
				return err
			}
			if len(args) == 1 {
				args = append(args, "main")
			}
			status, err := program.Interpret(cmd.Context(), args[1], args[2:], os.Stdout, os.Stderr)
			if err != nil {
				return err
			}
			return exitStatus(status)
		},
	}
	cmd.Flags().SetInterspersed(false) // so that -1 is an argument
	return cmd
}
