package models

//cosym:link internal/strconv.formatBase10
func formatBase10(a []byte, u uint64) int { return 0 }

// maxDigits is the length of the largest uint64 in decimal.
const maxDigits = 20

// formatBase10Contract spares every caller of strconv.Itoa a proof about repeated division.
//
//cosym:contract internal/strconv.formatBase10
func formatBase10Contract(a []byte, u uint64) int {
	if len(a) < maxDigits {
		return formatBase10(a, u)
	}
	copy(a, anyString())
	first := anyInt()
	assume(len(a)-maxDigits <= first && first < len(a))
	return first
}
