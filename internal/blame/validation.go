package blame

import (
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// These rules of blame come from findings in real packages, which their maintainers would not call faults.

// validated: the function panics on purpose, in its own unit, with a message about misuse.
// One that can return an error has promised to do that instead, unless it panics whatever it gets.
func (j *Judge) validated(f *exec.Failure) (term.Term, []string) {
	isElsewhere := func(frame exec.Frame) bool { return frame.Func.Unit != j.Func.Unit }
	if f.Site.Failure != ir.Explicit || !speaksOfMisuse(j.Func, f.Site.Message, InLoop(f.Stack)) || slices.ContainsFunc(f.Stack, isElsewhere) {
		return term.False, nil
	}
	if f.Site.Position.File != f.Stack[0].Position.File { // the panic of a model
		return term.False, nil
	}
	if !slices.ContainsFunc(f.Stack, branches) && (len(f.Stack) == 1 || !j.Rejects) {
		return term.True, []string{"it is not called"}
	} else if j.Rejects || j.isCertain(f) {
		return term.False, nil
	}
	return term.True, []string{j.avoidance(f)}
}

func branches(frame exec.Frame) bool {
	return slices.ContainsFunc(frame.Func.Body().Blocks, func(b *ir.Block) bool { return len(b.Next) > 1 })
}

// isCertain reports whether no caller can avoid a failure. A history or a concrete run starts from one state of many, and cannot tell.
func (j *Judge) isCertain(f *exec.Failure) bool {
	return j.History == nil && f.Heap == nil && len(f.Path.Since(*j.Start)) == 0
}

// illFormedReceiver: a method that cannot return an error finds too short a list in a field of its receiver, which callers can set.
func (j *Judge) illFormedReceiver(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	if j.Rejects || !IsBounds(f.Site.Failure) {
		return blame, nil
	}
	isLength := func(atom term.Term) bool { return j.isSetting(atom) && j.RegionOf(atom).Role == ir.Length }
	for _, limit := range term.Leaves(f.Operands[1]) {
		if atoms, _, _ := limit.Linear(); slices.ContainsFunc(atoms, isLength) {
			blame = term.Or(blame, term.Selects(f.Operands[1], limit))
		}
	}
	if blame == term.False {
		return blame, nil
	}
	return blame, []string{j.avoidance(f)}
}

// isSetting reports whether a word is a field of the receiver that callers can set, and not one that the function may have changed.
func (j *Judge) isSetting(word term.Term) bool {
	if len(j.Params) == 0 || !j.Params[0].Receiver || len(word.Args()) != 2 || word.Op() != term.OpApp || !j.Machine.Space.Foreign(word) || j.Hidden(word) || word.Arg(0).Field() == nil {
		return false
	}
	owner := word.Arg(0)
	for owner.Field() != nil {
		owner = owner.Arg(0)
	}
	return owner == j.Args[0]
}

// negativeSetting: the bad index or size is a negative field of the receiver whose name says that it is a size.
func (j *Judge) negativeSetting(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	if !IsBounds(f.Site.Failure) && f.Site.Failure != ir.NegativeSize {
		return blame, nil
	}
	for _, word := range UnknownsOf(f.Operands) {
		if word.Sort() == term.I64 && j.isSetting(word) && j.RegionOf(word).Role == ir.Scalar && strings.HasSuffix(j.Text(word), "Size") {
			// The field may be unsigned.
			blame, precondition = term.Or(blame, term.Lt(word, term.Int(0))), append(precondition, j.Text(word)+isSensible)
		}
	}
	return blame, precondition
}

// nilPassedOn: nil is dereferenced on a path that needs a nil interface or func in a field that callers set.
func (j *Judge) nilPassedOn(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	if f.Site.Failure != ir.NilDereference || j.Rejects {
		return blame, nil
	}
	for _, word := range UnknownsOf(f.Path.Conjuncts()) {
		role := j.RegionOf(word).Role
		if len(word.Args()) == 2 && (role == ir.Tag || role == ir.Code) && j.Machine.Space.Foreign(word) && !j.Hidden(word) && f.Path.Decide(term.Eq(word, term.Int(0))) != term.False {
			blame, precondition = term.Or(blame, term.Eq(word, term.Int(0))), append(precondition, j.input(word)+" != nil")
		}
	}
	return blame, precondition
}

// shortDelivery: a callback that was asked for a size has given too little.
func (j *Judge) shortDelivery(f *exec.Failure) (term.Term, []string) {
	if !IsBounds(f.Site.Failure) || len(j.Machine.Ordered) == 0 {
		return term.False, nil
	}
	for _, cell := range UnknownsOf(f.Operands[1:2]) {
		if j.RegionOf(cell).Role == ir.Length && slices.Contains(j.Machine.Ordered, cell) {
			return term.True, []string{"its callbacks give as much as they are asked for"}
		}
	}
	return term.False, nil
}

// senselessSize: a callback has given a size that is negative or huge or, for a BlockSize, which is a constant, zero or another than before.
func (j *Judge) senselessSize(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	if len(j.Machine.Sizes) == 0 {
		return blame, nil
	}
	mentioned, first := UnknownsOf(append(f.Path.Conjuncts(), f.Operands...)), map[string]exec.Hole{}
	for _, hole := range j.Machine.Sizes {
		size := hole.Results[0]
		if !slices.Contains(mentioned, size) {
			continue
		}
		senseless := term.Not(term.Binary(term.OpULt, size, term.Int(HugeCount)))
		if earlier, ok := first[hole.Method]; ok && earlier.Callee == hole.Callee {
			senseless = term.Or(senseless, term.Not(term.Eq(size, earlier.Results[0])))
		} else if strings.HasSuffix(hole.Method, "BlockSize") {
			first[hole.Method], senseless = hole, term.Or(senseless, term.Eq(size, term.Int(0)))
		}
		if f.Path.Decide(senseless) != term.False {
			blame, precondition = term.Or(blame, senseless), []string{"its callbacks give sensible sizes"}
		}
	}
	return blame, precondition
}
