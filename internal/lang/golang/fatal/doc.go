// Package fatal finds the places at which the checked code may deadlock on its own lock, recurse with no progress, or
// allocate as much as some decoded bytes say. The lowering puts a check at each, and the engine decides it.
//
// Every lock, recursion and allocation could have such a check, but few could be proved. So these searches list
// what is a site, and docs/verdicts.md says that the rest is not one.
package fatal
