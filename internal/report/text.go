// Package report prints results, for people and for programs.
package report

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
)

// Writer prints the results of a run as they come.
type Writer interface {
	Write(check.Result) error
	Close(Totals) error
}

// Place writes a position, relative to dir if it lies below it.
func Place(dir string, p ir.Position) string {
	if relative, err := filepath.Rel(dir, p.File); err == nil && filepath.IsLocal(relative) {
		p.File = filepath.ToSlash(relative)
	}
	return p.String()
}

// Text prints what needs attention, in the style of a compiler, and a line of totals.
type Text struct {
	Out io.Writer
	Dir string
	// Totals has counted each result before it is written.
	Totals *Totals
}

// Write implements Writer.
func (t Text) Write(r check.Result) error {
	var out strings.Builder
	if r.Verdict == check.Unknown {
		fmt.Fprintf(&out, "%s: unknown: %s: %s\n", Place(t.Dir, r.Position), r.Short, oneLine(r.Reason))
	} else if r.Reason != "" {
		fmt.Fprintf(&out, "%s: note: %s may fail in other ways than those suppressed: %s\n", Place(t.Dir, r.Position), r.Short, oneLine(r.Reason))
	}
	// One site may be reached in several ways.
	var said []string
	isNew := func(what string) bool {
		said = append(said, what)
		return slices.Index(said, what) == len(said)-1
	}
	for _, f := range r.Findings {
		switch at := Place(t.Dir, f.Position); {
		case f.Suppressed != "":
		case f.Shown() && f.Precondition != "":
			if isNew(f.Precondition) {
				fails := map[bool]string{false: "panics", true: "throws"}[r.Throws]
				fmt.Fprintf(&out, "%s: conditional: %s %s unless %s\n", Place(t.Dir, f.Via[0].Position), r.Short, fails, f.Precondition)
			}
		case f.Shown():
			status := "confirmed by running it"
			if f.NotRun {
				status = "not run"
			}
			if c := t.Totals.causeOf(f); c.entries[0].full == r.Function && isNew(fmt.Sprint(c.key)) {
				fmt.Fprintf(&out, "%s: bug: %s\n%s%s", at, oneLine(f.Message), inputLine(f, status), viaLine(f))
			}
		case f.Call == "" && slices.ContainsFunc(r.Findings, hasInputAt(f)), !isNew(at + string(f.Kind)):
		case f.Call != "":
			fmt.Fprintf(&out, "    found: %s: %s\n%s", at, oneLine(f.Message), inputLine(f, "not confirmed"))
		default:
			fmt.Fprintf(&out, "    found: %s: %s, but %s\n", at, oneLine(f.Message), oneLine(f.Note))
		}
	}
	_, err := io.WriteString(t.Out, out.String())
	return err
}

// hasInputAt matches the findings that say more about the site of f.
func hasInputAt(f check.Finding) func(check.Finding) bool {
	return func(o check.Finding) bool {
		return o.Call != "" && !o.Shown() && o.Position == f.Position && o.Kind == f.Kind
	}
}

// oneLine keeps text from the analysed program from moving the cursor or passing for a result.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' || 0x7f <= r && r < 0xa0 {
			return ' '
		}
		return r
	}, text)
}

func inputLine(f check.Finding, status string) string {
	return fmt.Sprintf("    input: %s        %s\n", strings.ReplaceAll(f.Call, "\n", "\n           "), status)
}

func viaLine(f check.Finding) string {
	steps := make([]string, len(f.Via))
	for i, step := range f.Via {
		steps[i] = fmt.Sprintf("%s (%s)", step.Function, step.Position.Short())
	}
	return "    via:   " + strings.Join(steps, " > ") + "\n"
}

// Close implements Writer.
func (t Text) Close(totals Totals) error {
	count, sites, lead := totals.Verdicts, totals.Sites, ""
	if count[check.Proved] < totals.Functions() {
		lead = "\n"
	}
	lead = t.otherWays(totals) + lead + totals.blocked() + totals.suppressions()
	_, err := fmt.Fprintf(t.Out, "%s%s: %d proved, %s, %d conditional, %d unknown; %d of %s proved (%.1f s)\n",
		lead, plural(totals.Functions(), "function"), count[check.Proved], plural(count[check.Bug], "bug"), count[check.Conditional], count[check.Unknown],
		sites.Proved, plural(sites.Proved+sites.Failing+sites.Open, "panic site"), totals.Elapsed.Seconds())
	return err
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
