package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cosym"
	"cosym/internal/report"
	"cosym/internal/report/page"
	"cosym/internal/target"
)

// reportFlags name the files that check writes beside its output.
type reportFlags struct {
	html, sarif string
	htmlBudget  time.Duration
}

func (flags *reportFlags) declare(set *pflag.FlagSet) {
	set.StringVar(&flags.html, "html", "", "also write the results, with their source, as a web page to this `file`")
	set.DurationVar(&flags.htmlBudget, "html-budget", 10*time.Second, "time for the page's paths, graphs, trees and invariants; 0 leaves them out")
	set.StringVar(&flags.sarif, "sarif", "", "also write the findings as SARIF 2.1.0 to this `file`")
}

func (flags *reportFlags) wanted() bool { return flags.html != "" || flags.sarif != "" }

// prepare finds out before a long run whether its reports can be written, and leaves earlier ones as they are.
func (flags *reportFlags) prepare() error {
	if flags.html != "" && flags.html == flags.sarif {
		return errors.New("--html and --sarif name the same file")
	}
	for _, file := range [][2]string{{"--html", flags.html}, {"--sarif", flags.sarif}} {
		flag, path := file[0], file[1]
		if path == "" {
			continue
		} else if target.IsFile(path) || strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "...") || strings.HasPrefix(path, "-") {
			return fmt.Errorf("%s takes the file to write, and %s looks like a target or a flag", flag, path)
		}
		_, missing := os.Lstat(path)
		opened, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return fmt.Errorf("%s: %w", flag, err)
		} else if opened.Close(); missing != nil {
			os.Remove(path)
		}
	}
	return nil
}

func (flags *reportFlags) write(cmd *cobra.Command, program *cosym.Program, options cosym.Options, run report.Run) error {
	err := writeFile(flags.sarif, func(out io.Writer) error { return report.SARIF(out, run) })
	if flags.html == "" {
		return err
	}
	var illustrations []cosym.Illustration
	if options.Budget = flags.htmlBudget; flags.htmlBudget > 0 {
		var failure error
		if illustrations, failure = program.Illustrate(cmd.Context(), options, run.Results); failure != nil && !errors.Is(failure, context.Canceled) {
			cmd.PrintErrln("cosym: the page has no paths or graphs:", failure)
		}
	}
	return errors.Join(err, writeFile(flags.html, func(out io.Writer) error { return page.Write(out, run, illustrations) }))
}

func writeFile(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	writing.Lock()
	defer writing.Unlock()
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	return errors.Join(write(buffered), buffered.Flush(), file.Close())
}
