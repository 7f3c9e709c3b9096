package summary

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Callees answers the questions of one Machine's runs about the functions that they call.
type Callees struct {
	Builder *Builder
	Machine *exec.Machine
	// Assumed lists what the forms that were asked for take for granted.
	Assumed []string
	// Weakened counts the summaries given out that are good for proofs only.
	Weakened int

	nested bool
	asked  map[key]*entry
	parts  []*entry // those of asked, in order
}

// Obligations lists what all the forms that were asked for rest on.
func (c *Callees) Obligations() (all []smt.Obligation) {
	seen := map[*entry]bool{}
	for work := slices.Clone(c.parts); len(work) > 0; work = work[1:] {
		if e := work[0]; !seen[e] {
			seen[e], all, work = true, append(all, e.obligations...), append(work, e.parts...)
		}
	}
	return all
}

// get charges the machine as if it had built the form itself, so that its effort does not depend on who did.
func (c *Callees) get(k key) *entry {
	e := c.asked[k]
	if e == nil {
		if c.asked == nil {
			c.asked = map[key]*entry{}
		}
		if e = c.Builder.get(k); c.nested {
			c.Builder.Process.Reset()
		} else {
			c.Machine.Budget.Spend(e.effort / 4)
		}
		c.Machine.Uses.Note(exec.Use{Kind: exec.Included, Func: k.fn, Part: e.uses})
		c.asked[k], c.parts, c.Assumed = e, append(c.parts, e), append(c.Assumed, e.assumed...)
	}
	return e
}

// Preference says which summaries a proof composes.
type Preference uint8

// The preferences.
const (
	// OnlyExact runs the body where there is no exact summary.
	OnlyExact Preference = iota
	// ExactIfSmall takes a weak summary where the exact one is missing or would expand too far.
	ExactIfSmall
	// WeakForLoops does the same for much less expansion, and runs the body where the exact summary is small.
	WeakForLoops
)

const maxExpanded = 5000

type chooser func(fn *ir.Func) *exec.Summary

// Choose runs the body where the arguments are known, which is cheaper and loses nothing.
func (choose chooser) Choose(fn *ir.Func, args []term.Term) (summary *exec.Summary, leave bool) {
	if exec.Known(args) {
		return nil, false
	}
	return choose(fn), false
}

// ForProof gives summaries that cover all executions.
func (c *Callees) ForProof(preference Preference) exec.Summaries {
	return chooser(func(fn *ir.Func) *exec.Summary {
		e := c.get(key{fn: fn})
		summary := e.summary
		switch {
		case preference == WeakForLoops && (summary != nil && e.expanded <= maxWeak || fn.Hidden && summary != nil):
			if summary.Fused() { // its body would be run once for each of the calls that it makes as one
				return summary
			}
			return nil
		case preference == OnlyExact || preference == ExactIfSmall && summary != nil && e.expanded <= maxExpanded:
			return summary
		}
		if weaker := c.get(key{fn: fn, form: weak}).summary; weaker != nil {
			if summary = weaker; weaker.Precision == exec.Over {
				c.Weakened++
			}
		}
		return summary
	})
}

// ForSearch gives summaries whose executions can all happen: the exact ones and, with a depth, bounded ones.
func (c *Callees) ForSearch(depth int) exec.Summaries {
	return chooser(func(fn *ir.Func) *exec.Summary {
		if summary := c.get(key{fn: fn}).summary; summary != nil || depth == 0 {
			return summary
		}
		return c.get(key{fn: fn, form: bounded, depth: depth}).summary
	})
}

type forest struct {
	*Callees
	key
}

func (f forest) Tree(fn *ir.Func, args []term.Term) *exec.Tree {
	// The front end's own plumbing is short, and is mostly decided by its arguments.
	if f.fn = fn; exec.Known(args) || fn.Hidden {
		return nil
	}
	return f.get(f.key).tree
}

// ForPaths gives memoization trees.
func (c *Callees) ForPaths(depth int, heuristic exec.Heuristic) exec.Trees {
	return forest{c, key{form: tree, depth: depth, heuristic: heuristic}}
}
