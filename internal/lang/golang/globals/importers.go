package globals

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"cosym/internal/lang/golang/load"
)

// writtenByImporter reports whether a package of the program plainly breaks the
// assumption that importers leave an exported variable alone.
func (a *Analysis) writtenByImporter(v types.Object) bool {
	if a.overwritten == nil {
		a.overwritten = make(map[types.Object]bool)
		for _, pkg := range a.program.Packages {
			if !pkg.Standard {
				a.noteImportedWrites(pkg)
			}
		}
	}
	return a.overwritten[v]
}

func (a *Analysis) noteImportedWrites(pkg *load.Package) {
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			for _, target := range writeTargets(pkg.Info, node) {
				if v := rootVariable(pkg.Info, target); v != nil && v.Pkg() != pkg.Types {
					a.overwritten[v] = true
				}
			}
		}
	}
}

// writeTargets lists the operands that a node assigns to or takes the address of.
func writeTargets(info *types.Info, node ast.Node) []ast.Expr {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs
	case *ast.IncDecStmt:
		return []ast.Expr{node.X}
	case *ast.RangeStmt:
		return []ast.Expr{node.Key, node.Value}
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			return []ast.Expr{node.X}
		}
	case *ast.CallExpr:
		if name, ok := node.Fun.(*ast.Ident); ok && len(node.Args) > 0 && slices.Contains([]string{"clear", "copy", "delete"}, name.Name) {
			return node.Args[:1]
		}
	case *ast.SelectorExpr:
		if s := info.Selections[node]; s != nil && s.Kind() == types.MethodVal && !isPointer(s.Recv()) {
			if isPointer(s.Obj().(*types.Func).Signature().Recv().Type()) {
				return []ast.Expr{node.X}
			}
		}
	}
	return nil
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// rootVariable is the package variable from which an expression selects, or nil.
func rootVariable(info *types.Info, e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if v, ok := info.Uses[e].(*types.Var); ok && v.Kind() == types.PackageVar {
			return v
		}
	case *ast.SelectorExpr:
		if info.Selections[e] == nil {
			return rootVariable(info, e.Sel)
		}
		return rootVariable(info, e.X)
	case *ast.IndexExpr:
		return rootVariable(info, e.X)
	case *ast.SliceExpr:
		return rootVariable(info, e.X)
	case *ast.StarExpr:
		return rootVariable(info, e.X)
	}
	return nil
}
