package contract

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

const passIsOver = "assume(false) // the pass is over\n"

func (s *Set) named(f *types.Func) *function {
	for object, fn := range s.functions {
		if object.(*types.Func).FullName() == f.FullName() {
			return fn
		}
	}
	return nil
}

// Transformed writes a function with its contract and its loops turned into assert, havoc and assume. It also lists what the function calls.
func (s *Set) Transformed(f *types.Func) (text string, callees []*types.Func) {
	fn := s.named(f)
	if fn == nil {
		return "", nil
	}
	var all edits
	for _, c := range slices.Concat(fn.statements, fn.invariants()) {
		from := fn.commentStart(c)
		to := from + token.Pos(len(strings.TrimRight(strings.SplitN(fn.file.between(from, fn.End()), "\n", 2)[0], "\r")))
		if c.Kind == Invariant {
			all.replace(from, to, "")
		} else {
			all.replace(from, to, "\n"+calls(c.Kind, c))
		}
	}
	all.insert(fn.Body.Lbrace+1, "\n"+calls(Assume, fn.requires...))
	ast.PreorderStack(fn.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			if callee := typeutil.StaticCallee(s.pkg.Info, n); callee != nil && !slices.Contains(callees, callee) {
				callees = append(callees, callee)
			}
		case *ast.ReturnStmt:
			if len(fn.ensures) > 0 && !slices.ContainsFunc(stack, isLiteral) {
				fn.showReturn(&all, n)
			}
		case *ast.ForStmt, *ast.RangeStmt:
			fn.showLoop(&all, n.(ast.Stmt), stack)
		case *ast.BranchStmt:
			if loop := continued(n, stack); loop != nil {
				all.replace(n.Pos(), n.End(), fn.endOfPass(loop))
			}
		}
		return true
	})
	if fn.Type.Results == nil {
		all.insert(fn.Body.Rbrace, "\n"+calls(Assert, fn.ensures...))
	}
	return tidy(fn.file.apply(all, fn.Pos(), fn.End(), func(token.Pos) string { return "" })), callees
}

// AtCalls writes what a proof puts for a call of a function, or nothing if it has no contract. The Set may be nil.
func (s *Set) AtCalls(f *types.Func, standsIn bool) string {
	if s == nil {
		return ""
	}
	fn := s.named(f)
	if fn == nil || len(fn.requires)+len(fn.ensures) == 0 {
		return ""
	}
	heading, rest := "// each call runs the body\n", "body()\n"+calls(Assert, fn.ensures...)
	if results := strings.Join(fn.resultNames(), ", "); standsIn {
		heading, rest = "// stands for each call, once "+fn.Name.Name+" is proved\n", "havoc("+results+")\n"+calls(Assume, fn.ensures...)+"return "+results+"\n"
	}
	return heading + tidy(fn.file.between(fn.Pos(), fn.Body.Pos())+"{\n"+calls(Assert, fn.requires...)+rest+"}")
}

// tidy indents code, and drops the empty lines that edits leave.
func tidy(code string) string {
	lines := slices.DeleteFunc(strings.Split(code, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	code = strings.Join(lines, "\n") + "\n"
	if formatted, err := format.Source([]byte(code)); err == nil {
		return string(formatted)
	}
	return code
}

func calls(verb Kind, clauses ...*Clause) (text string) {
	for _, c := range clauses {
		text += fmt.Sprintf("%s(%s)\n", verb, c.Text)
	}
	return text
}

func isLiteral(n ast.Node) bool {
	_, ok := n.(*ast.FuncLit)
	return ok
}

// invariants are those of some loops, or of all.
func (fn *function) invariants(loops ...ast.Stmt) (clauses []*Clause) {
	for _, l := range fn.loops {
		if loops == nil || slices.Contains(loops, l.Stmt) {
			clauses = append(clauses, l.invariants...)
		}
	}
	return clauses
}

func (fn *function) resultNames() (names []string) {
	results := fn.signature().Results()
	for i := range results.Len() {
		if name := results.At(i).Name(); name != "" && name != "_" {
			names = append(names, name)
		} else if names = append(names, "result"); results.Len() > 1 {
			names[i] += fmt.Sprint(i)
		}
	}
	return names
}

func (fn *function) showReturn(all *edits, s *ast.ReturnStmt) {
	results, checks := strings.Join(fn.resultNames(), ", "), calls(Assert, fn.ensures...)
	changed := slices.DeleteFunc(fn.file.assigned(fn.Body), func(name string) bool {
		return !fn.declares(name) || slices.Contains(fn.resultNames(), name)
	})
	if len(changed) > 0 {
		checks = "// from here on as on entry: " + strings.Join(changed, ", ") + "\n" + checks
	}
	if len(s.Results) > 0 {
		all.replace(s.Pos(), s.Results[0].Pos(), results+" = ")
	} else {
		all.replace(s.Pos(), s.End(), "")
	}
	all.insert(s.End(), "\n"+checks+"return "+results)
}

// showLoop writes a loop as one pass from any state that its invariants allow.
func (fn *function) showLoop(all *edits, loop ast.Stmt, stack []ast.Node) {
	f, body, start := fn.file, bodyOf(loop), loop.Pos()
	for i := len(stack) - 1; unlabelledNode(stack[i]) == loop; i-- {
		start = stack[i].Pos()
	}
	var before string
	changed := f.assigned(body)
	switch s := loop.(type) {
	case *ast.ForStmt:
		guard := ""
		if s.Init != nil {
			before = f.text(s.Init) + "\n"
		}
		if s.Cond != nil {
			guard = f.text(s.Cond)
		}
		if s.Post != nil {
			changed = append(f.assigned(s.Post), changed...)
		}
		if !hasLiterals(s.Init, s.Cond, s.Post) {
			all.replace(s.For, body.Lbrace, "for "+guard+" ")
		}
	case *ast.RangeStmt:
		if index, limit := fn.counted(s); index != "" {
			before, changed = index+" := 0\n", append([]string{index}, changed...)
			all.replace(s.For, body.Lbrace, "for "+index+" < "+limit+" ")
			if isNamed(s.Value) {
				all.insert(body.Lbrace+1, fmt.Sprintf("\n%s := %s[%s]\n", f.text(s.Value), f.text(s.X), index))
			}
		}
	}
	var distinct []string
	for _, name := range changed {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	havoc := "havoc(" + strings.Join(distinct, ", ") + ")"
	if f.callsWrite(body) {
		havoc += " // and what its calls write"
	}
	all.insert(start, before+calls(Assert, fn.invariants(loop)...)+havoc+"\n"+calls(Assume, fn.invariants(loop)...))
	all.insert(body.Rbrace, "\n"+fn.endOfPass(loop))
}

func unlabelledNode(n ast.Node) ast.Node {
	if s, ok := n.(*ast.LabeledStmt); ok {
		return unlabelled(s)
	}
	return nil
}

func hasLiterals(parts ...ast.Node) bool {
	return slices.ContainsFunc(parts, func(n ast.Node) bool {
		return n != nil && slices.ContainsFunc(slices.Collect(ast.Preorder(n)), isLiteral)
	})
}

// counted gives the index of a range loop and its limit, if it has them.
func (fn *function) counted(s *ast.RangeStmt) (index, limit string) {
	t, limit := fn.file.pkg.Info.TypeOf(s.X), fn.file.text(s.X)
	if !isInt(t) && !hasElements(t) || hasLiterals(s.X) {
		return "", ""
	} else if !isInt(t) {
		limit = "len(" + limit + ")"
	}
	if isNamed(s.Key) {
		return fn.file.text(s.Key), limit
	}
	return "passes", limit
}

func (fn *function) endOfPass(loop ast.Stmt) (text string) {
	switch s := loop.(type) {
	case *ast.ForStmt:
		if s.Post != nil {
			text = fn.file.text(s.Post) + "\n"
		}
	case *ast.RangeStmt:
		if index, _ := fn.counted(s); index != "" {
			text = index + "++\n"
		}
	}
	return text + calls(Assert, fn.invariants(loop)...) + passIsOver
}

// continued is the loop of a continue statement, or nil.
func continued(s *ast.BranchStmt, stack []ast.Node) ast.Stmt {
	for _, n := range slices.Backward(stack) {
		if labelled, ok := n.(*ast.LabeledStmt); s.Tok != token.CONTINUE {
			break
		} else if ok && s.Label != nil && labelled.Label.Name == s.Label.Name {
			return unlabelled(labelled)
		} else if s.Label == nil && bodyOf(n) != nil {
			return n.(ast.Stmt)
		}
	}
	return nil
}

// assigned lists the variables from outside some code that it sets, and the fields and the elements.
func (f *file) assigned(code ast.Node) (places []string) {
	note := func(targets ...ast.Expr) {
		for _, target := range targets {
			place := f.text(target)
			switch target := ast.Unparen(target).(type) {
			case *ast.Ident:
				if v := f.pkg.Info.Uses[target]; v == nil || code.Pos() <= v.Pos() && v.Pos() < code.End() {
					continue
				}
			case *ast.IndexExpr:
				place = f.text(target.X) + "[:]"
			}
			if !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	for n := range ast.Preorder(code) {
		if s, ok := n.(*ast.AssignStmt); ok {
			note(s.Lhs...)
		} else if s, ok := n.(*ast.IncDecStmt); ok {
			note(s.X)
		}
	}
	return places
}

func (f *file) callsWrite(code ast.Node) bool {
	for n := range ast.Preorder(code) {
		if call, ok := n.(*ast.CallExpr); ok && !f.callOnlyReads(call, nil) {
			return true
		}
	}
	return false
}
