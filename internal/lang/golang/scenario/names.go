package scenario

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/load"
)

// Names gives each package one name in all the tests of a target. It may be used from any goroutine.
type Names struct {
	source *load.Program
	target *load.Package
	// Inside says that the tests are a part of the target, since it cannot be imported.
	Inside bool
	byPath map[string]string
	// localTypes has, for a package, the set of the names of the types in its functions.
	localTypes sync.Map
}

// local matches what a test may declare.
var local = regexp.MustCompile(`^([a-z]\d*|tt|tests|other|(got|err|out|calls|ints)\d*|got[A-Z].*)$`)

// hidden matches what every test declares around its calls. A package's own objects of those names are out of its reach.
var hidden = regexp.MustCompile(`^(t|i|tt|tests)$`)

// NewNames names the packages of a program. The target and the packages that every test needs keep their own,
// unless the package of the tests has declared it.
func NewNames(source *load.Program, target *load.Package, inside bool, declared map[string]string) *Names {
	n, taken := &Names{source: source, target: target, Inside: inside, byPath: map[string]string{}}, map[string]bool{}
	for name := range declared {
		taken[name] = true
	}
	give := func(path, name string) {
		if local.MatchString(name) {
			name += "pkg"
		}
		if n.byPath[path] == "" {
			n.byPath[path] = unique(taken, name)
		}
	}
	for _, path := range []string{"bytes", "errors", "io", "testing"} {
		give(path, path)
	}
	give(target.Path, target.Name)
	for _, path := range []string{"fmt", "math", "reflect"} {
		give(path, path)
	}
	for _, pkg := range slices.Concat(target.Imports, source.Packages) {
		give(pkg.Path, pkg.Name)
	}
	return n
}

// Of is a types.Qualifier.
func (n *Names) Of(pkg *types.Package) string { return n.OfPath(pkg.Path()) }

// OfPath is empty for the package of the tests.
func (n *Names) OfPath(path string) string {
	if n.Inside && path == n.target.Path {
		return ""
	}
	return n.byPath[path]
}

// Standard is the name of a package that every test may import.
func (n *Names) Standard(path string) string { return n.byPath[path] }

// CanSpell reports whether a test can write a type.
func (n *Names) CanSpell(t types.Type) bool {
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok && !n.CanName(named.Obj()) {
		return false
	}
	return !slices.ContainsFunc(input.Parts(t), func(part types.Type) bool { return !n.CanSpell(part) })
}

// CanName reports whether a test can refer to an object.
func (n *Names) CanName(object types.Object) bool {
	pkg := object.Pkg()
	return pkg == nil || object.Parent() == pkg.Scope() && n.CanImport(pkg.Path()) && (object.Exported() || n.Of(pkg) == "" && !hidden.MatchString(object.Name()))
}

// MayBeLocal reports whether a type that reflection knows by this path and name may be one that a function declares.
func (n *Names) MayBeLocal(path, name string) bool {
	pkg := n.source.Lookup(path)
	if n.Inside && path == "main" {
		pkg = n.target
	}
	if pkg == nil {
		return false
	} else if pkg.Stripped {
		return pkg.Types.Scope().Lookup(name) == nil
	}
	known, ok := n.localTypes.Load(pkg)
	if !ok {
		names := map[string]bool{}
		for _, object := range pkg.Info.Defs {
			if declared, ok := object.(*types.TypeName); ok && declared.Parent() != pkg.Types.Scope() {
				if _, named := declared.Type().(*types.Named); named {
					names[declared.Name()] = true
				}
			}
		}
		known, _ = n.localTypes.LoadOrStore(pkg, names)
	}
	return known.(map[string]bool)[name]
}

// CanImport follows the go command's rule for internal packages.
func (n *Names) CanImport(path string) bool {
	at := strings.LastIndex("/"+path+"/", "/internal/")
	return at < 0 || at == 0 && n.target.Standard || at > 0 && strings.HasPrefix(n.target.Path+"/", path[:at])
}

// Package is the name of that of a target's tests.
func Package(target *load.Package, inside bool) string {
	if inside {
		return target.Name
	}
	return target.Name + "_test"
}

// anyType also matches what only looks like one: a string, a field, and the start of a column's line.
var anyType = regexp.MustCompile(`"(\\.|[^"\\\n])*"|[.\n]?\bany\b:?`)

// Complete adds to some declarations the helpers that they use, and gives the imports of it all.
func (n *Names) Complete(code string) (whole string, imports map[string]string, err error) {
	for _, h := range helpers() {
		if h.mention.MatchString(code) {
			text := strings.NewReplacer("errors.New", n.Standard("errors")+".New", "io.Err", n.Standard("io")+".Err").Replace(h.text)
			code += "\n" + text + "\n"
		}
	}
	if v := n.target.GoVersion; v != "" && version.Compare(v, "go1.18") < 0 {
		code = anyType.ReplaceAllStringFunc(code, func(found string) string {
			if found == "any" {
				return "interface{}"
			}
			return found
		})
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+code, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	used, imports := map[string]bool{}, map[string]string{}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if id, ok := selector.X.(*ast.Ident); ok {
				used[id.Name] = true
			}
		}
	}
	for path := range n.byPath {
		if name := n.OfPath(path); used[name] {
			imports[path] = name
		}
	}
	return code, imports, nil
}

// File makes a file of some declarations.
func (n *Names) File(code string) (string, error) {
	code, imports, err := n.Complete(code)
	var groups [2][]string
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		line, group := fmt.Sprintf("%s %q\n", imports[path], path), 0
		if strings.HasSuffix("/"+path, "/"+imports[path]) {
			line = fmt.Sprintf("%q\n", path)
		}
		if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") || n.target.SharesModuleWith(path) {
			group = 1
		}
		groups[group] = append(groups[group], line)
	}
	return fmt.Sprintf("package %s\n\nimport (\n%s\n%s)\n\n%s", Package(n.target, n.Inside), strings.Join(groups[0], ""), strings.Join(groups[1], ""), code), err
}

//go:embed helpers/helpers.go
var helperSource string

// helper is a function, or a type with its methods.
type helper struct {
	mention *regexp.Regexp
	text    string
}

// helpers cuts the source at the doc comments, each of which starts with the name of a helper.
var helpers = sync.OnceValue(func() (all []helper) {
	for _, part := range strings.Split(helperSource, "\n// cosym")[1:] {
		name, _, _ := strings.Cut(part, " ")
		all = append(all, helper{regexp.MustCompile(`\bcosym` + name + `\b`), "// cosym" + strings.TrimSpace(part)})
	}
	return all
})
