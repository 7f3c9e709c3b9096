package fuzztest

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// IsTarget reports whether go test takes a function for a fuzz target.
func IsTarget(fn *ssa.Function) bool {
	rest, named := strings.CutPrefix(fn.Name(), "Fuzz")
	first, _ := utf8.DecodeRuneInString(rest)
	sig := fn.Signature
	return named && !unicode.IsLower(first) && sig.Recv() == nil && sig.TypeParams().Len() == 0 && sig.Results().Len() == 0 &&
		sig.Params().Len() == 1 && types.Unalias(sig.Params().At(0).Type()).String() == "*testing.F" && inTestFile(fn)
}

func inTestFile(fn *ssa.Function) bool {
	file := fn.Prog.Fset.File(fn.Pos())
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}

// Target is a fuzz target, and the types of the values of its inputs.
type Target struct {
	Func   *ssa.Function
	Values []types.Type
}

// Read finds what a target passes to F.Fuzz. It builds SSA packages.
func Read(fn *ssa.Function) (t Target, err error) {
	var bodies []types.Type
	var seeds []*ssa.CallCommon
	misused := false
	walk(fn, func(callee *ssa.Function) bool {
		return inTestFile(callee) || takes(callee, "*testing.F")
	}, func(in ssa.Instruction) {
		misused = misused || usesOuterTest(in)
		call, ok := in.(ssa.CallInstruction)
		if !ok || call.Common().StaticCallee() == nil {
			return
		}
		switch call.Common().StaticCallee().String() {
		case "(*testing.F).Fuzz":
			body := call.Common().Args[1]
			if boxed, ok := body.(*ssa.MakeInterface); ok {
				body = boxed.X
			}
			bodies = append(bodies, types.Unalias(body.Type()))
		case "(*testing.F).Add":
			seeds = append(seeds, call.Common())
		}
	})
	if misused {
		return t, check.Unsupported("a test in it uses the testing.F, or skips its parent, which go test forbids")
	}
	if bodies = slices.CompactFunc(bodies, types.Identical); len(bodies) != 1 {
		return t, check.Unsupported("it does not call f.Fuzz directly, with one type of function")
	}
	sig, ok := bodies[0].(*types.Signature)
	if !ok || sig.Params().Len() < 2 || sig.Results().Len() > 0 || sig.Variadic() || sig.Params().At(0).Type().String() != "*testing.T" {
		return t, check.Unsupported("what it passes to f.Fuzz is no func(*testing.T, ...) with values to fuzz")
	}
	t.Func = fn
	for _, v := range slices.Collect(sig.Params().Variables())[1:] {
		value := types.Unalias(v.Type())
		basic, _ := value.(*types.Basic)
		if types.Identical(value, bytes) {
			value = bytes
		} else if basic == nil || basic.Info()&(types.IsBoolean|types.IsOrdered) == 0 || basic.Kind() == types.Uintptr {
			return t, check.Unsupported(fmt.Sprintf("go test cannot fuzz a %s", value))
		}
		t.Values = append(t.Values, value)
	}
	if slices.ContainsFunc(seeds, t.refuses) {
		return t, check.Unsupported("a seed that it adds does not have the types that f.Fuzz takes, which fails the test")
	}
	return t, nil
}

// refuses reports whether a call of F.Add plainly has other types than the target's.
func (t Target) refuses(add *ssa.CallCommon) bool {
	list, ok := add.Args[1].(*ssa.Slice)
	if !ok {
		return false
	}
	array, ok := list.X.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" {
		return false
	}
	count := 0
	for _, user := range *array.Referrers() {
		if element, ok := user.(*ssa.IndexAddr); ok {
			boxed, known := (*element.Referrers())[0].(*ssa.Store).Val.(*ssa.MakeInterface)
			if count++; count > len(t.Values) || known && !types.Identical(boxed.X.Type(), t.Values[count-1]) {
				return true
			}
		}
	}
	return count != len(t.Values)
}

func takes(fn *ssa.Function, parameter string) bool {
	return slices.ContainsFunc(slices.Collect(fn.Signature.Params().Variables()), func(v *types.Var) bool { return types.Unalias(v.Type()).String() == parameter })
}

// usesOuterTest knows what the models cannot see, since they do not tell one test from another.
func usesOuterTest(in ssa.Instruction) bool {
	inTest := false
	for fn := in.Parent(); fn != nil; fn = fn.Parent() {
		inTest = inTest || takes(fn, "*testing.T")
	}
	if value, ok := in.(ssa.Value); ok && inTest && value.Type().String() == "*testing.F" {
		return true
	}
	call, ok := in.(ssa.CallInstruction)
	if !ok || call.Common().StaticCallee() == nil || !takes(in.Parent(), "*testing.T") {
		return false
	} else if name := call.Common().StaticCallee().String(); !strings.HasPrefix(name, "(*testing.common).Skip") || strings.HasSuffix(name, "Skipped") {
		return false
	}
	if common, ok := call.Common().Args[0].(*ssa.FieldAddr); ok {
		if loaded, ok := common.X.(*ssa.UnOp); ok {
			_, captured := loaded.X.(*ssa.FreeVar)
			return captured
		}
	}
	return false
}

var bytes = types.NewSlice(types.Universe.Lookup("byte").Type())

// walk visits the instructions of a function, and of those that it names and that are to be entered.
func walk(root *ssa.Function, enter func(*ssa.Function) bool, visit func(ssa.Instruction)) {
	for seen, i := []*ssa.Function{root}, 0; i < len(seen); i++ {
		if pkg := seen[i].Pkg; pkg != nil {
			pkg.Build()
		}
		for in := range query.Instructions(seen[i]) {
			visit(in)
			for _, operand := range in.Operands(nil) {
				if fn, ok := (*operand).(*ssa.Function); ok && !slices.Contains(seen, fn) && enter(fn) {
					seen = append(seen, fn)
				}
			}
		}
	}
}

// SetUpBy names something of the user's own that TestMain uses, and so may prepare for the tests; or is empty.
func SetUpBy(p *load.Program, tests *load.Package) (name string) {
	main := tests.SSA.Func("TestMain")
	if main == nil {
		return ""
	}
	walk(main, inTestFile, func(in ssa.Instruction) {
		for _, operand := range in.Operands(nil) {
			member, ok := (*operand).(ssa.Member)
			if fn, isFunc := member.(*ssa.Function); !ok || member.Package() == nil || name != "" || isFunc && inTestFile(fn) {
				continue
			}
			if pkg := p.PackageOf(member.Package().Pkg); pkg.WithTests || !pkg.Standard && !pkg.InModuleCache {
				name = member.RelString(tests.Types)
			}
		}
	})
	return name
}

// HarnessName is that of the function that Harness declares.
const HarnessName = "cosymFuzz"

// Imports are those of a harness, from path to name.
var Imports = map[string]string{"testing": "cosymTesting", load.ModelsPath: "cosymModels"}

// Harness takes a string for a []byte, since each of those is a slice of its own and never nil.
func (t Target) Harness() string {
	var params, kinds, args []string
	for i, value := range t.Values {
		name, passed := fmt.Sprint("value", i+1), value
		if value == bytes {
			passed = types.Typ[types.String]
		}
		params, kinds, args = append(params, fmt.Sprint(name, " ", passed)), append(kinds, value.String()), append(args, fmt.Sprintf("%s(%s)", value, name))
	}
	return fmt.Sprintf("func %s(%s) { cosymModels.RunFuzzTarget(func() { %s(new(cosymTesting.F)) }, func(body interface{}) { body.(func(*cosymTesting.T, %s))(new(cosymTesting.T), %s) }) }\n",
		HarnessName, strings.Join(params, ", "), t.Func.Name(), strings.Join(kinds, ", "), strings.Join(args, ", "))
}

// Added turns a call of the harness into the arguments of F.Add.
func (t Target) Added(call string) (string, error) {
	parsed, err := parser.ParseExpr(call)
	if err != nil {
		return "", err
	}
	var values []string
	for i, arg := range parsed.(*ast.CallExpr).Args {
		text := call[arg.Pos()-1 : arg.End()-1]
		if kind := t.Values[i].String(); kind != "string" && kind != "int" && kind != "bool" {
			text = kind + "(" + text + ")"
		}
		values = append(values, text)
	}
	return strings.Join(values, ", "), nil
}
