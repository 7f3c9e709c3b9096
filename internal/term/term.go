package term

import "math/big"

// Sort is the type of a term: Bool, Addr, Integer, or a bit-vector whose width is the Sort's value.
type Sort uint8

// The sorts that have names.
const (
	I8   Sort = 8
	I16  Sort = 16
	I32  Sort = 32
	I64  Sort = 64
	Bool Sort = 65
	// Addr names a column of memory. Addresses have equality and fields but no
	// arithmetic, so that composition can rename them.
	Addr Sort = 66
	// Integer is the mathematical integers. Where a uint64 stands for one, it is an int64.
	Integer Sort = 67
)

// IsNumber reports whether the sort has order and arithmetic.
func (s Sort) IsNumber() bool { return s <= I64 || s == Integer }

// Width is the number of bits in a value of the sort.
func (s Sort) Width() uint {
	switch {
	case s == Bool:
		return 1
	case s > Bool:
		return 64
	}
	return uint(s)
}

// Mask has every bit of the sort set.
func (s Sort) Mask() uint64 { return ^uint64(0) >> ((64 - s.Width()) % 64) }

// Signed reads the bits v as a two's complement number.
func (s Sort) Signed(v uint64) int64 {
	unused := (64 - s.Width()) % 64
	return int64(v<<unused) >> unused
}

func (s Sort) signBit() uint64 { return 1 << (s.Width() - 1) }

// Term is an expression. The zero Term is no expression at all.
type Term struct {
	n *node
	k uint64 // the value of a constant
}

type node struct {
	op       Op
	sort     Sort
	id       uint32
	table    *Table
	args     []Term
	coefs    []uint64 // OpSum: one for each argument
	k        uint64   // OpSum: the constant part
	symbol   *Symbol  // OpApp
	field    *Field   // OpField
	large    *big.Int // OpConst beyond 64 bits
	bounds   Range
	ones     uint64 // bits that may be set
	symbols  uint64 // union of Symbol.Mask
	newest   uint32 // one more than the largest Symbol.Index
	cases    []Term // OpIte that is a union
	spine    int    // for those: the Ite operations in it, as a tree
	negation Term
	self     []Term // the node alone, for Linear
}

var constants = func() (nodes [Integer + 1]node) {
	for s := range nodes {
		nodes[s] = node{op: OpConst, sort: Sort(s)}
	}
	return nodes
}()

// The constants that have names.
var (
	True  = Const(Bool, 1)
	False = Const(Bool, 0)
	Nil   = Const(Addr, 0)
)

// Const is the constant with the low bits of v.
func Const(s Sort, v uint64) Term { return Term{&constants[s], v & s.Mask()} }

// Int is a 64-bit constant.
func Int(v int64) Term { return Term{&constants[I64], uint64(v)} }

// Truth is True or False.
func Truth(b bool) Term {
	if b {
		return True
	}
	return False
}

// Valid reports whether t is an expression.
func (t Term) Valid() bool { return t.n != nil }

// Op is the operation at the root of t.
func (t Term) Op() Op { return t.n.op }

// Sort is the type of t.
func (t Term) Sort() Sort { return t.n.sort }

// IsConst reports whether t is a constant.
func (t Term) IsConst() bool { return t.n.op == OpConst }

// Uint is the value of a constant, zero-extended.
func (t Term) Uint() uint64 { return t.k }

// Int is the value of a constant, sign-extended.
func (t Term) Int() int64 { return t.n.sort.Signed(t.k) }

// ID numbers the terms of a Table from 1, each after its arguments. It is 0 for a constant.
func (t Term) ID() uint32 { return t.n.id }

// Table is where t is interned, or nil for a constant.
func (t Term) Table() *Table { return t.n.table }

// Args are the operands of t. The caller must not change them.
func (t Term) Args() []Term { return t.n.args }

// Arg is one operand of t.
func (t Term) Arg(i int) Term { return t.n.args[i] }

// Symbol is the function that an OpApp applies, and nil for any other term.
func (t Term) Symbol() *Symbol { return t.n.symbol }

// Field is the selector of an OpField, and nil for any other term.
func (t Term) Field() *Field { return t.n.field }

// Symbols summarises the symbols in t: terms whose summaries share no bit share no symbol.
func (t Term) Symbols() uint64 { return t.n.symbols }

// OlderThan reports whether every symbol in t was made before Table.SymbolCount was count.
func (t Term) OlderThan(count int) bool { return int(t.n.newest) <= count }

// Range contains every value of t.
func (t Term) Range() Range {
	switch {
	case !t.IsConst():
		return t.n.bounds
	case t.n.sort == Integer:
		return integerRange(int64(t.k), int64(t.k))
	}
	return Range{Sort: t.n.sort, Lo: t.k}
}

// Ones has every bit that may be set in t.
func (t Term) Ones() uint64 {
	if t.IsConst() {
		return t.k
	}
	return t.n.ones
}

// Walk visits each non-constant subterm of the roots once, arguments first.
func Walk(visit func(Term), roots ...Term) {
	seen := map[*node]bool{}
	var walk func(Term)
	walk = func(t Term) {
		if t.IsConst() || seen[t.n] {
			return
		}
		seen[t.n] = true
		for _, arg := range t.n.args {
			walk(arg)
		}
		visit(t)
	}
	for _, root := range roots {
		walk(root)
	}
}

// Mentions reports whether part, which is no constant, occurs in t.
func Mentions(t, part Term) (found bool) {
	if t.Symbols()&part.Symbols() != 0 {
		Walk(func(sub Term) { found = found || sub == part }, t)
	}
	return found
}
