package golang_test

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"cosym/internal/lang"
	"cosym/internal/lang/golang"
)

func loadTarget(t *testing.T, pattern string) *golang.Program {
	t.Helper()
	program, err := golang.Load(t.Context(), golang.Options{Dir: ".", Patterns: []string{pattern}})
	if err != nil {
		t.Fatal(err)
	}
	if problems := program.Problems(); len(problems) > 0 {
		t.Fatal(strings.Join(problems, "\n"))
	}
	return program
}

func TestRunPrintsWhatGoPrints(t *testing.T) {
	files, err := filepath.Glob("testdata/run/*.go")
	if err != nil || len(files) == 0 {
		t.Fatal("no programs", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			want, err := exec.CommandContext(t.Context(), "go", "run", file).CombinedOutput()
			if err != nil {
				t.Fatalf("go run: %v\n%s", err, want)
			}
			var got strings.Builder
			if status, err := loadTarget(t, file).Interpret(t.Context(), "main", nil, &got, &got); status != 0 || err != nil {
				t.Errorf("status %d, error %v", status, err)
			}
			if diff := cmp.Diff(string(want), got.String()); diff != "" {
				t.Errorf("output (-go +cosym):\n%s", diff)
			}
		})
	}
}

func TestRunShowsResults(t *testing.T) {
	const want = `&{Name:"a\x00é" next:<nil>}` + "\nmap[-1:[] 2:[true]]\nfailed\n<nil>\n"
	var got strings.Builder
	_, err := loadTarget(t, "./testdata/results").Interpret(t.Context(), "Values", []string{`"a\x00é"`}, &got, &got)
	if err != nil || got.String() != want {
		t.Errorf("got %q, %v; want %q", &got, err, want)
	}
}

func TestRunDeclines(t *testing.T) {
	program := loadTarget(t, "./testdata/results")
	for name, reason := range map[string]string{"Address": "printing an address", "Blocks": "waits for ever", "Goroutine": "a goroutine"} {
		var out strings.Builder
		_, err := program.Interpret(t.Context(), name, nil, &out, &out)
		if declined, ok := errors.AsType[lang.Declined](err); !ok || !strings.Contains(declined.Reason, reason) {
			t.Errorf("%s: got %v, want a decline for %q", name, err, reason)
		}
	}
}
