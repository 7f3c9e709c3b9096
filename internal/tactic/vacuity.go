package tactic

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// vacuity names an assumption that paths may come to and that no input is known to get past, if there is one.
func (a *Analysis) vacuity() string {
	// By position, since a weakened function has copies of the instructions.
	all, met := a.cover.outcome.Restrictions, map[ir.Position]bool{}
	if len(all) > 0 && !a.Weaken { // a weakened proof starts paths from anywhere
		a.aside(func() { a.noteMet(all, met) })
	}
	for _, r := range all {
		if met[*r.Instr.Position] || a.glance(r.Path).Answer == smt.Unsat {
			continue
		}
		what := r.Instr.Text + " at " + r.Instr.Position.Short()
		i := slices.IndexFunc(all, func(o exec.Restriction) bool {
			return o.Instr == r.Instr && a.glance(o.Path, o.Holds).Answer != smt.Unsat
		})
		if i < 0 {
			return fmt.Sprintf("nothing satisfies %s, so a proof would say nothing", what)
		} else if !a.meet(all[i], met) {
			return fmt.Sprintf("no input was found that satisfies %s, so a proof may say nothing", what)
		}
	}
	return ""
}

// noteMet adds the assumptions that some execution gets past.
func (a *Analysis) noteMet(all []exec.Restriction, met map[ir.Position]bool) {
	for _, r := range all {
		if r.Real && !met[*r.Instr.Position] && a.solver.Check(r.Path, r.Holds).Answer == smt.Sat {
			met[*r.Instr.Position] = true
		}
	}
}

// meet searches for an input that gets past an assumption. A proof's model will not do: it knows only parts of loops and quantifiers.
func (a *Analysis) meet(r exec.Restriction, met map[ir.Position]bool) bool {
	search := func(args []term.Term, from, to int) {
		a.aside(func() {
			for depth := from; depth <= to && !met[*r.Instr.Position] && a.budget.Left > 0; depth *= 2 {
				start := a.entering()
				start.Words = slices.Clone(args)
				outcome := a.machine.Run(a.Func, start, exec.Policy{Mode: exec.Search, Depth: depth})
				a.noteMet(outcome.Restrictions, met)
			}
		})
	}
	search(a.Args, 1, shallowDepth)
	if !met[*r.Instr.Position] {
		if sized := a.sizedFor(r); sized != nil {
			search(sized, 1, shallowDepth)
		}
		search(a.Args, 2*shallowDepth, maxDepth)
	}
	return met[*r.Instr.Position]
}

// sizedFor gives the numbers among the arguments small values that the proof allows, since constant loops run to any depth.
func (a *Analysis) sizedFor(r exec.Restriction) []term.Term {
	for limit := int64(16); limit <= 1<<12; limit *= 4 {
		result := a.glance(r.Path, r.Holds, a.lengthsAtMost(a.Args, limit), integersAtMost(a.Args, limit))
		if result.Answer != smt.Sat {
			continue
		}
		sized := slices.Clone(a.Args)
		for i, arg := range sized {
			if arg.Sort().IsNumber() && a.RegionOf(arg).Role <= ir.Length {
				sized[i] = result.Model.Value(arg)
			}
		}
		return sized
	}
	return nil
}
