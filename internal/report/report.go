package report

import (
	"fmt"
	"strings"
	"unicode"

	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// Writer prints the results of a run as they come.
type Writer interface {
	Write(verdict.Result) error
	Close(Totals) error
}

// Run is all that a check has come to.
type Run struct {
	Dir, Version string
	Results      []verdict.Result
	Totals       Totals
	// Problems are the messages about targets that could not be loaded. Incomplete says that some functions are missing, or were interrupted.
	Problems   []string
	Incomplete bool
	// RequireProof makes an unknown function a result in SARIF, and not just a notification.
	RequireProof bool
}

// Path is relative to dir if the file lies below it.
func Path(dir, file string) string {
	path, _ := relativeTo(dir, file)
	return path
}

// Place writes a position, with its Path.
func Place(dir string, p ir.Position) string {
	p.File = Path(dir, p.File)
	return p.String()
}

// Status says how far a finding's input has been tried.
func Status(f verdict.Finding) string {
	switch {
	case f.Confirmed:
		return "confirmed by running it"
	case f.NotRun:
		return "not run"
	}
	return "not confirmed"
}

// Condition says what a finding for which the caller is to blame asks of it.
func Condition(r verdict.Result, f verdict.Finding) string {
	fails := "panics"
	if r.Throws {
		fails = "throws"
	}
	if f.Inferred && f.Kind == ir.Precondition {
		return fmt.Sprintf("%s is proved only if %s", r.Short, oneLine(f.Precondition))
	}
	return fmt.Sprintf("%s %s unless %s", r.Short, fails, oneLine(f.Precondition))
}

// oneLine keeps text from the analysed program from moving the cursor, reordering the line or passing for a result.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// maxText is about as much of a term as a reader takes in.
const maxText = 160

func clip(text string) string { return Clip(text, maxText) }

// Clip shortens a text to about a number of characters.
func Clip(text string, limit int) string {
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit]) + " ..."
	}
	return text
}
