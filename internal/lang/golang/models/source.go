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
	Name     string
	Outside  bool
	TakesNil bool
	// These are the claims that its directive starts with.
	ReadOnly, NonNil bool
}

// Promised reads a comment, which lists nothing unless it is such a directive.
func Promised(comment string) (all []Promise) {
	verb, list, _ := strings.Cut(comment, " ")
	if verb != "//cosym:promise" && verb != "//cosym:outside" {
		return nil
	}
	owner, p := "", Promise{Outside: verb == "//cosym:outside"}
	for word := range strings.FieldsSeq(list) {
		switch prefix, isOwner := strings.CutSuffix(word, ":"); {
		case isOwner:
			owner = prefix + "."
		case word == "readonly":
			p.ReadOnly = true
		case word == "nonnil":
			p.NonNil = true
		default:
			word, p.TakesNil = strings.CutSuffix(word, "!")
			p.Name = owner + word
			all = append(all, p)
		}
	}
	return all
}
