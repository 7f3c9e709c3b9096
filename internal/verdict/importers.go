package verdict

import "strings"

const keptSuffix = " keeps its initial value"

// SettingKept is the precondition, and until a draft is made the Assumption, that no importer sets a variable.
func SettingKept(variable string) string { return variable + keptSuffix }

// IsSettingKept reports whether a precondition is such a one.
func IsSettingKept(precondition string) bool { return strings.HasSuffix(precondition, keptSuffix) }

// Setting names the variable of such an assumption.
func (a Assumption) Setting() (variable string, ok bool) {
	return strings.CutSuffix(string(a), keptSuffix)
}
