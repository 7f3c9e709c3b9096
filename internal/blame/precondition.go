package blame

import (
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// unsaid stands for a precondition that has no short form.
const unsaid = "its arguments are valid"

// Precondition words what a caller must ensure to avoid the failures for which it is to blame.
func (j *Judge) Precondition(failures []*exec.Failure) string {
	var parts []string
	for _, f := range failures {
		var needed []string
		for _, r := range rules {
			blame, texts := r(j, f)
			if needed = append(needed, texts...); blame == term.True {
				needed = texts
				break
			}
		}
		for _, text := range needed {
			if !slices.Contains(parts, text) {
				parts = append(parts, text)
			}
		}
	}
	return strings.Join(parts, " and ")
}

// avoidance is a condition on the inputs under which a failure cannot happen.
func (j *Judge) avoidance(f *exec.Failure) string {
	if kind := f.Site.Failure; IsBounds(kind) && j.ofInputs(f.Operands[0]) && j.ofInputs(f.Operands[1]) && !hopeless(f) {
		index, limit, order := j.Text(f.Operands[0]), j.Text(f.Operands[1]), " <= "
		if kind == ir.IndexBounds {
			order = " < "
		}
		if !f.Operands[0].Range().NonNegative() {
			index = "0 <= " + index
		}
		return index + order + limit
	}
	if conditions := f.Path.Since(*j.Start); len(conditions) > 0 && j.ofInputs(conditions[len(conditions)-1]) {
		return j.Text(term.Not(conditions[len(conditions)-1]))
	}
	return unsaid
}

// hopeless reports whether no argument can be within the bounds, so that a caller must avoid the whole path.
func hopeless(f *exec.Failure) bool {
	index, limit := f.Operands[0], f.Operands[1]
	return limit.IsConst() && (index.IsConst() || f.Site.Failure == ir.IndexBounds && limit.Uint() == 0)
}
