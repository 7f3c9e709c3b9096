package report

import (
	"fmt"
	"strings"

	"cosym/internal/explain"
)

// Conditions writes verification conditions for a reader, or as one script in SMT-LIB.
func Conditions(all *explain.Conditions, smtlib bool) string {
	var out strings.Builder
	comment := ""
	if smtlib {
		comment = "; "
	}
	for i, c := range all.List {
		status := "open"
		if c.Valid {
			status = "valid"
		}
		if smtlib {
			fmt.Fprintf(&out, "; %s\n%s(reset)\n", status, c.Script)
			continue
		}
		fmt.Fprintf(&out, "%d. %s: %s\n", i+1, status, c.Claim)
		for _, given := range c.Given {
			fmt.Fprintf(&out, "    given %s\n", given)
		}
		fmt.Fprintf(&out, "    show  %s\n", c.Goal)
	}
	if all.Unfinished {
		fmt.Fprintln(&out, comment+"no proof got through all the paths; a longer --timeout may help")
	} else if len(all.List) == 0 {
		fmt.Fprintln(&out, comment+"none: intervals settle every check")
	}
	return out.String()
}
