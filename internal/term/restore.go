package term

// Parts is one operation of a term, as a stored term needs it.
type Parts struct {
	Op     Op
	Sort   Sort
	Args   []Term
	Coefs  []uint64
	K      uint64
	Symbol *Symbol
	Field  *Field
}

// Parts takes apart a term that is no constant.
func (t Term) Parts() Parts {
	return Parts{t.n.op, t.n.sort, t.n.args, t.n.coefs, t.n.k, t.n.symbol, t.n.field}
}

// Restore puts a term together exactly as it was. It neither simplifies nor interns, so the Table must then be sealed.
func (tb *Table) Restore(p Parts) Term {
	if p.Op == OpApp {
		return p.Symbol.Of(p.Args...)
	}
	return tb.add(&node{op: p.Op, sort: p.Sort, args: p.Args, coefs: p.Coefs, k: p.K, field: p.Field})
}
