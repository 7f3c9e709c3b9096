package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"cosym/internal/lang/golang/load"
)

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
