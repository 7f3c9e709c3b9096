package input

import (
	"fmt"
	"go/types"
	"strconv"
	"strings"
)

const maxVariedArray = 16

// varied writes a list, an array or a map whose contents come from the leaves, or gives "" for other types.
func (w *planner) varied(t types.Type) string {
	switch u := t.Underlying().(type) {
	case *types.Array:
		if u.Len() > maxVariedArray || !isPlainData(u.Elem()) {
			return ""
		}
		var elements []string
		for range u.Len() {
			elements = append(elements, w.make(u.Elem(), false))
		}
		for len(elements) > 0 && w.nonZero(u.Elem(), elements[len(elements)-1]) == "" {
			elements = elements[:len(elements)-1]
		}
		return w.typeText(t) + "{" + strings.Join(elements, ", ") + "}"
	case *types.Map:
		if isPlainData(u.Key()) && w.depth <= 3 {
			return w.entries(t, u)
		}
	case *types.Slice:
		switch elem, _ := u.Elem().Underlying().(*types.Basic); {
		case elem == nil || types.Identical(u.Elem(), types.Typ[types.Byte]) || elem.Kind() == types.Int32 && w.plan.Variant == 0:
		case elem.Info()&types.IsInteger != 0:
			return w.integers(t, u.Elem(), elem)
		case elem.Info()&types.IsString != 0:
			return w.words(t, u.Elem())
		}
	}
	return ""
}

// rawText takes a text, and gives the name of its leaf or else its value.
func (w *planner) rawText() (name, value string) {
	w.word = -1
	if name = w.text(types.Typ[types.String]); w.values != nil {
		value = w.values.Texts[w.texts-1]
	}
	return name, value
}

// integers reads a list from a text. An element of 64 bits takes one signed byte, which keeps it readable.
func (w *planner) integers(t, elem types.Type, basic *types.Basic) string {
	width := int(w.Layouts.Sort(basic).Width())
	size, signed := max(width/8%8, 1), basic.Info()&types.IsUnsigned == 0
	name, value := w.rawText()
	if w.values == nil {
		word := fmt.Sprintf("%s(int8(s[0]))", w.typeText(elem))
		if width < 64 || !signed {
			word = fmt.Sprintf("%s(s[0])", w.typeText(elem))
		}
		for i := 1; i < size; i++ {
			word += fmt.Sprintf(" | %s(s[%d])<<%d", w.typeText(elem), i, 8*i)
		}
		return fmt.Sprintf("func(s string) %s { r := make(%[1]s, len(s)/%d); for i := range r { r[i], s = %s, s[%[2]d:] }; return r }(%[4]s)", w.typeText(t), size, word, name)
	}
	var elements []string
	for ; len(value) >= size; value = value[size:] {
		var bits uint64
		for i := range size {
			bits |= uint64(value[i]) << (8 * i)
		}
		if unused := 64 - 8*size; signed {
			elements = append(elements, strconv.FormatInt(int64(bits)<<unused>>unused, 10))
		} else {
			elements = append(elements, strconv.FormatUint(bits, 10))
		}
	}
	return w.typeText(t) + "{" + strings.Join(elements, ", ") + "}"
}

// words reads a list from a text with commas.
func (w *planner) words(t, elem types.Type) string {
	name, value := w.rawText()
	if w.values == nil {
		return fmt.Sprintf("func(s string) (r %s) { from := 0; for i := 0; i < len(s); i++ { if s[i] == ',' { r, from = append(r, %s(s[from:i])), i+1 } }; "+
			"if len(s) > 0 { r = append(r, %[2]s(s[from:])) }; return r[:len(r):len(r)] }(%s)", w.typeText(t), w.typeText(elem), name)
	} else if value == "" {
		return w.typeText(t) + "(nil)"
	}
	elements := strings.Split(value, ",")
	for i, element := range elements {
		elements[i] = strconv.Quote(element)
	}
	return w.typeText(t) + "{" + strings.Join(elements, ", ") + "}"
}

// entries writes a map with one key or two. Of two that are equal the later counts, as it does in the driver.
func (w *planner) entries(t types.Type, m *types.Map) string {
	var keys, pairs []string
	depth := w.depth
	for range 1 + w.plan.Variant {
		w.word, w.depth = -1, 0
		key := w.make(m.Key(), false)
		if len(keys) > 0 && keys[0] == key {
			pairs = nil
		}
		w.depth = depth
		keys, pairs = append(keys, key), append(pairs, key+": "+w.make(m.Elem(), false))
	}
	return w.typeText(t) + "{" + strings.Join(pairs, ", ") + "}"
}
