package heap

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// A write to one of few rows, or of a short run, goes to each row: that keeps columns flat and cheap to merge.
const (
	maxGuardedRows = 16
	maxCopiedRows  = 64
)

// Write stores a word at a location.
func (h *Heap) Write(r *ir.Region, column, row, value term.Term) {
	h.noteCode(r, value)
	if column.IsConst() && row.IsConst() {
		h.record(Change{Region: r, Column: column, Row: row})
		h.noteLeak(r, column, value)
		if r.Role == ir.Reference && h.Space.TracksShape {
			h.noteLink(r, column, row, value)
		}
		h.setCell(r, column, row, value)
		return
	}
	h.apply(r, writeEntry, update{guard: term.True, column: column, row: row, value: value})
}

func (h *Heap) noteLink(r *ir.Region, column, row, value term.Term) {
	if old := h.Read(r, column, row); old.IsConst() && value.IsConst() && MayBeFresh(old) {
		place := term.SpareAddress(column.Uint() + row.Uint()<<32)
		h.Shape ^= term.SpareAddress(place^old.Uint()) ^ term.SpareAddress(place^value.Uint())
	}
}

// Fill stores a value in count rows, or in all of them if row is the zero Term.
func (h *Heap) Fill(r *ir.Region, column, row, count, value term.Term) {
	h.apply(r, fillEntry, update{guard: term.True, column: column, row: row, count: count, value: value})
}

// Copy moves count rows as if through a buffer.
func (h *Heap) Copy(r *ir.Region, column, row term.Term, from *ir.Region, fromColumn, fromRow, count term.Term) {
	h.copy(r, update{guard: term.True, column: column, row: row, count: count, from: &source{heap: h, region: from, column: fromColumn, row: fromRow}})
}

func (h *Heap) copy(r *ir.Region, u update) {
	if from := u.from; u.guard == term.True && u.count.IsConst() && u.count.Uint() <= maxCopiedRows {
		var buffer [maxCopiedRows]term.Term
		for i := range u.count.Int() {
			buffer[i] = from.heap.Read(from.region, from.column, term.Add(from.row, r.Row(uint64(i))))
		}
		for i := range u.count.Int() {
			h.Write(r, u.column, term.Add(u.row, r.Row(uint64(i))), buffer[i])
		}
		return
	} else if from.heap == h {
		from.heap = h.Clone()
	}
	h.noteCode(r, term.Term{})
	h.apply(r, copyEntry, u)
}

func (h *Heap) setCell(r *ir.Region, column, row, value term.Term) {
	if ObjectOf(column) == 0 {
		return // only an infeasible path writes through nil
	}
	link := h.ownColumn(r, column)
	switch top := *link; {
	case top == nil || top.kind != cellsEntry:
		*link = &history{owner: h.owner, before: top}
	case top.owner != h.owner:
		*link = &history{owner: h.owner, before: top.before, cells: top.cells}
	}
	(*link).cells.Set(h.owner, row.Uint(), value)
}

// apply enters an update in every history that it may touch.
func (h *Heap) apply(r *ir.Region, kind entryKind, u update) {
	for _, leaf := range term.Leaves(u.column) {
		part := u
		part.column, part.guard = leaf, term.And(u.guard, term.Selects(u.column, leaf))
		if chosenTogether(u.column, u.row) {
			part.row = u.row.Arg(slices.Index(u.column.Args(), leaf))
		}
		if part.guard == term.False || leaf.IsConst() && ObjectOf(leaf) == 0 {
			continue
		}
		change := Change{Region: r, Column: leaf}
		if kind == writeEntry {
			change.Row = part.row
		}
		h.record(change)
		h.noteUpdateLeak(r, &part)
		if leaf.IsConst() {
			h.applyToColumn(r, kind, &part)
		} else {
			h.applyShared(r, kind, &part, newest(leaf), func(own term.Term) bool { return h.Space.mayAlias(leaf, own) != term.False })
		}
	}
}

func (h *Heap) applyToColumn(r *ir.Region, kind entryKind, u *update) {
	var rows []uint64
	switch {
	case kind == writeEntry && u.row.Finite():
		for _, row := range u.row.Cases() {
			rows = append(rows, row.Uint())
		}
	case kind == writeEntry && u.row.Range().Span < maxGuardedRows:
		for i := range u.row.Range().Span + 1 {
			rows = append(rows, u.row.Range().Lo+i)
		}
	case kind == fillEntry && u.row.Valid() && u.row.IsConst() && u.count.IsConst() && u.count.Uint() <= maxCopiedRows:
		for i := range u.count.Uint() {
			rows = append(rows, u.row.Uint()+i)
		}
	default:
		link := h.ownColumn(r, u.column)
		*link = &history{kind: kind, before: *link, update: u}
		return
	}
	for _, index := range rows {
		row, hit := r.Row(index), u.guard
		if kind == writeEntry {
			hit = term.And(hit, term.Eq(u.row, row))
		}
		h.setCell(r, u.column, row, term.Ite(hit, u.value, h.Read(r, u.column, row)))
	}
}

func (h *Heap) applyShared(r *ir.Region, kind entryKind, u *update, upTo ObjectID, touches func(column term.Term) bool) {
	var touched []term.Term
	h.eachColumn(upTo, func(id ObjectID, c objectColumn) {
		if c.region == r && touches(c.address(id)) {
			touched = append(touched, c.address(id))
		}
	})
	for _, column := range touched {
		link := h.ownColumn(r, column)
		*link = &history{kind: kind, before: *link, update: u}
	}
	h.shared.Set(h.owner, r.ID, sharedHistory{r, h.sharedHistory(r).sharing(kind, u, upTo)})
}

func (h *history) sharing(kind entryKind, u *update, upTo ObjectID) *history {
	return &history{kind: kind, shared: true, reach: max(upTo, h.reaches()), before: h, update: u}
}

// noteCode remembers that memory may now hold a function or a type that no caller supplied.
func (h *Heap) noteCode(r *ir.Region, value term.Term) {
	if (r.Role == ir.Code || r.Role == ir.Tag) && !h.Space.ownCode[r] && (!value.Valid() || h.Space.OwnCode(value)) {
		h.Space.ownCode[r] = true
	}
}
