package models

import (
	"embed"
	"strings"
)

// Source is this package's own text.
//
//go:embed *.go
var Source embed.FS

// Promise is one name in a promise or an outside directive.
type Promise struct {
	Name               string
	Outside            bool
	TakesNil, GivesNil bool
}

// Promised reads a comment, which lists nothing unless it is such a directive.
func Promised(comment string) (all []Promise) {
	verb, list, _ := strings.Cut(comment, " ")
	if verb != "//cosym:promise" && verb != "//cosym:outside" {
		return nil
	}
	owner := ""
	for word := range strings.FieldsSeq(list) {
		if prefix, ok := strings.CutSuffix(word, ":"); ok {
			owner = prefix + "."
		} else {
			all = append(all, Promise{owner + strings.TrimRight(word, "?!"), verb == "//cosym:outside", strings.Contains(word, "!"), strings.Contains(word, "?")})
		}
	}
	return all
}
