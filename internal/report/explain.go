package report

import (
	"fmt"
	"strings"

	"cosym/internal/explain"
)

// Explanation writes the ends of a function, one after another.
func Explanation(e *explain.Explanation) string {
	var out strings.Builder
	for i, end := range e.Ends {
		fmt.Fprintf(&out, "%d. %s\n", i+1, clip(strings.TrimSpace(end.Outcome+" "+strings.Join(end.Results, ", "))))
		lead := "when"
		for _, condition := range end.When {
			fmt.Fprintf(&out, "    %-6s %s\n", lead, clip(condition))
			lead = "and"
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
func Invariants(inferred *explain.Inferred) string {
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
