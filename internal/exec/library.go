package exec

import (
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

var libraryTags = term.Unsigned(term.I64, ir.FirstLibraryType, ir.FirstLibraryType+ir.MaxLength)

// isLibrary reports whether a tag is one that a contract gave for some type of the library.
func isLibrary(tag term.Term) bool {
	return !tag.IsConst() && tag.Sort() == term.I64 && libraryTags.Covers(tag.Range())
}

// callLibrary is a Hole for a method of such a type. It writes only what it is handed, and a Write not even that.
func (r *run) callLibrary(f *frame, s *State, in *ir.Instr, operands []term.Term) bool {
	const receiverWords = 3
	rest, fresh := &ir.Instr{Args: in.Args[receiverWords:]}, false
	if len(addresses(f, rest, operands[receiverWords:])) > 0 && in.Text != "Write" {
		if r.callOut(f, s, rest, operands[receiverWords:], heap.Invented) == nil {
			return false
		}
		fresh = true
	}
	// What is in an interface that admits every type, such as a context's value, may be the program's own.
	anything := slices.ContainsFunc(in.Dst, func(reg ir.Reg) bool { return f.body.Regs[reg].Universal })
	results := r.invent(f, s, in, in.Text+"()", heap.Invented, fresh || anything)
	for i, reg := range in.Dst {
		if f.body.Regs[reg].Role == ir.Tag && !anything {
			some := term.Add(term.Int(ir.FirstLibraryType), r.Space.Table.Var("type", term.Unsigned(term.I64, 0, ir.MaxLength)))
			s.Words[reg] = term.Ite(term.Eq(results[i], term.Int(0)), term.Int(0), some)
		}
	}
	return true
}

// letWrite runs a Clobber.
func (r *run) letWrite(f *frame, s *State, in *ir.Instr) bool {
	operands, origin := s.values(in.Args), heap.Supplied
	if in.Text != ir.ByMethods {
		return r.callOut(f, s, in, operands, heap.Invented) != nil
	}
	tags := slices.DeleteFunc(slices.Clone(term.Leaves(s.Path.Simplify(operands[0]))), func(tag term.Term) bool { return isLibrary(tag) || tag == term.Int(0) })
	if len(tags) == 0 {
		return true
	} else if slices.ContainsFunc(tags, func(tag term.Term) bool { return !r.Space.Foreign(tag) }) {
		origin = heap.Invented
	} else if r.Holes = append(r.Holes, Hole{Callee: tags[0], Method: in.Text, Path: s.Path}); r.Mode != Prove {
		return true // as for any Hole
	}
	return r.callOut(f, s, in, operands, origin) != nil
}

// isHidden reports whether a word of the inputs is reached through a field that callers cannot set.
func (r *run) isHidden(word term.Term) bool {
	for ; len(word.Args()) > 0; word = word.Arg(0) {
		if field := word.Field(); field != nil && field.Hidden {
			return true
		}
	}
	return slices.Contains(r.HiddenArgs, word)
}

// answer runs a Concrete.
func (r *run) answer(s *State, in *ir.Instr) term.Term {
	switch in.Text {
	case ir.IfKnown:
		return term.MapLeaves(s.simple(in.Args[0]), func(leaf term.Term) term.Term { return term.Truth(leaf.IsConst() || r.Guide != nil) })
	case ir.IfSupplied, ir.IfHanded:
		selector := s.simple(in.Args[0])
		return term.Truth(r.Mode != Prove || r.Space.Foreign(selector) && (in.Text == ir.IfSupplied || !r.isHidden(selector)) || isLibrary(selector))
	case ir.IfTrying:
		return term.Truth(r.Mode == Concrete && r.Print == nil)
	case ir.IfFacts:
		return term.False
	case ir.IfTracking:
		return term.Truth(r.Tracked != "")
	case ir.IfObserved:
		return term.Truth(r.Observer != nil)
	}
	r.TookOneOrder = r.TookOneOrder || in.Text == ir.ForOrder
	return term.Truth(!r.coversChoices())
}
