package mutants

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// tag ends each package-level name of an extract, so that many copies can share a package.
const tag = "_TAG"

// file is a Go package of one file, which imports nothing.
type file struct {
	text string
	tree *ast.File
	pkg  *types.Package
	info types.Info
}

func load(text string) (f *file, err error) {
	f = &file{text: text, info: types.Info{Uses: map[*ast.Ident]types.Object{}, Defs: map[*ast.Ident]types.Object{}}}
	positions := token.NewFileSet()
	if f.tree, err = parser.ParseFile(positions, "", text, parser.SkipObjectResolution); err != nil {
		return nil, err
	}
	f.pkg, err = new(types.Config).Check("", positions, []*ast.File{f.tree}, &f.info)
	return f, err
}

// edit replaces a part of a file.
type edit struct {
	from, to token.Pos
	text     string
}

func (f *file) slice(from, to token.Pos) string {
	return f.text[from-f.tree.FileStart : to-f.tree.FileStart]
}

// edited is the text of a node after edits inside it that do not overlap.
func (f *file) edited(node ast.Node, edits ...edit) string {
	var text strings.Builder
	at := node.Pos()
	for _, e := range slices.SortedFunc(slices.Values(edits), func(a, b edit) int { return int(a.from - b.from) }) {
		text.WriteString(f.slice(at, e.from) + e.text)
		at = e.to
	}
	return text.String() + f.slice(at, node.End()) + "\n"
}

// extract returns a function and the declarations that it mentions, with their names tagged.
func (f *file) extract(function types.Object) string {
	var needed []ast.Decl
	need := func(o types.Object) {
		for _, decl := range f.tree.Decls {
			if decl.Pos() <= o.Pos() && o.Pos() < decl.End() && !slices.Contains(needed, decl) {
				needed = append(needed, decl)
			}
		}
	}
	need(function)
	text := clause
	for i := 0; i < len(needed); i++ {
		var tags []edit
		for node := range ast.Preorder(needed[i]) {
			if name, ok := node.(*ast.Ident); ok && f.info.ObjectOf(name) != nil {
				if need(f.info.ObjectOf(name)); f.info.ObjectOf(name).Parent() == f.pkg.Scope() {
					tags = append(tags, edit{name.End(), name.End(), tag})
				}
			}
		}
		text += f.edited(needed[i], tags...)
	}
	return text
}
