package randpy

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cosym/internal/check"
	"cosym/internal/lang/minipy"
	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
	"cosym/internal/verdict"
)

var mutants = flag.Int("mutants", 15, "how many failing mutants to check")

var (
	mutable   = regexp.MustCompile(` (<=?|>=?|==|!=|\+|-|and|or) |\b[01]\b`)
	signature = regexp.MustCompile(`(?m)^def (\w+)\((.*)\)`)
	variants  = map[string][]string{
		" < ": {" <= ", " != "}, " <= ": {" < "}, " > ": {" >= "}, " >= ": {" > "}, " == ": {" <= ", " != "}, " != ": {" < "},
		" + ": {" - ", " + 1 + "}, " - ": {" + ", " - 1 - "}, " and ": {" or "}, " or ": {" and "}, "0": {"1", "-1"}, "1": {"0", "2"},
	}
)

// failure tries random arguments, and returns some on which a function fails though they meet its precondition.
func (g *generator) failure(t *testing.T, program *minipy.Program, source, name, params string) []string {
	for range 60 {
		var args []string
		for param := range strings.SplitSeq(params, ", ") {
			_, typ, _ := strings.Cut(param, ": ")
			args = append(args, g.small(typ))
		}
		// A mutant may never end.
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		var out strings.Builder
		status, err := program.Interpret(ctx, name, args, &out, &out)
		if cancel(); err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
			break
		}
		var line int
		_, _ = fmt.Sscanf(out.String(), "mutant:%d", &line)
		if status != 0 && !strings.Contains(strings.Split(source, "\n")[line-1], "requires") {
			return args
		}
	}
	return nil
}

func (g *generator) small(typ string) string {
	if typ != "tuple" {
		return map[string]string{"bool": g.literal("bool"), "int": fmt.Sprint(g.IntN(6) - 1)}[typ]
	}
	items := make([]string, g.IntN(5))
	for i := range items {
		items[i] = fmt.Sprint(g.IntN(4), ",")
	}
	if g.IntN(2) == 0 {
		slices.Sort(items)
	}
	return "(" + strings.Join(items, " ") + ")"
}

// The search is off, or it would find most of these bugs before a wrong proof could hide them.
func TestNoFailingMutantIsProved(t *testing.T) {
	solver, err := z3.Find()
	files, _ := filepath.Glob("../corpus/testdata/*/*.minipy")
	if err != nil || len(files) == 0 {
		t.Fatal("no solver, or no corpus: ", err)
	}
	options := schedule.Options{Policy: check.DefaultPolicy, Z3: solver, Timeout: 300 * time.Millisecond, Budget: time.Hour, Jobs: 1}
	options.Unroll = check.Never
	g := &generator{Rand: rand.New(rand.NewPCG(1, 0))}
	for checked := 0; checked < *mutants; {
		text, err := os.ReadFile(g.pick(files...))
		if err != nil {
			t.Fatal(err)
		}
		places := mutable.FindAllIndex(text, -1)
		at := places[g.IntN(len(places))]
		before := string(text[:at[0]])
		source, enclosing := before+g.pick(variants[string(text[at[0]:at[1]])]...)+string(text[at[1]:]), signature.FindAllStringSubmatch(before, -1)
		program, err := minipy.Compile("mutant", source)
		if err != nil || len(enclosing) == 0 {
			continue
		}
		def := enclosing[len(enclosing)-1]
		if args := g.failure(t, program, source, def[1], def[2]); args != nil {
			f, _ := program.Find(def[1])
			checked++
			schedule.Run(t.Context(), []check.Function{f}, options, func(r verdict.Result) {
				if r.Verdict == verdict.Proved || r.Cause == verdict.InternalError {
					t.Errorf("%s fails on %v, but is %s %s\n%s", def[1], args, r.Verdict, r.Reason, source)
				}
			})
		}
	}
}
