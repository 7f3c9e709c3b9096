package load

import (
	"bytes"
	"fmt"
	"go/scanner"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"cosym/internal/ir"
)

// Encodings and compressors have tables of many thousand numbers, which are most of what a program costs to load,
// and which few analyses read. So in a dependency such a literal is blanked before the file is parsed. A call takes
// its place, of a function that reads the same numbers from a string.

// The lengths of the tables for which that is done.
const (
	leastTable = 1 << 9
	mostTable  = 1 << 20
)

// elementBytes has the sizes of the types of element.
var elementBytes = map[string]int{"byte": 1, "uint8": 1, "uint16": 2, "uint32": 4, "uint64": 8}

// numberTable finds the files that are worth scanning.
var numberTable = regexp.MustCompile(`= \[[.\d]*\](?:byte|uint\d+)\{`)

// A table is a literal such as [...]uint16{1, 7: 2} on the right of an equals sign.
type table struct {
	start, end int // its offsets
	isSlice    bool
	element    string
	numbers    []uint64
}

// packTables overwrites the tables of a source, keeps all other code where it is, and returns how many bytes it has blanked.
func packTables(name string, src []byte) (_ []byte, blanked int) {
	if len(src) < 2*leastTable || !numberTable.Match(src) {
		return src, 0
	}
	for i, t := range findTables(src) {
		unpacker := fmt.Sprintf("%s%x_%d", unpackerPrefix, ir.Hash([]byte(name)), i)
		lines := bytes.Count(src[t.start:t.end], []byte("\n"))
		call := unpacker + "(" + string(bytes.Repeat([]byte("\n"), lines))
		copy(src[t.start:], fmt.Sprintf("%-*s)", t.end-t.start-1, call))
		src = append(src, t.unpacker(unpacker)...)
		blanked += t.end - t.start
	}
	return src, blanked
}

const unpackerPrefix = "_cosymTable"

func isUnpacker(name string) bool { return strings.HasPrefix(name, unpackerPrefix) }

// unpacker is the source of a function that returns the table. Each number has its lowest byte first.
func (t table) unpacker(name string) string {
	size := elementBytes[t.element]
	data := make([]byte, 0, size*len(t.numbers))
	for _, number := range t.numbers {
		for i := range size {
			data = append(data, byte(number>>(8*i)))
		}
	}
	number := fmt.Sprintf("%s(s[%d*i])", t.element, size)
	for i := 1; i < size; i++ {
		number += fmt.Sprintf(" | %s(s[%d*i+%d])<<%d", t.element, size, i, 8*i)
	}
	array := fmt.Sprintf("[%d]%s", len(t.numbers), t.element)
	resultType, result := array, "t"
	if t.isSlice {
		resultType, result = "[]"+t.element, "t[:]"
	}
	const format = "\nfunc %s() %s { const s = %q; var t %s; for i := range t { t[i] = %s }; return %s }\n"
	return fmt.Sprintf(format, name, resultType, data, array, number, result)
}

// tableScanner has one token in hand. It skips the comments that are no directives.
type tableScanner struct {
	scanner.Scanner
	file   *token.File
	offset int
	token  token.Token
	text   string
}

func findTables(src []byte) (tables []table) {
	s := &tableScanner{file: token.NewFileSet().AddFile("", -1, len(src))}
	s.Init(s.file, src, nil, scanner.ScanComments)
	for s.next(); s.token != token.EOF; {
		if !s.accept(token.ASSIGN) {
			s.next()
		} else if t, ok := s.table(); ok {
			tables = append(tables, t)
		}
	}
	return tables
}

func (s *tableScanner) next() {
	for more := true; more; more = s.token == token.COMMENT && !isDirective(s.text) {
		var pos token.Pos
		pos, s.token, s.text = s.Scan()
		s.offset = s.file.Offset(pos)
	}
}

func (s *tableScanner) accept(wanted token.Token) bool {
	if s.token != wanted {
		return false
	}
	s.next()
	return true
}

func (s *tableScanner) number() (number uint64, ok bool) {
	number, err := strconv.ParseUint(s.text, 0, 64)
	return number, err == nil && s.accept(token.INT)
}

func (s *tableScanner) table() (t table, ok bool) {
	t.start = s.offset
	if !s.accept(token.LBRACK) {
		return t, false
	}
	length, hasLength := s.number()
	t.isSlice = !hasLength && !s.accept(token.ELLIPSIS)
	if !s.accept(token.RBRACK) {
		return t, false
	}
	t.element = s.text
	if elementBytes[t.element] == 0 || !s.accept(token.IDENT) || !s.accept(token.LBRACE) {
		return t, false
	}
	written := s.elements(&t)
	if s.token != token.RBRACE || written < leastTable || hasLength && (length < uint64(len(t.numbers)) || length > mostTable) {
		return t, false
	}
	if t.isSlice && elementBytes[t.element] == 1 && written >= leastPacked {
		return t, false // a conversion does for it, which has no loop
	}
	t.end = s.offset + 1
	t.grow(length)
	return t, true
}

// elements reads up to the first token that is no part of a list of numbers. It returns 0 if that list is not valid.
func (s *tableScanner) elements(t *table) (written int) {
	for index := uint64(0); s.token == token.INT; index++ {
		number, ok := s.number()
		if s.accept(token.SUB) {
			offset, isNumber := s.number()
			ok = ok && isNumber && offset <= number
			number -= offset
		}
		if ok && s.accept(token.COLON) {
			index = number
			number, ok = s.number()
		}
		if !ok || index >= mostTable || number>>(8*elementBytes[t.element]) != 0 {
			return 0
		}
		t.grow(index + 1)
		t.numbers[index] = number
		written++
		if !s.accept(token.COMMA) {
			break
		}
	}
	return written
}

func (t *table) grow(length uint64) {
	for uint64(len(t.numbers)) < length {
		t.numbers = append(t.numbers, 0)
	}
}
