package analyzer

import (
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"
)

// CalledByVet reports whether a program's arguments are those that go vet gives its -vettool.
func CalledByVet(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return len(args) == 1 && (last == "-V=full" || last == "-flags") || strings.HasSuffix(last, "vet.cfg")
}

// Vet serves such a call with [Analyzer], and exits.
func Vet() { unitchecker.Main(Analyzer) }
