// Package randprog writes random Go functions whose inputs are few enough to
// try them all, so that whether one can panic is known exactly.
//
// A verdict is a single bit, and a random function left to itself either always
// panics or plainly never does. Two things make the bit hard to get right by luck.
//
// Every operation that can fail is written under the guard that makes it safe,
// and now and then a guard slips: it is dropped, is off by one, or lets one
// value through.
//
// Every variable flows into a probe. A first native run collects the values that
// each probe sees, and the probe is then replaced by an assertion that is exactly
// tight or misses by one value. A second run, of the final source, gives the truth.
//
// They have loops, recursion, linked lists and goto graphs, irreducible ones too.
// The functions terminate, and do nothing whose result the language leaves open:
//   - Expressions have no effects, and at most one operation in a statement can
//     fail, so the order of evaluation does not show.
//   - A slice from append or a conversion is clipped to its length before use.
//   - A loop over a map only adds.
//   - Each float operation is rounded by a conversion, so none is fused; a float
//     is never divided by zero, and becomes an integer only when in range.
//
// # Programs of many functions
//
// [GenerateCalls] tests what an analysis carries across calls. An entry point calls unexported helpers three to
// six levels deep: plainly, in loops, in closures, deferred, through interfaces, and by direct or mutual recursion.
// They pass values that are safe to use only if they have some property (kinds.go): a pointer, map, function or
// interface that is not nil, an index within its slice, a struct as its constructor made it. Values travel
// in arguments, captured variables, package variables, and results, which may come with an error or an ok.
//
// As first written such a program cannot fail, since each function keeps what its callers and callees rely on.
// It has marks wherever one could slip, as by returning nil with no error. A first native run tries each slip on
// all inputs, and half of the programs keep one that makes them fail. They have no probes, so that an analysis
// with no solver can prove them, and would be caught if it proved one too many.
//
// [GenerateHanded] hides the entry point of such a program in a closure, a table, a field or a method (handed.go).
package randprog
