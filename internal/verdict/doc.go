// Package verdict is the results of a check, as plain data, and the last step to them.
//
// An analysis ends in a [Draft]: the [Candidate] failures, and whether they are all that there are. The real runtime
// runs the draft's trials, and [Draft.Conclude] gives the [Result]. Its verdict is the first of these that applies:
//
//	bug          an input fails, and the caller is not to blame
//	unknown      the draft is not complete, or a candidate was not confirmed; the Cause says why
//	conditional  every failure is the caller's fault, and has a precondition
//	proved       nothing can fail
package verdict
