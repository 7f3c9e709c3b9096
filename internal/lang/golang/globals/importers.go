package globals

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// A meddling is how the program's packages may break the assumption that importers leave an exported variable alone.
type meddling struct {
	written bool
	shared  bool // a pointer in it goes where it is not followed
}

func (a *Analysis) byImporters(v types.Object) meddling {
	if a.meddled == nil {
		a.meddled = make(map[types.Object]meddling)
		for _, pkg := range a.program.Packages {
			if !pkg.Standard {
				a.noteImportedWrites(pkg)
				a.noteSharing(pkg)
			}
		}
	}
	return a.meddled[v]
}

func (a *Analysis) noteImportedWrites(pkg *load.Package) {
	for _, file := range pkg.Files {
		for node := range ast.Preorder(file) {
			for _, target := range writeTargets(pkg.Info, node) {
				if v := rootVariable(pkg.Info, target); v != nil && v.Pkg() != pkg.Types {
					a.meddled[v] = meddling{written: true}
				}
			}
		}
	}
}

// noteSharing spares most uses of the standard library's variables, which everyone passes around: those that
// give no way to write, as with base64.StdEncoding, and those that hand one back, as in unicode.Is(unicode.Han, r).
func (a *Analysis) noteSharing(pkg *load.Package) {
	pointers := pointerTypes{}
	for _, file := range pkg.Files {
		selected := make(map[ast.Expr]bool) // the operands of which only a part is used
		handedTo := make(map[ast.Expr]*types.Package)
		for node := range ast.Preorder(file) {
			if call, ok := node.(*ast.CallExpr); ok {
				if callee := typeutil.StaticCallee(pkg.Info, call); callee != nil && !letsWrite(callee.Type()) {
					for _, arg := range call.Args {
						handedTo[arg] = callee.Pkg()
					}
				}
			}
			for _, operand := range looksInto(pkg.Info, node, pointers.hasPointers) {
				selected[operand] = true
			}
			e, ok := node.(ast.Expr)
			if !ok || selected[e] {
				continue
			}
			v := rootVariable(pkg.Info, e)
			if v == nil || v.Pkg() == pkg.Types || !pointers.hasPointers(pkg.Info.TypeOf(e)) {
				continue
			}
			if owner := a.program.PackageOf(v.Pkg()); owner != nil && (!owner.Standard || handedTo[e] != v.Pkg() && letsWrite(pkg.Info.TypeOf(e))) {
				a.meddled[v] = meddling{written: a.meddled[v].written, shared: true}
			}
		}
	}
}

// letsWrite reports whether a copy of a value leads to memory that another package can name the parts of.
func letsWrite(t types.Type) bool { return letsWriteBesides(t, map[types.Type]bool{}) }

// letsWriteBesides passes over the types that it has seen, since a struct may have a func that returns it.
func letsWriteBesides(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Slice, *types.Map:
		return true
	case *types.Pointer:
		target, isStruct := t.Elem().Underlying().(*types.Struct)
		return !isStruct || query.AnyField(target, (*types.Var).Exported)
	case *types.Array:
		return letsWriteBesides(t.Elem(), seen)
	case *types.Signature: // whose result may be a part of its receiver or argument
		return slices.ContainsFunc(slices.Collect(t.Results().Variables()), func(result *types.Var) bool {
			_, isFunc := result.Type().Underlying().(*types.Signature)
			return !isFunc && letsWriteBesides(result.Type(), seen)
		})
	case *types.Struct:
		return query.AnyField(t, func(field *types.Var) bool { return field.Exported() && letsWriteBesides(field.Type(), seen) })
	}
	return false
}

// looksInto lists the operands that a node reads without passing on more of them than its own value.
func looksInto(info *types.Info, node ast.Node, hasPointers func(types.Type) bool) []ast.Expr {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		return []ast.Expr{node.X, node.Sel}
	case *ast.IndexExpr:
		return []ast.Expr{node.X}
	case *ast.StarExpr:
		return []ast.Expr{node.X}
	case *ast.ParenExpr:
		return []ast.Expr{node.X}
	case *ast.BinaryExpr:
		return []ast.Expr{node.X, node.Y}
	case *ast.CallExpr:
		if name, ok := node.Fun.(*ast.Ident); ok && (info.Uses[name] == types.Universe.Lookup("len") || info.Uses[name] == types.Universe.Lookup("cap")) {
			return node.Args
		}
	case *ast.RangeStmt:
		if s, ok := info.TypeOf(node.X).Underlying().(*types.Slice); ok && (node.Value == nil || !hasPointers(s.Elem())) {
			return []ast.Expr{node.X}
		}
	}
	return nil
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
	case *ast.SliceExpr:
		if _, ok := info.TypeOf(node.X).Underlying().(*types.Array); ok {
			return []ast.Expr{node.X}
		}
	case *ast.SelectorExpr:
		if s := info.Selections[node]; s != nil && s.Kind() == types.MethodVal && !query.IsPointer(s.Recv()) {
			if query.IsPointer(s.Obj().(*types.Func).Signature().Recv().Type()) {
				return []ast.Expr{node.X}
			}
		}
	}
	return nil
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
	case *ast.TypeAssertExpr:
		return rootVariable(info, e.X)
	}
	return nil
}
