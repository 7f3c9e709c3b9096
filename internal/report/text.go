package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// Text prints what needs attention, in the style of a compiler, and a line of totals.
type Text struct {
	Out io.Writer
	Dir string
	// Totals has counted each result before it is written.
	Totals  *Totals
	Sources Sources
	Colour  bool
}

// heading starts the line about a place.
func (t Text) heading(at ir.Position, v verdict.Verdict) string {
	return t.paint(bold, oneLine(Place(t.Dir, at))+":") + " " + t.paint(verdictColours[v], string(v)+":")
}

// Write implements Writer.
func (t Text) Write(r verdict.Result) error {
	if r.Cause == verdict.Inherited && len(r.Findings) == 0 {
		return nil // Close names it under the site
	}
	var out strings.Builder
	if r.Verdict == verdict.Unknown {
		fmt.Fprintf(&out, "%s %s: %s\n", t.heading(r.Position, verdict.Unknown), r.Short, oneLine(r.Reason))
	} else if r.Reason != "" {
		fmt.Fprintf(&out, "%s: note: %s may fail in other ways than those suppressed: %s\n", Place(t.Dir, r.Position), r.Short, oneLine(r.Reason))
	}
	if note := given(r); note != "" {
		fmt.Fprintf(&out, "%s: note: %s\n", Place(t.Dir, r.Position), note)
	}
	// One site may be reached in several ways.
	var said []string
	isNew := func(what string) bool {
		said = append(said, what)
		return slices.Index(said, what) == len(said)-1
	}
	// What is indented belongs under a heading, so where there is none yet, the findings that have their own come first.
	findings := r.Findings
	if r.Verdict != verdict.Unknown {
		findings = slices.Concat(slices.DeleteFunc(slices.Clone(findings), func(f verdict.Finding) bool { return !f.Shown() }), slices.DeleteFunc(slices.Clone(findings), verdict.Finding.Shown))
	}
	for _, f := range findings {
		switch at := oneLine(Place(t.Dir, f.Position)); {
		case f.Suppressed != "":
		case f.IsCondition():
			if isNew(f.Precondition) {
				at := f.Via[0].Position
				fmt.Fprintf(&out, "%s %s\n%s", t.heading(at, verdict.Conditional), Condition(r, f), t.excerpt(at, at, cyan))
			}
		case f.Shown():
			if c := t.Totals.causeOf(f); c.entries[0].full == r.Function && isNew(fmt.Sprint(c.key)) {
				fmt.Fprintf(&out, "%s %s\n%s%s%s", t.heading(f.Position, verdict.Bug), oneLine(f.Message), t.inputLine(f), viaLine(f), t.excerpt(f.Root, f.Position, red))
			}
		case f.Call == "" && slices.ContainsFunc(r.Findings, hasInputAt(f)), !isNew(at + string(f.Kind)):
		case f.Call != "":
			fmt.Fprintf(&out, "    found: %s: %s\n%s%s", at, oneLine(f.Message), t.inputLine(f), t.excerpt(f.Root, f.Position, yellow))
		default:
			fmt.Fprintf(&out, "    found: %s: %s, but %s\n%s", at, oneLine(f.Message), oneLine(f.Note), t.excerpt(f.Root, f.Position, yellow))
		}
	}
	if r.Verdict == verdict.Unknown {
		out.WriteString(t.hint(r.Cause))
	}
	_, err := io.WriteString(t.Out, out.String())
	return err
}

// hasInputAt matches the findings that say more about the site of f.
func hasInputAt(f verdict.Finding) func(verdict.Finding) bool {
	return func(o verdict.Finding) bool {
		return o.Call != "" && !o.Shown() && o.Position == f.Position && o.Kind == f.Kind
	}
}

func (t Text) inputLine(f verdict.Finding) string {
	return fmt.Sprintf("    input: %s        %s\n", strings.ReplaceAll(f.Call, "\n", "\n           "), t.paint(faint, Status(f)))
}

func (t Text) hint(cause verdict.Cause) string {
	return "    " + t.paint(faint, "hint:  "+cause.Advice()) + "\n"
}

func viaLine(f verdict.Finding) string {
	steps := make([]string, len(f.Via))
	for i, step := range f.Via {
		steps[i] = fmt.Sprintf("%s (%s)", step.Function, step.Position.Short())
	}
	return "    via:   " + strings.Join(steps, " > ") + "\n"
}

// Close implements Writer.
func (t Text) Close(totals Totals) error {
	lead := ""
	if totals.Verdicts[verdict.Proved] < totals.Functions() {
		lead = "\n"
	}
	_, err := fmt.Fprintln(t.Out, t.otherWays(totals)+t.openSites(totals)+lead+totals.assumed.String()+totals.blocked()+totals.suppressions()+t.sum(totals))
	return err
}

func (t Text) sum(totals Totals) string {
	count := func(v verdict.Verdict) string {
		n := totals.Verdicts[v]
		text := fmt.Sprint(n, " ", v)
		if v == verdict.Bug {
			text = plural(n, "bug")
		}
		if n == 0 {
			return text
		}
		return t.paint(verdictColours[v], text)
	}
	unknown := count(verdict.Unknown)
	if left := totals.omissions.OverBudget; left > 0 {
		unknown += fmt.Sprintf(" (%d not examined before the run ended)", left)
	}
	if totals.OnDependencies > 0 {
		unknown += fmt.Sprintf(" (%d only in dependencies)", totals.OnDependencies)
	}
	sites := totals.Sites
	trivial := ""
	if totals.WithoutSites > 0 {
		trivial = fmt.Sprintf(", and %s with none", plural(totals.WithoutSites, "function"))
	}
	return fmt.Sprintf("%s: %s, %s, %s, %s; %d of %s proved%s (%.1f s)",
		plural(totals.Functions(), "function"),
		count(verdict.Proved), count(verdict.Bug), count(verdict.Conditional), unknown,
		sites.Proved, plural(sites.Proved+sites.Failing+sites.Open, "panic site"), trivial, totals.Elapsed.Seconds())
}
