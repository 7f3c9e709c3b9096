package native

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf16"

	"cosym/internal/lang/cil/input"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// script writes words for the harness. Members go by their tokens and all text is in hexadecimal, so nothing needs quoting.
type script struct {
	words []string
	ids   map[*input.Value]int
}

// Script is a call as the harness reads it.
func Script(call *input.Call) string {
	s := &script{ids: map[*input.Value]int{}}
	s.method(call.Method)
	s.values(call.Args)
	s.number(len(call.Then))
	for _, later := range call.Then {
		s.number(later.On)
		s.method(later.Method)
		s.values(later.Args)
	}
	return strings.Join(s.words, " ")
}

// Header is the first line of the scripts for an assembly.
func Header(target *types.Module) string {
	var s script
	s.assembly(target)
	return strings.Join(s.words, " ")
}

func (s *script) word(words ...string) { s.words = append(s.words, words...) }

func (s *script) number(n int) { s.word(strconv.Itoa(n)) }

func encode(text []uint16) string {
	hex := []byte("x")
	for _, c := range text {
		hex = fmt.Appendf(hex, "%04x", c)
	}
	return string(hex)
}

func decode(hex string) string {
	var text []uint16
	for i := 1; i+4 <= len(hex); i += 4 {
		c, _ := strconv.ParseUint(hex[i:i+4], 16, 16)
		text = append(text, uint16(c))
	}
	return string(utf16.Decode(text))
}

func (s *script) assembly(m *types.Module) {
	if m.Library {
		s.word("library", encode(utf16.Encode([]rune(m.Name))))
	} else {
		copied := filepath.Join("..", copyOf(m)) // from the working directory
		s.word("file", encode(utf16.Encode([]rune(copied))))
	}
}

func (s *script) types(ts []*types.Type) {
	s.number(len(ts))
	for _, t := range ts {
		s.typ(t)
	}
}

func (s *script) typ(t *types.Type) {
	if t.IsArray() {
		s.word("array", strconv.Itoa(t.Rank))
		s.typ(t.Elem)
		return
	} else if t.Def == nil {
		md.Fail("the harness cannot make a %s", t)
	}
	s.word("type")
	s.assembly(t.Def.Module)
	s.number(int(t.Def.Row))
	s.types(t.Args)
}

func (s *script) method(m *types.Method) {
	s.typ(m.Owner)
	s.number(int(m.Row))
	s.types(m.Args)
}

func (s *script) values(values []*input.Value) {
	s.number(len(values))
	for _, v := range values {
		s.value(v)
	}
}

func (s *script) value(v *input.Value) {
	t := v.Type
	if id, made := s.ids[v]; made {
		s.word("same", strconv.Itoa(id))
		return
	} else if v.Default && (!t.IsValue() || t.IsNullable() || t.IsSpan()) {
		s.word("null")
		return
	}
	s.ids[v] = len(s.ids)
	start := func(kind string, t *types.Type) {
		s.word(kind, strconv.Itoa(s.ids[v]))
		s.typ(t)
	}
	switch {
	case t.Is("System.String"):
		s.word("text", strconv.Itoa(s.ids[v]), encode(v.Text))
		return
	case t.IsScalar():
		start("bits", t)
		s.word(strconv.FormatUint(v.Bits, 10))
		return
	case input.ElementType(t) != nil:
		start("array", input.ElementType(t))
		s.array(v)
		return
	case v.Stub:
		start("stub", t)
		s.stub(v.Overridden())
	case v.Constructor != nil:
		start("new", t)
		s.method(v.Constructor)
		s.values(v.Args)
	default:
		start("zeros", t)
	}
	s.number(len(v.Steps))
	for _, step := range v.Steps {
		if step.Field != nil {
			s.word("set")
			s.typ(step.Field.Owner)
			s.number(int(step.Field.Row))
		} else {
			s.word("call")
			s.method(step.Method)
		}
		s.values(step.Args)
	}
}

func (s *script) array(v *input.Value) {
	s.number(len(v.Extents))
	for _, extent := range v.Extents {
		s.number(extent)
	}
	s.number(len(v.Elements))
	for _, e := range v.Elements {
		s.number(e.Index)
		s.value(e.Value)
	}
}

func (s *script) stub(answers []input.Answer) {
	s.number(len(answers))
	for _, a := range answers {
		s.method(a.Method)
	}
	for _, a := range answers {
		s.values(a.Results)
	}
}
