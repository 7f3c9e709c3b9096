package metadata

import (
	"bytes"
	"compress/flate"
	"io"
	"strings"
)

// Symbols is a portable PDB.
type Symbols struct{ tables *Tables }

// Point is where a statement starts. One that the compiler made up has no Line.
type Point struct {
	Offset       int
	File         string
	Line, Column int
}

// Symbols reads the PDB that is embedded in the image, or else the one given, if it is from the same build. It returns nil if there is neither.
func (m *Image) Symbols(beside []byte) (symbols *Symbols) {
	const entrySize, codeView, embedded, maxSize = 28, 2, 17, 1 << 28
	// An assembly is of use without its symbols, so damaged ones count as none.
	_ = Try(func() {
		entries, id := m.at(m.debug.VirtualAddress, "the debug directory"), []byte(nil)
		for range m.debug.Size / entrySize {
			entries.take(12)
			kind, size, _, offset := entries.u32(), entries.u32(), entries.u32(), entries.u32()
			entry := &reader{from(m.data, offset, entries.what).take(int(size)), entries.what}
			if kind == codeView && id == nil {
				id = entry.take(20)[4:]
			} else if kind == embedded {
				entry.take(8)
				beside, _ = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(entry.data)), maxSize))
			}
		}
		if tables := readTables(beside); id != nil && bytes.HasPrefix(tables.streams["#Pdb"], id) {
			symbols = &Symbols{tables}
		}
	})
	return symbols
}

// Points lists the sequence points of a method, in the order of its code.
func (s *Symbols) Points(method Token) (points []Point) {
	if s == nil {
		return nil
	} else if Try(func() { points = s.decode(methodDebug.Row(method.Row())) }) != nil {
		return nil
	}
	return points
}

func (s *Symbols) decode(row Token) (points []Point) {
	r, source := &reader{s.tables.Blob(row, debugPoints), "the sequence points"}, s.tables.Ref(row, debugDocument)
	if r.unsigned(); source.Row() == 0 {
		source = document.Row(r.unsigned())
	}
	at := Point{File: s.fileName(source)}
	for len(r.data) > 0 {
		step := r.unsigned()
		if step == 0 && len(points) > 0 {
			at.File = s.fileName(document.Row(r.unsigned()))
			continue
		}
		at.Offset += step
		switch lines, columns := r.unsigned(), r.unsigned(); {
		case lines == 0 && columns == 0:
			points = append(points, Point{Offset: at.Offset})
			continue
		case at.Line == 0:
			at.Line, at.Column = r.unsigned(), r.unsigned()
		default:
			at.Line, at.Column = at.Line+r.signed(), at.Column+r.signed()
		}
		points = append(points, at)
	}
	return points
}

func (s *Symbols) fileName(source Token) string {
	r := &reader{s.tables.Blob(source, documentName), "the name of a source file"}
	separator, parts := strings.Trim(string(r.take(1)), "\x00"), []string(nil)
	for len(r.data) > 0 {
		parts = append(parts, string(blobAt(s.tables.blobs, uint32(r.unsigned()))))
	}
	return strings.Join(parts, separator)
}
