package layout

import (
	"fmt"
	"go/types"
	"strings"

	"cosym/internal/lang/golang/query"
)

// Shape names a type coarsely: two types whose pointers convert to each other have
// underlying types of one Shape. It ignores tags, type arguments and signatures.
func Shape(t types.Type) string {
	var parts []string
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if typed, ok := types.Default(t).(*types.Basic); ok {
			return types.Typ[typed.Kind()].Name()
		}
	case *types.Named:
		if t.Obj().Pkg() == nil {
			return t.Obj().Name()
		}
		return t.Obj().Pkg().Path() + "." + t.Obj().Name()
	case *types.Pointer:
		return "*" + Shape(t.Elem())
	case *types.Slice:
		return "[]" + Shape(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), Shape(t.Elem()))
	case *types.Map:
		return "map[" + Shape(t.Key()) + "]" + Shape(t.Elem())
	case *types.Chan:
		return "chan"
	case *types.Signature:
		return fmt.Sprintf("func/%d/%d", t.Params().Len(), t.Results().Len())
	case *types.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Name())
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Name()+" "+Shape(field.Type()))
		}
		return "struct{" + strings.Join(parts, "; ") + "}"
	}
	return "tuple"
}

// Boxed reports whether an interface holds a value of the type in a record, and not as it is.
func Boxed(t types.Type) bool { return !query.IsPointer(t) }
