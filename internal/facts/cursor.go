package facts

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// maxCursors bounds those of one function.
const maxCursors = 3

// cursor is a number among a function's arguments that may be a place in a list among them.
// It has the conditions that the number is an index of the list, and that it is that or the list's length.
type cursor [2]*value

// cursors lists those that are worth a variant: the function may fail on a number, or gives one back.
func (a *analysis) cursors() (all []cursor) {
	isNumeric := func(e event) bool { return !e.breaks() && (e.culprit == nil || e.culprit.nilWord() == nil) }
	if !a.checked || a.node.general != nil || !slices.ContainsFunc(a.fn.Results, isInt) && !slices.ContainsFunc(a.events, isNumeric) {
		return nil
	}
	t := a.table
	params := t.parameters(a.fn)
	for i, index := range a.fn.Params {
		for j, length := range a.fn.Params {
			isCapacity := j > 0 && a.fn.Params[j-1].Role == ir.Length
			if isInt(index) && length.Role == ir.Length && !isCapacity && len(all) < maxCursors {
				isNatural := t.atMost(never, 0, params[i])
				all = append(all, cursor{t.and(isNatural, t.atMost(params[i], 1, params[j])), t.and(isNatural, t.atMost(params[i], 0, params[j]))})
			}
		}
	}
	return all
}

func isInt(r *ir.Region) bool { return r.Role == ir.Scalar && r.Sort == term.I64 }

// premise is the strongest of the conditions that a call is known to meet, or nil, with its index.
func (c cursor) premise(call *binding) (*value, int) {
	for i, cond := range c {
		if call.state.isTrue(call.value(cond)) {
			return cond, i
		}
	}
	return nil, 0
}
