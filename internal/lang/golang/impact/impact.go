package impact

import (
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/lang"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// A node is a declaration of a package, or with no package all the methods of a name.
type node struct{ pkg, name string }

// graph has for each node those that depend on it.
type graph map[node][]node

func (g graph) depends(dependent, on node) { g[on] = append(g[on], dependent) }

// buildFiles decide which code is built at all.
var buildFiles = []string{"go.mod", "go.sum", "go.work", "go.work.sum", "modules.txt"}

// Of tells the functions that the changes can affect. With byCallers, an unexported function also depends on its callers.
func Of(p *load.Program, changes []lang.Change, byCallers bool) func(types.Object) bool {
	if slices.ContainsFunc(changes, func(c lang.Change) bool { return slices.Contains(buildFiles, filepath.Base(c.Path)) }) {
		return func(types.Object) bool { return true }
	}
	g, callees := graph{}, graph{}
	var changed []node
	for _, pkg := range p.Packages {
		if !isOwn(p, pkg) {
			continue
		}
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				g.add(p, pkg, decl, callees)
			}
		}
		for _, initialiser := range pkg.Info.InitOrder {
			if callsOwnCode(p, pkg, initialiser.Rhs) {
				g.depends(node{pkg.Path, wholePackage}, node{pkg.Path, initialiser.Lhs[0].Name()})
			}
		}
		for _, dep := range pkg.Imports {
			g.depends(node{pkg.Path, wholePackage}, node{dep.Path, wholePackage})
		}
		for _, name := range changedIn(pkg, changes) {
			changed = append(changed, node{pkg.Path, name})
			if receiver, _, isMethod := strings.Cut(name, "."); isMethod {
				changed = append(changed, node{pkg.Path, receiver}) // the method may be gone
			}
		}
	}
	affected := map[node]bool{}
	if g.spread(changed, affected); byCallers {
		changed = nil
		for n := range affected {
			changed = append(changed, callees[n]...)
		}
		callees.spread(changed, affected)
	}
	return func(object types.Object) bool { return affected[nodeOf(object)] }
}

// callsOwnCode reports whether evaluating an expression may run code outside the standard library, which may write any variable.
func callsOwnCode(p *load.Program, pkg *load.Package, e ast.Expr) (calls bool) {
	ast.Inspect(e, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok && pkg.Info.Types[call.Fun].IsValue() {
			callee := typeutil.StaticCallee(pkg.Info, call)
			calls = calls || callee == nil || p.PackageOf(callee.Pkg()) == nil || !p.PackageOf(callee.Pkg()).Standard
		}
		_, postponed := n.(*ast.FuncLit)
		return !postponed
	})
	return calls
}

func isOwn(p *load.Program, pkg *load.Package) bool {
	return pkg != nil && !pkg.InModuleCache && (!pkg.Standard || slices.Contains(p.Targets, pkg))
}

func (g graph) spread(work []node, reached map[node]bool) {
	for ; len(work) > 0; work = work[1:] {
		if n := work[0]; !reached[n] {
			reached[n], work = true, append(work, g[n]...)
		}
	}
}

func changedIn(pkg *load.Package, changes []lang.Change) (names []string) {
	dir := lang.RealPath(pkg.Dir)
	for _, change := range changes {
		name, below := strings.CutPrefix(change.Path, dir+string(filepath.Separator))
		switch parts := strings.Split(filepath.ToSlash(name), "/"); {
		case !below:
		case len(parts) == 1 && strings.HasSuffix(name, ".go"):
			if pkg.WithTests || !strings.HasSuffix(name, "_test.go") {
				names = append(names, changedNames(change.Path, change.Old())...)
			}
		case len(parts) == 4 && parts[0] == "testdata" && parts[1] == "fuzz":
			names = append(names, parts[2])
		case len(parts) == 1 && (pkg.Cgo || len(pkg.AsmFiles) > 0), slices.ContainsFunc(pkg.Imports, isEmbed):
			names = append(names, wholePackage)
		}
	}
	return names
}

func isEmbed(pkg *load.Package) bool { return pkg.Path == "embed" }

// nodeOf returns the zero node for what is local.
func nodeOf(object types.Object) node {
	if fn, ok := object.(*types.Func); ok && fn.Signature().Recv() != nil {
		if receiver := namedOf(fn.Signature().Recv().Type()); receiver.name != "" && !types.IsInterface(fn.Signature().Recv().Type()) {
			return node{receiver.pkg, receiver.name + "." + fn.Name()}
		}
		return node{name: fn.Name()}
	} else if object == nil || object.Pkg() == nil || !ok && object.Parent() != object.Pkg().Scope() {
		return node{}
	}
	return node{object.Pkg().Path(), object.Name()}
}

// namedOf is the node of a declared type, or of the one that a pointer points to.
func namedOf(t types.Type) node {
	if named := query.NamedBehind(t); named != nil {
		return nodeOf(named.Obj())
	}
	return node{}
}

func (g graph) add(p *load.Program, pkg *load.Package, decl ast.Decl, callees graph) {
	names := declared(decl)
	if len(names) == 0 {
		return
	}
	fn, isFunc := decl.(*ast.FuncDecl)
	if isFunc && fn.Recv != nil && pkg.Info.Defs[fn.Name] != nil { // the receiver may be written as an alias
		names = slices.Insert(names, 0, nodeOf(pkg.Info.Defs[fn.Name]).name)
	}
	self := node{pkg.Path, names[0]}
	for _, name := range names {
		g.depends(self, node{pkg.Path, name})
		g.depends(node{pkg.Path, name}, self)
	}
	g.depends(self, node{pkg.Path, wholePackage})
	if receiver, method, isMethod := strings.Cut(self.name, "."); isMethod {
		g.depends(node{pkg.Path, receiver}, self)
		g.depends(node{name: method}, self)
	}
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.Ident:
			object := pkg.Info.Uses[n]
			used := nodeOf(object)
			if object != nil && object.Parent() == types.Universe { // the package may have declared the name before
				g.depends(self, node{pkg.Path, n.Name})
			}
			if used.name == "" {
				continue
			}
			g.depends(self, used)
			if _, isVar := object.(*types.Var); isVar && (isOwn(p, p.PackageOf(object.Pkg())) || !isFunc || self.name == wholePackage) && mayBeWrittenThrough(object.Type()) {
				g.depends(used, self)
			} else if helper, isCall := object.(*types.Func); isCall && !token.IsExported(n.Name) {
				callees.depends(used, self)
				// An invariant may rest on what a helper is given.
				if receiver := helper.Signature().Recv(); receiver != nil {
					g.shapes(pkg, receiver.Type(), self)
				}
				for param := range helper.Signature().Params().Variables() {
					g.shapes(pkg, param.Type(), self)
				}
			}
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				g.written(pkg, target, self)
			}
		case *ast.RangeStmt:
			for _, target := range []ast.Expr{n.Key, n.Value} {
				if target != nil {
					g.written(pkg, target, self)
				}
			}
		case *ast.IncDecStmt:
			g.written(pkg, n.X, self)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				g.written(pkg, n.X, self)
			}
		case *ast.SelectorExpr:
			if s := pkg.Info.Selections[n]; s != nil && s.Kind() == types.FieldVal && !s.Obj().Exported() {
				g.shapes(pkg, s.Recv(), self)
			}
		case *ast.CompositeLit, *ast.CallExpr:
			g.shapes(pkg, pkg.Info.TypeOf(n.(ast.Expr)), self)
		}
	}
}

// mayBeWrittenThrough reports whether a mere use of a variable may change what it holds.
func mayBeWrittenThrough(t types.Type) bool {
	_, basic := t.Underlying().(*types.Basic)
	named, _ := types.Unalias(t).(*types.Named) // a method may take its address
	return !basic && t != types.Universe.Lookup("error").Type() || basic && named != nil && named.NumMethods() > 0
}

func (g graph) written(pkg *load.Package, target ast.Expr, writer node) {
	for n := range ast.Preorder(target) {
		if id, ok := n.(*ast.Ident); ok {
			if v, ok := pkg.Info.Uses[id].(*types.Var); ok && v.Kind() == types.PackageVar {
				g.depends(nodeOf(v), writer)
			}
		}
	}
}

// shapes notes that a declaration has a say in the invariant of a type of its package.
func (g graph) shapes(pkg *load.Package, t types.Type, shaper node) {
	if class := namedOf(t); class.pkg == pkg.Path {
		g.depends(class, shaper)
	}
}
