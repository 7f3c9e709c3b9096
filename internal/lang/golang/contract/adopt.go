package contract

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/lang/golang/query"
)

// Adopt takes the files that Sources have become, once they are checked and before go/ssa sees them.
func (s *Set) Adopt(files []*ast.File, info *types.Info) {
	s.generated = map[ast.Node]*Clause{}
	var calls []*ast.CallExpr
	for _, file := range files {
		for n := range ast.Preorder(file) {
			if decl, ok := n.(*ast.FuncDecl); ok && decl.Body != nil {
				s.recognise(decl, decl.Body)
			} else if literal := literalCalled(n); literal != nil {
				s.recognise(literal, literal.Body)
				calls = append(calls, n.(*ast.CallExpr))
			} else if call, ok := n.(*ast.CallExpr); ok && copiesOld(call) {
				s.copies = append(s.copies, call.Lparen)
			}
		}
	}
	var end token.Pos // of the outermost generated call so far
	for _, call := range calls {
		if s.generated[call.Fun] != nil {
			end = max(end, call.End())
		}
		if call.Pos() < end && isPlain(call) {
			lift(call, info)
		}
	}
}

// Of tells what the function with this syntax was generated for, if it was. The Set may be nil.
func (s *Set) Of(function ast.Node) *Clause {
	if s == nil {
		return nil
	}
	return s.generated[function]
}

// CopiesOld reports whether the call at a position is the append by which old(e) copies a slice. The Set may be nil.
func (s *Set) CopiesOld(call token.Pos) bool { return s != nil && slices.Contains(s.copies, call) }

func copiesOld(call *ast.CallExpr) bool {
	if len(call.Args) != 2 || !call.Ellipsis.IsValid() {
		return false
	}
	name, ok := call.Args[1].(*ast.Ident)
	return ok && strings.HasPrefix(name.Name, oldPrefix) && types.ExprString(call.Args[0]) == name.Name+"[:0:0]"
}

func (s *Set) recognise(function ast.Node, body *ast.BlockStmt) {
	if len(body.List) == 0 {
		return
	}
	if first, ok := body.List[0].(*ast.DeclStmt); ok {
		for _, spec := range first.Decl.(*ast.GenDecl).Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok && spec.Names[0].Name == prefix && len(spec.Values) == 1 {
				if i, err := strconv.Atoi(types.ExprString(spec.Values[0])); err == nil && 0 <= i && i < len(s.numbered) {
					s.generated[function] = s.numbered[i]
				}
			}
		}
	}
}

func literalCalled(n ast.Node) *ast.FuncLit {
	if call, ok := n.(*ast.CallExpr); ok {
		literal, _ := call.Fun.(*ast.FuncLit)
		return literal
	}
	return nil
}

// isPlain reports whether a call of a literal has one argument for each parameter, and a name for each.
func isPlain(call *ast.CallExpr) bool {
	params := literalCalled(call).Type.Params
	return params.NumFields() == len(call.Args) && !slices.ContainsFunc(params.List, func(f *ast.Field) bool {
		_, variadic := f.Type.(*ast.Ellipsis)
		return variadic || len(f.Names) == 0
	})
}

// lift passes a literal the variables that it only reads, which go/ssa would otherwise move to
// the heap. Each new parameter is the very object that the body names, so the body stays as it is.
func lift(call *ast.CallExpr, info *types.Info) {
	literal := literalCalled(call)
	signature := info.TypeOf(literal).(*types.Signature)
	params := slices.Collect(signature.Params().Variables())
	for _, use := range onlyRead(literal, info) {
		variable, name := info.Uses[use].(*types.Var), ast.NewIdent(use.Name)
		info.Defs[name], params, call.Args = variable, append(params, variable), append(call.Args, use)
		literal.Type.Params.List = append(literal.Type.Params.List, &ast.Field{Names: []*ast.Ident{name}, Type: ast.NewIdent("_")})
	}
	lifted := types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), signature.Results(), false)
	for _, e := range []ast.Expr{literal, literal.Type} {
		typed := info.Types[e]
		typed.Type = lifted
		info.Types[e] = typed
	}
}

// onlyRead lists the first use of each local variable from outside a literal, unless the literal may need its address.
func onlyRead(literal *ast.FuncLit, info *types.Info) (uses []*ast.Ident) {
	addressed := map[types.Object]bool{}
	note := func(e ast.Expr) {
		for e != nil {
			switch part := ast.Unparen(e).(type) {
			case *ast.Ident:
				addressed[info.Uses[part]], e = true, nil
			case *ast.SelectorExpr:
				e = inPlace(part.X, info)
			case *ast.IndexExpr:
				e = inPlace(part.X, info)
			default:
				e = nil
			}
		}
	}
	for n := range ast.Preorder(literal.Body) {
		switch n := n.(type) {
		case *ast.Ident:
			v, ok := info.Uses[n].(*types.Var)
			if ok && !v.IsField() && v.Parent() != v.Pkg().Scope() && (v.Pos() < literal.Pos() || literal.End() <= v.Pos()) &&
				!slices.ContainsFunc(uses, func(use *ast.Ident) bool { return info.Uses[use] == v }) {
				uses = append(uses, n)
			}
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				note(n.X)
			}
		case *ast.SliceExpr:
			note(inPlace(n.X, info))
		case *ast.SelectorExpr:
			if selection := info.Selections[n]; selection != nil && selection.Kind() == types.MethodVal {
				if receiver := selection.Obj().(*types.Func).Signature().Recv(); query.IsPointer(receiver.Type()) && !query.IsPointer(info.TypeOf(n.X)) {
					note(n.X)
				}
			}
		case *ast.IncDecStmt:
			note(n.X)
		case *ast.RangeStmt:
			note(n.Key)
			note(n.Value)
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				note(target)
			}
		}
	}
	return slices.DeleteFunc(uses, func(use *ast.Ident) bool { return addressed[info.Uses[use]] })
}

// inPlace returns e if its parts may be stored in it, and nil if it only points to them.
func inPlace(e ast.Expr, info *types.Info) ast.Expr {
	t := info.TypeOf(e)
	if t == nil || isSlice(t) {
		return nil
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Basic:
		return nil
	}
	return e
}
