package goal

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
)

// Ways is how control can come to the marked statement.
//
// Any call stack that ends there has a last part made of plain calls, each of which names its callee. That
// part has an entry point, an initialiser, or a function that is Indirect. So if none of those can get
// to the mark, whatever its arguments, nothing can, and the targets of other calls need not be known.
type Ways struct {
	Mark    token.Pos
	Package *load.Package
	// Holder is the function that the mark is in.
	Holder *Function
	// AfterPanic says that a panic may be the way there: some code recovers, or one of the calls is deferred.
	AfterPanic bool
}

// Function is a declaration or a literal.
type Function struct {
	Syntax  ast.Node
	Package *load.Package
	// Indirect says that it may be called without being named: as a value, through an interface, or from outside Go.
	Indirect bool
	// Recovers says that it calls recover, whose answer depends on more than its arguments.
	Recovers bool

	callers  []*Function // nil for a package variable's initialiser
	deferred bool
}

// references is the uses of functions in the program.
type references struct {
	Ways
	functions map[ast.Node]*Function
	// named has the declared functions, and the literals that local variables are declared with.
	named     map[types.Object]*Function
	abstract  map[string]bool // the methods of interfaces
	linknames string
}

// Find follows the calls back from the mark. It reads the standard library only if the mark is there.
func Find(p *load.Program) *Ways {
	r := &references{functions: map[ast.Node]*Function{}, named: map[types.Object]*Function{}, abstract: map[string]bool{}}
	var marked ast.Node
	for _, pkg := range p.Packages { // each after its imports, so that what it names is declared
		edited := slices.ContainsFunc(pkg.GoFiles, func(path string) bool { return pkg.Overlay[path] != nil })
		if pkg.Standard && !edited && (r.Package == nil || !r.Package.Standard) {
			continue
		}
		inspect(pkg, func(n ast.Node, stack []ast.Node) {
			if start, ok := n.(*ast.GoStmt); ok && types.ExprString(start.Call.Fun) == name {
				r.Mark, r.Package, marked = start.Pos(), pkg, innermost(stack)
			}
			r.declare(pkg, n, stack)
		})
		inspect(pkg, func(n ast.Node, stack []ast.Node) { r.use(pkg, n, stack) })
	}
	for object, f := range r.named {
		f.Indirect = f.Indirect || r.calledUnnamed(object, f.Package)
	}
	r.Holder = r.functions[marked]
	r.AfterPanic = r.AfterPanic || slices.ContainsFunc(r.Back(nil), func(f *Function) bool { return f.deferred })
	return &r.Ways
}

// Back lists the functions that lead to the mark by plain calls, the nearest first. It looks no further than those that stop, if not nil, accepts.
func (w *Ways) Back(stop func(*Function) bool) []*Function {
	found, seen := []*Function{w.Holder}, map[*Function]bool{w.Holder: true, nil: true}
	for i := 0; i < len(found); i++ {
		if stop != nil && stop(found[i]) {
			continue
		}
		for _, caller := range found[i].callers {
			if !seen[caller] {
				found, seen[caller] = append(found, caller), true
			}
		}
	}
	return found
}

func inspect(pkg *load.Package, visit func(n ast.Node, stack []ast.Node)) {
	for _, file := range pkg.Files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			visit(n, stack)
			return true
		})
	}
}

func (r *references) declare(pkg *load.Package, n ast.Node, stack []ast.Node) {
	if isFunction(n) {
		r.functions[n] = &Function{Syntax: n, Package: pkg}
	}
	switch n := n.(type) {
	case *ast.FuncDecl:
		r.named[pkg.Info.Defs[n.Name]] = r.functions[n]
	case *ast.FuncLit:
		if variable := declaredWith(pkg, n, stack); variable != nil {
			r.named[variable] = r.functions[n]
		}
	case *ast.InterfaceType:
		for _, method := range n.Methods.List {
			for _, id := range method.Names {
				r.abstract[types.Id(pkg.Types, id.Name)] = true
			}
		}
	case *ast.File:
		for _, group := range n.Comments {
			for _, comment := range group.List {
				if strings.HasPrefix(comment.Text, "//go:linkname") {
					r.linknames += comment.Text
				}
			}
		}
	}
}

// declaredWith is the f of "f := literal", or nil.
func declaredWith(pkg *load.Package, literal *ast.FuncLit, stack []ast.Node) types.Object {
	if assign, ok := stack[len(stack)-1].(*ast.AssignStmt); ok && assign.Tok == token.DEFINE {
		return pkg.Info.Defs[assign.Lhs[slices.Index(assign.Rhs, ast.Expr(literal))].(*ast.Ident)]
	}
	return nil
}

func (r *references) use(pkg *load.Package, n ast.Node, stack []ast.Node) {
	var f *Function
	switch n := n.(type) {
	case *ast.FuncLit:
		if declaredWith(pkg, n, stack) == nil {
			f = r.functions[n]
		}
	case *ast.Ident:
		object := pkg.Info.Uses[n]
		if fn, ok := object.(*types.Func); ok {
			object = fn.Origin()
		}
		if object != nil {
			f = r.named[object]
		}
		if within := r.functions[innermost(stack)]; within != nil && object == types.Universe.Lookup("recover") {
			within.Recovers, r.AfterPanic = true, true
		}
	}
	if f == nil {
		return
	}
	called, deferred := isCallee(n, stack)
	if f.Indirect, f.deferred = f.Indirect || !called, f.deferred || deferred; called {
		f.callers = append(f.callers, r.functions[innermost(stack)])
	}
}

// isCallee reports whether an expression, perhaps qualified or instantiated, is the function of a call.
func isCallee(n ast.Node, stack []ast.Node) (called, deferred bool) {
	for i, parent := range slices.Backward(stack) {
		passes := false
		switch parent := parent.(type) {
		case *ast.CallExpr:
			_, deferred = stack[i-1].(*ast.DeferStmt)
			return parent.Fun == n, deferred
		case *ast.ParenExpr:
			passes = true
		case *ast.SelectorExpr:
			passes = parent.Sel == n
		case *ast.IndexExpr:
			passes = parent.X == n
		case *ast.IndexListExpr:
			passes = parent.X == n
		}
		if n = parent; !passes {
			break
		}
	}
	return false, false
}

func (r *references) calledUnnamed(object types.Object, pkg *load.Package) bool {
	fn, declared := object.(*types.Func)
	return declared && (fn.Signature().Recv() != nil && (fn.Exported() || r.abstract[fn.Id()]) ||
		pkg.Cgo || len(pkg.AsmFiles) > 0 || strings.Contains(r.linknames, fn.Name()))
}
