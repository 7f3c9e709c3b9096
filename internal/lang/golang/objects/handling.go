package objects

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// handling is what some code does with the objects of a class as wholes.
type handling uint8

const (
	zeroes    handling = 1 << iota // it makes zero values that no writer is checked for
	assigns                        // it may overwrite one
	copies                         // it loads one
	disguises                      // it converts one to another struct type, or what leads to one from or to unsafe.Pointer
)

// byTypes finds what the types of a package's code show. Of another package's classes, any value counts as a zero.
func (x *Index) byTypes(pkg *load.Package) map[string]handling {
	if found, ok := x.handled[pkg]; ok {
		return found
	}
	found, seen := map[string]handling{}, map[types.Type]bool{}
	note := func(classes []string, how handling) {
		for _, class := range classes {
			found[class] |= how
		}
	}
	value := func(t types.Type) {
		if t == nil || seen[t] {
			return
		}
		seen[t] = true
		note(x.contained(t), zeroes)
		if class := x.ClassOf(t); class != "" && t.Underlying().(*types.Struct).Field(0).Pkg() != pkg.Types {
			found[class] |= zeroes
		}
	}
	for expression, typed := range pkg.Info.Types {
		if typed.Type == nil {
			continue
		} else if typed.IsType() {
			note(x.contained(typed.Type), zeroes)
		} else {
			value(typed.Type)
		}
		switch e := expression.(type) {
		case *ast.CompositeLit:
			for _, term := range query.TermsOf(typed.Type) {
				value(behind(term))
			}
		case *ast.CallExpr:
			if callee := pkg.Info.Types[e.Fun]; callee.IsBuiltin() {
				value(behind(typed.Type))
			} else if isConversion(e, pkg) {
				note(x.disguised(e, pkg), disguises)
			} else if isDecoder(e.Fun, callee.Type) && len(e.Args) > 0 {
				if into, ok := pkg.Info.TypeOf(e.Args[len(e.Args)-1]).(*types.Pointer); ok {
					note(x.decoded(into.Elem(), map[types.Type]bool{}), zeroes)
				}
			}
		}
	}
	for _, object := range pkg.Info.Defs {
		if variable, ok := object.(*types.Var); ok {
			if value(variable.Type()); variable.Parent() == pkg.Types.Scope() {
				note(x.Held(variable.Type()), zeroes)
			}
		}
	}
	for name, instance := range pkg.Info.Instances {
		if x.disguisesArguments(x.source.PackageOf(pkg.Info.ObjectOf(name).Pkg())) {
			note(x.classesAmong(reachable(slices.Collect(instance.TypeArgs.Types())...)), disguises)
		}
		for argument := range instance.TypeArgs.Types() {
			note(slices.Concat(x.Held(argument), x.contained(argument)), zeroes|assigns|copies)
			if x.decodesBlindly() {
				note(x.decoded(argument, map[types.Type]bool{}), zeroes)
			}
		}
	}
	if !pkg.Standard && x.decodesBlindly() {
		for _, target := range boxedTargets(pkg) {
			note(x.decoded(target, map[types.Type]bool{}), zeroes)
		}
	}
	x.handled[pkg] = found
	return found
}

// findsBlindDecoder reports whether code outside the standard library decodes into a value whose type the call does not show.
func (x *Index) findsBlindDecoder() bool {
	for _, pkg := range x.source.Packages {
		if pkg.Standard || pkg.Stripped {
			continue
		}
		plain, uses := map[ast.Expr]bool{}, []ast.Expr(nil)
		for expression, typed := range pkg.Info.Types {
			if call, ok := expression.(*ast.CallExpr); ok && len(call.Args) > 0 {
				into := pkg.Info.TypeOf(call.Args[len(call.Args)-1])
				plain[call.Fun] = into != nil && query.IsPointer(into) && !types.IsInterface(behind(into)) && !query.IsOpen(into)
			} else if isDecoder(expression, typed.Type) {
				uses = append(uses, expression)
			}
		}
		if slices.ContainsFunc(uses, func(decoder ast.Expr) bool { return !plain[decoder] }) {
			return true
		}
	}
	return false
}

// boxedTargets lists what the pointers point to that a package puts into interfaces with no methods.
func boxedTargets(pkg *load.Package) (targets []types.Type) {
	for _, fn := range effects.FunctionsOf(pkg) {
		for in := range query.Instructions(fn) {
			if box, ok := in.(*ssa.MakeInterface); ok && query.IsPointer(box.X.Type()) && box.Type().Underlying().(*types.Interface).Empty() {
				targets = append(targets, behind(box.X.Type()))
			}
		}
	}
	return targets
}

// isDecoder knows the likes of json.Unmarshal, which fill their last argument by reflection.
func isDecoder(callee ast.Expr, t types.Type) bool {
	name, isSelector := callee.(*ast.SelectorExpr)
	sig, isFunc := t.(*types.Signature)
	return isSelector && isFunc && (strings.HasPrefix(name.Sel.Name, "Unmarshal") || strings.HasPrefix(name.Sel.Name, "Decode")) &&
		sig.Params().Len() > 0 && types.IsInterface(sig.Params().At(sig.Params().Len()-1).Type())
}

// decoded lists the classes of the objects that a decoder makes for the pointers in a value.
func (x *Index) decoded(t types.Type, seen map[types.Type]bool) (classes []string) {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t := t.Underlying().(type) {
	case *types.Pointer:
		return slices.Concat(x.Held(t.Elem()), x.decoded(t.Elem(), seen))
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				classes = append(classes, x.decoded(field.Type(), seen)...)
			}
		}
	case interface{ Elem() types.Type }:
		return x.decoded(t.Elem(), seen)
	}
	return classes
}

func behind(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

// handlingOf is how the whole program handles a class.
func (x *Index) handlingOf(class string, home *load.Package) (own, all handling) {
	own = x.scanOf(home).handling[class] | x.byTypes(home)[class]
	return own, own | x.elsewhere(class, home)
}

// elsewhere is how the packages that depend on a class's own handle it.
func (x *Index) elsewhere(class string, home *load.Package) (how handling) {
	depends := map[*load.Package]bool{home: true}
	for _, pkg := range x.source.Packages {
		if !pkg.Stripped && slices.ContainsFunc(pkg.Imports, func(imported *load.Package) bool { return depends[imported] }) {
			depends[pkg], how = true, how|x.byTypes(pkg)[class]
		}
	}
	if how&zeroes != 0 {
		how |= assigns
	}
	return how
}
