package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// FirstStep is the first place at which a package's initialisation does more than store data, if there is one.
// To store data cannot fail, and writes only the package's own variables.
//
// Data is made of constants, literals and sentinel errors. With a mayCopy that is not nil, it is also made of
// functions, and of the package variables that pass that test.
func (p *Package) FirstStep(mayCopy func(*types.Var) bool) (first token.Pos) {
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil && fn.Name.Name == "init" {
				return fn.Pos()
			}
		}
	}
	scan := dataScan{p.Info, mayCopy}
	for _, initialiser := range p.Info.InitOrder {
		if at := initialiser.Lhs[0].Pos(); (!first.IsValid() || at < first) && !scan.isData(initialiser.Rhs) {
			first = at
		}
	}
	return first
}

type dataScan struct {
	*types.Info
	mayCopy func(*types.Var) bool
}

func (s dataScan) isData(e ast.Expr) bool {
	if of := s.Types[e]; of.Value != nil || of.IsNil() {
		return true
	}
	switch e := e.(type) {
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, func(part ast.Expr) bool { return !s.isData(part) })
	case *ast.KeyValueExpr:
		key, isValue := s.Types[e.Key] // the name of a field is none
		return (!isValue || key.Value != nil) && s.isData(e.Value)
	case *ast.UnaryExpr:
		return e.Op == token.AND && s.isData(e.X)
	case *ast.CallExpr:
		return s.makesData(e)
	case *ast.FuncLit:
		return s.mayCopy != nil
	case *ast.Ident:
		return s.namesData(e)
	case *ast.SelectorExpr:
		return s.Selections[e] == nil && s.namesData(e.Sel)
	case *ast.SliceExpr:
		_, ofArray := s.TypeOf(e.X).Underlying().(*types.Array)
		return ofArray && e.Low == nil && e.High == nil && s.isData(e.X)
	}
	return false
}

func (s dataScan) namesData(name *ast.Ident) bool {
	variable, isVariable := s.Uses[name].(*types.Var)
	return s.mayCopy != nil && (!isVariable || s.mayCopy(variable))
}

func (s dataScan) makesData(call *ast.CallExpr) bool {
	if callee := typeutil.StaticCallee(s.Info, call); callee != nil {
		return isUnpacker(callee.Name()) || callee.FullName() == "errors.New" && s.isData(call.Args[0])
	}
	name, _ := call.Fun.(*ast.Ident)
	makes := name != nil && name.Name == "make" && s.Types[name].IsBuiltin()
	converts := s.Types[call.Fun].IsType()
	return makes && len(call.Args) == 1 || converts && s.Types[call.Args[0]].Value != nil
}
