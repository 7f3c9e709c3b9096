package contract

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// translator writes clauses as plain Go.
type translator struct {
	*function
	// saved are the statements that keep the values of old(e), for the start of the function.
	saved string
	olds  []string // each e

	// The rest is about the clause in hand, whose syntax has positions of its own.
	clause *Clause
	base   token.Pos
	bound  []string // the variables of the quantifiers around
	inOld  bool
	outer  int // how many of bound are from outside the old(e) in hand
}

// statements check the clauses.
func (t *translator) statements(clauses ...*Clause) (code string) {
	for _, c := range clauses {
		fset := token.NewFileSet()
		t.clause, t.base = c, token.Pos(fset.Base())
		e, err := parser.ParseExprFrom(fset, "", c.Text, parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			t.file.errorf(c.at+token.Pos(list[0].Pos.Offset), "syntax error in %s: %s", c.Kind, strings.ReplaceAll(list[0].Msg, "'EOF'", "the end of the line"))
			continue
		}
		t.file.need(t.commentStart(c), max(c.at, t.Body.Lbrace), "bool")
		code += t.check(c, t.expression(e))
		c.Text = t.text(e.Pos(), e.End()) // without a comment after it
	}
	return code
}

// fatal ends the program in a way that nothing recovers.
const fatal = "var " + prefix + "false func(); go " + prefix + "false()"

// check is the statement for a clause whose condition is the code. A panic in that is fatal too, or a caller could hide it.
func (t *translator) check(c *Clause, code string) string {
	at, failure := t.file.lineDirective(t.commentStart(t.clause)), fatal
	if c.Kind == Assume {
		failure = "" // an input that cosym runs is one that satisfies it
	}
	const done = prefix + "done"
	guard := fmt.Sprintf("%s := 0 != 0; defer func() { if !%[1]s { %s } }(); ", done, fatal)
	return fmt.Sprintf("%sfunc() { %sif !%[1]sfunc() bool { return %[3]s }%[1]s() { %[1]s%[4]s }; %[5]s = 0 == 0 }%[1]s(); ",
		at, t.file.number(c)+guard, code, failure, done)
}

func (t *translator) text(from, to token.Pos) string { return t.clause.Text[from-t.base : to-t.base] }

// position is where in the file a position of the clause is.
func (t *translator) position(at token.Pos) token.Pos { return t.clause.at + at - t.base }

func (t *translator) expression(e ast.Expr) string {
	var code strings.Builder
	from := e.Pos()
	copyUpTo := func(to token.Pos) { code.WriteString(t.file.lineDirective(t.position(from)) + t.text(from, to)) }
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			t.checkName(n)
		case *ast.CallExpr:
			if special := t.special(n); special != "" {
				copyUpTo(n.Pos())
				code.WriteString(" " + t.file.lineDirective(t.position(n.Pos())) + special + " ")
				from = n.End()
				return false
			}
		}
		return true
	}
	ast.Inspect(e, visit)
	copyUpTo(e.End())
	return code.String()
}

// lookUp finds what a name means where the clause stands.
func (t *translator) lookUp(name string) types.Object {
	return t.file.lookUp(name, max(t.clause.at, t.Body.Lbrace))
}

func (f *file) lookUp(name string, at token.Pos) types.Object {
	_, object := f.pkg.Info.Scopes[f.syntax].Innermost(at).LookupParent(name, at)
	return object
}

// hidden is the first of Go's own names that means something else at a position, or empty.
func (f *file) hidden(at token.Pos, names ...string) string {
	for _, name := range names {
		if f.lookUp(name, at) != types.Universe.Lookup(name) {
			return name
		}
	}
	return ""
}

// need reports a name of Go's own that generated code would use, and that is hidden in its scope.
func (f *file) need(at, scope token.Pos, names ...string) {
	if name := f.hidden(scope, names...); name != "" {
		f.errorf(at, "this contract needs Go's own %s, which the declaration at line %d hides; rename that", name, f.pkg.Fset.Position(f.lookUp(name, scope).Pos()).Line)
	}
}

// checkName rejects in old(e) what has no value on entry.
func (t *translator) checkName(name *ast.Ident) {
	switch at := t.position(name.Pos()); {
	case !t.inOld || slices.Contains(t.bound[t.outer:], name.Name):
	case slices.Contains(t.bound, name.Name):
		t.file.errorf(at, "old cannot use the quantified %s; write old(a)[%[1]s] for old(a[%[1]s])", name.Name)
	case t.lookUp(name.Name) != t.file.lookUp(name.Name, t.Body.Lbrace):
		t.file.errorf(at, "old cannot use %s, which does not exist on entry", name.Name)
	}
}

// special translates a call of old or of a quantifier. A function of the user's may have such a name, as with Go's own.
func (t *translator) special(call *ast.CallExpr) string {
	name, ok := call.Fun.(*ast.Ident)
	if !ok || !slices.Contains([]string{"old", "forall", "exists", "count"}, name.Name) {
		return ""
	} else if object := t.lookUp(name.Name); object != nil {
		if sig, isFunc := object.Type().Underlying().(*types.Signature); isFunc && (sig.Variadic() || sig.Params().Len() == len(call.Args)) {
			return ""
		}
	}
	if name.Name == "old" {
		return t.old(call)
	} else if len(call.Args) != 4 || !isNamed(call.Args[0]) || call.Ellipsis.IsValid() {
		t.file.errorf(t.position(call.Pos()), "write %s(k, from, to, condition), which ranges over from <= k < to", name.Name)
		return ""
	}
	t.file.need(t.position(call.Pos()), max(t.clause.at, t.Body.Lbrace), "int")
	variable, from, to := call.Args[0].(*ast.Ident).Name, t.expression(call.Args[1]), t.expression(call.Args[2])
	t.bound = append(t.bound, variable)
	condition := t.expression(call.Args[3])
	t.bound = t.bound[:len(t.bound)-1]
	return t.file.quantifier(name.Name, variable, from, to, "return "+condition)
}

// quantifier is the loop for forall, exists or count. Its predicate is the body of a function of the variable.
func (f *file) quantifier(name, variable, from, to, predicate string) string {
	const index, end, count = prefix + "k", prefix + "end", prefix + "n"
	holds := fmt.Sprintf("func(%s int) bool { %s }(%s)", variable, predicate, index)
	loop := func(kind Kind, result, body, last string) string {
		return fmt.Sprintf("func(%s, %s int) %s { %sfor ; %[1]s < %[2]s; %[1]s++ { %[5]s }; %[6]s }(%[7]s, %[8]s)",
			index, end, result, f.number(&Clause{Kind: kind}), body, last, from, to)
	}
	switch name {
	case "count":
		return loop(Count, "("+count+" int)", "if "+holds+" { "+count+"++ }", "return")
	case "exists":
		return "(!" + f.quantifier("forall", variable, from, to, "return !func() bool { "+predicate+" }()") + ")"
	}
	return loop(ForAll, "bool", "if !"+holds+" { return 0 != 0 }", "return 0 == 0")
}

const oldPrefix = prefix + "old"

// old saves a value on entry, and of a slice the elements.
func (t *translator) old(call *ast.CallExpr) string {
	at := t.position(call.Pos())
	if len(call.Args) != 1 || t.inOld || t.clause.Kind == Requires {
		t.file.errorf(at, "old takes one expression, and has no place in requires or in another old")
		return ""
	}
	t.inOld, t.outer = true, len(t.bound)
	mistakes := len(t.file.errors)
	value := t.expression(call.Args[0])
	if t.inOld = false; len(t.file.errors) > mistakes {
		return oldPrefix
	}
	written := t.text(call.Args[0].Pos(), call.Args[0].End())
	if i := slices.Index(t.olds, written); i >= 0 {
		return fmt.Sprint(oldPrefix, i)
	}
	name := fmt.Sprint(oldPrefix, len(t.olds))
	t.olds = append(t.olds, written)
	if hasCalls(call.Args[0]) { // only in a clause are their writes looked for
		harmless := *t.clause
		harmless.Kind = Assert
		t.saved += t.check(&harmless, "func() bool { _ = "+value+"; return 0 == 0 }()")
	}
	t.saved += fmt.Sprintf("%s := %s; ", name, value)
	fset := token.NewFileSet()
	typed, err := types.Eval(fset, t.file.pkg.Types, t.Body.Lbrace, value)
	if mistake, ok := errors.AsType[types.Error](err); ok {
		t.file.errorf(at+token.Pos(max(fset.Position(mistake.Pos).Column-t.file.lines.Position(at).Column, 0)), "%s", mistake.Msg)
	} else if err != nil {
		t.file.errorf(at, "%v", err)
	} else if _, isMap := typed.Type.Underlying().(*types.Map); isMap {
		t.file.errorf(at, "old of a map would be the same map; say it of an element, or of the length")
	} else if isSlice(typed.Type) {
		t.file.need(at, t.Body.Lbrace, "append", "len")
		t.saved += fmt.Sprintf("%s = append(%[1]s[:0:0], %[1]s...)[:len(%[1]s):len(%[1]s)]; ", name)
	}
	return name
}

func hasCalls(e ast.Node) bool {
	for n := range ast.Preorder(e) {
		if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) != "len" {
			return true
		}
	}
	return false
}
