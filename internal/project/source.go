package project

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/verdict"
)

// source finds places in the project's own code.
type source struct {
	functions map[string][]lang.Extent // by file
	lines     sync.Map                 // a file to its []string
}

func (s *source) functionAt(at ir.Position) (lang.Extent, bool) {
	for _, f := range s.functions[at.File] {
		if f.First <= at.Line && at.Line <= f.Last {
			return f, true
		}
	}
	return lang.Extent{}, false
}

// root is the last step of a finding in the project's own code, or failing that its last.
func (s *source) root(f verdict.Finding) verdict.Step {
	for _, step := range slices.Backward(f.Via) {
		if s.functions[step.Position.File] != nil {
			return step
		}
	}
	return f.Via[len(f.Via)-1]
}

// line is empty where there is none, as in a file that a line directive names.
func (s *source) line(file string, number int) string {
	known, ok := s.lines.Load(file)
	if !ok {
		text, _ := os.ReadFile(file)
		known, _ = s.lines.LoadOrStore(file, strings.Split(string(text), "\n"))
	}
	if lines := known.([]string); 1 <= number && number <= len(lines) {
		return lines[number-1]
	}
	return ""
}

// beforeComment matches a line up to a comment that is not inside a literal.
var beforeComment = regexp.MustCompile("^(\"(\\\\.|[^\"\\\\])*\"|'(\\\\.|[^'\\\\])*'|`[^`]*`|[^\"'`/]|/[^/\"'`])*//")

func squeeze(text string) string {
	return strings.ToValidUTF8(strings.Join(strings.Fields(text), ""), "?")
}

// spot goes by the whole file where the front end gives no outline.
func (s *source) spot(step verdict.Step) Spot {
	at := step.Position
	function, outlined := s.functionAt(at)
	if !outlined {
		function = lang.Extent{Unit: filepath.Base(at.File), Name: step.Function, First: 1}
	}
	code := func(number int) string {
		line := s.line(at.File, number)
		if before := beforeComment.FindString(line); before != "" && outlined {
			line = strings.TrimSuffix(before, "//")
		}
		return squeeze(line)
	}
	line := s.line(at.File, at.Line)
	spot := Spot{Package: function.Unit, Function: function.Name, Code: code(at.Line), Offset: len(squeeze(line[:min(max(at.Column-1, 0), len(line))]))}
	for number := function.First; number < at.Line; number++ {
		if code(number) == spot.Code {
			spot.Repeat++
		}
	}
	return spot
}

func (s *source) entry(f verdict.Finding) Entry {
	return Entry{Kind: f.Kind, From: s.spot(f.Via[0]), At: s.spot(s.root(f))}
}

// fingerprint leaves out the entry point, which all that reach one cause would differ in, and has no line of a library, which another version would move.
func (s *source) fingerprint(f verdict.Finding) string {
	return fmt.Sprintf("%016x", ir.Hash(fmt.Appendf(nil, "%s %v %s", f.Kind, s.spot(s.root(f)), f.Via[len(f.Via)-1].Function)))
}
