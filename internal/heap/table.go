package heap

import (
	"cmp"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// span is the value of the rows from start up to the next span. An invalid value is a gap.
type span struct {
	start int64
	value term.Term
}

// selectRow reads constant rows at a symbolic index, as a binary search over runs of equal values.
func (sp *Space) selectRow(h *history, r *ir.Region, column, row term.Term) term.Term {
	if known := sp.tables[h]; known != nil && sp.Coarse {
		sp.Coarsened++
		return term.Ite(term.Binary(term.OpULt, row, term.Int(known.rows)), known.word.Of(row), r.Zero())
	}
	lo, hi := row.Range().Signed()
	if h.kind == bytesEntry && hi > 0 && min(hi, int64(len(h.bytes)))-max(lo, 0) > maxSelectedRows {
		if !sp.coarsen(h, r, column) {
			panic(term.TooLarge{})
		}
		return sp.selectRow(h, r, column, row)
	}
	var cells []span
	if h.kind == bytesEntry {
		for i := max(lo, 0); i <= min(hi, int64(len(h.bytes))-1); i++ {
			cells = append(cells, span{i, term.Const(r.Sort, uint64(h.bytes[i]))})
		}
	} else {
		for key, v := range h.cells.All {
			if sp.Work++; row.Range().Contains(key) {
				cells = append(cells, span{int64(key), v})
			}
		}
		slices.SortFunc(cells, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	}
	sp.Work += len(cells)

	var spans []span
	var earlier term.Term
	add := func(s span) {
		if !s.value.Valid() {
			if !earlier.Valid() {
				if earlier = r.Zero(); h.kind == cellsEntry {
					earlier = sp.read(h.before, r, column, row)
				}
			}
			s.value = earlier
		}
		if len(spans) == 0 || spans[len(spans)-1].value != s.value {
			spans = append(spans, s)
		}
	}
	next := lo
	for _, c := range cells {
		if c.start != next {
			add(span{start: next})
		}
		add(c)
		next = c.start + 1
	}
	if len(cells) == 0 || next-1 != hi {
		add(span{start: next})
	}
	if len(spans) > maxExactSpans && sp.coarsen(h, r, column) {
		return sp.selectRow(h, r, column, row)
	}
	return search(spans, row)
}

// coarsen keeps only the range of a table, and reports whether it may.
func (sp *Space) coarsen(h *history, r *ir.Region, column term.Term) bool {
	if !sp.Coarse || r.Sort > term.I64 || h.before != nil || h.owner != nil {
		return false
	} else if !column.IsConst() || sp.static(ObjectOf(column)) == nil {
		return false
	}
	sp.tables[h] = sp.newTable(h, r)
	return sp.tables[h] != nil
}

// maxSelectedRows bounds an exact read of a literal, whose rows are listed before any budget is asked.
const maxSelectedRows = 1 << 19

// maxExactSpans lets a coarse read keep the tables that classify bytes.
const maxExactSpans = 40

// coarseTable is a table of constants of which only the range is kept. Its other rows are zero.
type coarseTable struct {
	word *term.Symbol
	rows int64
}

func (sp *Space) newTable(h *history, r *ir.Region) *coarseTable {
	lowest, highest, count, rows := r.Sort.Mask(), uint64(0), int64(0), int64(0)
	note := func(row int64, v uint64) {
		lowest, highest, count, rows = min(lowest, v), max(highest, v), count+1, max(rows, row+1)
	}
	for row, v := range h.cells.All {
		if !v.IsConst() || row > ir.MaxLength {
			return nil
		}
		note(int64(row), v.Uint())
	}
	for i := 0; h.kind == bytesEntry && i < len(h.bytes); i++ {
		note(int64(i), uint64(h.bytes[i]))
	}
	if count < rows {
		lowest = 0
	}
	return &coarseTable{sp.Table.Symbol("table", term.Unsigned(r.Sort, lowest, highest)), rows}
}

func search(spans []span, row term.Term) term.Term {
	switch {
	case len(spans) == 1:
		return spans[0].value
	case len(spans) <= 9 && len(spans) >= 3 && spans[0].value == spans[2].value && spans[2].start == spans[1].start+1:
		// A lone cell between gaps, as in a map, is an equality.
		rest := append([]span{spans[0]}, spans[3:]...)
		return term.Ite(term.Eq(row, term.Const(row.Sort(), uint64(spans[1].start))), spans[1].value, search(rest, row))
	}
	middle := len(spans) / 2
	return term.Ite(term.Lt(row, term.Const(row.Sort(), uint64(spans[middle].start))), search(spans[:middle], row), search(spans[middle:], row))
}
