package driver

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
)

// Main is that of a program that measures cosym. It adds the flags -cosym and -run, which selects some parts, to those that are declared.
func Main(parts string, run func(ctx context.Context, cosym Cosym, selected *regexp.Regexp) error) {
	path, selected := flag.String("cosym", "bin/cosym", "the `binary` to run"), regexp.MustCompile("")
	flag.TextVar(selected, "run", selected, "only the "+parts+" that match this `regexp`")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	cosym, err := Open(*path)
	if err == nil {
		err = run(ctx, cosym, selected)
	}
	if stop(); err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", filepath.Base(os.Args[0]), err)
		os.Exit(1)
	}
}
