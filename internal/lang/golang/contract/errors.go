package contract

import (
	"go/types"
	"regexp"
)

var rewordings = []struct {
	generated *regexp.Regexp
	written   string
}{
	{regexp.MustCompile(prefix + `old\d+`), "old(...)"},
	{regexp.MustCompile(`\(?func\(` + prefix + `k, ` + prefix + `end int\) (bool|\(\w+ int\))( \{…\}| literal)\)?\(.*?\)( \()`), "the quantifier$3"},
	{regexp.MustCompile(` in argument to \(?func\(` + prefix + `k.*`), " in the range of a quantifier"},
	{regexp.MustCompile(`as bool value in return statement`), "as a condition"},
}

// Reword keeps the generated code out of the type checker's messages.
func Reword(errs []types.Error) []types.Error {
	for i := range errs {
		for _, r := range rewordings {
			errs[i].Msg = r.generated.ReplaceAllString(errs[i].Msg, r.written)
		}
	}
	return errs
}
