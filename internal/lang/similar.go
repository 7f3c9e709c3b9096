package lang

import (
	"maps"
	"slices"
	"strings"

	"cosym/internal/check"
)

const maxSimilar = 3

var receiverMarks = strings.NewReplacer("(", "", ")", "", "*", "")

// PlainName is a function's name without parameter types, and with a receiver as in Ring.At.
func PlainName(name string) string {
	if open := strings.LastIndex(name, "("); open > 0 {
		name = name[:open]
	}
	return receiverMarks.Replace(name)
}

// Similar gives the functions that a user may have meant by a name: those that are nearest, if they are near.
func Similar(name string, functions []check.Function) []check.Function {
	wanted := []rune(strings.ToLower(PlainName(name)))
	limit, byDistance := max(len(wanted)/3, 1), map[int][]check.Function{}
	for _, f := range functions {
		best := limit + 2
		// Any qualifier may be left out.
		for rest, more := strings.ToLower(PlainName(f.Name)), true; more; {
			if len(wanted) > 2 && strings.HasPrefix(rest, string(wanted)) && !strings.Contains(rest[len(string(wanted)):], ".") {
				best = min(best, limit+1)
			}
			if have := []rune(rest); max(len(have)-len(wanted), len(wanted)-len(have)) <= limit {
				if d := distance(wanted, have); d <= limit && d < len(wanted) {
					best = min(best, d)
				}
			}
			cut := strings.IndexAny(rest, "./")
			rest, more = rest[cut+1:], cut >= 0
		}
		if best <= limit+1 {
			byDistance[best] = append(byDistance[best], f)
		}
	}
	if len(byDistance) == 0 {
		return nil
	}
	nearest := byDistance[slices.Min(slices.Collect(maps.Keys(byDistance)))]
	return nearest[:min(len(nearest), maxSimilar)]
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
