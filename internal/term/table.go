package term

import "slices"

// Table interns terms and makes symbols. It is not safe for concurrent use.
type Table struct {
	results        constructions // also remembers what each construction simplified to
	sums           map[uint64][]*node
	symbols        []*Symbol
	size           uint32
	work, nextCall int

	// Busy, if not nil, is called every so often while terms are being built.
	// It may panic to stop a construction that has got out of hand; the Table stays usable.
	Busy func()
}

// NewTable returns an empty Table.
func NewTable() *Table { return &Table{sums: map[uint64][]*node{}} }

// Seal lets go of all but the terms that are still in use. They may then be read, by any goroutine, but not built on.
func (tb *Table) Seal() { tb.results, tb.sums, tb.symbols, tb.Busy = constructions{}, nil, nil, nil }

// Size is the number of terms made so far.
func (tb *Table) Size() int { return int(tb.size) }

// Work counts the steps of all constructions so far.
func (tb *Table) Work() int { return tb.work }

func (tb *Table) tick() {
	if tb.work++; tb.work >= tb.nextCall && tb.Busy != nil {
		tb.nextCall = tb.work + 1024
		tb.Busy()
	}
}

// CountVisit adds a step to the Work of the term's table, for a walk that builds nothing but may be long.
func (t Term) CountVisit() {
	if !t.IsConst() && t.n.table.sums != nil { // a sealed table is shared
		t.n.table.tick()
	}
}

func (tb *Table) remember(k key, t Term) {
	tb.results.set(k, t)
	tb.tick()
}

// Entries is the number of things that the Table holds on to.
func (tb *Table) Entries() int { return tb.results.count + int(tb.size) }

// SymbolCount is the number of symbols made so far.
func (tb *Table) SymbolCount() int { return len(tb.symbols) }

// Symbol is an unknown value, or an unknown function of one or two arguments.
type Symbol struct {
	Name  string
	Range Range // of its values
	// AsOldAsOwner widens the Range of an address, up to the last object that the first argument may denote.
	AsOldAsOwner bool
	Index        int
	table        *Table
}

// Symbol makes a symbol that differs from all others, whatever its name.
func (tb *Table) Symbol(name string, values Range) *Symbol {
	s := &Symbol{Name: name, Range: values, Index: len(tb.symbols), table: tb}
	tb.symbols = append(tb.symbols, s)
	return s
}

// Var makes a new unknown value.
func (tb *Table) Var(name string, values Range) Term { return tb.Symbol(name, values).Of() }

// Mask is the symbol's bit in Term.Symbols.
func (s *Symbol) Mask() uint64 { return 1 << (s.Index % 64) }

// Of applies the symbol.
func (s *Symbol) Of(args ...Term) Term {
	k := key{op: OpApp, symbol: s}
	copy(k.args[:], args)
	t, ok := s.table.results.get(k)
	if !ok {
		values := s.Range
		if s.AsOldAsOwner && !args[0].IsConst() {
			_, owner := args[0].Range().Unsigned()
			values = Unsigned(Addr, values.Lo, max(values.Hi(), owner>>ColumnBits<<ColumnBits))
		}
		t = s.table.add(&node{op: OpApp, sort: values.Sort, symbol: s, args: slices.Clone(args), bounds: values})
		s.table.remember(k, t)
	}
	return t
}

func tableOf(a, b, c Term) *Table {
	switch {
	case !a.IsConst():
		return a.n.table
	case !b.IsConst():
		return b.n.table
	}
	return c.n.table
}

// add completes a new node. One that can have only one value is that constant.
func (tb *Table) add(n *node) Term {
	t := Term{n: n}
	if n.op != OpApp {
		n.bounds = t.RangeFrom(Term.Range)
	} else {
		n.symbols, n.newest = n.symbol.Mask(), uint32(n.symbol.Index+1)
	}
	if n.ones = possibleOnes(n); n.op != OpApp {
		n.bounds, _ = n.bounds.Meet(Unsigned(n.sort, 0, n.ones))
	}
	if n.bounds.Span == 0 {
		return Const(n.sort, n.bounds.Lo)
	}
	for _, arg := range n.args {
		n.symbols |= arg.n.symbols
		n.newest = max(n.newest, arg.n.newest)
	}
	if n.op == OpIte {
		n.cases, n.spine = unionOfCases(n.args[1], n.args[2]), min(1+n.args[1].n.spine+n.args[2].n.spine, 1<<20)
	}
	tb.size++
	tb.work++
	n.table, n.id = tb, tb.size
	return t
}

func possibleOnes(n *node) uint64 {
	if n.sort == Integer {
		return Integer.Mask()
	}
	ones := n.bounds.ones()
	switch n.op {
	case OpBitAnd:
		ones &= n.args[0].Ones() & n.args[1].Ones()
	case OpBitOr, OpBitXor:
		ones &= n.args[0].Ones() | n.args[1].Ones()
	case OpIte:
		ones &= n.args[1].Ones() | n.args[2].Ones()
	case OpZExt, OpTrunc:
		ones &= n.args[0].Ones()
	case OpSum:
		// A sum keeps the low zero bits that all its parts have.
		all := n.k
		for i, arg := range n.args {
			all |= (n.coefs[i] & -n.coefs[i]) * (arg.Ones() & -arg.Ones())
		}
		ones &= -(all & -all)
	}
	return ones
}
