package report

import (
	"fmt"
	"io"

	"cosym/internal/cover"
	"cosym/internal/lang"
)

// Tests tells what cosym test has done. The files are what counts, so an error in printing does not.
type Tests struct {
	Out io.Writer
	Dir string
	// Branches lists those that no test takes.
	Branches bool

	// Bugs counts the tests that fail, and Incomplete says that some could not be written.
	Bugs       int
	Incomplete bool
}

// File tells of one, which may have been there already.
func (t *Tests) File(path string, file lang.TestFile, written bool, err error) {
	switch path = oneLine(Path(t.Dir, path)); {
	case err != nil:
		t.Incomplete = true
		fmt.Fprintf(t.Out, "%s was left alone: %v\n", path, err)
	case file.Bug != nil:
		t.Bugs++
		fmt.Fprintf(t.Out, "%s fails of the bug at %s: %s\n", path, Place(t.Dir, file.Bug.Position), oneLine(file.Bug.Message))
	case written:
		fmt.Fprintln(t.Out, "wrote", path)
	}
}

// Unit sums up after its files.
func (t *Tests) Unit(tests lang.Tests) {
	for _, problem := range tests.Problems {
		fmt.Fprintf(t.Out, "%s: %s\n", tests.Unit, oneLine(problem))
	}
	if tests.Err != nil {
		t.Incomplete = true
		fmt.Fprintf(t.Out, "%s: no tests: %v\n", tests.Unit, tests.Err)
		return
	}
	if t.Branches {
		t.sides(tests.Dead, "dead: in %s, %s is never %t", "dead: a jump here in %s never goes one of its two ways")
		t.sides(tests.Missed, "not reached: in %s, no test makes %s %t", "not reached: a jump here in %s has a way that no test goes")
	}
	all := tests.Covered + len(tests.Dead) + len(tests.Missed)
	if fmt.Fprintf(t.Out, "%s: %s", tests.Unit, plural(tests.Cases, "case")); all > 0 {
		fmt.Fprintf(t.Out, "; %d of %d branches taken (%d%%), %d proved dead, %d not reached", tests.Covered, all, 100*tests.Covered/all, len(tests.Dead), len(tests.Missed))
	}
	fmt.Fprintln(t.Out)
}

func (t *Tests) sides(sides []cover.Side, ofCondition, ofJump string) {
	for _, side := range sides {
		text := fmt.Sprintf(ofJump, side.Function)
		if side.Text != "" {
			text = fmt.Sprintf(ofCondition, side.Function, "`"+clip(side.Text)+"`", side.Taken)
		}
		if side.Assumes != "" {
			text += ", assuming that " + string(side.Assumes)
		}
		fmt.Fprintln(t.Out, oneLine(Place(t.Dir, side.Position)+": "+text))
	}
}
