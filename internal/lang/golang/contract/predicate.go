package contract

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/types/typeutil"
)

// A proof learns nothing from a predicate that has a loop, so in the functions that
// clauses call, the loops that only search or count are written as quantifiers:
//
//	for k := lo; k < hi; k++ { if c { return false } }     if !forall(k, lo, hi, !c) { return false }
//	for k := range a { if c { n++ } }                      n += count(k, 0, len(a), c)

// predicates finds the functions that clauses may call, by their names.
func (s *Set) predicates() map[*function]bool {
	var names []string
	for _, c := range s.written {
		names = append(names, strings.FieldsFunc(c.Text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit) && r != '_' })...)
	}
	byName, found := map[string][]*function{}, map[*function]bool{}
	for _, fn := range s.functions {
		byName[fn.Name.Name] = append(byName[fn.Name.Name], fn)
	}
	for ; len(names) > 0; names = names[1:] {
		for _, fn := range byName[names[0]] {
			found[fn] = true
			for n := range ast.Preorder(fn.Body) {
				if name, ok := n.(*ast.Ident); ok {
					names = append(names, name.Name)
				}
			}
		}
		delete(byName, names[0])
	}
	return found
}

// onlyReads reports whether code plainly changes nothing but the variables that it declares.
func (s *Set) onlyReads(code ast.Node, entered []*function) bool {
	owns := func(target ast.Expr) bool {
		name, ok := target.(*ast.Ident)
		if !ok || name.Name == "_" {
			return ok || target == nil
		}
		object := s.pkg.Info.ObjectOf(name)
		return object != nil && code.Pos() <= object.Pos() && object.Pos() < code.End()
	}
	for n := range ast.Preorder(code) {
		ok := true
		switch n := n.(type) {
		case *ast.FuncLit, *ast.GoStmt, *ast.DeferStmt, *ast.SendStmt, *ast.SelectStmt:
			ok = false
		case *ast.UnaryExpr:
			ok = n.Op != token.ARROW && n.Op != token.AND
		case *ast.AssignStmt:
			ok = !slices.ContainsFunc(n.Lhs, func(e ast.Expr) bool { return !owns(e) })
		case *ast.IncDecStmt:
			ok = owns(n.X)
		case *ast.RangeStmt:
			ok = owns(n.Key) && owns(n.Value) && (isInt(s.pkg.Info.TypeOf(n.X)) || hasElements(s.pkg.Info.TypeOf(n.X)))
		case *ast.CallExpr:
			ok = s.callOnlyReads(n, entered)
		}
		if !ok {
			return false
		}
	}
	return true
}

const maxEntered = 6

func (s *Set) callOnlyReads(call *ast.CallExpr, entered []*function) bool {
	if s.pkg.Info.Types[call.Fun].IsType() {
		return true
	}
	switch callee := typeutil.Callee(s.pkg.Info, call).(type) {
	case *types.Builtin:
		return slices.Contains([]string{"len", "cap", "min", "max"}, callee.Name())
	case *types.Func:
		fn := s.functions[callee]
		return fn != nil && (slices.Contains(entered, fn) || len(entered) < maxEntered && s.onlyReads(fn.FuncDecl, append(entered, fn)))
	}
	return false
}

// span is a loop over from <= variable < to.
type span struct {
	variable, from, to string
	before, each       string // statements for the start of the loop, and of a pass
}

// spanOf fails unless the loop visits each index once, whatever its body does.
func (f *file) spanOf(loop ast.Stmt) (sp span, ok bool) {
	const over = prefix + "over"
	switch s := loop.(type) {
	case *ast.ForStmt:
		init, _ := s.Init.(*ast.AssignStmt)
		test, _ := s.Cond.(*ast.BinaryExpr)
		step, _ := s.Post.(*ast.IncDecStmt)
		if init == nil || test == nil || step == nil || init.Tok != token.DEFINE || len(init.Lhs) != 1 || test.Op != token.LSS || step.Tok != token.INC {
			return sp, false
		}
		sp = span{variable: f.text(init.Lhs[0]), from: f.moved(init.Rhs[0]), to: f.moved(test.Y)}
		return sp, f.text(test.X) == sp.variable && f.text(step.X) == sp.variable && isInt(f.pkg.Info.TypeOf(test.X)) &&
			f.onlyReads(test.Y, nil) && !f.mentions(test.Y, f.pkg.Info.ObjectOf(init.Lhs[0].(*ast.Ident)))
	case *ast.RangeStmt:
		t := f.pkg.Info.TypeOf(s.X)
		sp = span{variable: prefix + "index", from: "0", to: over, before: fmt.Sprintf("%s := (%s); ", over, f.moved(s.X))}
		if isNamed(s.Key) {
			sp.variable = f.text(s.Key)
		}
		if isSlice(t) {
			sp.to = "len(" + over + ")"
		}
		if isNamed(s.Value) {
			sp.each = fmt.Sprintf("%s := %s[%s]; ", f.moved(s.Value), over, sp.variable)
		}
		return sp, s.Tok != token.ASSIGN && (isSlice(t) || isInt(t))
	}
	return sp, false
}

func (s *Set) mentions(code ast.Node, object types.Object) bool {
	for n := range ast.Preorder(code) {
		if name, ok := n.(*ast.Ident); ok && s.pkg.Info.Uses[name] == object {
			return true
		}
	}
	return false
}

// quantifyLoops rewrites the loops under a node. If that is the body of a quantifier, each return in it says that the predicate is false.
func (f *file) quantifyLoops(all *edits, root *ast.BlockStmt, inQuantifier bool) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt:
			if inQuantifier {
				all.replace(n.Pos(), n.End(), "return 0 != 0")
			}
		case *ast.ForStmt, *ast.RangeStmt:
			_, labelled := stack[len(stack)-1].(*ast.LabeledStmt)
			return labelled || !f.quantifyLoop(all, n.(ast.Stmt), inQuantifier)
		}
		return true
	})
}

func (f *file) quantifyLoop(all *edits, loop ast.Stmt, inQuantifier bool) bool {
	body := bodyOf(loop)
	sp, ok := f.spanOf(loop)
	around := func(name string) (before, after string) {
		before, after, _ = strings.Cut(f.quantifier(name, sp.variable, sp.from, sp.to, sp.each+"\x00"), "\x00")
		return before, after
	}
	if !ok || f.hidden(body.Lbrace, "bool", "int", "len") != "" {
		return false
	} else if test, counter := f.counting(loop); test != nil {
		before, after := around("count")
		all.replace(loop.Pos(), test.Pos(), "{ "+sp.before+counter+" += "+before+"return ")
		all.replace(test.End(), loop.End(), after+" }")
		return true
	}
	answer := f.soleAnswer(body)
	if answer == "" || !f.onlyReads(body, nil) {
		return false
	} else if inQuantifier {
		answer = "0 != 0"
	}
	before, after := around("forall")
	all.replace(loop.Pos(), body.Pos(), "{ "+sp.before+"if !"+before)
	f.quantifyLoops(all, body, true)
	all.insert(body.End(), "; return 0 == 0"+after+" { return "+answer+" } }")
	return true
}

// counting takes apart a loop whose body is "if test { counter++ }".
func (f *file) counting(loop ast.Stmt) (test ast.Expr, counter string) {
	body := bodyOf(loop).List
	if len(body) != 1 {
		return nil, ""
	}
	choice, ok := body[0].(*ast.IfStmt)
	if !ok || choice.Init != nil || choice.Else != nil || len(choice.Body.List) != 1 || !f.onlyReads(choice.Cond, nil) {
		return nil, ""
	}
	step, ok := choice.Body.List[0].(*ast.IncDecStmt)
	if !ok || step.Tok != token.INC || !isNamed(step.X) || !isInt(f.pkg.Info.TypeOf(step.X)) {
		return nil, ""
	}
	// Nothing else may see the counter, so it must be a local variable whose address is never taken.
	object, decl := f.pkg.Info.Uses[step.X.(*ast.Ident)], f.syntax.Decls[f.declarationAt(loop.Pos())]
	header := []ast.Node{choice.Cond}
	if s, ok := loop.(*ast.ForStmt); ok {
		header = append(header, s.Cond)
	}
	if object.Pos() < decl.Pos() || loop.Pos() <= object.Pos() || !f.onlyReads(decl, nil) ||
		slices.ContainsFunc(header, func(n ast.Node) bool { return f.mentions(n, object) }) {
		return nil, ""
	}
	return choice.Cond, object.Name()
}

// soleAnswer is the constant that every return in a body gives, if the body has no other way out.
func (f *file) soleAnswer(body *ast.BlockStmt) (answer string) {
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.BranchStmt:
			return ""
		case *ast.ReturnStmt:
			if len(n.Results) != 1 {
				return ""
			}
			name, _ := n.Results[0].(*ast.Ident)
			if name == nil || f.pkg.Info.Uses[name] != types.Universe.Lookup(name.Name) || answer != "" && answer != name.Name {
				return ""
			}
			answer = name.Name
		}
	}
	return answer
}
