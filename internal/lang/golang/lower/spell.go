package lower

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/term"
)

// maxSpelledPointers is how many are followed in a row, and maxSpelledValues bounds the parts of one variable.
const maxSpelledPointers, maxSpelledValues = 3, 4 * ir.MaxSpelled

// speller writes a value of a concrete run, much as %+v does.
type speller struct {
	program *Program
	read    ir.Reader
	text    *ir.Region
	left    int
}

// spelling is the Spell of a variable of a type, whose words may be its address.
func (p *Program) spelling(t types.Type, indirect bool) func([]term.Term, ir.Reader) string {
	l, text := p.Layouts.Of(t), p.Layouts.Text()
	return func(words []term.Term, read ir.Reader) string {
		s := &speller{p, read, text, maxSpelledValues}
		if indirect {
			return s.at(l, words[layout.Column], words[layout.Row], false, 0)
		}
		return s.value(l, words, 0)
	}
}

func (s *speller) layoutOf(t types.Type) (l *layout.Layout) {
	s.program.Exclusively(func() { l = s.program.Layouts.Of(t) })
	return l
}

func (s *speller) at(l *layout.Layout, column, row term.Term, immutable bool, depth int) string {
	switch t := l.Type.(type) {
	case *types.Struct:
		return s.fields(l, func(f layout.Field) string {
			return s.at(f.Layout, term.FieldOf(column, f.Selector), term.Int(row.Int()*f.Rows), immutable, depth)
		})
	case *types.Array:
		return s.elements(l.Elem, column, row, t.Len(), immutable, depth)
	}
	var words []term.Term
	for _, w := range l.Words {
		words = append(words, s.read(w.In(immutable), column, row))
	}
	return s.value(l, words, depth)
}

func (s *speller) value(l *layout.Layout, words []term.Term, depth int) string {
	s.left--
	if _, ok := l.Type.(*types.Struct); ok {
		return s.fields(l, func(f layout.Field) string { return s.value(f.Layout, words[f.First:][:len(f.Words)], depth) })
	} else if len(words) == 0 || slices.ContainsFunc(words, func(w term.Term) bool { return !w.IsConst() }) {
		return "?"
	}
	switch t := l.Type.(type) {
	case *types.Basic:
		if t.Kind() != types.UnsafePointer {
			return s.basic(t, words)
		}
	case *types.Array:
		return s.elements(l.Elem, words[0], term.Int(0), t.Len(), true, depth)
	case *types.Slice:
		if words[layout.Len].Int() == 0 && words[layout.Made] == term.False {
			return "nil"
		}
		return s.elements(s.layoutOf(t.Elem()), words[layout.Column], words[layout.Row], words[layout.Len].Int(), false, depth+1)
	}
	if words[0].Uint() == 0 {
		return "nil"
	}
	switch t := l.Type.(type) {
	case *types.Pointer:
		if depth < maxSpelledPointers {
			return "&" + s.at(s.layoutOf(t.Elem()), words[layout.Column], words[layout.Row], false, depth+1)
		}
	case *types.Interface:
		if dynamic := s.program.TypeByID(words[0].Uint()); dynamic != nil {
			return "a " + dynamic.Name
		}
	}
	return "not nil"
}

func (s *speller) basic(t *types.Basic, words []term.Term) string {
	switch info := t.Info(); {
	case info&types.IsString != 0:
		var text []byte
		length := words[layout.Len].Int()
		for i := range min(length, 2*ir.MaxSpelled) {
			b := s.read(s.text, words[layout.Column], term.Int(words[layout.Row].Int()+i))
			if !b.IsConst() {
				return "?"
			}
			text = append(text, byte(b.Uint()))
		}
		if int64(len(text)) < length {
			return fmt.Sprintf("%q… (%d bytes)", text, length)
		}
		return strconv.Quote(string(text))
	case info&types.IsBoolean != 0:
		return strconv.FormatBool(words[0] == term.True)
	case info&types.IsComplex != 0:
		return fmt.Sprint(complex(words[0].Float(), words[1].Float()))
	case info&types.IsFloat != 0:
		return strconv.FormatFloat(words[0].Float(), 'g', -1, int(words[0].Sort().Width()))
	case info&types.IsUnsigned != 0:
		return strconv.FormatUint(words[0].Uint(), 10)
	}
	return strconv.FormatInt(words[0].Int(), 10)
}

func (s *speller) fields(l *layout.Layout, spell func(layout.Field) string) string {
	var parts []string
	for _, f := range l.Fields {
		if s.left <= 0 {
			parts = append(parts, "…")
			break
		}
		parts = append(parts, f.Selector.Name+": "+spell(f))
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func (s *speller) elements(elem *layout.Layout, column, row term.Term, count int64, immutable bool, depth int) string {
	var parts []string
	for i := range count {
		if i == ir.MaxSpelled || s.left <= 0 {
			parts = append(parts, fmt.Sprintf("… %d in all", count))
			break
		}
		parts = append(parts, s.at(elem, term.FieldOf(column, term.Element), term.Int(row.Int()+i*elem.Rows), immutable, depth))
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
