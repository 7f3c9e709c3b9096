// Package contract turns the //cosym: comments of a package into Go, which the engine and the real runtime both run.
//
//	//cosym:requires len(a) > 0
//	//cosym:ensures forall(k, 0, len(a), a[k] <= result)
//	func Max(a []int) int { ... }
//
// is read as follows, where each clause ends in a fatal error if it is false, so that nothing can recover from it:
//
//	func Max(a []int) int { CLAUSE; result := zcosymbody1_Max(a); CLAUSE; return result }
//	func zcosymbody1_Max(a []int) int { ... }
//
// A clause, and a quantifier, is a function literal that is called at once, around another that is its
// predicate. Line directives keep every position as it was, so the type checker reports mistakes in place.
//
// The steps are Read, on the package as it was written and checked; Set.Sources, which is checked
// in its place; and Set.Adopt, after which Set.Of tells the lowering what each function stands for.
package contract
