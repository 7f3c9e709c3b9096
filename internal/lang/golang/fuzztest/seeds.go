package fuzztest

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"os"
	"path/filepath"
	"strings"

	"cosym/internal/fuzz"
	"cosym/internal/lang/golang/load"
)

const maxSeeds, maxSeedFile = 256, 16 << 10

// Seeds are the inputs that the target adds as constants, and those of its corpus. What cannot be read gives none.
func (t Target) Seeds(pkg *load.Package, sizes types.Sizes) (seeds []fuzz.Input) {
	add := func(values []constant.Value) {
		if in, ok := t.input(values, sizes); ok && len(seeds) < maxSeeds {
			seeds = append(seeds, in)
		}
	}
	for n := range ast.Preorder(t.Func.Syntax()) {
		if call, ok := n.(*ast.CallExpr); ok && isAdd(pkg.Info, call) {
			var values []constant.Value
			for _, arg := range call.Args {
				values = append(values, pkg.Info.Types[unconverted(arg)].Value)
			}
			add(values)
		}
	}
	dir := filepath.Join(pkg.Dir, "testdata", "fuzz", t.Func.Name())
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries[:min(len(entries), maxSeeds)] {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() <= maxSeedFile {
			text, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			add(corpusValues(string(text)))
		}
	}
	return seeds
}

func isAdd(info *types.Info, call *ast.CallExpr) bool {
	name, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	fn, ok := info.Uses[name.Sel].(*types.Func)
	return ok && fn.FullName() == "(*testing.F).Add"
}

// unconverted is the string in []byte(string).
func unconverted(e ast.Expr) ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok && len(call.Args) == 1 {
		if _, toSlice := call.Fun.(*ast.ArrayType); toSlice {
			return call.Args[0]
		}
	}
	return e
}

// corpusValues has nil for a value that is no constant, such as NaN.
func corpusValues(text string) (values []constant.Value) {
	_, lines, _ := strings.Cut(text, "\n")
	for line := range strings.Lines(lines) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		var value types.TypeAndValue
		if e, err := parser.ParseExpr(line); err == nil {
			e = unconverted(e)
			value, _ = types.Eval(token.NewFileSet(), nil, token.NoPos, line[e.Pos()-1:e.End()-1])
		}
		values = append(values, value.Value)
	}
	return values
}

// input takes zero for a value that is not known, or is of another kind.
func (t Target) input(values []constant.Value, sizes types.Sizes) (in fuzz.Input, ok bool) {
	if len(values) != len(t.Values) {
		return in, false
	}
	for i, value := range values {
		var text string
		var bits uint64
		basic, _ := t.Values[i].(*types.Basic)
		switch v := value; {
		case v == nil:
		case v.Kind() == constant.String:
			text = constant.StringVal(v)
		case v.Kind() == constant.Bool:
			if constant.BoolVal(v) {
				bits = 1
			}
		case basic == nil || v.Kind() == constant.Complex:
		case basic.Kind() == types.Float32:
			f, _ := constant.Float32Val(v)
			bits = uint64(math.Float32bits(f))
		case basic.Kind() == types.Float64:
			f, _ := constant.Float64Val(v)
			bits = math.Float64bits(f)
		case basic.Info()&types.IsInteger != 0 && v.Kind() == constant.Int:
			mask := constant.MakeUint64(math.MaxUint64 >> (64 - 8*sizes.Sizeof(basic)))
			bits, _ = constant.Uint64Val(constant.BinaryOp(v, token.AND, mask))
		}
		if basic == nil || basic.Kind() == types.String {
			in.Texts = append(in.Texts, text)
		} else {
			in.Numbers = append(in.Numbers, bits)
		}
	}
	return in, true
}
