package report

import (
	"fmt"
	"strings"

	"cosym/internal/check"
)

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

// Explanation writes the ends of a function, one after another.
func Explanation(e *check.Explanation) string {
	var out strings.Builder
	for i, end := range e.Ends {
		fmt.Fprintf(&out, "%d. %s\n", i+1, clip(strings.TrimSpace(end.Outcome+" "+strings.Join(end.Results, ", "))))
		for j, condition := range end.When {
			fmt.Fprintf(&out, "    %-6s %s\n", map[bool]string{true: "when", false: "and"}[j == 0], clip(condition))
		}
		for _, write := range end.Writes {
			fmt.Fprintf(&out, "    writes %s\n", clip(write))
		}
	}
	switch {
	case e.Unfinished:
		out.WriteString("unfinished: a longer --timeout shows more\n")
	case e.Spurious && e.Partial:
		out.WriteString("good for neither bugs nor proofs: what is not followed may fail, and is taken to return anything\n")
	case e.Spurious:
		out.WriteString("good for proofs only: it has every execution, and perhaps some that cannot happen\n")
	case e.Partial:
		out.WriteString("good for bugs only: it lacks some executions\n")
	default:
		out.WriteString("exact\n")
	}
	return out.String()
}

// Invariants lists what was inferred, place by place.
func Invariants(inferred *check.Inferred) string {
	var out strings.Builder
	for _, place := range inferred.Places {
		fmt.Fprintf(&out, "%s:\n    %s\n", place.Position.Short(), strings.Join(place.Facts, "\n    "))
	}
	if len(inferred.Places) == 0 {
		out.WriteString("none\n")
	}
	if !inferred.Enough {
		out.WriteString("not enough for a proof\n")
	}
	return out.String()
}
