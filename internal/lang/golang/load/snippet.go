package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"
)

// Snippet checks and builds one more source file as if it were in target, which
// is left unchanged. The file begins with target's package clause, is written in
// the newest language version, and may import any loaded package. A name that it
// declares or imports hides target's.
//
// A struct literal must name its unexported fields: go/types allows the unkeyed
// form only in the very package that declares them.
func (p *Program) Snippet(target *Package, source string) (*Package, error) {
	file, err := parser.ParseFile(p.Fset, "snippet.go", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	// Unexported fields and methods are matched by package path, not by identity.
	pkg := &Package{
		Path: target.Path, Name: target.Name, Dir: target.Dir, Snippet: source,
		Files: []*ast.File{file},
		Types: types.NewPackage(target.Path, target.Name),
		Info:  newInfo(len(source)),
	}
	own := p.declaredNames(file)
	for n := range ast.Preorder(file) {
		if id, ok := n.(*ast.Ident); ok && !own[id.Name] {
			if obj := target.Types.Scope().Lookup(id.Name); obj != nil {
				pkg.Types.Scope().Insert(obj)
			}
		}
	}
	if err := p.add(pkg, false); err != nil {
		return nil, err
	}
	pkg.SSA.Build()
	return pkg, nil
}

// Beside is Snippet for a file of the target's external tests, which sees only what it imports.
func (p *Program) Beside(target *Package, source string) (*Package, error) {
	path, name := target.Path+ExternalSuffix, target.Name+"_test"
	return p.Snippet(&Package{Path: path, Name: name, Dir: target.Dir, Types: types.NewPackage(path, name)}, source)
}

// declaredNames returns the names that file imports or declares at top level.
func (p *Program) declaredNames(file *ast.File) map[string]bool {
	names := make(map[string]bool)
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.File, *ast.GenDecl:
			return true
		case *ast.ImportSpec:
			if n.Name != nil {
				names[n.Name.Name] = true
			} else if dep := p.Lookup(importPath(n)); dep != nil {
				names[dep.Name] = true
			}
		case *ast.FuncDecl:
			if n.Recv == nil {
				names[n.Name.Name] = true
			}
		case *ast.TypeSpec:
			names[n.Name.Name] = true
		case *ast.ValueSpec:
			for _, id := range n.Names {
				names[id.Name] = true
			}
		}
		return false
	})
	return names
}

// add checks a package that the go command does not know against the loaded ones.
func (p *Program) add(pkg *Package, importable bool) error {
	config := types.Config{Sizes: p.Sizes, Importer: importer(p.Lookup)}
	if errs := checkFiles(config, p.Fset, pkg); len(errs) > 0 {
		return errors.New(strings.Join(typeMessages("", errs), "\n"))
	}
	for _, imported := range pkg.Types.Imports() {
		if dep := p.PackageOf(imported); dep != nil {
			pkg.Imports = append(pkg.Imports, dep)
		}
	}
	slices.SortFunc(pkg.Imports, func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
	p.create(pkg, importable)
	return nil
}
