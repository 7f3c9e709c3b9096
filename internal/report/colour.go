package report

import (
	"os"

	"golang.org/x/term"

	"cosym/internal/verdict"
)

// colour is the parameters of an escape sequence.
type colour string

const bold, faint, red, green, yellow, cyan colour = "1", "2", "1;31", "1;32", "1;33", "1;36"

var verdictColours = map[verdict.Verdict]colour{verdict.Proved: green, verdict.Bug: red, verdict.Conditional: cyan, verdict.Unknown: yellow}

// WantsColour reports whether a file is a terminal that shows colours, to a user who has not turned them off.
func WantsColour(out *os.File) bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && term.IsTerminal(int(out.Fd())) && enableEscapes(out)
}

func (t Text) paint(c colour, text string) string {
	if !t.Colour {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}
