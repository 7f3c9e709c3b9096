package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// This file tells the methods that may have a precondition: those that panic on purpose or say that they may,
// and those that may fail on a number, a text or a list.

// mayHavePrecondition is false for a method that is promoted from an interface, whose own call meets the demands.
func (p *Program) mayHavePrecondition(t types.Type, method *types.Func) bool {
	selection, _ := types.LookupSelection(t, false, method.Pkg(), method.Name())
	declared, ok := selection.Obj().(*types.Func)
	if !ok {
		return false
	}
	fn := p.Source.SSA.FuncValue(declared.Origin())
	if fn == nil || !method.Exported() {
		return false
	} else if p.effects().IsChecked(fn) && (hasPanic(fn) || warns(fn)) {
		return true
	} else if !mayDemand(method) {
		return false
	}
	ensureBuilt(fn)
	uses := argumentUses{p, map[ssa.Value]bool{}}
	return len(fn.Blocks) == 0 || slices.ContainsFunc(fn.Params[1:], func(v *ssa.Parameter) bool { return isMeasured(v.Type()) && uses.mayFail(v) })
}

var warning = regexp.MustCompile(`(?i)\bpanics?\b|cosym:requires`)

func warns(fn *ssa.Function) bool {
	syntax, ok := fn.Syntax().(*ast.FuncDecl)
	return ok && syntax.Doc != nil && slices.ContainsFunc(syntax.Doc.List, func(c *ast.Comment) bool { return warning.MatchString(c.Text) })
}

// argumentUses follows a number, a text or a list to the places that may fail on it.
type argumentUses struct {
	*Program
	seen map[ssa.Value]bool
}

// partialOps fail on some right operands.
var partialOps = []token.Token{token.QUO, token.REM, token.SHL, token.SHR}

func (u argumentUses) mayFail(v ssa.Value) bool {
	if u.seen[v] {
		return false
	}
	u.seen[v] = true
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.DebugRef, *ssa.Return, *ssa.MakeInterface, *ssa.MapUpdate, *ssa.Range, *ssa.Send:
			return false
		case *ssa.Store:
			_, isVariable := user.Addr.(*ssa.Alloc) // a closure may use it
			return isVariable
		case *ssa.Lookup:
			return query.Is(user.X.Type(), types.IsString)
		case *ssa.If:
			return hasPanic(user.Parent())
		case *ssa.BinOp:
			return user.Y == v && query.Is(v.Type(), types.IsInteger) && slices.Contains(partialOps, user.Op) || u.mayFail(user)
		case *ssa.Phi, *ssa.Convert, *ssa.ChangeType, *ssa.UnOp:
			return u.mayFail(user.(ssa.Value))
		case ssa.CallInstruction:
			return u.failsInCall(user, v)
		}
		return true
	})
}

func hasPanic(fn *ssa.Function) bool {
	return slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool {
		exit, panics := b.Instrs[len(b.Instrs)-1].(*ssa.Panic)
		return panics && exit.Pos().IsValid() // go/ssa adds some of its own
	})
}

// takeAnything are packages whose functions fail on no number, text or list.
var takeAnything = []string{"errors", "fmt", "log/slog", "unicode"}

func (u argumentUses) failsInCall(in ssa.CallInstruction, v ssa.Value) bool {
	call, callee := in.Common(), in.Common().StaticCallee()
	switch {
	case query.Builtin(call) != "", callee != nil && slices.Contains(takeAnything, pathOf(callee)):
		return in.Value() != nil && isMeasured(in.Value().Type()) && u.mayFail(in.Value())
	case call.IsInvoke():
		return mayDemand(call.Method)
	case callee == nil:
		return false
	case u.isStandard(callee):
		return !query.Is(v.Type(), types.IsString) && (pathOf(callee) != "log" || strings.HasPrefix(callee.Name(), "Panic"))
	}
	ensureBuilt(callee)
	for i, arg := range call.Args {
		if arg == v && (len(callee.Blocks) == 0 || u.mayFail(callee.Params[i])) {
			return true
		}
	}
	return in.Value() != nil && isMeasured(in.Value().Type()) && u.mayFail(in.Value())
}
