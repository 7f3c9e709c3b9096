// Package blame decides whose fault a failure is, and words the precondition that rules it out.
//
//	func At(list []int, i int) int { return list[i] }
//
// At can fail, but the bad index is itself an argument. [Judge.Blame] is therefore true for that failure, and
// [Judge.Precondition] is "0 <= i < len(list)". Blame is a condition on the inputs, since one site may fail by the
// caller's fault on some paths and by the function's on others. The rules are one list, in judge.go; a failure that
// none of them claims is the function's own.
//
// [Inputs] names terms as the source does, for preconditions and for all else that is shown to a user.
// Nothing here asks the solver or spends effort.
package blame
