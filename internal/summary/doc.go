// Package summary analyses each function once, for every caller, and keeps the result for the whole run.
//
// A function has up to four forms, each built when a caller first asks for it:
//
//	exact    its effect, with large calls left open; only if its loops have constant counts
//	bounded  the same with loops unrolled to a depth: good for bugs only
//	weak     its loops cut, its calls composed, and what grows too large forgotten: good for proofs only
//	tree     its feasible paths one by one, to a depth
//
// A form depends only on the function and on the forms of its callees, and has a
// budget of its own. So it is the same whichever worker builds it, and whenever;
// and one that was dear to build, unless it is a tree, is stored in the cache for later runs.
package summary
