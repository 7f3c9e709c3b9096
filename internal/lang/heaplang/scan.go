package heaplang

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"cosym/internal/ir"
	"cosym/internal/lang"
)

// Limits on a program, and on an input.
const (
	maxBytes   = 1 << 20
	maxDigits  = 1000
	maxNesting = 500
	// Finding loops and live variables takes time quadratic in these.
	maxLabels, maxVariables = 1000, 1000
)

// kind is one of the constants below, or the usual spelling of a keyword or a sign.
type kind string

const (
	name   kind = "a name"
	number kind = "a number"
	end    kind = "the end"
)

type token struct {
	kind kind
	text string
	at   ir.Position
}

func (t token) String() string {
	if t.kind == end {
		return string(end)
	}
	return fmt.Sprintf("%.40q", t.text)
}

var keywords = map[string]bool{
	"goto": true, "fail": true, "halt": true, "new": true, "null": true, "true": true, "false": true, "and": true, "or": true, "not": true,
}

// signs has the longer spellings first.
var (
	signs    = strings.Fields(":= -> != <= >= == && || → ! = < > + - * ( ) { } , ; : .")
	synonyms = map[string]kind{"→": "->", "&&": "and", "||": "or", "!": "not"}
)

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

type scanner struct {
	rest     string
	at       ir.Position
	lastLine int // of the token before
}

func newScanner(file, source string) scanner {
	s := scanner{rest: lineBreaks.Replace(strings.TrimPrefix(source, "\ufeff")), at: ir.Position{File: file, Line: 1, Column: 1}}
	if len(source) > maxBytes {
		lang.Reject(s.at, "it is longer than the limit of %d bytes", maxBytes)
	}
	return s
}

func (s *scanner) take(bytes int) (text string) {
	text, s.rest = s.rest[:bytes], s.rest[bytes:]
	for _, r := range text {
		if s.at.Column++; r == '\n' {
			s.at.Line, s.at.Column = s.at.Line+1, 1
		}
	}
	return text
}

func (s *scanner) takeWhile(accept func(rune) bool) string {
	return s.take(len(s.rest) - len(strings.TrimLeftFunc(s.rest, accept)))
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsName(r rune) bool { return r == '_' || unicode.IsLetter(r) }

func continuesName(r rune) bool { return startsName(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func (s *scanner) scan() token {
	for {
		if s.takeWhile(unicode.IsSpace); strings.HasPrefix(s.rest, "//") {
			s.takeWhile(func(r rune) bool { return r != '\n' })
			continue
		}
		t, first := token{at: s.at}, s.at.Line > s.lastLine
		t.kind, t.text = s.word()
		s.lastLine = s.at.Line
		// A number has no fields, so "12." can only be the line number of a printed listing.
		if t.kind != number || !first || !strings.HasPrefix(s.rest, ".") {
			return t
		}
		s.take(1)
		if fraction := s.takeWhile(isDigit); fraction != "" {
			lang.Reject(t.at, "%s.%s is not an integer", t.text, fraction)
		}
	}
}

func (s *scanner) word() (kind, string) {
	at := s.at
	switch r, size := utf8.DecodeRuneInString(s.rest); {
	case size == 0:
		return end, ""
	case r == 0 || r == utf8.RuneError && size == 1:
		lang.Reject(at, "the text is not UTF-8; save it in that encoding")
	case isDigit(r):
		digits := s.takeWhile(continuesName)
		if strings.TrimFunc(digits, isDigit) != "" {
			lang.Reject(at, "%.40q is neither a decimal number nor a name", digits)
		} else if len(digits) > maxDigits {
			lang.Reject(at, "the number is longer than the limit of %d digits", maxDigits)
		}
		return number, digits
	case startsName(r):
		word := s.takeWhile(continuesName)
		if keywords[word] {
			return kind(word), word
		}
		return name, word
	}
	for _, sign := range signs {
		if !strings.HasPrefix(s.rest, sign) {
			continue
		} else if sign == "==" {
			lang.Reject(at, "equality is written with one =")
		} else if usual, ok := synonyms[sign]; ok {
			return usual, s.take(len(sign))
		}
		return kind(sign), s.take(len(sign))
	}
	r, _ := utf8.DecodeRuneInString(s.rest)
	lang.Reject(at, "the language has no character %q (%U)", r, r)
	return end, ""
}
