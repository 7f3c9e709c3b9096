package testfile

import (
	"fmt"
	"strings"

	"cosym/internal/lang"
	"cosym/internal/lang/golang/scenario"
)

// Regression is the source of a test that fails for as long as an input panics.
func Regression(names *scenario.Names, name, about, decls, body string) ([]byte, error) {
	own := func(text string) string {
		return invented.ReplaceAllStringFunc(text, func(found string) string {
			if number, ok := strings.CutPrefix(found, "cosymStub"); ok {
				return "stub" + number + "Of" + name
			}
			return found
		})
	}
	return finish(names, fmt.Sprintf(regressionFormat, lang.Comment(about), name, names.Standard("testing"), own(body), own(decls)), "cosym")
}

const regressionFormat = `// %s
func Test%s(t *%s.T) {
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("panic: %%v", cause)
		}
	}()
	%s
}

%s`
