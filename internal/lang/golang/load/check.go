package load

import (
	"context"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"
)

// check type-checks every node as soon as its imports are ready. If the context ends first, it returns at once:
// go/types cannot be interrupted, and finishes the packages in hand unheard.
func (g *graph) check(ctx context.Context) {
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	for _, n := range g.nodes {
		all.Go(func() {
			defer close(n.checked)
			if n.shared {
				return
			}
			if g.awaitFiles(n); n.Stripped {
				prune(n.Files)
			}
			if n.cause = n.awaitImports(); n.cause != nil {
				return
			}
			cores <- struct{}{}
			defer func() { <-cores }()
			if ctx.Err() == nil {
				n.messages = g.checkNode(n)
			}
			if ctx.Err() != nil || len(n.messages) > 0 {
				n.cause = n
			}
		})
	}
	done := make(chan struct{})
	go func() {
		all.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

// awaitImports returns the package whose errors keep n from being checked, if any.
func (n *node) awaitImports() (cause *node) {
	if len(n.messages) > 0 {
		return n
	}
	for _, dep := range n.imports {
		<-dep.checked
		// The choice among several must not depend on map order.
		if dep.cause != nil && (cause == nil || dep.cause.Path < cause.Path) {
			cause = dep.cause
		}
	}
	return cause
}

func (g *graph) checkNode(n *node) (messages []string) {
	if n.Path == "unsafe" {
		n.Types, n.Info = types.Unsafe, new(types.Info)
		return nil
	}
	config := types.Config{
		GoVersion: n.GoVersion,
		Sizes:     g.sizes,
		Importer: importer(func(path string) *Package {
			if dep := n.imports[path]; dep != nil {
				return dep.Package
			}
			return nil
		}),
	}
	n.Types = types.NewPackage(n.Path, n.Name)
	if !n.Stripped {
		n.Info = newInfo(n.size)
		messages = typeMessages(g.dir, checkFiles(config, g.fset, n.Package))
		if n.packed && redefinesElements(n.Info) {
			return g.checkUnpacked(n)
		} else if messages == nil && n.annotated {
			return g.addContracts(n, config)
		} else if messages == nil && g.dropsBulk && !n.target {
			n.dropBulk()
		}
		return messages
	}

	config.IgnoreFuncBodies, config.FakeImportC = true, true
	errs := checkFiles(config, g.fset, n.Package)
	if n.Cgo {
		// Without the cgo tool C's types are invalid, but no importer can see them.
		errs = nil
	}
	n.Files, n.Info = nil, new(types.Info)
	return typeMessages(g.dir, slices.DeleteFunc(errs, func(e types.Error) bool { return e.Soft }))
}

// checkFiles checks pkg.Files into pkg.Types and pkg.Info.
func checkFiles(config types.Config, fset *token.FileSet, pkg *Package) (errs []types.Error) {
	config.Error = func(err error) {
		if e, ok := errors.AsType[types.Error](err); ok {
			errs = append(errs, e)
		}
	}
	err := types.NewChecker(&config, fset, pkg.Types, pkg.Info).Files(pkg.Files)
	if err != nil && len(errs) == 0 {
		errs = append(errs, types.Error{Fset: fset, Msg: err.Error()})
	}
	return errs
}

// newInfo makes room for size bytes of typical source, since growing these maps
// is a large part of the cost of type checking.
func newInfo(size int) *types.Info {
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/20),
		Uses:         make(map[*ast.Ident]types.Object, size/40),
		Defs:         make(map[*ast.Ident]types.Object, size/200),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection),
		Implicits:    make(map[ast.Node]types.Object),
		Instances:    make(map[*ast.Ident]types.Instance),
		Scopes:       make(map[ast.Node]*types.Scope),
		FileVersions: make(map[*ast.File]string),
	}
}

// An importer finds a checked package by the path written in the source.
type importer func(path string) *Package

func (find importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if pkg := find(path); pkg != nil {
		return pkg.Types, nil
	}
	return nil, errors.New("package is not loaded")
}
