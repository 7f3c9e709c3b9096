package report

import (
	"os"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"cosym/internal/ir"
)

// maxSourceBytes is more than any file that people read.
const maxSourceBytes = 8 << 20

// Sources has the lines of the files that have been read.
type Sources map[string][]string

// countsCharacters has the languages whose columns are not bytes, and whose lines may end in a lone carriage return.
var countsCharacters = map[string]bool{".cs": true, ".vb": true, ".fs": true, ".heap": true, ".minipy": true}

func extension(file string) string { return strings.ToLower(filepath.Ext(file)) }

// isSource keeps a line directive or a symbol file from getting just any file into a report, which others may read.
func isSource(file string) bool {
	if extension(file) == ".go" || countsCharacters[extension(file)] {
		return true
	}
	dir, _ := os.Getwd()
	relative, below := relativeTo(dir, file)
	return below && !strings.Contains("/"+relative, "/.")
}

// relativeTo has slashes, if the file is below dir.
func relativeTo(dir, file string) (relative string, below bool) {
	if relative, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative), true
	}
	return file, false
}

// Lines is empty for a file that cannot be shown.
func (s Sources) Lines(file string) []string {
	if _, read := s[file]; read {
		return s[file]
	}
	s[file] = nil
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxSourceBytes || !isSource(file) {
		return nil
	}
	data, _ := os.ReadFile(file) // without it there is still the position
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	if countsCharacters[extension(file)] {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	s[file] = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return s[file]
}

// Split gives the line of a position, in the parts before it and from it on.
func (s Sources) Split(at ir.Position) (before, after string, ok bool) {
	if at.Column == ir.InBinary || at.Line < 1 || at.Line > len(s.Lines(at.File)) {
		return "", "", false
	}
	line, column := s[at.File][at.Line-1], 1
	for offset := range line {
		if !countsCharacters[extension(at.File)] {
			column = offset + 1
		}
		if column >= at.Column {
			return line[:offset], line[offset:], true
		}
		column++
	}
	return line, "", true
}

// CodeUnits is the length of a text in UTF-16, as editors and browsers count.
func CodeUnits(text string) int { return len(utf16.Encode([]rune(text))) }
