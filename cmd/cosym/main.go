// Cosym gives each function a crashing input that it has run, a proof that no input crashes it, or "unknown".
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"cosym/analyzer"
	"cosym/internal/lang"
	"cosym/internal/limit"
)

// Exit statuses. cosym run passes on the program's own, so it declines with one that programs rarely use.
const (
	statusFound     = 1
	statusCannotRun = 2
	statusDeclined  = 125
)

// exitStatus ends a command that has said all that it has to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	limit.PaceCollector()
	if analyzer.CalledByVet(os.Args[1:]) {
		analyzer.Vet()
	}
	os.Exit(execute())
}

func execute() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal then ends the process at once
	defer watchSignals(ctx)()
	root := rootCommand()
	stopProfile := profileFlag(root)
	completeFlags(root)
	defer stopProfile()

	var status exitStatus
	switch err := root.ExecuteContext(ctx); {
	case err == nil || errors.As(err, &status):
		return int(status)
	case errors.As(err, new(lang.Declined)):
		fmt.Fprintln(os.Stderr, "cosym:", err)
		return statusDeclined
	default:
		fmt.Fprintln(os.Stderr, "cosym:", err)
		return statusCannotRun
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "cosym",
		Short: "Find inputs that crash functions, or prove that there are none",
		Long: "Cosym gives each function a crashing input that it has run, a proof that no input crashes it, or \"unknown\".\n" +
			"It reads Go packages, .NET assemblies, and .heap and .minipy files.",
		Example:       "  cosym check ./...\n  cosym check --html report.html ./...\n  cosym test ./wire\n  cosym help check",
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(checkCommand(), testCommand(), reachCommand(), runCommand(), explainCommand(), cacheCommand())
	root.PersistentFlags().String("tags", "", "build `tags`, separated by commas, as for the go command")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nRun '%s --help' for its flags", err, cmd.CommandPath())
	})
	root.InitDefaultCompletionCmd()
	root.InitDefaultHelpCmd()
	for path, example := range builtInExamples {
		if cmd, _, err := root.Find(strings.Fields(path)); err == nil {
			cmd.Example = "  " + example
		}
	}
	return root
}

// builtInExamples are for the commands that cobra adds.
var builtInExamples = map[string]string{
	"help":                  "cosym help check",
	"completion":            "source <(cosym completion bash)",
	"completion bash":       "source <(cosym completion bash)",
	"completion zsh":        "source <(cosym completion zsh)",
	"completion fish":       "cosym completion fish | source",
	"completion powershell": "cosym completion powershell | Out-String | Invoke-Expression",
}
