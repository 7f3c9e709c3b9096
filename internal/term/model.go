package term

// Model gives every symbol a value. What has not been Set has a default: the
// value nearest zero or, for an address, one that nothing else has.
type Model struct {
	cells map[cell]uint64
	known []bool
	value []uint64
}

type cell struct {
	symbol *Symbol
	args   [2]uint64
}

// NewModel returns the model in which everything has its default.
func NewModel() *Model { return &Model{cells: map[cell]uint64{}} }

func (m *Model) cellOf(app Term) cell {
	c := cell{symbol: app.Symbol()}
	for i, arg := range app.Args() {
		c.args[i] = m.Eval(arg)
	}
	return c
}

// Set fixes the value of a symbol at the present values of its arguments, so
// those must be set first. It must precede any Eval that depends on it. The first value stays.
func (m *Model) Set(app Term, v uint64) {
	if !m.Has(app) {
		m.cells[m.cellOf(app)] = v
	}
}

// Has reports whether the value of app was Set.
func (m *Model) Has(app Term) bool {
	_, ok := m.cells[m.cellOf(app)]
	return ok
}

// Default is the value of app if it is not Set.
func (m *Model) Default(app Term) uint64 { return m.cellOf(app).byDefault() }

// Adopt takes from other the values of the symbols in the summary.
func (m *Model) Adopt(other *Model, symbols uint64) {
	for c, v := range other.cells {
		if c.symbol.Mask()&symbols != 0 {
			m.cells[c] = v
		}
	}
}

// Holds reports whether all the conditions are true.
func (m *Model) Holds(conditions ...Term) bool {
	for _, c := range conditions {
		if m.Eval(c) == 0 {
			return false
		}
	}
	return true
}

// Value is the constant that t evaluates to.
func (m *Model) Value(t Term) Term { return Const(t.Sort(), m.Eval(t)) }

// Eval returns the bits of t.
func (m *Model) Eval(t Term) uint64 {
	n := t.n
	if n.op == OpConst {
		return t.k
	}
	if grow := n.table.Size() + 1 - len(m.known); grow > 0 {
		m.known, m.value = append(m.known, make([]bool, grow)...), append(m.value, make([]uint64, grow)...)
	}
	if !m.known[n.id] {
		v := m.compute(t) & n.sort.Mask()
		m.known[n.id], m.value[n.id] = true, v
	}
	return m.value[n.id]
}

func (m *Model) compute(t Term) uint64 {
	n := t.n
	switch n.op {
	case OpApp:
		c := m.cellOf(t)
		if v, ok := m.cells[c]; ok {
			return v
		}
		return c.byDefault()
	case OpField:
		return m.Eval(n.args[0]) + n.field.Offset
	case OpSum:
		total := n.k
		for i, arg := range n.args {
			total += n.coefs[i] * m.Eval(arg)
		}
		return total
	case OpIte:
		return m.Eval(n.args[2-m.Eval(n.args[0])])
	case OpAnd:
		return bit(m.Holds(n.args...))
	}
	var v [3]uint64
	for i, arg := range n.args {
		v[i] = m.Eval(arg)
	}
	return fold(n.op, n.sort, n.args[0].Sort(), v[0], v[1], v[2])
}

func (c cell) byDefault() uint64 {
	r := c.symbol.Range
	if r.Sort == Addr {
		if v := SpareAddress(uint64(c.symbol.Index)<<40 ^ c.args[0] ^ c.args[1]*0x9E3779B97F4A7C15); r.Contains(v) {
			return v
		}
	}
	return r.NearestZero()
}

// SpareAddress scatters seeds over the addresses of objects that callers may pass in.
func SpareAddress(seed uint64) uint64 {
	seed = (seed + 1) * 0xD6E8FEB86659FD93
	seed = (seed ^ seed>>32) * 0xD6E8FEB86659FD93
	return (1<<45 | seed>>19) << 16
}
