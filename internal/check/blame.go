package check

import (
	"slices"
	"strings"
	"unicode"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// A rule gives the condition under which the caller is to blame for a failure,
// and the precondition that rules it out; or False.
type rule func(a *analysis, f *exec.Failure) (blame term.Term, precondition []string)

var rules = []rule{
	(*analysis).nilInArguments,
	(*analysis).invalidArgument,
	(*analysis).documented,
	(*analysis).byConvention,
	(*analysis).rejectedByName,
	(*analysis).validated,
	(*analysis).shortOutput,
	(*analysis).argumentOutOfRange,
	(*analysis).illFormedReceiver,
	(*analysis).negativeSetting,
	(*analysis).nilPassedOn,
	(*analysis).shortDelivery,
	(*analysis).senselessSize,
	(*analysis).misuse,
	(*analysis).earlierArgument,
}

func (a *analysis) blame(f *exec.Failure) term.Term {
	blame := term.False
	for _, r := range rules {
		if !a.strict && a.goal == nil && blame != term.True {
			condition, _ := r(a, f)
			blame = term.Or(blame, condition)
		}
	}
	return blame
}

// blameOnEntry is the blame if the fields that a proof has forgotten still have the values that the caller gave them, as they may in a real run.
func (a *analysis) blameOnEntry(s *suspect) term.Term {
	blame := term.False
	for _, f := range s.failures {
		entry := term.Substitution{Known: map[term.Term]term.Term{}}
		for _, cell := range unknownsOf(f.Operands) {
			region := a.machine.Space.Meaning(cell.Symbol()).Region
			if region != nil && len(cell.Args()) == 2 && !a.machine.Space.Foreign(cell) && a.machine.Space.Foreign(cell.Arg(0)) {
				entry.Known[cell] = a.entering().Heap.Read(region, cell.Arg(0), cell.Arg(1))
			}
		}
		if len(entry.Known) == 0 {
			continue
		}
		unchanged := *f
		unchanged.Operands = slices.Clone(f.Operands)
		for i, operand := range f.Operands {
			for _, leaf := range term.Leaves(operand) {
				if first := entry.Apply(leaf); first != leaf {
					unchanged.Operands[i] = first
				}
			}
		}
		fails, culprit := term.True, unchanged.Operands[0]
		if isNil(f.Site.Failure) {
			fails = term.Eq(culprit, term.Const(culprit.Sort(), 0))
		}
		blame = term.Or(blame, term.And(fails, a.blame(&unchanged)))
	}
	return blame
}

// nilInArguments: the value that is nil, or that cannot be compared, came from the caller.
func (a *analysis) nilInArguments(f *exec.Failure) (blame term.Term, precondition []string) {
	kind := f.Site.Failure
	if blame = term.False; kind != ir.NilDereference && kind != ir.NilMap && kind != ir.Uncomparable {
		return blame, nil
	}
	for _, leaf := range term.Leaves(f.Operands[0]) {
		if !a.machine.Space.Foreign(leaf) {
			continue
		}
		if kind == ir.Uncomparable {
			// Only where the static type promises more than "any" is an odd dynamic type the caller's doing.
			if a.machine.Space.Meaning(leaf.Symbol()).Region.Universal {
				continue
			}
			precondition = append(precondition, a.input(leaf)+" is comparable")
		} else {
			precondition = append(precondition, a.input(leaf)+" != nil")
		}
		blame = term.Or(blame, term.Selects(f.Operands[0], leaf))
	}
	return blame, precondition
}

// invalidArgument: the path needs an argument that is nil, or is none of its type's constants.
func (a *analysis) invalidArgument(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	var mentioned uint64
	for _, c := range f.Path.Conjuncts() {
		if a.objects.assumer == nil || !a.objects.assumer.Added(c) {
			mentioned |= c.Symbols()
		}
	}
	for i, arg := range a.args {
		invalid, text := term.False, a.text(arg)
		if region := a.Func.Params[i]; region.Nullable() && region.Format == "" && !a.Params[i].Hidden {
			invalid, text = term.Eq(arg, region.Zero()), text+" != nil"
		} else if a.Params[i].Enum != nil {
			invalid, text = term.True, text+" is one of its type's constants"
			for _, constant := range a.Params[i].Enum {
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
func (a *analysis) documented(f *exec.Failure) (term.Term, []string) {
	if !a.Documents(f.Site.Failure) {
		return term.False, nil
	}
	return term.True, []string{a.avoidance(f)}
}

// byConvention: the front end says so.
func (a *analysis) byConvention(f *exec.Failure) (term.Term, []string) {
	if a.Blames == nil || !a.Blames(a.machine, a.args, f) {
		return term.False, nil
	}
	return term.True, []string{a.avoidance(f)}
}

func isBounds(kind ir.Failure) bool {
	return kind == ir.IndexBounds || kind == ir.SliceBounds || kind == ir.Conversion
}

// shortOutput: a buffer to be filled is too short.
func (a *analysis) shortOutput(f *exec.Failure) (term.Term, []string) {
	if !isBounds(f.Site.Failure) {
		return term.False, nil
	}
	atoms, _, _ := f.Operands[1].Linear()
	passedOn := slices.ContainsFunc(atoms, func(atom term.Term) bool {
		i := slices.Index(a.args, atom)
		return i >= 0 && a.Params[i].Output
	})
	output := slices.IndexFunc(a.Params, func(p Param) bool { return p.Output })
	if output < 0 || !passedOn && (!f.Site.Output || len(f.Stack) > 1) {
		return term.False, nil
	}
	return term.Le(term.Int(0), f.Operands[0]), []string{a.Params[output].Name + " is long enough"}
}

// argumentOutOfRange: an argument, or its length, is itself the bad index, size or divisor.
func (a *analysis) argumentOutOfRange(f *exec.Failure) (term.Term, []string) {
	kind, blamed := f.Site.Failure, false
	switch {
	case a.Rejects:
	case isBounds(kind):
		index, limit := f.Operands[0], f.Operands[1]
		if kind == ir.IndexBounds {
			limit = term.Base(limit) // b = b[2:] and then b[1] is still about len(b)
		}
		blamed = a.isArgument(index) && !a.isSize(index) || (index.IsConst() || a.isSize(index)) && a.isSize(limit) ||
			a.isSize(index) && limit.IsConst()
	case kind == ir.DivideByZero || kind == ir.NegativeShift || kind == ir.NegativeSize || kind == ir.Oversize:
		blamed = a.isArgument(f.Operands[0])
	}
	if blamed {
		return term.True, []string{a.avoidance(f)}
	} else if !a.Rejects && kind == ir.Oversize {
		return a.hugeArgument(f)
	} else if !a.Rejects && (isBounds(kind) || kind == ir.NegativeSize) {
		blame, precondition := a.senselessCount(f.Operands[0])
		if kind == ir.SliceBounds && blame == term.False { // as in b[off : off+n]
			return a.senselessCount(f.Operands[1])
		}
		return blame, precondition
	}
	return term.False, nil
}

// hugeCount is more elements than any caller means to ask for.
const hugeCount = 1 << 32

// isSensible ends a precondition on a number, and holds whether its type has a sign or not.
const isSensible = " is neither negative nor huge"

// hugeArgument: a size that is too large is computed from an argument that is huge itself.
func (a *analysis) hugeArgument(f *exec.Failure) (blame term.Term, precondition []string) {
	blame = term.False
	causes := f.Operands[:1]
	if causes[0].IsConst() { // a helper may have given a limit in its place
		causes = f.Path.Conjuncts()
	}
	for i, arg := range a.args {
		if arg.Sort() == term.I64 && a.Func.Params[i].Role == ir.Scalar && !a.Params[i].Hidden && slices.Contains(unknownsOf(causes), arg) {
			blame = term.Or(blame, term.Not(term.Binary(term.OpULt, arg, term.Int(hugeCount))))
			precondition = append(precondition, a.text(term.Lt(arg, term.Int(hugeCount))))
		}
	}
	return blame, precondition
}

// senselessCount: the bad index or size is something plus an argument that is negative.
func (a *analysis) senselessCount(operand term.Term) (blame term.Term, precondition []string) {
	if blame = term.False; operand.Op() == term.OpIte && len(term.Leaves(operand)) <= 4 {
		for _, leaf := range term.Leaves(operand) {
			senseless, texts := a.senselessCount(leaf)
			blame, precondition = term.Or(blame, term.And(term.Selects(operand, leaf), senseless)), append(precondition, texts...)
		}
		return blame, precondition
	}
	atoms, coefs, _ := operand.Linear()
	for i, atom := range atoms {
		for _, leaf := range term.Leaves(atom) {
			if coefs[i] != 1 || leaf.Sort() != term.I64 || !a.isArgument(leaf) || a.isSize(leaf) {
				continue
			}
			senseless := term.Lt(leaf, term.Int(0))
			blame = term.Or(blame, term.And(term.Selects(atom, leaf), senseless))
			if i := slices.Index(a.args, leaf); i >= 0 && a.Params[i].Unsigned {
				precondition = append(precondition, a.text(leaf)+isSensible)
			} else {
				precondition = append(precondition, a.text(term.Not(senseless)))
			}
		}
	}
	return blame, precondition
}

// rejectedByName: a function with no way to return an error tests a number, and panics with a message that names it.
func (a *analysis) rejectedByName(f *exec.Failure) (term.Term, []string) {
	conditions := f.Path.Conjuncts()
	if a.Rejects || f.Site.Message == "" || f.Site.Failure.IsBreach() || len(conditions) == 0 {
		return term.False, nil
	}
	words := strings.FieldsFunc(f.Site.Message, func(r rune) bool { return !unicode.IsLetter(r) })
	for i, arg := range a.args {
		if name := a.Params[i].Name; len(name) > 2 && a.Func.Params[i].Role == ir.Scalar && slices.Contains(words, name) &&
			conditions[len(conditions)-1].Symbols() == arg.Symbols() {
			return term.True, []string{a.avoidance(f)}
		}
	}
	return term.False, nil
}

func (a *analysis) isArgument(t term.Term) bool {
	for t.Op() == term.OpZExt || t.Op() == term.OpSExt {
		t = t.Arg(0)
	}
	i := slices.Index(a.args, t)
	return i >= 0 && !a.Params[i].Hidden && !a.Params[i].Earlier
}

// isSize reports whether t is the length or the capacity of an argument.
func (a *analysis) isSize(t term.Term) bool {
	atoms, coefs, constant := t.Linear()
	for i, atom := range atoms {
		if coefs[i] != 1 || !a.isArgument(atom) || a.regionOf(atom).Role != ir.Length {
			return false
		}
	}
	return constant == 0 && (len(atoms) == 1 || len(atoms) == 2 && atoms[1].ID() == atoms[0].ID()+1)
}
