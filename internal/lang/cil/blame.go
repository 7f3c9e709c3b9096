package cil

import (
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	"cosym/internal/lang/cil/lower"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// blames gives the conventions of .NET for a method, whose XML doc lists some exceptions.
func (p *Program) blames(m *types.Method, listed []string) func(*exec.Machine, []term.Term, *exec.Failure) bool {
	rejects := strings.HasPrefix(m.Name, "Try")
	return func(machine *exec.Machine, args []term.Term, f *exec.Failure) (blamed bool) {
		if isLaterArgument(machine, f) {
			return true
		}
		switch f.Site.Failure {
		case lower.ArrayMismatch: // the caller passed an array of a subclass
			blamed = machine.Space.Foreign(f.Operands[0])
		case ir.IndexBounds:
			length := f.Operands[1]
			blamed = !rejects && f.Operands[0].IsConst() && machine.Space.Meaning(length.Symbol()).Region == layout.Length &&
				len(length.Args()) == 2 && length.Arg(0).Field() == layout.Elements && slices.Contains(args, length.Arg(0).Arg(0))
		}
		var callees []*ir.Func
		if f.Site.Failure == lower.Thrown {
			callees = calledAt(f.Stack[0])
		}
		_ = p.lowered.Exclusively(func() {
			thrown := p.exceptionNamed(f.Site.Message)
			if slices.ContainsFunc(thrown, func(name string) bool { return slices.Contains(listed, name) }) {
				blamed = blamed || f.Site.Failure == lower.Thrown || slices.Contains(listed, thrown[0])
			}
			if f.Site.Failure == lower.Thrown && p.refusesLaterCall(m, f, thrown) {
				blamed = true
			}
			if f.Site.Failure == lower.Thrown && slices.Contains(thrown, "System.ArgumentException") && len(m.Params()) > 0 {
				blamed = blamed || p.onPurpose(m, f, callees) || testsArguments(f, machine, args)
			}
		})
		return blamed
	}
}

// isLaterArgument reports whether the bad index, size or divisor is itself an argument of a later call.
func isLaterArgument(machine *exec.Machine, f *exec.Failure) bool {
	if !slices.Contains([]ir.Failure{ir.IndexBounds, ir.DivideByZero, ir.NegativeSize}, f.Site.Failure) {
		return false
	}
	culprit := f.Operands[0]
	for culprit.Op() == term.OpSExt || culprit.Op() == term.OpZExt {
		culprit = culprit.Arg(0)
	}
	return culprit.Op() == term.OpApp && len(culprit.Args()) == 0 && machine.Space.Foreign(culprit) &&
		strings.HasPrefix(culprit.Symbol().Name, lower.LaterCall)
}

// refusals are what the library's interfaces and abstract classes let a method throw at a call that it does not serve.
var refusals = []string{"System.ArgumentException", "System.NotSupportedException", "System.ObjectDisposedException"}

// refusesLaterCall reports whether code that m has handed out throws one of those itself.
func (p *Program) refusesLaterCall(m *types.Method, f *exec.Failure, thrown []string) bool {
	return len(f.Stack) == 2 && f.Site.Position != ir.Position{} && p.lowered.IsSequel(f.Stack[1].Func, m) &&
		slices.ContainsFunc(thrown, func(name string) bool { return slices.Contains(refusals, name) })
}

// exceptionNamed lists the names of an exception's type and of its base classes, as far as they are known.
func (p *Program) exceptionNamed(name string) []string {
	names := []string{strings.ReplaceAll(name, "+", ".")}
	_ = md.Try(func() {
		var t *types.Type
		if i := slices.IndexFunc(p.lowered.ConcreteTypes(), func(t *types.Type) bool { return t.Def.Name == name }); i >= 0 {
			t = p.lowered.ConcreteTypes()[i]
		} else {
			t = p.lowered.Library(name)
		}
		for base := range t.Base().Ancestry {
			names = append(names, base.Def.Name)
		}
	})
	return names
}

// onPurpose reports whether it is the method itself that rejects its arguments, perhaps through its helpers and overloads.
func (p *Program) onPurpose(m *types.Method, f *exec.Failure, callees []*ir.Func) bool {
	isThrowHelper := func(fn *ir.Func) bool {
		callee := p.lowered.MethodOf(fn)
		return callee != nil && strings.HasPrefix(callee.Name, "Throw")
	}
	own := f.Site.Position != ir.Position{} || slices.ContainsFunc(callees, isThrowHelper)
	for _, frame := range f.Stack {
		callee := p.lowered.MethodOf(frame.Func)
		own = own && callee != nil && (callee.Module == m.Module && (!callee.IsPublic() || !callee.Def.Visible() || callee.Name == m.Name) || isThrowHelper(frame.Func))
	}
	return own
}

// calledAt lists the functions that a frame calls where it is.
func calledAt(frame exec.Frame) (callees []*ir.Func) {
	for _, block := range frame.Func.Body().Blocks {
		for _, in := range block.Instrs {
			if in.Kind == ir.Call && frame.Func.PositionOf(&in) == frame.Position {
				callees = append(callees, in.Func)
			}
		}
	}
	return callees
}

// testsArguments reports whether a callee has rejected the arguments as they came: the
// last condition only compares them with constants, each other, and lengths that the caller chose.
func testsArguments(f *exec.Failure, machine *exec.Machine, args []term.Term) bool {
	var found bool
	var plain func(t term.Term) bool
	plain = func(t term.Term) bool {
		switch t.Op() {
		case term.OpApp:
			found = found || slices.Contains(args, t)
			return slices.Contains(args, t) || machine.Space.Foreign(t) && machine.Space.Meaning(t.Symbol()).Region.Role == ir.Length
		case term.OpSum:
			// One side is the room that is left, at most: length - start. An argument plus anything is the method's own doing.
			atoms, _, constant := t.Linear()
			if !slices.ContainsFunc(atoms, func(atom term.Term) bool { return !slices.Contains(args, atom) }) || constant != 0 && len(atoms) > 1 {
				return false
			}
		case term.OpConst, term.OpNot, term.OpAnd, term.OpEq, term.OpSLt, term.OpULt, term.OpSExt, term.OpZExt:
		default:
			return false
		}
		return !slices.ContainsFunc(t.Args(), func(arg term.Term) bool { return !plain(arg) })
	}
	conditions := f.Path.Conjuncts()
	return len(conditions) > 0 && plain(conditions[len(conditions)-1]) && found
}
