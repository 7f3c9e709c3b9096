package heap

import (
	"iter"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Contents is one column of a Literal, which has Bytes, or of an object of an Image, which has Words by row.
type Contents struct {
	Offset uint16
	Region *ir.Region
	Bytes  string
	Words  iter.Seq2[uint64, term.Term]
}

// Columns yields all that a static object holds.
func (o *Object) Columns(yield func(Contents) bool) {
	for _, c := range o.columns {
		contents := Contents{Offset: c.offset, Region: c.region, Words: c.history.cells.All}
		if c.history.kind == bytesEntry {
			contents.Bytes = c.history.bytes
		}
		if !yield(contents) {
			return
		}
	}
}
