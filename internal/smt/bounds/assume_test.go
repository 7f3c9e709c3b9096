package bounds_test

import (
	"testing"

	"cosym/internal/smt/bounds"
	"cosym/internal/term"
)

// A run is stopped by the work of its table, so a walk that it does not show may go on for minutes.
func TestWalkingAGuardIsCounted(t *testing.T) {
	const depth = 500
	table, guard := term.NewTable(), term.True
	for range depth {
		guard = term.And(guard, table.Var("b", term.True.Range().Join(term.False.Range())))
	}
	before := table.Work()
	if facts := new(bounds.Facts); !facts.Assume(guard) {
		t.Fatal("the guard can hold")
	}
	if counted := table.Work() - before; counted < depth-1 {
		t.Errorf("%d steps were counted", counted)
	}
}
