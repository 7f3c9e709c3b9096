package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"cosym/internal/lang/golang/load"
)

// This file finds out whether a program gives the standard library streams of its own, which the models must then use.

// waysToTheLogger are the functions through which a program can change the standard logger's writer.
var waysToTheLogger = []string{"log.SetOutput", "log.Default", "log/slog.SetDefault"}

// redirectsLog reports whether a package may give the standard logger a writer that is no file.
func redirectsLog(pkg *load.Package) (redirects bool) {
	if pkg.Standard {
		return false
	}
	for _, file := range pkg.Files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.CallExpr:
				if name, ok := n.Fun.(*ast.SelectorExpr); ok && refersTo(pkg, name.Sel, "log.SetOutput") && pkg.Info.TypeOf(n.Args[0]).String() == "*os.File" {
					return false
				}
			case *ast.Ident:
				redirects = redirects || refersTo(pkg, n, waysToTheLogger...)
			}
			return true
		})
	}
	return redirects
}

func refersTo(pkg *load.Package, id *ast.Ident, names ...string) bool {
	fn, ok := pkg.Info.Uses[id].(*types.Func)
	return ok && slices.Contains(names, fn.FullName())
}

// replacesRandom reports whether a package assigns to the variable that crypto/rand reads from, or takes its address.
func replacesRandom(pkg *load.Package) bool {
	isReader := func(e ast.Expr) bool {
		if qualified, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
			e = qualified.Sel
		}
		name, _ := e.(*ast.Ident)
		v, ok := pkg.Info.Uses[name].(*types.Var)
		return ok && v.Name() == "Reader" && v.Pkg().Path() == "crypto/rand"
	}
	if pkg.Standard {
		return false
	}
	for _, file := range pkg.Files {
		for n := range ast.Preorder(file) {
			if assignment, ok := n.(*ast.AssignStmt); ok && slices.ContainsFunc(assignment.Lhs, isReader) {
				return true
			} else if address, ok := n.(*ast.UnaryExpr); ok && isReader(address.X) {
				return true
			}
		}
	}
	return false
}

// makesZero reports whether a package may make a zero value of a library's struct: it has one other than behind a pointer, or allocates one.
func makesZero(pkg *load.Package, structure types.Type) bool {
	if pkg.Standard {
		return false
	}
	is := func(t types.Type) bool { return t.Underlying() == structure.Underlying() }
	for _, object := range pkg.Info.Defs {
		if v, ok := object.(*types.Var); ok && is(v.Type()) {
			return true
		}
	}
	for _, instance := range pkg.Info.Instances {
		if slices.ContainsFunc(slices.Collect(instance.TypeArgs.Types()), is) {
			return true
		}
	}
	for e, of := range pkg.Info.Types {
		_, allocates := e.(*ast.CompositeLit)
		if call, ok := e.(*ast.CallExpr); ok {
			allocates = pkg.Info.Types[call.Fun].IsBuiltin()
		}
		if pointer, ok := of.Type.Underlying().(*types.Pointer); ok && allocates && is(pointer.Elem()) || !of.IsType() && is(of.Type) {
			return true
		}
	}
	return false
}
