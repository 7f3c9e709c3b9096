package main

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/lang"
)

// didYouMean is the end of a message, or empty.
func didYouMean(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "; did you mean " + strings.Join(names, " or ") + "?"
}

// suggesting adds to an error the functions that are like a name which the program does not have.
func suggesting(err error, program lang.Program, name string) error {
	if _, missing := program.Find(name); missing == nil || name == "" {
		return err
	}
	var names []string
	for _, f := range lang.Similar(name, program.Functions(true)) {
		if strings.HasSuffix("."+lang.PlainName(f.Name), "."+lang.PlainName(name)) {
			return err // it is spelled well, but is ambiguous
		}
		names = append(names, lang.PlainName(f.Short))
	}
	return fmt.Errorf("%w%s", err, didYouMean(slices.Compact(names)))
}
