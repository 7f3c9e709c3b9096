package input

import (
	"fmt"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

const (
	maxNesting  = 200
	maxElements = 1 << 26
	// maxSpelled is the longest text or list that is written out in full.
	maxSpelled = 256
)

// value writes a value from its words. With typed, the expression has the type even out of context.
func (w *writer) value(t types.Type, words []term.Term, typed bool) string {
	if w.depth++; w.depth > maxNesting {
		refuse("it needs an input nested more than %d deep", maxNesting)
	}
	defer func() { w.depth-- }()
	text, natural := "nil", types.Type(nil)
	switch u := t.Underlying().(type) {
	case *types.Basic:
		text, natural = w.basic(u, words)
	case *types.Struct:
		return w.structure(t, func(f layout.Field, field types.Type) string {
			return w.nonZero(field, w.value(field, words[f.First:][:len(f.Words)], false))
		})
	case *types.Array:
		return w.stored(t, words[0], 0, true)
	case *types.Pointer:
		if words[0] != term.Nil {
			text, natural = w.pointer(t, words), types.NewPointer(u.Elem())
		}
	case *types.Slice:
		if words[layout.Made] == term.True || words[layout.Len].Int()+words[layout.Spare].Int() > 0 {
			text, natural = w.slice(u, words), u
		}
	case *types.Map:
		if words[0] != term.Nil {
			return w.mapValue(t, words[0])
		}
	case *types.Chan:
		if words[0] != term.Nil {
			text, natural = "make(chan "+w.typeText(u.Elem())+")", types.NewChan(types.SendRecv, u.Elem())
		}
	case *types.Signature:
		if words[0].Uint() != 0 {
			text, natural = w.function(u, words[0]), u
		}
	case *types.Interface:
		if words[0].Uint() != 0 {
			return w.dynamic(t, words)
		}
	}
	if !typed || natural != nil && types.Identical(natural, t) {
		return text
	}
	name := w.typeText(t)
	if strings.HasPrefix(name, "*") || strings.HasPrefix(name, "func") || strings.Contains(name, "chan") {
		name = "(" + name + ")"
	}
	return name + "(" + text + ")"
}

// basic returns the text of a value, and the type that it has on its own.
func (w *writer) basic(t *types.Basic, words []term.Term) (string, types.Type) {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return words[0].String(), types.Typ[types.Bool]
	case info&types.IsString != 0:
		return w.text(words), types.Typ[types.String]
	case info&types.IsFloat != 0:
		return w.float(words[0]), nil
	case info&types.IsComplex != 0:
		return "complex(" + w.float(words[0]) + ", " + w.float(words[1]) + ")", nil
	case info&types.IsUnsigned != 0:
		return strconv.FormatUint(words[0].Uint(), 10), nil
	case info&types.IsInteger != 0:
		return strconv.FormatInt(words[0].Int(), 10), types.Typ[types.Int]
	case words[0] != term.Nil:
		refuse("it needs an unsafe.Pointer")
	}
	return "nil", nil
}

// float writes the values that have no literal as arithmetic, which needs no import.
func (w *writer) float(bits term.Term) string {
	var formula string
	switch v := bits.Float(); {
	case math.IsNaN(v):
		formula = "zero / zero"
	case math.IsInf(v, 0):
		formula = fmt.Sprintf("%v / zero", math.Copysign(1, v))
	case v == 0 && math.Signbit(v):
		formula = "-zero"
	default:
		return strconv.FormatFloat(v, 'g', -1, int(bits.Sort()))
	}
	return fmt.Sprintf("func(zero float%[1]d) float%[1]d { return %s }(0)", bits.Sort(), formula)
}

func (w *writer) text(words []term.Term) string {
	region, length := w.Layouts.Text(), words[layout.Len].Int()
	at := func(i int64) byte {
		return byte(w.read(region, words[layout.Column], words[layout.Row].Int()+i).Uint())
	}
	if length > maxSpelled {
		var parts []string
		for _, i := range w.indices(words[layout.Column], 1, words[layout.Row].Int(), length, 1, length) {
			parts = append(parts, fmt.Sprintf("%d: %d", i, at(i)))
		}
		return fmt.Sprintf("string((&[%d]byte{%s})[:])", length, strings.Join(parts, ", "))
	}
	content := make([]byte, length)
	for i := range content {
		content[i] = at(int64(i))
	}
	return strconv.Quote(string(content))
}

// indices lists the elements of a run that may not be zero: all of a short one, and of a long one those that the model speaks of.
func (w *writer) indices(column term.Term, columns uint64, row, count, rowsEach, size int64) (indices []int64) {
	if size > maxElements {
		refuse("it needs an input of %d elements", size)
	}
	if count <= maxSpelled {
		for i := range count {
			indices = append(indices, i)
		}
		return indices
	}
	for _, cell := range w.Cells {
		if len(cell.Args()) == 2 && w.Model.Eval(cell.Arg(0))-column.Uint() < columns && rowsEach > 0 {
			if i := (int64(w.Model.Eval(cell.Arg(1))) - row) / rowsEach; 0 <= i && i < count {
				indices = append(indices, i)
			}
		}
	}
	slices.Sort(indices)
	return slices.Compact(indices)
}

// nonZero returns the text of a value, or "" if it is the zero of its type.
func (w *writer) nonZero(t types.Type, text string) string {
	switch t.Underlying().(type) {
	case *types.Struct, *types.Array:
		if strings.HasSuffix(text, "{}") {
			return ""
		}
	case *types.Interface:
		if text == "nil" {
			return ""
		}
	default:
		if slices.Contains([]string{"0", "nil", "false", `""`, "complex(0, 0)"}, text) {
			return ""
		}
	}
	return text
}

// structure writes a struct, whose unexported fields stay zero.
func (w *writer) structure(t types.Type, field func(layout.Field, types.Type) string) string {
	var parts []string
	for i, f := range w.Layouts.Of(t).Fields {
		v := t.Underlying().(*types.Struct).Field(i)
		if named, ok := types.Unalias(t).(*types.Named); ok && query.IsHidden(v) && !w.AnyValue && !w.ZeroIsValid(named) {
			refuse("it needs a %s that no calls were found to produce", named.Obj().Name())
		}
		if !v.Exported() {
			continue
		}
		if text := field(f, v.Type()); text != "" {
			parts = append(parts, v.Name()+": "+text)
		}
	}
	return w.typeText(t) + "{" + strings.Join(parts, ", ") + "}"
}

// stored writes the value at a location.
func (w *writer) stored(t types.Type, column term.Term, row int64, immutable bool) string {
	l := w.Layouts.Of(t)
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return w.structure(t, func(f layout.Field, field types.Type) string {
			return w.nonZero(field, w.stored(field, term.FieldOf(column, f.Selector), row*f.Rows, immutable))
		})
	case *types.Array:
		return w.typeText(t) + "{" + w.elements(u.Elem(), column, row, u.Len(), immutable, false) + "}"
	}
	words := make([]term.Term, len(l.Words))
	for i, word := range l.Words {
		words[i] = w.read(word.In(immutable), column, row)
	}
	return w.value(t, words, false)
}

// elements writes the inside of a list literal. With toEnd, the literal's length is the count.
func (w *writer) elements(elem types.Type, column term.Term, row, count int64, immutable, toEnd bool) string {
	l := w.Layouts.Of(elem)
	indices := w.indices(column, l.Columns, row, count, l.Rows, count*int64(l.Columns))
	if toEnd && count > 0 && (len(indices) == 0 || indices[len(indices)-1] != count-1) {
		indices = append(indices, count-1)
	}
	var parts []string
	needed, next := 0, int64(0)
	for _, i := range indices {
		text := w.stored(elem, column, row+i*l.Rows, immutable)
		if toEnd || w.nonZero(elem, text) != "" {
			needed = len(parts) + 1
		}
		if i != next {
			text = fmt.Sprint(i, ": ", text)
		}
		parts, next = append(parts, text), i+1
	}
	return strings.Join(parts[:needed], ", ")
}

// record reads the words of a value that an interface holds.
func (w *writer) record(t types.Type, object term.Term) (words []term.Term) {
	for i, word := range w.Layouts.Of(t).Words {
		words = append(words, w.read(word.Immutable, term.FieldOf(object, w.Layouts.Slot(i)), 0))
	}
	return words
}

func (w *writer) readParts(object term.Term, row int64, parts ...layout.Part) (words []term.Term) {
	for _, p := range parts {
		words = append(words, w.read(p.Region, term.FieldOf(object, p.Selector), row))
	}
	return words
}

func (w *writer) regionOf(cell term.Term) *ir.Region {
	return w.Machine.Space.Meaning(cell.Symbol()).Region
}
