package input

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// parser reads C# literals, and expressions that make arrays and objects of them. It fails with a *metadata.Error.
type parser struct {
	World
	source, rest string
	depth        int
}

// Parse reads an argument for a parameter of a type.
func Parse(world World, t *types.Type, source string) *Value {
	p := &parser{World: world, source: source, rest: source}
	v := p.value(t)
	if strings.TrimSpace(p.rest) != "" {
		p.fail("nothing more")
	}
	return v
}

func (p *parser) fail(wanted string) {
	p.rest = strings.TrimSpace(p.rest)
	md.Fail("%s: expected %s at character %d", p.source, wanted, len([]rune(strings.TrimSpace(p.source)))-len([]rune(p.rest))+1)
}

var (
	quoted   = regexp.MustCompile(`^(?s:"(\\.|[^"\\])*"|'(\\.|[^'\\])*')`)
	escaped  = regexp.MustCompile(`(?s)\\u[0-9a-fA-F]{4}|\\?.`)
	numeral  = regexp.MustCompile(`^[-+]?\.?[0-9]([eE][-+]|[\w.])*`)
	name     = regexp.MustCompile(`^[\pL_][\pL\pN_.]*`)
	typeName = regexp.MustCompile(`^[\pL_][\pL\pN_.]*(<[^{(]*>)?\??`)
	ranks    = regexp.MustCompile(`^(\[,*\])*`)
	cast     = regexp.MustCompile(`^\([\pL_][\pL\pN_.]*\)`)
	byRef    = regexp.MustCompile(`^(ref|out) `)
	keyword  = regexp.MustCompile(`^(null|default|new)\b`)
)

func (p *parser) match(pattern *regexp.Regexp) string {
	p.rest = strings.TrimSpace(p.rest)
	found := pattern.FindString(p.rest)
	p.rest = p.rest[len(found):]
	return found
}

func (p *parser) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), token)
	return found
}

func (p *parser) expect(token string) {
	if !p.accept(token) {
		p.fail(token)
	}
}

func (p *parser) list(end string, item func()) {
	for !p.accept(end) {
		if item(); !p.accept(",") {
			p.expect(end)
			return
		}
	}
}

func (p *parser) value(t *types.Type) *Value {
	defer func() { p.depth-- }()
	if p.depth++; p.depth > maxDepth {
		p.fail("less nesting")
	} else if t.Kind == md.ByRef {
		p.match(byRef)
		return &Value{Type: t, Extents: []int{1}, Elements: []Element{{0, p.value(t.Elem)}}}
	}
	switch word := p.match(keyword); {
	case word == "default" || word == "null" && (!t.IsValue() || t.IsNullable()):
		return &Value{Type: t, Default: true}
	case t.IsNullable():
		p.rest = word + p.rest
		return &Value{Type: t, Constructor: t.Find(".ctor", 1), Args: []*Value{p.value(t.Args[0])}}
	case ElementType(t) != nil && t.Rank == 0 && t.Kind != md.Pointer && word != "null":
		return p.array(t, word == "new")
	case word == "new":
		return p.object(t)
	case word != "":
		p.fail("a value of type " + t.String())
	}
	return p.literal(t)
}

func (p *parser) array(t *types.Type, isNew bool) *Value {
	v, end := &Value{Type: t, Extents: []int{0}}, "}"
	if isNew {
		if p.match(typeName); p.match(ranks) == "" && p.accept("[") {
			if v.Extents[0] = int(p.literal(p.Primitive(md.I4)).Bits); v.length() > maxElements {
				p.fail("a smaller length")
			}
			p.expect("]")
			p.match(ranks)
			return v
		}
	}
	if p.accept("[") {
		end = "]"
	} else {
		p.expect("{")
	}
	p.list(end, func() {
		v.Elements = append(v.Elements, Element{v.Extents[0], p.value(ElementType(t))})
		v.Extents[0]++
	})
	return v
}

func (p *parser) object(t *types.Type) *Value {
	if written := p.match(typeName); written != "" && !strings.Contains(written, "<") {
		own, _ := p.Subtypes(t)
		found := false
		for _, candidate := range append(own, t) {
			if strings.HasSuffix("."+candidate.String(), "."+written) {
				t, found = candidate, true
			}
		}
		if !found {
			p.fail("a type that passes for " + t.String() + " just before")
		}
	}
	v, start := &Value{Type: t}, p.rest
	var problem error
	for _, constructor := range t.Constructors() {
		p.rest = start
		if problem = md.Try(func() { v.Args = p.arguments(Params(constructor)) }); problem == nil {
			v.Constructor = constructor
			break
		}
	}
	if v.Constructor == nil && t.IsValue() {
		p.rest = start
		p.arguments(nil)
	} else if v.Constructor == nil && problem != nil {
		panic(problem)
	} else if v.Constructor == nil {
		p.fail("a type with a public constructor just before")
	}
	if p.accept("{") {
		p.list("}", func() { v.Steps = append(v.Steps, p.step(t)) })
	}
	return v
}

func (p *parser) arguments(params []*types.Type) (args []*Value) {
	if !p.accept("(") && len(params) == 0 {
		return nil
	}
	for i, param := range params {
		if i > 0 {
			p.expect(",")
		}
		args = append(args, p.value(param))
	}
	p.expect(")")
	return args
}

func (p *parser) step(t *types.Type) Step {
	if layout.IsList(t) {
		return Step{Method: t.Find("Add", 1), Args: []*Value{p.value(t.Args[0])}}
	}
	member := p.match(name)
	for f := range t.ObjectFields {
		if layout.SourceName(f) == member {
			p.expect("=")
			return Step{Field: f, Args: []*Value{p.value(f.Type())}}
		}
	}
	p.rest = member + p.rest
	p.fail("a field of " + t.String())
	return Step{}
}

func unquote(literal string) (chars []uint16) {
	for _, piece := range escaped.FindAllString(literal[1:len(literal)-1], -1) {
		if code, err := strconv.ParseUint(strings.TrimPrefix(piece, `\u`), 16, 16); len(piece) == 6 && err == nil {
			chars = append(chars, uint16(code))
		} else if i := strings.Index(`0abtnvfr`, piece[1:]); piece[0] == '\\' && i >= 0 {
			chars = append(chars, uint16("\x00\a\b\t\n\v\f\r"[i]))
		} else {
			chars = append(chars, utf16.Encode([]rune(strings.TrimPrefix(piece, `\`)))...)
		}
	}
	return chars
}

func (p *parser) literal(t *types.Type) *Value {
	p.match(cast)
	start, bracketed := p.rest, p.accept("(")
	var v *Value
	if literal := p.match(quoted); literal == "" {
		v = p.number(t, p.match(numeral)+p.match(name))
	} else if chars := unquote(literal); literal[0] == '"' {
		v = &Value{Type: p.Primitive(md.String), Text: chars}
	} else if len(chars) == 1 {
		v = &Value{Type: p.Primitive(md.Char), Bits: uint64(chars[0])}
	}
	if v == nil || !v.Type.AssignableTo(t) {
		p.rest = start
		p.fail("a value of type " + t.String())
	} else if bracketed {
		p.expect(")")
	}
	return v
}

// number returns nil if the word is none of the type.
func (p *parser) number(t *types.Type, word string) *Value {
	last := word[strings.LastIndex(word, ".")+1:]
	switch {
	case word == "true" || word == "false":
		return &Value{Type: p.Primitive(md.Boolean), Bits: term.Truth(word == "true").Uint()}
	case t.Is("System.Decimal"):
		return parseDecimal(t, word)
	case t.IsReference() && strings.HasSuffix(word, "L"):
		t = p.Primitive(md.I8)
	case t.IsReference() && last != word:
		t = p.Primitive(md.R8)
	case t.IsReference():
		t = p.Primitive(md.I4)
	}
	kind := t.Underlying().Kind
	size := 8 * kind.Size()
	for _, f := range t.Fields() {
		if f.IsConstant() && f.Name == last && size > 0 {
			return &Value{Type: t, Bits: f.Value()}
		}
	}
	var bits uint64
	var err error
	switch digits := strings.TrimRight(word, "uUlL"); {
	case size == 0 || kind == md.Boolean:
		return nil
	case kind.Float():
		var v float64
		if v, err = strconv.ParseFloat(strings.TrimRight(word, "fFdD"), size); size == 32 {
			bits = uint64(math.Float32bits(float32(v)))
		} else {
			bits = math.Float64bits(v)
		}
	case kind.Signed():
		var v int64
		v, err = strconv.ParseInt(digits, baseOf(digits), size)
		bits = uint64(v) & term.Sort(size).Mask()
	default:
		bits, err = strconv.ParseUint(digits, baseOf(digits), size)
	}
	if err != nil {
		return nil
	}
	return &Value{Type: t, Bits: bits}
}

// baseOf keeps a leading zero from meaning octal, as it does not in C#.
func baseOf(digits string) int {
	if strings.ContainsAny(digits, "xXbB_") {
		return 0
	}
	return 10
}
