package facts

import (
	"fmt"
	"slices"
)

// A function that calls what it is given has, in its contract, the hazards of all that it could be given:
//
//	func register(v Value) { names = append(names, v.String()) }
//
// A caller that knows the type or the func gets a variant instead: the contract of the same body, for that one target.

// Limits on the variants of one function, which keep the stage near linear.
const (
	maxSelectors = 4
	maxVariants  = 64
)

// binder is an input of a function that selects the target of a call, with the value that a variant takes it to have.
type binder struct {
	selector *value
	target   int64
}

// noteSelector records that the target of a call depends on a word, if callers may know that.
func (a *analysis) noteSelector(word *value) {
	isAtom := word.kind == parameter || word.kind == loaded
	if a.checked && word.input && isAtom && isShallow(word) && len(a.selectors) < maxSelectors && !slices.Contains(a.selectors, word) {
		a.selectors = append(a.selectors, word)
	}
}

// specialise gives the contract of a function for the targets that a call is known to pass.
func (f *frame) specialise(s *state, general *node, args []*value) *Contract {
	var known []binder
	b := f.bind(s.clone(), args)
	key := ""
	for i, selector := range general.contract.selectors {
		word := b.value(selector)
		if target, ok := s.constantOf(word); ok {
			known = append(known, binder{selector, target})
			key += fmt.Sprint(i, "=", target, " ")
		} else {
			f.noteSelector(word)
		}
	}
	if len(known) == 0 {
		return general.contract
	}
	i := slices.IndexFunc(general.variants, func(v *node) bool { return v.key == key })
	if i < 0 && len(general.variants) == maxVariants {
		return general.contract
	} else if i < 0 {
		i = len(general.variants)
		variant := &node{fn: general.fn, checked: true, issues: general.issues, general: general, known: known, key: key}
		general.variants = append(general.variants, variant)
		f.add(variant)
	}
	return f.contractAt(f.node, general.variants[i])
}

// hasVariants reports whether a function's contract is final, and depends on targets.
func (n *node) hasVariants() bool {
	return n.index == 0 && n.provisional == nil && len(n.contract.selectors) > 0
}

// assumeKnown restricts the first state of a variant to its targets.
func (a *analysis) assumeKnown(s *state) {
	b := a.bind(s, s.regs)
	for _, k := range a.node.known {
		s.assume(a.table.equal(b.value(k.selector), a.table.constant(num(k.target))))
	}
}

// allHazards are those of a function and of its variants, through which all its callers come.
func (n *node) allHazards() []*hazard {
	all := slices.Clip(n.contract.hazards)
	for _, variant := range n.variants {
		all = append(all, variant.contract.hazards...)
	}
	return all
}
