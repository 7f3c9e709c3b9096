package native

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"time"

	"cosym/internal/sandbox"
)

type limits struct {
	time   time.Duration
	memory uint64 // resident bytes
}

var defaultLimits = limits{time: 5 * time.Second, memory: 1 << 30}

const (
	pollInterval = 20 * time.Millisecond
	maxOutput    = 16 << 20
)

// execute runs case i of a program in a new directory of its own.
func (b *batch) execute(ctx context.Context, program string, i int, caps limits) (Outcome, error) {
	dir, err := os.MkdirTemp(b.temp, "case")
	if err != nil {
		return Outcome{}, err
	}
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	var stderr tail
	cmd, err := sandbox.Command{
		Path: program, Args: b.arguments(i), Env: environment(dir, i), Folder: dir, Dir: dir, Stderr: &stderr,
		Harmless: b.Harmless, AddressSpace: b.sources[i].AddressSpace,
	}.Start(running)
	if err != nil {
		return Outcome{Problem: "did not start: " + err.Error(), Fault: true}, ctx.Err()
	}
	go func() { stop(watch(running, cmd.Process.Pid, caps)) }()
	err = cmd.Wait()
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case err != nil && running.Err() != nil:
		return Outcome{Problem: context.Cause(running).Error()}, nil
	case cmd.ProcessState == nil || !cmd.ProcessState.Exited():
		return Outcome{Problem: fmt.Sprintf("did not finish: %v", err)}, nil
	}
	outcome := interpret(string(stderr.data), stderr.started, cmd.ProcessState.ExitCode())
	outcome.Printed = string(stderr.data)
	return outcome, nil
}

func environment(dir string, i int) []string {
	env := []string{caseVariable + "=" + strconv.Itoa(i), "GOTRACEBACK=single"}
	for _, name := range []string{"HOME", "TMPDIR", "TMP", "TEMP", "USERPROFILE"} {
		env = append(env, name+"="+dir)
	}
	return env
}

// watch returns when a process passes a limit, or ctx ends. It caps resident
// memory, since a limit on address space would refuse a large make that is never
// touched, and is not to be had on every system.
func watch(ctx context.Context, pid int, caps limits) error {
	deadline := time.After(caps.time)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-deadline:
			return fmt.Errorf("timed out after %v", caps.time)
		case <-time.After(pollInterval):
			if resident(pid) > caps.memory {
				return errors.New(outOfMemory)
			}
		}
	}
}

// A tail keeps the end of a process's standard error.
type tail struct {
	data    []byte
	started bool // the start mark has been seen
}

func (t *tail) Write(p []byte) (int, error) {
	from := max(0, len(t.data)-len(startMark))
	t.data = append(t.data, p...)
	t.started = t.started || bytes.Contains(t.data[from:], []byte(startMark))
	if len(t.data) > 2*maxOutput {
		t.data = append(t.data[:0], t.data[len(t.data)-maxOutput:]...)
	}
	return len(p), nil
}
