package verdict

import (
	"os"
	"regexp"
	"testing"
)

func TestEveryCauseHasAdvice(t *testing.T) {
	source, err := os.ReadFile("result.go")
	causes := regexp.MustCompile(`Cause = "(.*?)"`).FindAllSubmatch(source, -1)
	if err != nil || len(causes) != len(advice) {
		t.Errorf("%d causes have %d pieces of advice: %v", len(causes), len(advice), err)
	}
	for _, cause := range causes {
		if Cause(cause[1]).Advice() == "" {
			t.Errorf("%s has none", cause[1])
		}
	}
}
