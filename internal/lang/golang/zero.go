package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"cosym/internal/lang/golang/history"
)

// This file reads whether callers may use the zero value of a type with unexported fields.

var usableZero = regexp.MustCompile(`(?i)\bzero\b[^.]*\b(ready|usable|valid|empty|represents|is an?)\b`)

// zeroIsValid reports whether a type has no constructor, or its doc offers the zero value.
func (p *Program) zeroIsValid(t *types.Named) bool {
	if t.String() == "net/http.Request" { // clients and tests write it as a literal
		return true
	} else if t = t.Origin(); p.saysOfZero(t) != "" {
		return p.offersZero(t)
	}
	// Only its own package can make a value of an unexported type, and it may never make this one.
	return t.Obj().Exported() && !hasConstructor(t)
}

// offersZero reports whether a type's doc says that its zero value is usable.
func (p *Program) offersZero(t *types.Named) bool {
	return p.saysOfZero(t) != "" && !strings.Contains(p.saysOfZero(t), " not ")
}

func (p *Program) saysOfZero(t *types.Named) string {
	once, _ := p.zeroDocs.LoadOrStore(t.Obj(), sync.OnceValue(func() string {
		return usableZero.FindString(strings.Join(strings.Fields(typeDoc(p.commented(t.Obj()), t.Obj().Name())), " "))
	}))
	return once.(func() string)()
}

// commented has the file that declares an object, with its comments. Only the targets are loaded with theirs.
func (p *Program) commented(object types.Object) []*ast.File {
	if pkg := p.source.PackageOf(object.Pkg()); slices.Contains(p.source.Targets, pkg) {
		return pkg.Files
	}
	file, err := parser.ParseFile(token.NewFileSet(), p.source.Fset.Position(object.Pos()).Filename, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	return []*ast.File{file}
}

// hasConstructor reports whether the type's package exports a way to get an object without having one.
func hasConstructor(t *types.Named) bool {
	mentions := func(list iter.Seq[*types.Var]) bool {
		return slices.ContainsFunc(slices.Collect(list), func(v *types.Var) bool { return isOrPointsTo(v.Type(), t) })
	}
	exported := exportedFuncs(t.Obj().Pkg())
	takes := func(fn *types.Func) bool { return mentions(fn.Signature().Params().Variables()) }
	return slices.ContainsFunc(exported, func(fn *types.Func) bool {
		sig := fn.Signature()
		if takes(fn) || !mentions(sig.Results().Variables()) && fn.Name() != "New"+t.Obj().Name() {
			return false
		} else if sig.Recv() == nil {
			return true
		}
		// A method may only be handing back what a caller has put in its receiver.
		owner := history.ObjectIn(sig.Recv().Type())
		return owner != nil && owner.Origin() != t && (!mentions(owner.Underlying().(*types.Struct).Fields()) || !slices.ContainsFunc(exported, takes))
	})
}

func exportedFuncs(pkg *types.Package) (funcs []*types.Func) {
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if fn, ok := object.(*types.Func); ok {
			funcs = append(funcs, fn)
		} else if named, ok := object.Type().(*types.Named); ok && named.Obj() == object && object.Exported() {
			funcs = slices.AppendSeq(funcs, named.Methods())
		}
	}
	return slices.DeleteFunc(funcs, func(fn *types.Func) bool { return !fn.Exported() })
}

func isOrPointsTo(other types.Type, t *types.Named) bool {
	if pointer, ok := other.(*types.Pointer); ok {
		other = pointer.Elem()
	}
	named, ok := types.Unalias(other).(*types.Named)
	return ok && named.Origin() == t
}

func typeDoc(files []*ast.File, name string) string {
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok {
				for _, spec := range decl.Specs {
					if spec, ok := spec.(*ast.TypeSpec); ok && spec.Name.Name == name {
						return spec.Doc.Text() + decl.Doc.Text()
					}
				}
			}
		}
	}
	return ""
}
