package check

import (
	"testing"
	"time"
)

func TestThePartsOfAnAnalysisKeepWithinATenthOfTheTimeout(t *testing.T) {
	for used := time.Duration(0); used <= time.Second; used += 10 * time.Millisecond {
		c := clock{limit: time.Second, used: used}
		if c.allowance() <= 0 {
			t.Errorf("after %v, the next part gets nothing", used)
		}
		for range 8 {
			c.used += max(c.allowance(), 0)
		}
		if c.used < time.Second || c.used > 1100*time.Millisecond {
			t.Errorf("after %v, parts that use all their time end at %v", used, c.used)
		}
	}
}
