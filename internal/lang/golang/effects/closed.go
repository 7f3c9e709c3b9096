package effects

import (
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"

	"golang.org/x/tools/go/ssa"
)

// closedPackages finds the targets all of whose callers are targets: commands, and internal
// packages that no other package in their part of the tree imports.
func closedPackages(source *load.Program) map[*types.Package]bool {
	closed, imports := map[*types.Package]bool{}, map[string]map[string]bool{}
	for _, pkg := range source.Targets {
		if pkg.Name == "main" {
			closed[pkg.Types] = pkg.SSA.Func("main") != nil
		} else if root := internalRoot(pkg); root != "" {
			if _, listed := imports[root]; !listed {
				imports[root] = importsOfOthers(root, source.Targets)
			}
			closed[pkg.Types] = imports[root] != nil && !imports[root][pkg.Path]
		}
	}
	return closed
}

// internalRoot is the directory below which code may import an internal package, or is empty for any other.
func internalRoot(pkg *load.Package) string {
	at := strings.LastIndex(pkg.Path+"/", "/internal/")
	if pkg.ModuleDir == "" || at < len(pkg.ModulePath) {
		return ""
	}
	return filepath.Join(pkg.ModuleDir, filepath.FromSlash(pkg.Path[len(pkg.ModulePath):at]))
}

// importsOfOthers is all that is imported below a directory outside the targets and tests, whatever the build constraints. It is nil if that cannot be told.
func importsOfOthers(root string, targets []*load.Package) map[string]bool {
	imports := map[string]bool{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name := entry.Name()
		if entry.IsDir() && path != root && (name == "testdata" || name == "vendor" || name[0] == '.' || name[0] == '_') {
			return filepath.SkipDir
		} else if entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") ||
			slices.ContainsFunc(targets, func(pkg *load.Package) bool { return pkg.Dir == filepath.Dir(path) }) {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			imports[imported] = true
		}
		return nil
	})
	if err != nil {
		return nil
	}
	return imports
}

// findPublicTypes follows the exported declarations of the importable packages.
func (a *Analysis) findPublicTypes() {
	a.public = map[*types.TypeName]bool{}
	seen := map[types.Type]bool{}
	for _, pkg := range a.source.Targets {
		for _, name := range pkg.Types.Scope().Names() {
			if object := pkg.Types.Scope().Lookup(name); object.Exported() && !a.closed[pkg.Types] {
				a.visitSurface(object.Type(), seen, func(named *types.Named) { a.public[named.Origin().Obj()] = true })
			}
		}
	}
}

// visitSurface visits the checked named types that another package can get to from a value of a type.
func (a *Analysis) visitSurface(t types.Type, seen map[types.Type]bool, visit func(*types.Named)) {
	if t = types.Unalias(t); seen[t] {
		return
	}
	seen[t] = true
	var parts []types.Type
	switch t := t.(type) {
	case *types.Named:
		parts = slices.Collect(t.TypeArgs().Types())
		if !a.checked[t.Obj().Pkg()] {
			break
		}
		visit(t)
		parts = append(parts, t.Origin().Underlying())
		for method := range t.Origin().Methods() {
			if method.Exported() {
				parts = append(parts, method.Type())
			}
		}
	case *types.Signature:
		parts = slices.Concat(query.TupleTypes(t.Params()), query.TupleTypes(t.Results()))
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Type())
		}
	default:
		parts = openParts(t)
	}
	for _, part := range parts {
		a.visitSurface(part, seen, visit)
	}
}

// openParts lists the types of the parts of a value that any package can get at.
func openParts(t types.Type) (parts []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				parts = append(parts, field.Type())
			}
		}
	}
	return parts
}

// IsImportable reports whether code that is not loaded can call a declared function by its name.
func (a *Analysis) IsImportable(fn *types.Func) bool {
	if receiver := fn.Signature().Recv(); receiver != nil && a.closed[fn.Pkg()] {
		return fn.Exported() && a.isPublic(receiver.Type())
	}
	return fn.Exported() && !a.closed[fn.Pkg()]
}

// IsClosed reports whether a function is of a package that has no importers but those in view.
func (a *Analysis) IsClosed(fn *ssa.Function) bool { return fn.Pkg != nil && a.closed[fn.Pkg.Pkg] }

func (a *Analysis) isPublic(t types.Type) bool {
	named := query.NamedBehind(t)
	return named != nil && a.public[named.Origin().Obj()]
}

// hasImporters reports whether any checked package may be imported by code that is not loaded.
func (a *Analysis) hasImporters() bool {
	return slices.ContainsFunc(a.source.Targets, func(pkg *load.Package) bool { return !a.closed[pkg.Types] })
}
