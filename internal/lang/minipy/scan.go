package minipy

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"cosym/internal/ir"
	"cosym/internal/lang"
)

// The limits on a file. Those on digits and on nesting are near CPython's own.
const (
	maxBytes     = 256 << 10
	maxDigits    = 4300
	maxNesting   = 100
	maxVariables = 1000
)

// kind is that of a token or a node. For a keyword or an operator it is its text.
type kind string

const (
	name    kind = "a name"
	number  kind = "a number"
	quoted  kind = "a string"
	newline kind = "the end of the line"
	indent  kind = "an indented block"
	dedent  kind = "the end of the block"
	end     kind = "the end of the file"
)

type token struct {
	kind   kind
	text   string
	at     ir.Position
	spaced bool // something separates it from the token before
}

func words(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

var (
	keywords = words(`False None True and as assert async await break class continue def del elif else except finally
		for from global if import in is lambda nonlocal not or pass raise return try while with yield`)
	operator = regexp.MustCompile(`^(->|:=|(\*\*|//|<<|>>|[-+*/%&|^@<>=])=?|!=|[()\[\]{},:;.~])`)
	numeric  = regexp.MustCompile(`^\.?[0-9][0-9a-zA-Z_.]*`)
	integer  = regexp.MustCompile(`^(0(_?0)*|[1-9](_?[0-9])*|0[xX](_?[0-9a-fA-F])+|0[oO](_?[0-7])+|0[bB](_?[01])+)$`)
	inexact  = regexp.MustCompile(`^[0-9_]*[.eEjJ]`)
)

// margin is an indentation, with tabs as wide as 8 and as 1. Python rejects lines whose order depends on that.
type margin struct{ wide, narrow int }

type scanner struct {
	rest    string
	at      ir.Position
	tokens  []token
	margins []margin
	open    []token
	spaced  bool
}

func outside(at ir.Position, what string) {
	lang.Reject(at, "%s: that is Python, but not minipy", what)
}

func scan(path, source string) []token {
	s := &scanner{at: ir.Position{File: path, Line: 1, Column: 1}, margins: []margin{{}}}
	if len(source) > maxBytes {
		lang.Reject(s.at, "the file is larger than %d KiB", maxBytes>>10)
	}
	s.rest = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(source, "\ufeff")) + "\n"
	for s.rest != "" {
		s.line()
	}
	for range s.margins[1:] {
		s.emit(dedent, 0)
	}
	s.emit(end, 0)
	return s.tokens
}

func (s *scanner) skip(bytes int) {
	for i, r := range s.rest[:bytes] {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(s.rest[i:], "\ufffd") {
			lang.Reject(s.at, "the file is not text in UTF-8")
		}
		if s.at.Column++; r == '\n' {
			s.at.Line, s.at.Column = s.at.Line+1, 1
		}
	}
	s.rest, s.spaced = s.rest[bytes:], true
}

func (s *scanner) emit(k kind, bytes int) {
	s.tokens = append(s.tokens, token{k, s.rest[:bytes], s.at, s.spaced})
	s.skip(bytes)
	s.spaced = false
}

// line scans one logical line.
func (s *scanner) line() {
	var m margin
	for ; strings.ContainsRune(" \t\f", rune(s.rest[0])); s.skip(1) {
		switch s.rest[0] {
		case ' ':
			m = margin{m.wide + 1, m.narrow + 1}
		case '\t':
			m = margin{m.wide/8*8 + 8, m.narrow + 1}
		default: // a form feed
			m = margin{}
		}
	}
	if s.rest[0] == '#' || s.rest[0] == '\n' {
		s.skip(strings.IndexByte(s.rest, '\n') + 1)
		return
	}
	for s.align(m); s.rest != "" && (s.rest[0] != '\n' || len(s.open) > 0); {
		s.token()
	}
	if len(s.open) > 0 {
		lang.Reject(s.open[0].at, "%q is never closed", s.open[0].text)
	}
	s.emit(newline, min(len(s.rest), 1))
}

func (s *scanner) align(m margin) {
	top := func() margin { return s.margins[len(s.margins)-1] }
	if m.wide > top().wide && m.narrow > top().narrow {
		s.margins = append(s.margins, m)
		s.emit(indent, 0)
	}
	depth := len(s.margins)
	for ; m.wide < top().wide; s.margins = s.margins[:len(s.margins)-1] {
		s.emit(dedent, 0)
	}
	if m.wide != top().wide && len(s.margins) < depth {
		lang.Reject(s.at, "the indentation matches no enclosing block")
	} else if m != top() {
		lang.Reject(s.at, "tabs and spaces are mixed inconsistently in the indentation")
	}
}

func startsName(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.Nl) }

func endsName(r rune) bool {
	return !startsName(r) && !unicode.In(r, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc)
}

func (s *scanner) token() {
	switch r, size := utf8.DecodeRuneInString(s.rest); {
	case strings.ContainsRune(" \t\f\n", r):
		s.skip(1)
	case r == '#':
		s.skip(strings.IndexByte(s.rest, '\n'))
	case strings.HasPrefix(s.rest, "\\\n"):
		s.skip(2)
	case r == '"' || r == '\'':
		s.quoted()
	case startsName(r):
		if text := s.rest[:strings.IndexFunc(s.rest, endsName)]; keywords[text] {
			s.emit(kind(text), len(text))
		} else {
			s.emit(name, len(text))
			s.tokens[len(s.tokens)-1].text = norm.NFKC.String(text)
		}
	case numeric.MatchString(s.rest):
		s.number(numeric.FindString(s.rest))
	case operator.MatchString(s.rest):
		s.operator(operator.FindString(s.rest))
	default:
		at := s.at
		s.skip(size)
		lang.Reject(at, "unexpected character %q", r)
	}
}

func (s *scanner) number(text string) {
	switch {
	case inexact.MatchString(text):
		outside(s.at, "a number that is not an integer")
	case len(text) > maxDigits:
		lang.Reject(s.at, "the number has more than %d digits", maxDigits)
	case !integer.MatchString(text):
		lang.Reject(s.at, "%s is not a valid number", text)
	}
	s.emit(number, len(text))
}

func (s *scanner) operator(text string) {
	s.emit(kind(text), len(text))
	if strings.Contains("([{", text) {
		s.open = append(s.open, s.tokens[len(s.tokens)-1])
	} else if strings.Contains(")]}", text) && len(s.open) > 0 {
		s.open = s.open[:len(s.open)-1]
	}
}

func (s *scanner) quoted() {
	quote := s.rest[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.rest, triple) {
		quote = triple
	}
	for i := len(quote); i < len(s.rest) && (s.rest[i] != '\n' || len(quote) > 1); i++ {
		if s.rest[i] == '\\' {
			i++
		} else if strings.HasPrefix(s.rest[i:], quote) {
			s.emit(quoted, i+len(quote))
			return
		}
	}
	lang.Reject(s.at, "the string is never closed")
}
