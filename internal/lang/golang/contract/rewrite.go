package contract

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"regexp"
	"slices"
	"strings"
)

// prefix begins every name that is generated.
const prefix = "zcosym"

// IsGenerated reports whether a declaration's name is not the user's.
func IsGenerated(name string) bool { return strings.HasPrefix(name, prefix+string(Body)) }

var generatedPart = regexp.MustCompile(prefix + `(body\d+_)?`)

// Shown is the name of a variable or a function, as messages should have it.
func Shown(name string) string {
	if !strings.Contains(name, prefix) {
		return name
	}
	return generatedPart.ReplaceAllString(name, "")
}

// number gives the statement by which Adopt knows a generated function.
func (s *Set) number(c *Clause) string {
	s.numbered = append(s.numbered, c)
	return fmt.Sprintf("const %s = %d; ", prefix, len(s.numbered)-1)
}

func (f *file) rewrite(predicates map[*function]bool) {
	var all edits
	for _, decl := range f.syntax.Decls {
		if fn := f.functionOf(decl); fn != nil {
			if fn.rewrite(&all); predicates[fn] && len(fn.loops)+len(fn.statements) == 0 {
				f.quantifyLoops(&all, fn.Body, false)
			}
		}
	}
	if len(all) > 0 {
		f.Sources[f.lines.Name()] = []byte(f.apply(all, f.syntax.FileStart, f.syntax.FileEnd, f.lineDirective))
	}
}

func (fn *function) rewrite(all *edits) {
	f, start := fn.file, fn.Body.Lbrace+1
	inside, outside := &translator{function: fn}, &translator{function: fn}
	var inBody edits
	for _, l := range fn.loops {
		switch s := l.Stmt.(type) {
		case *ast.ForStmt:
			f.openFor(&inBody, s, inside.statements(l.invariants...))
		case *ast.RangeStmt:
			f.openRange(&inBody, s, inside.statements(l.invariants...))
		}
	}
	for _, c := range fn.statements {
		inBody.insert(fn.commentStart(c), "; "+inside.statements(c))
	}
	onEntry := outside.statements(fn.requires...)
	if len(fn.ensures) > 0 {
		onReturn := outside.statements(fn.ensures...)
		fn.split(all, onEntry+outside.saved, onReturn)
		onEntry = f.number(&Clause{Kind: Body})
	}
	if onEntry+inside.saved != "" {
		all.insert(start, onEntry+inside.saved)
	}
	*all = append(*all, inBody...)
}

func (fn *function) commentStart(c *Clause) token.Pos { return fn.file.lines.Pos(c.Position.Offset) }

// split leaves the signature with the clauses around a call, and the body to a new function. So
// the postconditions follow the deferred calls, and see the parameters as they were on entry.
func (fn *function) split(all *edits, onEntry, onReturn string) {
	f := fn.file
	if at := fn.recovers(); at.IsValid() {
		f.errorf(at, "a function that calls recover itself cannot have ensures; use assert")
	}
	callee := fmt.Sprint(prefix, Body, len(f.numbered), "_", fn.Name.Name)
	header := callee
	if fn.Recv != nil {
		receiver, name := fn.Recv.List[0], prefix+"receiver"
		if len(receiver.Names) == 0 {
			all.insert(receiver.Pos(), name+" ")
		} else if receiver.Names[0].Name == "_" {
			all.replace(receiver.Pos(), receiver.Names[0].End(), name)
		} else {
			name = receiver.Names[0].Name
		}
		callee, header = name+"."+callee, f.text(fn.Recv)+" "+header
	}
	if list := fn.Type.TypeParams; list != nil {
		callee, header = callee+"["+typeArguments(all, list)+"]", header+f.text(list)
	}
	params, args := f.namedParams(fn.Type.Params)
	call := callee + "(" + args + "); "
	if header += "(" + params + ") "; fn.Type.Results != nil {
		header += f.text(fn.Type.Results)
		results, bindings := fn.results()
		call, onReturn = results+" := "+call, "{ "+bindings+onReturn+"}; return "+results
	}
	at := f.lineDirective(fn.Name.Pos())
	all.insert(fn.Body.Lbrace, "{ "+onEntry+at+call+onReturn+" }; func "+at+header)
}

// recovers finds a call of recover that would stop no panic once the body is a call deeper.
func (fn *function) recovers() (at token.Pos) {
	ast.Inspect(fn.Body, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && fn.file.pkg.Info.Uses[name] == types.Universe.Lookup("recover") {
			at = name.Pos()
		}
		_, literal := n.(*ast.FuncLit)
		return !literal
	})
	return at
}

// typeArguments lists the type parameters, and gives a name to any that has none.
func typeArguments(all *edits, list *ast.FieldList) (args string) {
	for _, field := range list.List {
		for _, name := range field.Names {
			arg := name.Name
			if arg == "_" {
				arg = fmt.Sprint(prefix, "type", len(args))
				all.replace(name.Pos(), name.End(), arg)
			}
			args += arg + ","
		}
	}
	return args
}

// namedParams lists the parameters that have names: as declarations, and as arguments.
func (f *file) namedParams(list *ast.FieldList) (params, args string) {
	for _, field := range list.List {
		for _, name := range field.Names {
			if name.Name != "_" {
				params, args = params+name.Name+" "+f.moved(field.Type)+",", args+name.Name
				if _, variadic := field.Type.(*ast.Ellipsis); variadic {
					args += "..."
				}
				args += ","
			}
		}
	}
	return params, args
}

// results gives variables for what the body returns, and the statements that name them for the postconditions.
func (fn *function) results() (variables, bindings string) {
	var all []string
	for i, result := range slices.Collect(fn.signature().Results().Variables()) {
		all = append(all, fmt.Sprint(prefix, "value", i))
		bind := func(name string) { bindings += fmt.Sprintf("%s := %s; _ = %[1]s; ", name, all[i]) }
		if name := result.Name(); name != "" && name != "_" {
			bind(name)
		}
		for _, name := range []string{fmt.Sprint("result", i), "result"} {
			if (i == 0 || name != "result") && !fn.declares(name) {
				bind(name)
			}
		}
	}
	return strings.Join(all, ", "), bindings
}

func (fn *function) signature() *types.Signature {
	return fn.file.pkg.Info.Defs[fn.Name].(*types.Func).Signature()
}

// declares reports whether the signature has the name.
func (fn *function) declares(name string) bool {
	object := fn.file.pkg.Info.Scopes[fn.Type].Lookup(name)
	return object != nil && object.Pos() < fn.Body.Pos()
}

// openFor moves the guard into the body, behind the invariants.
func (f *file) openFor(all *edits, s *ast.ForStmt, invariants string) {
	if s.Cond != nil {
		all.replace(s.Cond.Pos(), s.Cond.End(), "")
		invariants += "if !(" + f.moved(s.Cond) + ") { break }; "
	}
	all.insert(s.Body.Lbrace+1, invariants)
}

// openRange counts the passes, so that the invariants are also checked once the index has reached the end.
func (f *file) openRange(all *edits, s *ast.RangeStmt, invariants string) {
	over, index := prefix+"over", prefix+"passes"
	if isNamed(s.Key) {
		index = f.text(s.Key)
	}
	operand, limit, language := f.moved(s.X), over, f.pkg.Info.FileVersions[f.syntax]
	t := f.pkg.Info.TypeOf(s.X)
	if hasElements(t) {
		f.need(s.Pos(), s.Body.Lbrace, "len")
	}
	switch {
	case !isInt(t) && !hasElements(t) || s.Tok == token.ASSIGN:
		f.errorf(s.Pos(), "an invariant of a range loop needs a slice, an array or an int, and variables declared with :=; use assert")
	case s.Key != nil && language != "" && version.Compare(language, "go1.22") < 0:
		f.errorf(s.Pos(), "an invariant of a range loop needs Go 1.22 or later in go.mod")
	case isNamed(s.Value):
		limit = "len(" + over + ")"
	case !isInt(t):
		operand = "len(" + operand + ")" // which evaluates an array no more than range does
	}
	pass := invariants + fmt.Sprintf("if %s%s >= %s { break }; ", f.lineDirective(s.Pos()), index, limit)
	if isNamed(s.Value) {
		pass += fmt.Sprintf("%s := %s[%s]; ", f.moved(s.Value), over, index)
	}
	if isNamed(s.Key) { // the body may change its own
		pass += fmt.Sprintf("%s := %[1]s; _ = %[1]s; ", index)
	}
	all.replace(s.For, s.Body.Lbrace, fmt.Sprintf("for %s, %s := (%s), 0; ; %[2]s++ { %[4]s", over, index, operand, pass))
	all.insert(s.Body.End(), "}")
}

func isNamed(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name != "_"
}

func isInt(t types.Type) bool { return types.Identical(types.Default(t), types.Typ[types.Int]) }

func hasElements(t types.Type) bool {
	_, isArray := t.Underlying().(*types.Array)
	return isArray || isSlice(t)
}

// isSlice includes a type parameter that allows only slices.
func isSlice(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Interface:
		return slices.ContainsFunc(slices.Collect(t.EmbeddedTypes()), isSlice)
	case *types.Union:
		return !slices.ContainsFunc(slices.Collect(t.Terms()), func(term *types.Term) bool { return !isSlice(term.Type()) })
	case *types.Slice:
		return true
	}
	return false
}
