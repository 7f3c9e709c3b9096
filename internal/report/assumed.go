package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cosym/internal/verdict"
)

// assumed counts the proofs that rest on each assumption.
type assumed struct {
	proofs map[verdict.Assumption]int
	// contracts has the functions of the library whose assumed contracts are used.
	contracts map[string]bool
}

func (a *assumed) add(r verdict.Result) {
	if a.proofs == nil {
		a.proofs, a.contracts = map[verdict.Assumption]int{}, map[string]bool{}
	}
	for _, assumption := range r.Assumes {
		if function, ok := assumption.Contract(); ok {
			a.contracts[function] = true
		} else if _, stated := assumption.Stated(); !stated {
			a.proofs[assumption]++
		}
	}
}

// String has a line for each, the commonest first. The conditions that the user has stated are left to their functions.
func (a assumed) String() string {
	var lines []string
	for _, assumption := range slices.SortedFunc(maps.Keys(a.proofs), func(x, y verdict.Assumption) int {
		return cmp.Or(a.proofs[y]-a.proofs[x], cmp.Compare(x, y))
	}) {
		lines = append(lines, fmt.Sprintf("assumed in %s: %s\n", plural(a.proofs[assumption], "proof"), assumption))
	}
	if len(a.contracts) > 0 {
		lines = append(lines, "assumed contracts of the library: "+shortList(slices.Sorted(maps.Keys(a.contracts)))+"\n")
	}
	return strings.Join(lines, "")
}

// given says which of the user's own conditions the proof of a function rests on, or is empty.
func given(r verdict.Result) string {
	var conditions []string
	for _, assumption := range r.Assumes {
		if condition, ok := assumption.Stated(); ok {
			conditions = append(conditions, oneLine(condition))
		}
	}
	if conditions == nil {
		return ""
	}
	return fmt.Sprintf("the proof of %s takes as given: %s", r.Short, strings.Join(conditions, "; "))
}
