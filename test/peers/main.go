// Peers runs cosym and each peer that is on the PATH on the same work, and prints how many times faster cosym is.
// Every time is that of whole processes, with loading, building and confirmation.
//
// Usage:
//
//	go run ./test/peers [-cosym PATH] [-run REGEXP] [-corpus DIR] [-module DIR]
//
// The tables are named klee, classic, fuzz, staticcheck, nilaway, interp and jobs.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"cosym/test/driver"
)

// peers is the settings that the tables share.
type peers struct {
	cosym                  driver.Cosym
	root, temp             string
	corpus, module, subset string
	fuzzTime               time.Duration
}

func main() {
	if len(os.Args) == 3 && os.Args[1] == "-interpret" { // how the interp table gets a process of the peer's own
		if err := interpret(os.Args[2]); err != nil {
			log.Fatal(err)
		}
		return
	}
	var p peers
	flag.StringVar(&p.corpus, "corpus", "", "the labelled module, by its `directory`, whose bugs the fuzzer is to find")
	flag.StringVar(&p.module, "module", "", "the module, by its `directory`, for the tables staticcheck, nilaway and jobs")
	flag.StringVar(&p.subset, "cases", "", "only the cases that match this `regexp`")
	flag.DurationVar(&p.fuzzTime, "fuzztime", time.Minute, "how long the fuzzer may try each case")
	driver.Main("tables", p.run)
}

func (p *peers) run(ctx context.Context, cosym driver.Cosym, selected *regexp.Regexp) (err error) {
	p.cosym = cosym
	if p.root, err = driver.Root(ctx); err != nil {
		return err
	} else if p.temp, err = os.MkdirTemp("", "peers"); err != nil {
		return err
	}
	defer os.RemoveAll(p.temp)
	for _, table := range []struct {
		name, needs string
		print       func(context.Context) error
	}{
		{"klee", "klee", p.klee}, {"classic", "go", p.classic}, {"fuzz", "go", p.fuzz}, {"staticcheck", "staticcheck", p.staticcheck},
		{"nilaway", "nilaway", p.nilaway}, {"interp", "go", p.interp}, {"jobs", "go", p.jobs},
	} {
		if _, missing := exec.LookPath(table.needs); missing != nil && selected.MatchString(table.name) {
			fmt.Printf("%s is not on the PATH\n\n", table.needs)
		} else if selected.MatchString(table.name) {
			err = errors.Join(err, table.print(ctx))
			fmt.Println()
		}
	}
	return err
}

func (p peers) testdata(name string) string {
	return filepath.Join(p.root, "test", "corpus", "testdata", name)
}

// timed runs a peer for at most some time, and with at most 4 GB.
func timed(ctx context.Context, limit time.Duration, dir string, env []string, command ...string) (seconds float64, output string, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 4000000; exec "$@"`, "sh"}, command...)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(cmd.Environ(), env...), time.Second
	began := time.Now()
	out, err := cmd.CombinedOutput()
	return time.Since(began).Seconds(), string(out), errors.Join(err, ctx.Err())
}

// ratios has, for each piece of work, a peer's time over cosym's.
type ratios []float64

func (r ratios) String() string {
	sum := 0.0
	for _, ratio := range r {
		sum += math.Log(ratio)
	}
	return fmt.Sprintf("%.2fx in geometric mean over %d", math.Exp(sum/float64(len(r))), len(r))
}
