// Package schedule checks many functions within one budget. [Run] gives each its result, and [Reach] asks about one line.
//
// A function goes through these steps:
//
//  1. A stored result that still holds is used as it is (stored.go).
//  2. A worker analyses it with package tactic. In a large run every function gets two short looks before any
//     gets its full effort, so that a hard one holds back no easy one (schedule.go).
//  3. Its inputs wait for others of its unit, with which they share a build, and are run natively (confirm.go).
//  4. The result is stored, unless another run might give a better one.
//
// Results are emitted in the same order in every run, however many workers there are.
package schedule
