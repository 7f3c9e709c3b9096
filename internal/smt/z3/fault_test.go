//go:build unix

package z3

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestWhichFailuresMeanABrokenSolver(t *testing.T) {
	real, err := Find()
	if err != nil {
		t.Fatal(err)
	}
	const answering = `while read -r line; do case $line in *'(echo '*) %s; echo end;; esac; done`
	once := func(script string) string { return `[ ! -e "$0.ran" ] || exec "$REAL" "$@"; : > "$0.ran"; ` + script }
	outOfMemory := fmt.Sprintf(answering, `echo '(:rlimit 1)'; echo '(error "out of memory")'`)
	for script, broken := range map[string]bool{
		"exit 3":              true,
		"exit 101":            true,
		"yes unsat":           true,
		outOfMemory:           true,
		once("exit 3"):        true,
		once("kill -KILL $$"): true,
		once(fmt.Sprintf(answering, "echo hello")): true,
		once("exit 101"):                   false,
		once("ulimit -c 0; kill -SEGV $$"): false,
		once(outOfMemory):                  false,
	} {
		p := Process{Path: filepath.Join(t.TempDir(), "z3")}
		if err := os.WriteFile(p.Path, fmt.Appendf(nil, "#!/bin/sh\nREAL=%q\n%s\n", real, script), 0o700); err != nil {
			t.Fatal(err)
		}
		guarded, release := Guard(t.Context(), p.Path)
		if _, err := p.Solve(Request{Check: "(check-sat)", WorkLimit: 1000}); err == nil {
			t.Errorf("%s: there is an answer", script)
		}
		if cause := context.Cause(guarded); errors.Is(cause, ErrBroken) != broken {
			t.Errorf("%s: %v", script, cause)
		}
		release()
	}
}

func TestTheClockDoesNotBreakASolver(t *testing.T) {
	path, err := Find()
	if err != nil {
		t.Fatal(err)
	}
	guarded, release := Guard(t.Context(), path)
	defer release()
	ended, end := context.WithCancel(t.Context())
	end()
	p := Process{Path: path}
	defer p.Close()
	for _, clock := range []context.Context{ended, nil, ended, nil} {
		_, _ = p.Solve(Request{Check: "(check-sat)", WorkLimit: 1000, Clock: clock}) // it may answer first
	}
	if guarded.Err() != nil {
		t.Error(context.Cause(guarded))
	}
}
