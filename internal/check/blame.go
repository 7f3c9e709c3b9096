package check

import (
	"slices"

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
	(*analysis).shortOutput,
	(*analysis).argumentOutOfRange,
}

func (a *analysis) blame(f *exec.Failure) term.Term {
	blame := term.False
	for _, r := range rules {
		if !a.strict && blame != term.True {
			condition, _ := r(a, f)
			blame = term.Or(blame, condition)
		}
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
			precondition = append(precondition, a.text(leaf)+" is comparable")
		} else {
			precondition = append(precondition, a.text(leaf)+" != nil")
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
		mentioned |= c.Symbols()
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
	if output < 0 || !passedOn && !(f.Site.Output && len(f.Stack) == 1) {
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
	if !blamed {
		return term.False, nil
	}
	return term.True, []string{a.avoidance(f)}
}

func (a *analysis) isArgument(t term.Term) bool {
	for t.Op() == term.OpZExt || t.Op() == term.OpSExt {
		t = t.Arg(0)
	}
	i := slices.Index(a.args, t)
	return i >= 0 && !a.Params[i].Hidden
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
