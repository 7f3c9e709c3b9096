package seeds

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"go/ast"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

const maxKeys = 12

// documents makes up small texts for the decoders that a package imports, since mutation seldom gets through two of them in a row.
func documents(files []*ast.File) (texts []string) {
	imports := func(path string) bool {
		return slices.ContainsFunc(files, func(file *ast.File) bool {
			return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(path) })
		})
	}
	if imports("encoding/json") {
		texts = []string{"{}", "[]", "null", "[null]", "[{}]"}
		for _, key := range sample(keys(files), maxKeys) {
			quoted, _ := json.Marshal(key)
			for _, value := range []string{"null", "-1", `""`, "[]", "[null]", "{}"} {
				texts = append(texts, "{"+string(quoted)+":"+value+"}")
			}
		}
	}
	for _, plain := range slices.Clone(texts) {
		if imports("encoding/base64") {
			texts = append(texts, base64.RawURLEncoding.EncodeToString([]byte(plain)), base64.StdEncoding.EncodeToString([]byte(plain)))
		}
		if imports("encoding/hex") {
			texts = append(texts, hex.EncodeToString([]byte(plain)))
		}
	}
	return texts
}

// keys lists the names that a document may have: of tagged fields, and the constants with which a map is indexed.
func keys(files []*ast.File) (names []string) {
	for _, file := range files {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.Field:
				if n.Tag != nil {
					name, _, _ := strings.Cut(reflect.StructTag(strings.Join(literals(n.Tag), "")).Get("json"), ",")
					names = append(names, name)
				}
			case *ast.IndexExpr:
				if key, ok := n.Index.(*ast.BasicLit); ok && key.Kind == token.STRING {
					names = append(names, literals(key)...)
				}
			}
		}
	}
	return names
}
