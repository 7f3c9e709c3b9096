// Package heap is symbolic memory. A Heap is the effect of a piece of code on an
// earlier heap that is not known: a Read that the effect cannot answer is a lazy
// cell, the application of its region's symbol to the location.
//
// A location is a column and a row (see package ir). Aliasing is a guard inside
// a term, never a fork. After *p = 1 and *q = 2, reading *p gives
//
//	ite(p == q, 2, 1)
//
// Every column with a constant address has a history of its own, with rows at
// constant indices in a persistent map. Writes through symbolic addresses go to
// one shared history for each region, and to each column that they may hit. A
// copy or a clear of any length is one entry.
//
// The address space is ordered: static objects and inputs, then allocations,
// then locals. The range of a symbolic address says what it may denote, so an
// input is never taken for an allocation, with no constraint to say so.
package heap
