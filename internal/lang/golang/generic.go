package golang

import (
	"errors"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// instance instantiates a generic function with the simplest types that its constraints allow. The caller holds the program's lock.
func (d declaration) instance() (*ssa.Function, error) {
	imports := map[string]string{}
	var arguments []string
	params := d.fn.TypeParams()
	for param := range params.TypeParams() {
		arguments = append(arguments, sampleText(param, imports, d.pkg.Types, 0))
	}
	list := "[" + strings.Join(arguments, ", ") + "]"
	expression := d.fn.Name() + list
	if receiver := d.fn.Signature.Recv(); receiver != nil {
		name, _, _ := strings.Cut(types.TypeString(receiver.Type(), types.RelativeTo(d.pkg.Types)), "[")
		expression = "(" + name + list + ")." + d.fn.Name()
	}
	snippet, err := d.snippet(imports, "var cosymInstance = "+expression)
	if err != nil {
		return nil, errors.New("it is generic, and no type arguments were found to try")
	}
	work := snippet.SSA.Func("init").Blocks[0].Instrs
	for len(work) > 0 {
		for _, operand := range work[0].Operands(nil) {
			if fn, ok := (*operand).(*ssa.Function); ok && fn.Origin() == d.fn {
				return fn, nil
			} else if ok { // the thunk of a method expression
				work = append(work, fn.Blocks[0].Instrs...)
			}
		}
		work = work[1:]
	}
	return nil, errors.New("it is generic, and could not be instantiated")
}

// callable is the function or, if it is generic, an instance. It is nil if there is none. The caller holds the program's lock.
func (d declaration) callable() *ssa.Function {
	if d.pkg.SSA.Build(); d.fn.TypeParams().Len() == 0 {
		return d.fn
	}
	fn, _ := d.instance()
	return fn
}

// sampleText spells a type that is likely to satisfy a type parameter's constraint.
func sampleText(t types.Type, imports map[string]string, home *types.Package, depth int) string {
	sample := func(t types.Type) string { return sampleText(t, imports, home, depth+1) }
	if depth > 8 {
		return "int"
	}
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		if u := t.Underlying().(*types.Interface); u.IsMethodSet() && u.NumMethods() > 0 {
			return types.TypeString(t.Constraint(), qualifier(imports, home))
		}
		return sample(t.Underlying())
	case *types.Interface:
		for embedded := range t.EmbeddedTypes() {
			if u, ok := embedded.Underlying().(*types.Interface); !ok || !u.IsMethodSet() {
				return sample(embedded.Underlying())
			}
		}
		return "int"
	case *types.Union:
		return sample(t.Term(0).Type())
	case *types.Slice:
		return "[]" + sample(t.Elem())
	case *types.Pointer:
		return "*" + sample(t.Elem())
	case *types.Map:
		return "map[" + sample(t.Key()) + "]" + sample(t.Elem())
	}
	return types.TypeString(t, qualifier(imports, home))
}

func qualifier(imports map[string]string, home *types.Package) types.Qualifier {
	return func(pkg *types.Package) string {
		if pkg == home {
			return ""
		}
		imports[pkg.Path()] = pkg.Name()
		return pkg.Name()
	}
}
