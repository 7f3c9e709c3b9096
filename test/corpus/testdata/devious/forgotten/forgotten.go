// Package forgotten has loops over memory whose words may be nil before the loop.
package forgotten

// Words has room for the words of a text that has fewer than 70,000 spaces.
func Words(s string) []string {
	words, n := make([]string, min(len(s), 70_000)), 0
	for i := range len(s) {
		if s[i] == ' ' {
			words[n] = s[:i]
			n++
		}
	}
	return words
}
