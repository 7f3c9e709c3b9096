package fuzztest

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// CorpusFile writes the arguments of F.Add as go test -fuzz stores an input. It fails on a value that is not constant.
func (t Target) CorpusFile(values string) ([]byte, error) {
	source := "f(" + values + ")"
	call, err := parser.ParseExpr(source)
	if err != nil {
		return nil, err
	}
	file := []byte("go test fuzz v1\n")
	for i, arg := range call.(*ast.CallExpr).Args {
		kind := t.Values[i].String()
		value, err := constantOf(source, arg, kind == "[]byte")
		switch {
		case err != nil:
			return nil, err
		case value.Kind() == constant.String:
			file = fmt.Appendf(file, "%s(%q)\n", kind, constant.StringVal(value))
		case strings.HasPrefix(kind, "float"):
			number, _ := constant.Float64Val(value)
			file = fmt.Appendf(file, "%s(%v)\n", kind, number)
		default:
			file = fmt.Appendf(file, "%s(%s)\n", kind, value.ExactString())
		}
	}
	return file, nil
}

// constantOf evaluates an argument. It gives a list of bytes as a string.
func constantOf(source string, e ast.Expr, isList bool) (constant.Value, error) {
	switch e := e.(type) {
	case *ast.CallExpr:
		if isList {
			return constantOf(source, e.Args[0], true)
		}
	case *ast.Ident:
		if e.Name == "nil" {
			return constant.MakeString(""), nil
		}
	case *ast.CompositeLit:
		var content []byte
		for _, element := range e.Elts {
			value, err := constantOf(source, element, false)
			if err != nil {
				return nil, err
			}
			b, _ := constant.Uint64Val(value)
			content = append(content, byte(b))
		}
		return constant.MakeString(string(content)), nil
	}
	text := source[e.Pos()-1 : e.End()-1]
	value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, text)
	if err == nil && value.Value == nil {
		err = fmt.Errorf("%s is not a constant", text)
	}
	return value.Value, err
}
