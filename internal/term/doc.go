// Package term holds the expressions that symbolic execution computes with.
//
// A Term is a small value. Constants are stored in it and cost no allocation,
// so a run on concrete inputs is plain interpretation. Every other term is
// interned in the Table of the symbols that it mentions: equal structure means
// equal Terms, and == compares them. A Table lives for one analysis of one
// function, on one goroutine, so the order of its terms never depends on what
// else the process has done. Constants belong to no Table and may be shared.
//
// Constructors simplify. Every term knows a Range that holds in any context,
// and an Ite over few constants is the papers' guarded union: operations are
// applied to its cases.
//
// Operations are total, with SMT-LIB's meaning for division by zero and long
// shifts. A float is the bit-vector of its IEEE 754 encoding.
//
// An Integer never wraps. It has Eq, Lt, Ite, sums, products, floor division and
// conversions from and to bit-vectors; any other operation on one panics.
package term
