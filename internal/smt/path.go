package smt

import (
	"math/bits"
	"slices"

	"cosym/internal/smt/bounds"
	"cosym/internal/term"
)

// Path is a path condition, with the bounds that follow from it. It is a
// value; the zero Path is the condition "true".
type Path struct {
	bounds.Facts
	last  *link
	audit *Audit
}

// A link is one conjunct. Its share is the part of the paths through its parent
// that it stands for, counting a half for each decision. When the shares of
// merging states add up to the whole, no path has left since they forked, and
// their conditions cancel without any reasoning about them.
type link struct {
	parent *link
	cond   term.Term
	depth  int
	share  uint64
}

const whole = 1 << 63

func (l *link) length() int {
	if l == nil {
		return 0
	}
	return l.depth
}

// Assume adds a condition. It reports false if the bounds show that the path is then infeasible.
func (p *Path) Assume(cond term.Term) bool {
	if cond.IsConst() {
		return cond == term.True
	}
	p.last = &link{p.last, cond, p.last.length() + 1, whole / 2}
	feasible := p.Facts.Assume(cond)
	if !feasible && p.audit != nil {
		p.concluded(term.False)
	}
	return feasible
}

// Same reports whether the two are one condition, by construction.
func (p Path) Same(o Path) bool { return p.last == o.last }

// Conjuncts lists the conditions, oldest first.
func (p Path) Conjuncts() []term.Term { return p.Since(Path{}) }

// Since lists the conditions that p has added to an earlier path.
func (p Path) Since(earlier Path) []term.Term {
	all, _ := suffix(p.last, ancestor(p.last, earlier.last))
	return all
}

// SharedDepth is the number of conjuncts that the paths have in common.
func SharedDepth(a, b Path) int { return ancestor(a.last, b.last).length() }

func ancestor(a, b *link) *link {
	for a != b {
		if a.length() < b.length() {
			a, b = b, a
		}
		a = a.parent
	}
	return a
}

func suffix(l, stop *link) (conds []term.Term, share uint64) {
	for share = whole; l != stop; l = l.parent {
		conds = append(conds, l.cond)
		hi, lo := bits.Mul64(share, l.share)
		share = hi<<1 | lo>>63
	}
	slices.Reverse(conds)
	return conds, share
}

// Merge joins two paths that exclude each other because they come from the two
// sides of a branch. On the merged path, guard holds exactly where a does.
func Merge(a, b Path) (merged Path, guard term.Term) {
	root := ancestor(a.last, b.last)
	condsA, shareA := suffix(a.last, root)
	condsB, shareB := suffix(b.last, root)
	merged = Path{Facts: bounds.Join(a.Facts, b.Facts), last: root, audit: a.audit}
	var either term.Term
	if len(condsA) > 0 && len(condsB) > 0 && condsA[0] == term.Not(condsB[0]) {
		if guard = condsA[0]; shareA+shareB < whole {
			either = term.Ite(guard, term.And(condsA[1:]...), term.And(condsB[1:]...))
		}
	} else {
		onA, onB := term.And(condsA...), term.And(condsB...)
		if guard, either = onA, term.Or(onA, onB); len(condsB) < len(condsA) {
			guard = term.Not(onB)
		}
	}
	if shareA+shareB < whole {
		merged.last = &link{root, either, root.length() + 1, shareA + shareB}
		merged.Facts.Assume(either)
	}
	return merged, guard
}
