// Package schedule checks many functions within one budget. [Run] gives each its result, and [Reach] asks about one line.
//
// A function goes through these steps:
//
//  1. Package facts gives it a contract, with all the rest of its program (survey.go).
//  2. Open sites that several functions wait for get a proof of their own (local.go).
//  3. If it is still open, a stored result that holds is used (stored.go), or a worker analyses it with package tactic (job.go).
//     It gets a short look, and more for as long as the plan has effort for it (plan.go).
//  4. Its inputs wait for others of its unit, with which they share a build, and are run natively (confirm.go).
//  5. The result is stored, unless another run might give a better one, and is put together with the facts (settle.go).
//
// Results are emitted in the same order in every run, however many workers there are.
package schedule
