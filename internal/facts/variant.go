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
//
// Likewise a caller that passes a valid index of a list gets a variant that starts from that, and so may give one back.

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
	var premises []*value
	for i, c := range general.contract.cursors {
		if premise, strength := c.premise(b); premise != nil {
			premises = append(premises, premise)
			key += fmt.Sprint(i, "<", strength, " ")
		}
	}
	if key == "" {
		return general.contract
	}
	i := slices.IndexFunc(general.variants, func(v *node) bool { return v.key == key })
	if i < 0 && len(general.variants) == maxVariants {
		return general.contract
	} else if i < 0 {
		i = len(general.variants)
		variant := &node{fn: general.fn, checked: true, issues: general.issues, general: general, known: known, premises: premises, key: key}
		general.variants = append(general.variants, variant)
		f.add(variant)
	}
	return f.contractAt(f.node, general.variants[i])
}

// hasVariants reports whether a function's contract is final, and depends on targets or indices.
func (n *node) hasVariants() bool {
	return n.index == 0 && n.provisional == nil && len(n.contract.selectors)+len(n.contract.cursors) > 0
}

// assumeKnown restricts the first state of a variant to its targets and premises.
func (a *analysis) assumeKnown(s *state) {
	b := a.bind(s, s.regs)
	for _, k := range a.node.known {
		s.assume(a.table.equal(b.value(k.selector), a.table.constant(num(k.target))))
	}
	for _, premise := range a.node.premises {
		s.assume(b.value(premise))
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
