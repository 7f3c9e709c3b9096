package heap

import (
	"cosym/internal/ir"
	"cosym/internal/term"
)

// Literal is an object with the bytes of s in its first column.
func Literal(r *ir.Region, s string) *Object {
	parts := new(struct { // one allocation, since a concrete run makes one for each string
		Object
		column  [1]objectColumn
		history history
		update  update
	})
	parts.update.bytes, parts.history = s, history{kind: bytesEntry, update: &parts.update}
	parts.column[0], parts.columns = objectColumn{0, r, &parts.history}, parts.column[:]
	return &parts.Object
}

// AllocText makes an object with the bytes of s in its first column.
func (h *Heap) AllocText(r *ir.Region, s string) term.Term {
	address := h.Alloc()
	h.allocations.Set(h.owner, uint64(ObjectOf(address)), Literal(r, s))
	return address
}

// Text gives a run of rows that is part of a Literal.
func (h *Heap) Text(r *ir.Region, column, row, count term.Term) (text string, ok bool) {
	if !column.IsConst() || !row.IsConst() || !count.IsConst() || r.Sort != term.I8 {
		return "", false
	}
	whole := h.historyOf(r, column)
	if whole == nil || whole.kind != bytesEntry || row.Uint() > uint64(len(whole.bytes)) || count.Uint() > uint64(len(whole.bytes))-row.Uint() {
		return "", false
	}
	h.Space.Work += int(count.Uint())
	return whole.bytes[row.Uint():][:count.Uint()], true
}

// CopyText is Copy where that makes a Literal: of a few constant bytes, to the start of a new immutable object. Otherwise it reports false.
func (h *Heap) CopyText(r *ir.Region, column, row term.Term, from *ir.Region, fromColumn, fromRow, count term.Term) bool {
	id := ObjectOf(column)
	if !r.Immutable || r.Sort != term.I8 || row != term.Int(0) || !count.IsConst() || count.Uint() > maxCopiedRows ||
		h.journal != nil || column != id.Address() || id < firstFresh || h.object(id) != Zeros {
		return false
	}
	var buffer [maxCopiedRows]byte
	for i := range count.Int() {
		b := h.Read(from, fromColumn, term.Add(fromRow, term.Int(i)))
		if !b.IsConst() {
			return false
		}
		buffer[i] = byte(b.Uint())
	}
	h.allocations.Set(h.owner, uint64(id), h.Space.literal(r, buffer[:count.Uint()]))
	return true
}

const maxSharedTexts = 1 << 16

// literal gives equal texts one Literal, since a run never frees any, and makes the same keys and tokens over and over.
func (sp *Space) literal(r *ir.Region, bytes []byte) *Object {
	if o := sp.texts[string(bytes)]; o != nil && o.columns[0].region == r {
		return o
	} else if sp.texts == nil || len(sp.texts) == maxSharedTexts {
		sp.texts = map[string]*Object{}
	}
	text := string(bytes)
	o := Literal(r, text)
	sp.texts[text] = o
	return o
}
