package load

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strconv"
)

// Nearly every program imports package unicode, whose tables are some 20,000 literals. Checking, building and lowering
// those takes longer than most analyses do, so each list of ranges becomes a call that reads the same numbers from a string.

func (n *node) hasRangeTables(file string) bool {
	return n.Standard && !n.target && n.Path == "unicode" && filepath.Base(file) == "tables.go"
}

// unpackers is source for the end of the file. Each number has three bytes, the lowest first.
const unpackers = `
func unpackRange16(s string) []Range16 {
	ranges := make([]Range16, len(s)/9)
	for i := range ranges {
		r, t := &ranges[i], s[9*i:]
		r.Lo, r.Hi, r.Stride = uint16(t[0])|uint16(t[1])<<8, uint16(t[3])|uint16(t[4])<<8, uint16(t[6])|uint16(t[7])<<8
	}
	return ranges
}

func unpackRange32(s string) []Range32 {
	ranges := make([]Range32, len(s)/9)
	for i := range ranges {
		r, t := &ranges[i], s[9*i:]
		r.Lo = uint32(t[0]) | uint32(t[1])<<8 | uint32(t[2])<<16
		r.Hi = uint32(t[3]) | uint32(t[4])<<8 | uint32(t[5])<<16
		r.Stride = uint32(t[6]) | uint32(t[7])<<8 | uint32(t[8])<<16
	}
	return ranges
}
`

func (g *graph) parsePacked(name string, src []byte) parsedFile {
	syntax, err := parser.ParseFile(g.fset, name, append(src, unpackers...), parser.SkipObjectResolution)
	if err == nil {
		packRanges(syntax)
	}
	return parsedFile{syntax: syntax, size: len(src) / 4, err: err} // about what is left to check
}

// packRanges leaves alone any list that is not written as it expects.
func packRanges(file *ast.File) {
	for n := range ast.Preorder(file) {
		field, _ := n.(*ast.KeyValueExpr)
		if field == nil {
			continue
		}
		if list, element := rangeList(field.Value); list != nil {
			if data, ok := packed(list.Elts); ok {
				field.Value = &ast.CallExpr{
					Fun: &ast.Ident{NamePos: list.Pos(), Name: "unpack" + element}, Lparen: list.Lbrace, Rparen: list.Rbrace,
					Args: []ast.Expr{&ast.BasicLit{ValuePos: list.Lbrace, ValueEnd: list.Rbrace, Kind: token.STRING, Value: strconv.Quote(string(data))}},
				}
			}
		}
	}
}

func rangeList(e ast.Expr) (list *ast.CompositeLit, element string) {
	if list, ok := e.(*ast.CompositeLit); ok {
		if slice, ok := list.Type.(*ast.ArrayType); ok && slice.Len == nil {
			if name, ok := slice.Elt.(*ast.Ident); ok && (name.Name == "Range16" || name.Name == "Range32") {
				return list, name.Name
			}
		}
	}
	return nil, ""
}

func packed(ranges []ast.Expr) (data []byte, ok bool) {
	for _, e := range ranges {
		triple, ok := e.(*ast.CompositeLit)
		if !ok || len(triple.Elts) != 3 {
			return nil, false
		}
		for _, e := range triple.Elts {
			literal, ok := e.(*ast.BasicLit)
			if !ok {
				return nil, false
			}
			number, err := strconv.ParseUint(literal.Value, 0, 24)
			if err != nil {
				return nil, false
			}
			data = append(data, byte(number), byte(number>>8), byte(number>>16))
		}
	}
	return data, true
}
