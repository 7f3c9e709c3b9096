package verdict

import (
	"errors"
	"fmt"
	"strings"
)

// ErrIncomplete is in the error of a run that did not examine all that it was to.
var ErrIncomplete = errors.New("the run is incomplete")

// Omissions counts the results that are unknown through no property of the code.
type Omissions struct {
	// OverBudget counts those that the run's budget did not get to.
	OverBudget int

	all, faulty int
	firstFault  string
}

// Add counts a result.
func (o *Omissions) Add(r Result) {
	o.all++
	switch r.Cause {
	case OutOfBudget:
		o.OverBudget++
	case Fault:
		if o.faulty == 0 {
			o.firstFault = r.Short + ": " + strings.Join(strings.Fields(r.Reason), " ")
		}
		o.faulty++
	}
}

// Err is nil if there are none.
func (o Omissions) Err() error {
	var parts []string
	if o.OverBudget > 0 {
		const format = "--budget ended before %d of %d functions were examined"
		parts = append(parts, fmt.Sprintf(format, o.OverBudget, o.all))
	}
	if o.faulty > 0 {
		const format = "the inputs of %d of %d functions could not be run, as in %s"
		parts = append(parts, fmt.Sprintf(format, o.faulty, o.all, o.firstFault))
	}
	if parts == nil {
		return nil
	}
	return fmt.Errorf("%w: %s", ErrIncomplete, strings.Join(parts, "; "))
}
