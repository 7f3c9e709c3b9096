package contract

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// file is one source file while it is rewritten.
type file struct {
	*Set
	syntax *ast.File
	lines  *token.File
	source []byte
}

// edit replaces the text between two positions.
type edit struct {
	from, to token.Pos
	text     string
}

type edits []edit

func (e *edits) insert(at token.Pos, text string) { e.replace(at, at, text) }

func (e *edits) replace(from, to token.Pos, text string) { *e = append(*e, edit{from, to, text}) }

// apply gives the text between two positions as edited. What resume returns is put before each part that follows an edit.
func (f *file) apply(all edits, from, to token.Pos, resume func(token.Pos) string) string {
	slices.SortStableFunc(all, func(a, b edit) int { return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to)) })
	var out strings.Builder
	for _, e := range all {
		if e.from < from {
			f.errorf(e.from, "a contract cannot be in the header of a loop that has an invariant")
			continue
		}
		out.WriteString(f.between(from, e.from) + e.text + resume(e.to))
		from = e.to
	}
	return out.String() + f.between(from, to)
}

func (f *file) between(from, to token.Pos) string {
	return string(f.source[f.lines.Offset(from):f.lines.Offset(to)])
}

func (f *file) text(n ast.Node) string { return f.between(n.Pos(), n.End()) }

// lineDirective gives the text that follows it a position.
func (f *file) lineDirective(at token.Pos) string {
	position := f.lines.Position(at)
	return fmt.Sprintf("/*line :%d:%d*/", position.Line, max(position.Column, 1))
}

// moved is the text of a node, for use elsewhere.
func (f *file) moved(n ast.Node) string { return f.lineDirective(n.Pos()) + f.text(n) }
