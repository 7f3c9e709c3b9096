package lower

import (
	"fmt"
	"go/types"
	"strings"

	"cosym/internal/lang/golang/load"
)

// runtimeName spells a type as the runtime does in panics and for %T.
func runtimeName(t types.Type) string { return typeName(t, false) }

// typeName spells a type that may be a type argument. In those, packages go by their paths.
func typeName(t types.Type, argument bool) string {
	name := func(t types.Type) string { return typeName(t, argument) }
	var parts []string
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].String()
	case *types.Named:
		return namedTypeName(t, argument)
	case *types.Pointer:
		return "*" + name(t.Elem())
	case *types.Slice:
		return "[]" + name(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), name(t.Elem()))
	case *types.Map:
		return "map[" + name(t.Key()) + "]" + name(t.Elem())
	case *types.Chan:
		if inner, ok := types.Unalias(t.Elem()).(*types.Chan); ok && t.Dir() == types.SendRecv && inner.Dir() == types.RecvOnly {
			return "chan (" + name(inner) + ")"
		}
		return map[types.ChanDir]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + name(t.Elem())
	case *types.Signature:
		return "func" + signatureName(t, name)
	case *types.Interface:
		for method := range t.Methods() {
			label := method.Name()
			if !method.Exported() {
				label = method.Pkg().Name() + "." + label
			}
			parts = append(parts, label+signatureName(method.Signature(), name))
		}
		return "interface " + braced(parts)
	case *types.Struct:
		for i := range t.NumFields() {
			part := name(t.Field(i).Type())
			if !t.Field(i).Embedded() {
				part = t.Field(i).Name() + " " + part
			}
			if t.Tag(i) != "" {
				part += fmt.Sprintf(" %q", t.Tag(i))
			}
			parts = append(parts, part)
		}
		return "struct " + braced(parts)
	}
	return t.String()
}

func braced(parts []string) string {
	if len(parts) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(parts, "; ") + " }"
}

// inexactName marks a local type, to whose name the compiler adds a number or its function's type arguments.
const inexactName = "·"

// modelledNames has the real names of the types that models stand in for.
var modelledNames = map[string]string{
	"runtimeError": "runtime.errorString", "comparisonError": "runtime.errorString", "boundsError": "runtime.boundsError",
	"plainError": "runtime.plainError", "receiverError": "runtime.plainError",
	"assertionError": "*runtime.TypeAssertionError", "reflectType": "*reflect.rtype", "wrapsOne": "fmt.wrapError", "wrapsSeveral": "fmt.wrapErrors",
}

// modelledName is the real name of the type that a model stands in for, or empty.
func modelledName(t types.Type) string {
	if named, ok := types.Unalias(t).(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == load.ModelsPath {
		return modelledNames[named.Obj().Name()]
	}
	return ""
}

func runtimePath(pkg *types.Package) string {
	if pkg.Name() == "main" {
		return "main"
	}
	return pkg.Path()
}

func namedTypeName(t *types.Named, argument bool) string {
	text := t.Obj().Name()
	if pkg := t.Obj().Pkg(); modelledName(t) != "" {
		return modelledName(t)
	} else if pkg != nil && argument {
		text = runtimePath(pkg) + "." + text
	} else if pkg != nil {
		text = pkg.Name() + "." + text
	}
	// A type that go/ssa made for an instance of a generic function has no scope.
	if obj := t.Obj(); obj.Pkg() != nil && (obj.Parent() == nil || argument && obj.Parent() != obj.Pkg().Scope()) {
		text += inexactName
	}
	var arguments []string
	for arg := range t.TypeArgs().Types() {
		arguments = append(arguments, typeName(arg, true))
	}
	if len(arguments) > 0 {
		text += "[" + strings.Join(arguments, ",") + "]"
	}
	return text
}

func signatureName(sig *types.Signature, name func(types.Type) string) string {
	list := func(tuple *types.Tuple) (names []string) {
		for v := range tuple.Variables() {
			names = append(names, name(v.Type()))
		}
		return names
	}
	params, results := list(sig.Params()), list(sig.Results())
	if sig.Variadic() {
		params[len(params)-1] = "..." + strings.TrimPrefix(params[len(params)-1], "[]")
	}
	text := "(" + strings.Join(params, ", ") + ")"
	if len(results) > 1 {
		return text + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.Join(append([]string{text}, results...), " ")
}
