package blame

import (
	"slices"
	"strings"
	"unicode"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// nilInArguments: the value that is nil, or that cannot be compared, came from the caller.
func (j *Judge) nilInArguments(f *exec.Failure) (blame term.Term, precondition []string) {
	kind := f.Site.Failure
	blame = term.False
	if kind != ir.NilDereference && kind != ir.NilMap && kind != ir.Uncomparable {
		return blame, nil
	}
	for _, leaf := range term.Leaves(f.Operands[0]) {
		if !j.Machine.Space.Foreign(leaf) || j.isInHiddenList(leaf) {
			continue
		}
		if kind == ir.Uncomparable {
			// Only where the static type promises more than "any" is an odd dynamic type the caller's doing.
			if j.Machine.Space.Meaning(leaf.Symbol()).Region.Universal {
				continue
			}
			precondition = append(precondition, j.input(leaf)+" is comparable")
		} else {
			precondition = append(precondition, j.input(leaf)+" != nil")
		}
		blame = term.Or(blame, term.Selects(f.Operands[0], leaf))
	}
	return blame, precondition
}

// invalidArgument: the path needs an argument that is nil, or is none of its type's constants.
func (j *Judge) invalidArgument(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	var mentioned uint64
	for _, c := range f.Path.Conjuncts() {
		if !j.Assumed(c) {
			mentioned |= c.Symbols()
		}
	}
	for i, arg := range j.Args {
		invalid, text := term.False, j.Text(arg)
		if region := j.Func.Params[i]; region.Nullable() && region.Format == "" && !j.Params[i].Hidden {
			invalid, text = term.Eq(arg, region.Zero()), text+" != nil"
		} else if j.Params[i].Enum != nil {
			invalid, text = term.True, text+" is one of its type's constants"
			for _, constant := range j.Params[i].Enum {
				invalid = term.And(invalid, term.Not(term.Eq(arg, constant)))
			}
		}
		if arg.Symbols()&mentioned != 0 && f.Path.Decide(invalid) != term.False {
			blame, precondition = term.Or(blame, invalid), append(precondition, text)
		}
	}
	return blame, precondition
}

// documented: the function says that it fails so.
func (j *Judge) documented(f *exec.Failure) (term.Term, []string) {
	if !j.Documents(f.Site.Failure) {
		return term.False, nil
	}
	return term.True, []string{j.avoidance(f)}
}

// byConvention: the front end says so.
func (j *Judge) byConvention(f *exec.Failure) (term.Term, []string) {
	if j.Blames == nil || !j.Blames(j.Machine, j.Args, f) {
		return term.False, nil
	}
	return term.True, []string{j.avoidance(f)}
}

// shortOutput: a buffer to be filled is too short.
func (j *Judge) shortOutput(f *exec.Failure) (term.Term, []string) {
	if !IsBounds(f.Site.Failure) {
		return term.False, nil
	}
	atoms, _, _ := f.Operands[1].Linear()
	passedOn := slices.ContainsFunc(atoms, func(atom term.Term) bool {
		i := slices.Index(j.Args, atom)
		return i >= 0 && j.Params[i].Output
	})
	output := slices.IndexFunc(j.Params, func(p check.Param) bool { return p.Output })
	if output < 0 || !passedOn && (!f.Site.Output || len(f.Stack) > 1) {
		return term.False, nil
	}
	return term.Le(term.Int(0), f.Operands[0]), []string{j.Params[output].Name + " is long enough"}
}

// argumentOutOfRange: an argument, or its length, is itself the bad index, size or divisor.
func (j *Judge) argumentOutOfRange(f *exec.Failure) (term.Term, []string) {
	kind, blamed := f.Site.Failure, false
	switch {
	case j.Rejects:
	case IsBounds(kind):
		index, limit := f.Operands[0], f.Operands[1]
		if kind == ir.IndexBounds {
			limit = term.Base(limit) // b = b[2:] and then b[1] is still about len(b)
		}
		blamed = j.isArgument(index) && !j.isSize(index) || (index.IsConst() || j.isSize(index)) && j.isSize(limit) ||
			j.isSize(index) && limit.IsConst()
		if j.isEnumerated(index) && limit.IsConst() {
			return term.False, nil // a table must have all the constants, and invalidArgument blames the rest
		}
		blamed = blamed && index != f.Operands[1] && !j.movesLimit(f) // no argument makes s[len(s)] right
	case kind == ir.DivideByZero || kind == ir.NegativeShift || kind == ir.NegativeSize || kind == ir.Oversize:
		blamed = j.isArgument(f.Operands[0])
	}
	if blamed {
		return term.True, []string{j.avoidance(f)}
	} else if !j.Rejects && kind == ir.Oversize {
		return j.hugeArgument(f)
	} else if !j.Rejects && (IsBounds(kind) || kind == ir.NegativeSize) {
		blame, precondition := j.senselessCount(f.Operands[0])
		if kind == ir.SliceBounds && blame == term.False { // as in b[off : off+n]
			return j.senselessCount(f.Operands[1])
		}
		return blame, precondition
	}
	return term.False, nil
}

// movesLimit reports whether the function has itself emptied the list that it indexes, or replaces it in a loop.
func (j *Judge) movesLimit(f *exec.Failure) bool {
	limit := f.Operands[1]
	if limit.IsConst() {
		return f.Site.Failure == ir.IndexBounds && limit.Uint() == 0 && j.History == nil && f.Heap == nil
	}
	isVariable := func(word term.Term) bool { return len(word.Args()) == 0 && !slices.Contains(j.Args, word) }
	atoms, _, _ := limit.Linear()
	return InLoop(f.Stack) && slices.ContainsFunc(atoms, isVariable)
}

// HugeCount is more elements than any caller means to ask for.
const HugeCount = 1 << 32

// isSensible ends a precondition on a number, and holds whether its type has a sign or not.
const isSensible = " is neither negative nor huge"

// hugeArgument: a size that is too large is computed from an argument that is huge itself.
func (j *Judge) hugeArgument(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	causes := f.Operands[:1]
	if causes[0].IsConst() { // a helper may have given a limit in its place
		causes = f.Path.Conjuncts()
	}
	for i, arg := range j.Args {
		if arg.Sort() == term.I64 && j.Func.Params[i].Role == ir.Scalar && !j.Params[i].Hidden && slices.Contains(UnknownsOf(causes), arg) {
			blame = term.Or(blame, term.Not(term.Binary(term.OpULt, arg, term.Int(HugeCount))))
			precondition = append(precondition, j.Text(term.Lt(arg, term.Int(HugeCount))))
		}
	}
	return blame, precondition
}

// senselessCount: the bad index or size is something plus an argument that is negative.
func (j *Judge) senselessCount(operand term.Term) (blame term.Term, precondition []string) {
	blame = term.False
	if operand.Op() == term.OpIte && len(term.Leaves(operand)) <= 4 {
		for _, leaf := range term.Leaves(operand) {
			senseless, texts := j.senselessCount(leaf)
			blame, precondition = term.Or(blame, term.And(term.Selects(operand, leaf), senseless)), append(precondition, texts...)
		}
		return blame, precondition
	}
	atoms, coefs, _ := operand.Linear()
	for i, atom := range atoms {
		for _, leaf := range term.Leaves(atom) {
			if coefs[i] != 1 || leaf.Sort() != term.I64 || !j.isArgument(leaf) || j.isSize(leaf) {
				continue
			}
			senseless := term.Lt(leaf, term.Int(0))
			blame = term.Or(blame, term.And(term.Selects(atom, leaf), senseless))
			if i := slices.Index(j.Args, leaf); i >= 0 && j.Params[i].Unsigned {
				precondition = append(precondition, j.Text(leaf)+isSensible)
			} else {
				precondition = append(precondition, j.Text(term.Not(senseless)))
			}
		}
	}
	return blame, precondition
}

// rejectedByName: a function with no way to return an error tests a number, and panics with a message that names it.
func (j *Judge) rejectedByName(f *exec.Failure) (term.Term, []string) {
	conditions := f.Path.Conjuncts()
	if j.Rejects || f.Site.Message == "" || f.Site.Failure.IsBreach() || len(conditions) == 0 {
		return term.False, nil
	}
	words := strings.FieldsFunc(f.Site.Message, func(r rune) bool { return !unicode.IsLetter(r) })
	for i, arg := range j.Args {
		if name := j.Params[i].Name; len(name) > 2 && j.Func.Params[i].Role == ir.Scalar && slices.Contains(words, name) &&
			conditions[len(conditions)-1].Symbols() == arg.Symbols() {
			return term.True, []string{j.avoidance(f)}
		}
	}
	return term.False, nil
}

// passedOn: a function with no way to return an error gives the library a number or a list as it has got it.
func (j *Judge) passedOn(f *exec.Failure) (term.Term, []string) {
	conditions := f.Path.Since(*j.Start)
	if j.Rejects || !f.Site.Demand || len(conditions) == 0 {
		return term.False, nil
	}
	causes := UnknownsOf(conditions[len(conditions)-1:])
	isPassed := func(cause term.Term) bool {
		return j.isArgument(cause) && cause.Sort() == term.I64 && isData(j.RegionOf(cause))
	}
	if len(causes) == 0 || slices.ContainsFunc(causes, func(cause term.Term) bool { return !isPassed(cause) }) {
		return term.False, nil
	}
	return term.True, []string{j.avoidance(f)}
}

// argumentOf is the index of the argument that a word is or widens, or -1.
func (j *Judge) argumentOf(t term.Term) int {
	for t.Op() == term.OpZExt || t.Op() == term.OpSExt {
		t = t.Arg(0)
	}
	return slices.Index(j.Args, t)
}

func (j *Judge) isArgument(t term.Term) bool {
	i := j.argumentOf(t)
	return i >= 0 && !j.Params[i].Hidden && !j.Params[i].Earlier
}

func (j *Judge) isEnumerated(t term.Term) bool {
	i := j.argumentOf(t)
	return j.isArgument(t) && j.Params[i].Enum != nil && j.Params[i].Offered
}

// isSize reports whether t is the length or the capacity of an argument.
func (j *Judge) isSize(t term.Term) bool {
	atoms, coefs, constant := t.Linear()
	for i, atom := range atoms {
		if coefs[i] != 1 || !j.isArgument(atom) || j.RegionOf(atom).Role != ir.Length {
			return false
		}
	}
	return constant == 0 && (len(atoms) == 1 || len(atoms) == 2 && atoms[1].ID() == atoms[0].ID()+1)
}
