package check

import (
	"regexp"
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// These rules of blame come from findings in real packages, which their maintainers would not call faults.

var (
	// signed matches a message that starts with the name of its package or function.
	signed = regexp.MustCompile(`^[\w./]+(\(\))?: \S+ \S`)
	// reproach matches the messages that tell a caller what it has done wrong, and confession those that own a fault.
	reproach   = regexp.MustCompile(signed.String() + `|(?i)\b(must|invalid|illegal|cannot|can't|unable to|attempting to|redefined|already|duplicate|more than|required|requires|not (allowed|supported|implemented)|unsupported|are (accepted|allowed))\b`)
	confession = regexp.MustCompile(`(?i)unreachable|impossible|internal|\bbug\b|happen|invariant|assert|unexpected|\bstate\b`)
)

func isData(r *ir.Region) bool { return r.Role <= ir.Length }

// validated: the function panics on purpose, in its own unit and before any loop, with a message about misuse.
// One that only registers or makes something, or that signs with its own name, may do so in a loop too. One that can return an error has promised to do that instead, unless it panics whatever it gets.
func (a *analysis) validated(f *exec.Failure) (term.Term, []string) {
	if f.Site.Failure != ir.Explicit {
		return term.False, nil
	}
	message := f.Site.Message
	reproaches := reproach.MatchString(message)
	registers := len(strings.Fields(message)) > 3 && !slices.ContainsFunc(a.Func.Results, isData)
	signer, _, _ := strings.Cut(message, ":")
	ownName := signed.MatchString(message) && strings.HasSuffix(a.Func.Name, "."+strings.TrimSuffix(signer, "()"))
	if !reproaches && !registers || confession.MatchString(message) ||
		inLoop(f.Stack) && !ownName && (!registers || !reproaches) || slices.ContainsFunc(f.Stack, func(frame exec.Frame) bool { return frame.Func.Unit != a.Func.Unit }) {
		return term.False, nil
	}
	if !slices.ContainsFunc(f.Stack, branches) && (len(f.Stack) == 1 || !a.Rejects) {
		return term.True, []string{"it is not called"}
	} else if a.Rejects || a.isCertain(f) {
		return term.False, nil
	}
	return term.True, []string{a.avoidance(f)}
}

func branches(frame exec.Frame) bool {
	return slices.ContainsFunc(frame.Func.Body().Blocks, func(b *ir.Block) bool { return len(b.Next) > 1 })
}

// isCertain reports whether no caller can avoid a failure. A history or a concrete run starts from one state of many, and cannot tell.
func (a *analysis) isCertain(f *exec.Failure) bool {
	return a.history == nil && f.Heap == nil && len(f.Path.Since(a.start)) == 0
}

// inLoop reports whether some function of a stack is in a loop, or past one.
func inLoop(stack []exec.Frame) bool {
	return slices.ContainsFunc(stack, func(frame exec.Frame) bool {
		return slices.ContainsFunc(frame.Func.Body().Blocks, func(b *ir.Block) bool { return b.IsHead() && b.Loop.Position.Line <= frame.Position.Line })
	})
}

// illFormedReceiver: a method that cannot return an error finds too short a list in a field of its receiver, which callers can set.
func (a *analysis) illFormedReceiver(f *exec.Failure) (blame term.Term, precondition []string) {
	if blame = term.False; a.Rejects || !isBounds(f.Site.Failure) {
		return blame, nil
	}
	isLength := func(atom term.Term) bool { return a.isSetting(atom) && a.regionOf(atom).Role == ir.Length }
	for _, limit := range term.Leaves(f.Operands[1]) {
		if atoms, _, _ := limit.Linear(); slices.ContainsFunc(atoms, isLength) {
			blame = term.Or(blame, term.Selects(f.Operands[1], limit))
		}
	}
	if blame == term.False {
		return blame, nil
	}
	return blame, []string{a.avoidance(f)}
}

// isSetting reports whether a word is a field of the receiver that callers can set, and not one that the function may have changed.
func (a *analysis) isSetting(word term.Term) bool {
	if len(a.Params) == 0 || !a.Params[0].Receiver || len(word.Args()) != 2 || word.Op() != term.OpApp || !a.machine.Space.Foreign(word) || a.hidden(word) || word.Arg(0).Field() == nil {
		return false
	}
	owner := word.Arg(0)
	for owner.Field() != nil {
		owner = owner.Arg(0)
	}
	return owner == a.args[0]
}

// negativeSetting: the bad index or size is a negative field of the receiver whose name says that it is a size.
func (a *analysis) negativeSetting(f *exec.Failure) (blame term.Term, precondition []string) {
	if blame = term.False; !isBounds(f.Site.Failure) && f.Site.Failure != ir.NegativeSize {
		return blame, nil
	}
	for _, word := range unknownsOf(f.Operands) {
		if word.Sort() == term.I64 && a.isSetting(word) && a.regionOf(word).Role == ir.Scalar && strings.HasSuffix(a.text(word), "Size") {
			// The field may be unsigned.
			blame, precondition = term.Or(blame, term.Lt(word, term.Int(0))), append(precondition, a.text(word)+isSensible)
		}
	}
	return blame, precondition
}

// nilPassedOn: nil is dereferenced on a path that needs a nil interface or func in a field that callers set.
func (a *analysis) nilPassedOn(f *exec.Failure) (blame term.Term, precondition []string) {
	if blame = term.False; f.Site.Failure != ir.NilDereference || a.Rejects {
		return blame, nil
	}
	for _, word := range unknownsOf(f.Path.Conjuncts()) {
		role := a.regionOf(word).Role
		if len(word.Args()) == 2 && (role == ir.Tag || role == ir.Code) && a.machine.Space.Foreign(word) && !a.hidden(word) && f.Path.Decide(term.Eq(word, term.Int(0))) != term.False {
			blame, precondition = term.Or(blame, term.Eq(word, term.Int(0))), append(precondition, a.input(word)+" != nil")
		}
	}
	return blame, precondition
}

// shortDelivery: a callback that was asked for a size has given too little.
func (a *analysis) shortDelivery(f *exec.Failure) (term.Term, []string) {
	if !isBounds(f.Site.Failure) || len(a.machine.Ordered) == 0 {
		return term.False, nil
	}
	for _, cell := range unknownsOf(f.Operands[1:2]) {
		if a.regionOf(cell).Role == ir.Length && slices.Contains(a.machine.Ordered, cell) {
			return term.True, []string{"its callbacks give as much as they are asked for"}
		}
	}
	return term.False, nil
}

// senselessSize: a callback has given a size that is negative or huge or, for a BlockSize, which is a constant, zero or another than before.
func (a *analysis) senselessSize(f *exec.Failure) (blame term.Term, precondition []string) {
	if blame = term.False; len(a.machine.Sizes) == 0 {
		return blame, nil
	}
	mentioned, first := unknownsOf(append(f.Path.Conjuncts(), f.Operands...)), map[string]exec.Hole{}
	for _, hole := range a.machine.Sizes {
		size := hole.Results[0]
		if !slices.Contains(mentioned, size) {
			continue
		}
		senseless := term.Not(term.Binary(term.OpULt, size, term.Int(hugeCount)))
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
