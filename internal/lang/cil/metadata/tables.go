package metadata

import (
	"bytes"
	"math/bits"
	"sort"
)

// Tables is the metadata of an assembly or of a PDB.
type Tables struct {
	streams        map[string][]byte
	strings, blobs []byte
	tables         [64]table
	indexes        map[Column]map[Token][]Token
}

type table struct {
	rows    int
	offsets []int // of each column in a row, and last the size of a row
	data    []byte
}

const rootSignature = 0x424a5342

func readTables(root []byte) *Tables {
	r := &reader{root, "the metadata"}
	if r.u32() != rootSignature {
		Fail("the metadata has no signature")
	}
	r.take(8)
	r.take(int(r.u32()) + 2)
	t := &Tables{streams: map[string][]byte{}, indexes: map[Column]map[Token][]Token{}}
	for range r.u16() {
		offset, size := r.u32(), r.u32()
		name, _, _ := bytes.Cut(r.data, []byte{0})
		r.take(len(name)/4*4 + 4)
		t.streams[string(name)] = from(root, offset, r.what).take(int(size))
	}
	if t.strings, t.blobs = t.streams["#Strings"], t.streams["#Blob"]; t.streams["#~"] == nil {
		Fail("the metadata has no compressed tables; was it rewritten by an obfuscator, or by edit and continue?")
	}
	t.locate(&reader{t.streams["#~"], "a metadata table"})
	return t
}

func (t *Tables) locate(r *reader) {
	r.take(6)
	wideHeaps := r.u16()
	present := r.u64()
	r.u64()
	for i := range t.tables {
		if present>>i&1 != 0 {
			t.tables[i].rows = int(r.u32())
		}
	}
	for i := range t.tables {
		table := &t.tables[i]
		if Table(i) > methodDebug {
			table.rows = 0 // the rest of a PDB is not read
		} else if table.rows > 0 && schema[i] == nil || table.rows >= 1<<24 {
			Fail("the metadata table %#x is damaged", i)
		}
		table.offsets = []int{0}
		for k, column := range schema[i] {
			table.offsets = append(table.offsets, table.offsets[k]+t.sizeOf(column, wideHeaps))
		}
		table.data = r.take(table.rows * table.offsets[len(schema[i])])
	}
}

func (f format) tagBits() int { return bits.Len(uint(len(f.targets) - 1)) }

func (t *Tables) sizeOf(column format, wideHeaps uint32) int {
	wide := column.heap&wideHeaps != 0
	for _, target := range column.targets {
		wide = wide || t.tables[target].rows >= 1<<(16-column.tagBits())
	}
	if wide {
		return 4
	}
	return max(column.size, 2)
}

// Rows counts the rows of a table.
func (t *Tables) Rows(table Table) int { return t.tables[table].rows }

// Number reads a cell.
func (t *Tables) Number(row Token, c Column) uint32 {
	table := &t.tables[c.table]
	if row.Table() != c.table || row.Row() == 0 || row.Row() > table.rows {
		Fail("the metadata is damaged: it has no row %#08x", uint32(row))
	}
	start := (row.Row() - 1) * table.offsets[len(table.offsets)-1]
	cell := reader{data: table.data[start+table.offsets[c.index] : start+table.offsets[c.index+1]]}
	if len(cell.data) == 2 {
		return cell.u16()
	}
	return cell.u32()
}

// Ref reads a cell that names a row.
func (t *Tables) Ref(row Token, c Column) Token {
	return schema[c.table][c.index].decode(t.Number(row, c))
}

func (f format) decode(coded uint32) Token {
	tag := int(coded) & (1<<f.tagBits() - 1)
	if tag >= len(f.targets) {
		Fail("the metadata is damaged: a reference names no table")
	}
	return f.targets[tag].Row(int(coded >> f.tagBits()))
}

// Text reads a cell that holds a name.
func (t *Tables) Text(row Token, c Column) string {
	text, _, _ := bytes.Cut(from(t.strings, t.Number(row, c), "the heap of names").data, []byte{0})
	return string(text)
}

// Blob reads a cell that holds bytes.
func (t *Tables) Blob(row Token, c Column) []byte { return blobAt(t.blobs, t.Number(row, c)) }

func blobAt(heap []byte, offset uint32) []byte {
	r := from(heap, offset, "a heap of the metadata")
	return r.take(r.unsigned())
}

// Literal is the text that ldstr loads, in UTF-16.
func (t *Tables) Literal(token Token) []uint16 {
	r := reader{data: blobAt(t.streams["#US"], uint32(token.Row()))}
	text := make([]uint16, len(r.data)/2)
	for i := range text {
		text[i] = uint16(r.u16())
	}
	return text
}

// List reads a cell that starts a run of rows, which ends where that of the next row starts.
func (t *Tables) List(row Token, c Column) (run []Token) {
	first := t.Ref(row, c)
	end := t.Rows(first.Table()) + 1
	if row.Row() < t.Rows(c.table) {
		end = min(end, t.Ref(row+1, c).Row())
	}
	for i := max(first.Row(), 1); i < end; i++ {
		run = append(run, first.Table().Row(i))
	}
	return run
}

// Lister is the row whose List has a member.
func (t *Tables) Lister(c Column, member Token) Token {
	return c.table.Row(sort.Search(t.Rows(c.table), func(i int) bool { return t.Ref(c.table.Row(i+1), c) > member }))
}

// Where lists the rows whose cell in a column names the target.
func (t *Tables) Where(c Column, target Token) []Token {
	if t.indexes[c] == nil {
		index := map[Token][]Token{}
		for i := range t.Rows(c.table) {
			row := c.table.Row(i + 1)
			named := t.Ref(row, c)
			index[named] = append(index[named], row)
		}
		t.indexes[c] = index
	}
	return t.indexes[c][target]
}
