// Package z3 runs the Z3 solver as a long-lived child process.
package z3

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"strings"
	"time"

	"cosym/internal/limit"
)

// Status is Z3's answer.
type Status uint8

// The statuses.
const (
	Unknown Status = iota
	Sat
	Unsat
)

// Request is one self-contained query.
type Request struct {
	Script    string          // declarations and assertions
	Check     string          // the command that decides them
	Values    []string        // the constants to evaluate if they are satisfiable
	Model     bool            // ask for the definitions of its functions instead
	WorkLimit int64           // in Z3's resource units, which do not depend on the machine
	Clock     context.Context // if not nil, its end kills the process
}

// Reply is the answer to a Request.
type Reply struct {
	Status Status
	Values []*big.Int // 1 for true
	Model  string
	Work   int64
}

// Process starts Z3 when first needed, and again after it has died or been
// killed for missing a deadline. It is not safe for concurrent use.
type Process struct {
	Path string

	cmd    *exec.Cmd
	input  io.WriteCloser
	alive  context.Context
	kill   context.CancelCauseFunc
	output *bufio.Scanner
	used   bool
}

const (
	memoryLimitMB = 700
	endOfReply    = "end"
	maxReply      = 16 << 20
	// A process that takes longer than this over a request has hung, however busy the machine is.
	leastPatience, patiencePerUnit = 10 * time.Second, 50 * time.Microsecond
)

func (p *Process) start() error {
	alive, kill := context.WithCancelCause(context.Background())
	cmd := limit.Command(alive, p.Path, "-in", fmt.Sprint("-memory:", memoryLimitMB))
	input, inErr := cmd.StdinPipe()
	output, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		kill(nil)
		return fmt.Errorf("starting z3: %w", err)
	}
	*p = Process{Path: p.Path, cmd: cmd, alive: alive, kill: kill, input: input, output: bufio.NewScanner(output)}
	p.output.Buffer(nil, maxReply)
	return nil
}

// Start gets Z3 going, so that its start-up overlaps other work. If that fails, Solve tries again and says why.
func (p *Process) Start() {
	if p.cmd == nil && p.start() == nil {
		p.used = true
		p.Reset()
	}
}

// Close ends the process.
func (p *Process) Close() {
	if p.cmd != nil {
		p.kill(nil)
		_ = p.cmd.Wait()
		p.cmd = nil
	}
}

// awaitExit is Close for a process that is ending by itself.
func (p *Process) awaitExit() *os.ProcessState {
	cmd, kill := p.cmd, p.kill
	defer kill(nil)
	defer time.AfterFunc(time.Second, func() { kill(nil) }).Stop()
	_ = cmd.Wait()
	p.cmd = nil
	return cmd.ProcessState
}

// Reset makes Z3 forget earlier queries, whose traces would steer its search.
func (p *Process) Reset() {
	if p.cmd != nil && p.used {
		if _, err := io.WriteString(p.input, "(reset)(push)(pop)\n"); err != nil {
			p.Close()
		}
		p.used = false
	}
}

// Solve answers a request. After an error the process is gone, and the next request starts another.
// If the error shows that the solver is broken, each [Guard] knows it by then.
func (p *Process) Solve(r Request) (reply Reply, err error) {
	if p.cmd == nil {
		if err := p.start(); err != nil {
			reportBroken(p.Path, err)
			return reply, err
		}
	}
	p.used = true
	if reply, err = p.solveInTime(r); err != nil {
		p.diagnose(r.Clock, err)
		return Reply{}, err
	}
	return reply, nil
}

func (p *Process) solveInTime(r Request) (Reply, error) {
	kill := p.kill
	if r.Clock != nil {
		defer context.AfterFunc(r.Clock, func() { kill(nil) })()
	}
	patience := leastPatience + time.Duration(min(r.WorkLimit, 1<<31))*patiencePerUnit
	defer time.AfterFunc(patience, func() { kill(errHung) }).Stop()
	return p.solve(r)
}

func (p *Process) solve(r Request) (reply Reply, err error) {
	text, err := p.exchange(fmt.Sprintf("(push)\n%s(get-info :rlimit)(set-option :rlimit %d)%s(set-option :rlimit 0)(get-info :rlimit)",
		r.Script, min(r.WorkLimit, 1<<31), r.Check))
	if err != nil {
		return reply, err
	}
	if reply, err = parseAnswer(text); err != nil {
		return reply, err
	}
	if reply.Status == Sat && len(r.Values) > 0 {
		if text, err = p.exchange("(get-value (" + strings.Join(r.Values, " ") + "))"); err != nil {
			return reply, err
		}
		if reply.Values, err = parseValues(text, r.Values); err != nil {
			return reply, err
		}
	}
	if reply.Status == Sat && r.Model {
		if reply.Model, err = p.exchange("(get-model)"); err != nil {
			return reply, err
		}
	}
	if _, err = io.WriteString(p.input, "(pop)\n"); err != nil {
		return reply, errStopped
	}
	return reply, nil
}

// exchange sends commands and returns all that they print.
func (p *Process) exchange(commands string) (string, error) {
	// Z3 may print errors while it still reads, so neither pipe may wait for the other.
	input := p.input
	go func() { _, _ = io.WriteString(input, commands+`(echo "`+endOfReply+"\")\n") }() // a failure shows as end of output
	var text strings.Builder
	for text.Len() < maxReply && p.output.Scan() {
		if strings.Trim(p.output.Text(), `"`) == endOfReply {
			return text.String(), nil
		}
		text.WriteString(p.output.Text() + "\n")
	}
	if text.Len() >= maxReply || p.output.Err() != nil {
		return "", fmt.Errorf("it prints without end: %.50q", text.String())
	}
	return "", errStopped
}
