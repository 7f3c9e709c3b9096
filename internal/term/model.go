package term

import "hash/fnv"

// Model gives every symbol a value. What has not been Set has a default: the
// value nearest zero or, for an address, one that nothing else has.
type Model struct {
	cells map[cell]Term
	pages []*evaluated    // by ID. A model is mostly asked about a small part of its table
	large map[uint32]Term // by ID, the values that are
}

const evaluatedPerPage = 256

type evaluated struct {
	known [evaluatedPerPage]bool
	value [evaluatedPerPage]uint64
}

type cell struct {
	symbol *Symbol
	args   [2]uint64
}

// NewModel returns the model in which everything has its default.
func NewModel() *Model { return &Model{cells: map[cell]Term{}} }

func (m *Model) cellOf(app Term) cell {
	c := cell{symbol: app.Symbol()}
	for i, arg := range app.Args() {
		if c.args[i] = m.Eval(arg); arg.Sort() == Integer && m.Value(arg).IsLarge() {
			digest := fnv.New64a()
			digest.Write([]byte(m.Value(arg).String()))
			c.args[i] = digest.Sum64()
		}
	}
	return c
}

// Set fixes the value of a symbol at the present values of its arguments, so
// those must be set first. It must precede any Eval that depends on it. The first value stays.
func (m *Model) Set(app Term, v uint64) { m.SetValue(app, Const(app.Sort(), v)) }

// SetValue is Set for a constant, which may be large.
func (m *Model) SetValue(app, value Term) {
	if !m.Has(app) {
		m.cells[m.cellOf(app)] = value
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
func (m *Model) Value(t Term) Term {
	if t.IsConst() {
		return t
	}
	small := Const(t.Sort(), m.Eval(t))
	if large, ok := m.large[t.ID()]; ok {
		return large
	}
	return small
}

// Eval returns the bits of t. Of a large Integer they are the nearest int64: only Value is exact.
func (m *Model) Eval(t Term) uint64 {
	n := t.n
	if n.op == OpConst {
		return t.k
	}
	page, i := m.pageOf(n), n.id%evaluatedPerPage
	if !page.known[i] {
		page.value[i] = m.compute(t) & n.sort.Mask()
		page.known[i] = true
	}
	return page.value[i]
}

// forget has a term evaluated again.
func (m *Model) forget(t Term) {
	if index := int(t.n.id / evaluatedPerPage); index < len(m.pages) && m.pages[index] != nil {
		m.pages[index].known[t.n.id%evaluatedPerPage] = false
	}
}

func (m *Model) pageOf(n *node) *evaluated {
	index := int(n.id / evaluatedPerPage)
	if index >= len(m.pages) {
		m.pages = append(m.pages, make([]*evaluated, index+1-len(m.pages))...)
	}
	if m.pages[index] == nil {
		m.pages[index] = new(evaluated)
	}
	return m.pages[index]
}

func (m *Model) compute(t Term) uint64 {
	n := t.n
	if n.sort == Integer {
		return m.noteInteger(t, m.exact(t))
	}
	switch n.op {
	case OpApp:
		return m.lookUp(t).k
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
	if n.args[0].Sort() == Integer {
		return m.exact(t).k
	}
	var v [3]uint64
	for i, arg := range n.args {
		v[i] = m.Eval(arg)
	}
	return fold(n.op, n.sort, n.args[0].Sort(), v[0], v[1], v[2])
}

func (m *Model) lookUp(app Term) Term {
	c := m.cellOf(app)
	if v, ok := m.cells[c]; ok {
		return v
	}
	return Const(app.Sort(), c.byDefault())
}

// exact is compute for the operations that read or make an Integer.
func (m *Model) exact(t Term) Term {
	switch n := t.n; n.op {
	case OpApp:
		return m.lookUp(t)
	case OpIte:
		return m.Value(n.args[2-m.Eval(n.args[0])])
	case OpSum:
		total := Const(Integer, n.k)
		for i, arg := range n.args {
			total = Add(total, Binary(OpMul, m.Value(arg), Const(Integer, n.coefs[i])))
		}
		return total
	}
	var v [2]Term
	for i, arg := range t.Args() {
		v[i] = m.Value(arg)
	}
	return foldInteger(t.Op(), t.Sort(), v[0], v[1], Term{})
}

func (m *Model) noteInteger(t, value Term) uint64 {
	if delete(m.large, t.ID()); value.IsLarge() {
		if m.large == nil {
			m.large = map[uint32]Term{}
		}
		m.large[t.ID()] = value
	}
	return value.k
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
