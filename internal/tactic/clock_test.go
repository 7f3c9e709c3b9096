package tactic

import (
	"testing"
	"time"
)

func TestThePartsOfAnAnalysisKeepWithinATenthOfTheTimeout(t *testing.T) {
	for used := time.Duration(0); used <= time.Second; used += 10 * time.Millisecond {
		if allowance(time.Second, used) <= 0 {
			t.Errorf("after %v, the next part gets nothing", used)
		}
		end := used
		for range 8 {
			end += max(allowance(time.Second, end), 0)
		}
		if end < time.Second || end > 1100*time.Millisecond {
			t.Errorf("after %v, parts that use all their time end at %v", used, end)
		}
	}
}
