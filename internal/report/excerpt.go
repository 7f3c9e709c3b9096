package report

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"cosym/internal/ir"
)

// excerptReach is how many characters of a long line are shown on each side of a place.
const excerptReach = 72

// excerpt is a line of source with a caret under a place, or empty. It names the file unless the finding's own position has.
func (t Text) excerpt(at, said ir.Position, colour colour) string {
	before, after, ok := t.Sources.Split(at)
	if !ok || strings.TrimSpace(before+after) == "" {
		return ""
	}
	// A tab becomes a space, and so is as wide above the caret as before it.
	head, tail := []rune(oneLine(strings.TrimLeft(before, " \t"))), []rune(oneLine(strings.TrimRight(after, " \t")))
	if len(head) > excerptReach {
		head = append([]rune("..."), head[len(head)-excerptReach:]...)
	}
	if len(tail) > excerptReach {
		tail = append(tail[:excerptReach], []rune("...")...)
	}
	label := fmt.Sprint(at.Line)
	if at != said {
		label = oneLine(at.Short())
	}
	label = fmt.Sprintf("%4s", label)
	return fmt.Sprintf("    %s %s%s\n    %s %s%s\n", t.paint(faint, label+" |"), string(head), string(tail),
		t.paint(faint, blank(label)+" |"), blank(string(head)), t.paint(colour, "^"))
}

func blank(like string) string { return strings.Repeat(" ", uniseg.StringWidth(like)) }
