package load

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// ModelsPath is the import path of the package made from Options.Models. It
// holds the non-test files whose imports are all loaded: a model of a package
// that the program does not use is left out rather than pulling that package in.
const ModelsPath = "cosym/models"

// needs reports whether a file of models holds for the program.
func (p *Program) needs(name string, ofTests bool) bool {
	switch name {
	case "testing.go": // elsewhere, a helper that fails a test does what it is for
		return ofTests
	case "samples.go": // it only describes others
		return false
	case "arguments.go":
		return p.Lookup("os") != nil && !slices.ContainsFunc(p.Packages, mayAssignArgs)
	}
	return !strings.HasSuffix(name, "_test.go")
}

func mayAssignArgs(pkg *Package) bool {
	if pkg.Standard || !slices.ContainsFunc(pkg.Imports, func(dep *Package) bool { return dep.Path == "os" }) {
		return false
	}
	isArgs := func(e ast.Expr) bool {
		name, _ := ast.Unparen(e).(*ast.Ident)
		if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
			name = selector.Sel
		}
		v := pkg.Info.Uses[name]
		return v != nil && v.Name() == "Args" && v.Pkg().Path() == "os"
	}
	for _, file := range pkg.Files {
		for n := range ast.Preorder(file) {
			var targets []ast.Expr
			switch n := n.(type) {
			case *ast.AssignStmt:
				targets = n.Lhs
			case *ast.RangeStmt:
				targets = []ast.Expr{n.Key, n.Value}
			case *ast.UnaryExpr:
				targets = []ast.Expr{n.X}
			}
			if slices.ContainsFunc(targets, isArgs) {
				return true
			}
		}
	}
	return false
}

func (p *Program) loadModels(fsys fs.FS, ofTests bool) (*Package, error) {
	names, err := fs.Glob(fsys, "*.go")
	if err != nil {
		return nil, err
	}
	pkg := &Package{Path: ModelsPath, Name: path.Base(ModelsPath)}
	size := 0
	for _, name := range names {
		if !p.needs(name, ofTests) {
			continue
		}
		src, err := fs.ReadFile(fsys, name)
		if err != nil {
			return nil, fmt.Errorf("models: %w", err)
		}
		name = path.Join(ModelsPath, name)
		file, err := parser.ParseFile(p.Fset, name, src, parser.SkipObjectResolution|parser.ParseComments)
		if err != nil {
			return nil, fmt.Errorf("models: %w", err)
		}
		if slices.ContainsFunc(file.Imports, p.lacks) {
			continue
		}
		pkg.Name = file.Name.Name
		pkg.GoFiles = append(pkg.GoFiles, name)
		pkg.Files = append(pkg.Files, file)
		size += len(src)
	}
	pkg.Types, pkg.Info = types.NewPackage(pkg.Path, pkg.Name), newInfo(size)
	if err := p.add(pkg, true); err != nil {
		return nil, fmt.Errorf("models: %w", err)
	}
	return pkg, nil
}

func (p *Program) lacks(spec *ast.ImportSpec) bool {
	return importPath(spec) != "unsafe" && p.Lookup(importPath(spec)) == nil
}
