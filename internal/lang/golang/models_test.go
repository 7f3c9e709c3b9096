package golang_test

import (
	"strings"
	"testing"
	"time"

	"cosym/internal/schedule"
	"cosym/internal/smt/z3"
	"cosym/internal/verdict"
)

func TestVerdictsThroughModels(t *testing.T) {
	solver, err := z3.Find()
	if err != nil {
		t.Fatal(err)
	}
	options := schedule.Options{Z3: solver, Strict: true, Timeout: 3 * time.Second, Budget: time.Minute, Jobs: 1}
	schedule.Run(t.Context(), loadTarget(t, "./testdata/models").Functions(false), options, func(r verdict.Result) {
		name := strings.ToLower(r.Function[strings.LastIndex(r.Function, ".")+1:])
		switch {
		case strings.HasPrefix(r.Function, "("): // a method that the cases use
		case strings.HasPrefix(name, "fallible") && r.Verdict != verdict.Proved:
		case !strings.HasPrefix(name, string(r.Verdict)):
			t.Errorf("%s is %s: %s", r.Function, r.Verdict, r.Reason)
		}
	})
}
