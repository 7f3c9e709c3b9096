package facts

import (
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// read is load, but for the objects that exist before any call and never change.
func (a *analysis) read(s *state, at slot, column, row *value) *value {
	// The bytes of texts and tables seldom decide a site, and to look at one runs the initialiser of its package.
	if column.kind != constant || row.kind != constant || at.Region.Sort == term.I8 || at.Region.RowSort() != term.I64 ||
		s.findCell(at.Region, column, row) >= 0 {
		return s.load(at, column, row)
	}
	if a.statics == nil {
		a.statics = a.world.Statics(a.fn)
		a.memory = heap.New(heap.NewSpace(term.NewTable(), a.statics))
	}
	address := term.Const(term.Addr, column.k.Lo)
	id := heap.ObjectOf(address)
	if column != never && a.statics.Object(id) != nil {
		if word := a.memory.Read(at.Region, address, term.Const(term.I64, row.k.Lo)); word.IsConst() {
			return a.table.literal(word)
		}
	}
	if isNilWord(at.Region) && address == id.Address() && row == never && a.statics.IsNeverNil(id) {
		word := a.table.anyIn(at.Region)
		word.bounds.Lo = one
		word.foreign = true
		return word
	}
	return s.load(at, column, row)
}

// isNilWord reports whether a region has the words that tell if their values are nil. The address in an interface does not.
func isNilWord(r *ir.Region) bool { return r.Role == ir.Tag || r.Role == ir.Code || r.Typed }
