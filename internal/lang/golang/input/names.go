package input

import (
	"fmt"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/lang/golang/native"
)

// Numbered renames the types that an input declares, so that it can share a package with others.
func Numbered(c native.Case, number int) native.Case {
	rename := func(s native.Source) *native.Source {
		for _, text := range []*string{&s.Decls, &s.Body} {
			*text = stubName.ReplaceAllStringFunc(*text, func(token string) string {
				if token[0] == '"' {
					return token
				}
				return fmt.Sprint(token, "_", number)
			})
		}
		return &s
	}
	if c.Inside = *rename(c.Inside); c.Outside != nil {
		c.Outside = rename(*c.Outside)
	}
	return c
}

// stubName also matches string literals, so that what looks like a name in one stays as it is.
var stubName = regexp.MustCompile(`"(\\.|[^"\\])*"|\b` + stubStem + `\d+\b`)

const stubStem = "cosymStub"

var numberedStub = regexp.MustCompile(`\b(` + stubStem + `\d+)_\d+\b`)

// Unnumbered gives the types in a message of the runtime the names that they are shown with.
func Unnumbered(message string) string { return numberedStub.ReplaceAllString(message, "$1") }

var invented = regexp.MustCompile(`^(v|calls|` + stubStem + `)\d+$`)

// MayInvent reports whether an input may declare the name, unless the package has.
func MayInvent(name string) bool { return invented.MatchString(name) }

// fresh returns a name that hides nothing of the package. MayInvent must know the stem.
func (w *writer) fresh(stem string) string {
	for {
		w.names++
		if name := fmt.Sprint(stem, w.names); w.Package.Scope().Lookup(name) == nil {
			return name
		}
	}
}

func (w *writer) qualifier(pkg *types.Package) string {
	if w.Names != nil {
		return w.Names(pkg)
	} else if pkg == w.Package && w.inside {
		return ""
	}
	if w.imports[pkg.Path()] == "" {
		name := pkg.Name()
		for w.inside && w.Package.Scope().Lookup(name) != nil || slices.Contains(slices.Collect(maps.Values(w.imports)), name) {
			name += "_"
		}
		w.imports[pkg.Path()] = name
	}
	return w.imports[pkg.Path()]
}

func (w *writer) qualified(object types.Object) string {
	return strings.TrimPrefix(w.qualifier(object.Pkg())+"."+object.Name(), ".")
}

// typeText spells a type, and notes whether only its own package can.
func (w *writer) typeText(t types.Type) string {
	eachName(t, func(name types.Object) {
		_, isType := name.(*types.TypeName)
		switch pkg := name.Pkg(); {
		case pkg == nil:
		case isType && name.Parent() != pkg.Scope(), !name.Exported() && pkg != w.Package:
			refuse("it needs a value of %s, which callers cannot name", t)
		case !name.Exported():
			w.private = true
		}
	})
	return types.TypeString(t, w.qualifier)
}

// eachName visits the names that spelling a type takes.
func eachName(t types.Type, visit func(types.Object)) {
	switch t := t.(type) {
	case interface{ Obj() *types.TypeName }:
		visit(t.Obj())
	case *types.Struct:
		for field := range t.Fields() {
			visit(field)
		}
	case *types.Interface:
		for method := range t.Methods() {
			visit(method)
		}
	}
	for _, part := range Parts(t) {
		eachName(part, visit)
	}
}

// Parts lists the types that spelling a type takes, but for those in an interface.
func Parts(t types.Type) (parts []types.Type) {
	switch t := t.(type) {
	case interface{ TypeArgs() *types.TypeList }:
		parts = slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	case *types.Signature:
		parts = []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	}
	return parts
}
