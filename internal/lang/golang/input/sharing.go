package input

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/lang/golang/layout"
	"cosym/internal/term"
)

// reference is the memory that a pointer or a slice covers.
type reference struct {
	elem       types.Type
	column     term.Term
	row, count int64
	list       bool // it is a slice, or the storage of several
}

// object is something that is written once, however many refer to it.
type object struct {
	uses    int
	name    string // once it is in a variable
	writing bool
}

// block is memory that one allocation provides.
type block struct {
	reference
	object
}

// shared writes an object. If it has several uses, the result is a variable;
// if it is met again inside itself, the variable starts empty and is filled afterwards.
func (w *writer) shared(o *object, empty, content func() string, fill string) string {
	if o.writing && o.name == "" {
		o.name = w.fresh("v")
		w.statements = append(w.statements, o.name+" := "+empty())
	}
	if o.name != "" {
		return o.name
	}
	o.writing = true
	text := content()
	switch o.writing = false; {
	case o.name != "":
		w.statements = append(w.statements, fmt.Sprintf(fill, o.name, text))
	case o.uses > 1:
		o.name = w.fresh("v")
		w.statements = append(w.statements, o.name+" := "+text)
	default:
		return text
	}
	return o.name
}

// survey notes a reference during the first reading, and looks behind it once.
func (w *writer) survey(r reference) string {
	seen := slices.ContainsFunc(w.references, func(o reference) bool {
		return o.column == r.column && o.row == r.row && o.count >= r.count && types.Identical(o.elem, r.elem)
	})
	if w.references = append(w.references, r); !seen {
		w.elements(r.elem, r.column, r.row, r.count, false, false)
	}
	return "&"
}

// arrange gives the references their storage, the largest first, since the smaller may lie inside.
func (w *writer) arrange(references []reference) []*block {
	references = slices.Clone(references)
	slices.SortStableFunc(references, func(a, b reference) int {
		return cmp.Or(nesting(b.elem)-nesting(a.elem), strings.Compare(strconv.FormatBool(b.list), strconv.FormatBool(a.list)), cmp.Compare(a.row, b.row))
	})
	w.blocks = []*block{}
	for _, r := range references {
		if b, _ := w.find(r); b != nil {
			b.uses++
			continue
		}
		rows := max(w.Layouts.Of(r.elem).Rows, 1)
		if i := slices.IndexFunc(w.blocks, func(b *block) bool {
			return r.list && b.list && b.column == r.column && r.row < b.row+b.count*rows && types.Identical(b.elem, r.elem)
		}); i >= 0 {
			w.blocks[i].count = (r.row-w.blocks[i].row)/rows + r.count
			w.blocks[i].uses++
			continue
		}
		w.blocks = append(w.blocks, &block{r, object{uses: 1}})
	}
	return w.blocks
}

func nesting(t types.Type) (depth int) {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return nesting(t.Elem()) + 1
	case *types.Struct:
		for field := range t.Fields() {
			depth = max(depth, nesting(field.Type())+1)
		}
	}
	return depth
}

// find returns the block that holds a reference, and the selectors that lead to it there.
// For a slice, they end in an unclosed index expression: the offset of its first element.
func (w *writer) find(r reference) (*block, string) {
	for _, b := range w.blocks {
		path, ok := w.inValue(b.elem, b.column, b.row, r)
		if b.list {
			path, ok = w.inList(b.elem, b.column, b.row, b.count, r)
		}
		if ok {
			return b, path
		}
	}
	return nil, ""
}

func (w *writer) inValue(t types.Type, column term.Term, row int64, r reference) (path string, ok bool) {
	if !r.list && column == r.column && row == r.row && types.Identical(t.Underlying(), r.elem.Underlying()) {
		return "", true
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		return w.inList(u.Elem(), column, row, u.Len(), r)
	case *types.Struct:
		for i, f := range w.Layouts.Of(t).Fields {
			if path, ok := w.inValue(u.Field(i).Type(), term.FieldOf(column, f.Selector), row*f.Rows, r); ok && u.Field(i).Exported() {
				return "." + u.Field(i).Name() + path, true
			}
		}
	}
	return "", false
}

func (w *writer) inList(elem types.Type, column term.Term, row, count int64, r reference) (path string, ok bool) {
	l := w.Layouts.Of(elem)
	if r.column.Uint()-column.Uint() >= l.Columns {
		return "", false
	}
	rows := max(l.Rows, 1)
	if i := (r.row - row) / rows; r.list && column == r.column && types.Identical(elem, r.elem) {
		return fmt.Sprint("[", i), r.row >= row && i+r.count <= count
	}
	// The element is found from the row, which a field that is an array multiplies.
	for _, cell := range l.Cells() {
		if i := (r.row/max(cell.Scale, 1) - row) / rows; 0 <= i && i < count {
			if path, ok := w.inValue(elem, column, row+i*rows, r); ok {
				return fmt.Sprint("[", i, "]", path), true
			}
		}
	}
	return "", false
}

func (w *writer) pointer(t types.Type, words []term.Term) string {
	if g := w.Global(t, words); g != nil {
		return w.qualified(g.Object())
	}
	r := reference{t.Underlying().(*types.Pointer).Elem(), words[layout.Column], words[layout.Row].Int(), 1, false}
	if w.blocks == nil {
		return w.survey(r)
	}
	b, path := w.find(r)
	text := w.block(b)
	if path != "" {
		text = "&" + text + path
	}
	if _, named := types.Unalias(r.elem).(*types.Named); (named || path != "") && b.uses > 1 && !types.Identical(b.elem, r.elem) {
		return "(*" + w.typeText(r.elem) + ")(" + text + ")"
	}
	return text
}

func (w *writer) slice(t *types.Slice, words []term.Term) string {
	length := words[layout.Len].Int()
	r := reference{t.Elem(), words[layout.Column], words[layout.Row].Int(), length + words[layout.Spare].Int(), true}
	if r.count == 0 {
		return w.typeText(t) + "{}"
	} else if w.blocks == nil {
		return w.survey(r)
	}
	b, path := w.find(r)
	if path == "[0" && b.list && b.count == r.count {
		if length == r.count {
			return w.block(b)
		}
		return fmt.Sprintf("%s[:%d]", w.block(b), length)
	}
	start, _ := strconv.ParseInt(path[strings.LastIndex(path, "[")+1:], 10, 64)
	return fmt.Sprintf("%s%s:%d:%d]", w.block(b), path, start+length, start+r.count)
}

// block is an expression for a pointer to the block or, for a list, a slice of it.
func (w *writer) block(b *block) string {
	name := w.typeText(b.elem)
	if b.list {
		return w.shared(&b.object, func() string { return fmt.Sprintf("make([]%s, %d)", name, b.count) },
			func() string { return w.list(b) }, "copy(%s, %s)")
	}
	return w.shared(&b.object, func() string { return "new(" + name + ")" }, func() string {
		switch text := w.stored(b.elem, b.column, b.row, false); {
		case nesting(b.elem) > 0:
			return "&" + text
		case w.nonZero(b.elem, text) == "":
			return "new(" + name + ")"
		default:
			return "&[]" + name + "{" + text + "}[0]"
		}
	}, "*%s = *%s")
}

func (w *writer) list(b *block) string {
	if types.Identical(b.elem, types.Typ[types.Byte]) && b.count <= maxSpelled {
		content, printable := make([]byte, b.count), 0
		for i := range content {
			content[i] = byte(w.read(w.Layouts.Of(b.elem).Words[0].Mutable, b.column, b.row+int64(i)).Uint())
			if ' ' <= content[i] && content[i] <= '~' {
				printable++
			}
		}
		if printable > 2 && !w.dependsOnCapacity() {
			return fmt.Sprintf("[]byte(%q)", content)
		} else if printable > 2 {
			return fmt.Sprintf("[]byte(%q)[:%[2]d:%[2]d]", content, b.count) // a conversion may leave room to spare
		}
	}
	return "[]" + w.typeText(b.elem) + "{" + w.elements(b.elem, b.column, b.row, b.count, false, true) + "}"
}

func (w *writer) dependsOnCapacity() bool {
	spare := w.Layouts.Of(types.NewSlice(types.Typ[types.Byte])).Words[layout.Spare]
	return slices.ContainsFunc(w.Cells, func(cell term.Term) bool {
		return w.regionOf(cell) == spare.Mutable || w.regionOf(cell) == spare.Immutable
	})
}
