package report

import (
	"fmt"
	"strings"

	"cosym/internal/check"
)

// Explanation writes the ends of a function, one after another.
func Explanation(e *check.Explanation) string {
	var out strings.Builder
	for i, end := range e.Ends {
		fmt.Fprintf(&out, "%d. %s\n", i+1, strings.TrimSpace(end.Outcome+" "+strings.Join(end.Results, ", ")))
		for j, condition := range end.When {
			fmt.Fprintf(&out, "    %-6s %s\n", map[bool]string{true: "when", false: "and"}[j == 0], condition)
		}
		for _, write := range end.Writes {
			fmt.Fprintf(&out, "    writes %s\n", write)
		}
	}
	switch {
	case e.Unfinished:
		out.WriteString("unfinished: a longer --timeout shows more\n")
	case e.Exact:
		out.WriteString("exact\n")
	default:
		out.WriteString("approximate\n")
	}
	return out.String()
}
