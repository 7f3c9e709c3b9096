package models

import (
	"bytes"
	"flag"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// Defaults for repeatable runs; the command line, which is parsed later, may still override them.
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "2000")
	m.Run()
}

func same[T comparable](t *rapid.T, what string, model, actual T) {
	t.Helper()
	if model != actual {
		t.Fatalf("%s: the model gives %#v, Go %#v", what, model, actual)
	}
}

// failure is the text of the error that f panics with, if it does.
func failure(f func()) (text string) {
	defer func() {
		if err, ok := recover().(error); ok {
			text = err.Error()
		}
	}()
	f()
	return ""
}

func textOver(alphabet string, longest int) *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]byte(alphabet)), 0, longest), func(b []byte) string { return string(b) })
}

func TestUTF8(t *testing.T) {
	const edges = "\x00\x7f\x80\x8f\x90\x9f\xa0\xbf\xc0\xc1\xc2\xdf\xe0\xed\xef\xf0\xf4\xf5\xff"
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.OneOf(textOver(edges, 5), rapid.String()).Draw(t, "s")
		r, size := decodeRune(s)
		wantRune, wantSize := utf8.DecodeRuneInString(s)
		same(t, "rune", r, wantRune)
		same(t, "size", size, wantSize)
		same(t, "[]rune(s)", slices.Equal(runesOfText(s), []rune(s)), true)
		runes := rapid.SliceOf(rapid.OneOf(rapid.Int32Range(-1, 0x110001), rapid.Int32Range(0xD7FF, 0xE000))).Draw(t, "runes")
		same(t, "string(runes)", textOfRunes(runes), string(runes))
		same(t, "string(r)", textOfRune(int(r)), string(r))
	})
}

func TestSearching(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, part := textOver("ab\xff", 8).Draw(t, "s"), textOver("ab\xff", 3).Draw(t, "part")
		same(t, "Index", indexOfBytes([]byte(s), []byte(part)), strings.Index(s, part))
		same(t, "LastIndex", lastIndexOfBytes([]byte(s), []byte(part)), strings.LastIndex(s, part))
		same(t, "IndexByte", indexByte(s, 'b'), strings.IndexByte(s, 'b'))
		same(t, "LastIndexByte", lastIndexByte(s, 'b'), strings.LastIndexByte(s, 'b'))
		same(t, "Count", countByte(s, 'b'), strings.Count(s, "b"))
		same(t, "Compare", compareBytes([]byte(s), []byte(part)), bytes.Compare([]byte(s), []byte(part)))
	})
}

func TestPrinting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, s := rapid.Int64().Draw(t, "n"), rapid.OneOf(textOver("a\"\\\n\t\x00\x7f\xc2\x80\xff", 6), rapid.String()).Draw(t, "s")
		same(t, "decimal", decimal(n), strconv.FormatInt(n, 10))
		read, _ := strconv.Unquote(quoted(s))
		same(t, "quoted", read, s)
	})
}
