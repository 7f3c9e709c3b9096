package native

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const (
	crashStatus = 2
	outOfMemory = "ran out of memory"
)

// interpret reads what a process that has exited wrote to standard error.
func interpret(stderr string, started bool, status int) Outcome {
	var o Outcome
	if status == crashStatus {
		o = parseCrash(stderr)
	}
	switch {
	case !started && o.Failed:
		return Outcome{Problem: "failed during initialisation: " + o.Message, Crash: &o}
	case !started:
		return Outcome{Problem: fmt.Sprintf("exited with status %d during initialisation", status)}
	case !o.Fatal:
		return o
	case strings.Contains(o.Message, "out of memory"), strings.Contains(o.Message, "cannot allocate memory"):
		return Outcome{Problem: outOfMemory, Crash: &o}
	case o.Message == "stack overflow":
		return Outcome{Problem: "overflowed the stack", Crash: &o}
	case strings.HasSuffix(o.Message, "deadlock!"):
		return Outcome{Crash: &o}
	case o.Stack == nil:
		return Outcome{Problem: "ended without a traceback: " + o.Message}
	}
	return o
}

var (
	// The runtime indents the later lines of a message, and each later panic of a
	// chain. The first line follows whatever the program left unfinished.
	crashStart      = regexp.MustCompile(`(?m)^(?:[^\t\n].*?)??(panic|fatal error): `)
	goroutineHeader = regexp.MustCompile(`(?m)^goroutine \d+ .*:\n`)
	recoveredMark   = regexp.MustCompile(` \[recovered(, repanicked)?\]$`)
	frameLines      = regexp.MustCompile(`(?m)^(\S+)\(.*\)\n\t(.+):(\d+)(?: \+0x[0-9a-f]+)?(?: fp=.*)?$`)
)

// parseCrash returns the zero Outcome if stderr does not end in a crash report.
func parseCrash(stderr string) Outcome {
	for _, mark := range []string{startMark, endMark} {
		if at := strings.LastIndex(stderr, mark); at >= 0 {
			stderr = stderr[at+len(mark):]
		}
	}
	starts := crashStart.FindAllStringSubmatchIndex(stderr, -1)
	if starts == nil {
		return Outcome{}
	}
	start := starts[len(starts)-1]
	report := stderr[start[1]:]
	o := Outcome{Failed: true, Fatal: stderr[start[2]:start[3]] != "panic"}
	o.Message = lastMessage(report, o.Fatal)
	if header := goroutineHeader.FindStringIndex(report); header != nil {
		frames, _, _ := strings.Cut(report[header[1]:], "\n\n")
		o.Stack = parseFrames(frames)
	} else if !o.Fatal {
		return Outcome{} // the program's own words, followed by os.Exit(2)
	}
	return o
}

func lastMessage(report string, fatal bool) string {
	var lines []string
	for line := range strings.SplitSeq(report, "\n") {
		rest, indented := strings.CutPrefix(line, "\t")
		if lines != nil && !indented {
			break
		}
		if next, ok := strings.CutPrefix(rest, "panic: "); ok && indented && !fatal {
			lines, rest = nil, next
		}
		lines = append(lines, rest)
	}
	return recoveredMark.ReplaceAllString(strings.Join(lines, "\n"), "")
}

// parseFrames stops at the case's function: what lies beyond is the harness.
func parseFrames(text string) []Frame {
	var stack []Frame
	for _, match := range frameLines.FindAllStringSubmatch(text, -1) {
		if match[1] == "main.zcosymrun" && len(stack) > 0 {
			break
		}
		line, _ := strconv.Atoi(match[3])
		stack = append(stack, Frame{Function: match[1], File: filepath.FromSlash(match[2]), Line: line})
	}
	return stack
}
