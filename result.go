package cosym

import (
	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// The results are plain data. More fields may be added.
type (
	// Result is all that is known of a function: its full name Function and its Short one, its Position,
	// its Verdict, the Cause (which has Advice) and the Reason of an unknown one, its Sites and their SiteList, what a proof Assumes, and its Findings.
	Result = verdict.Result
	// Finding is one way to fail: its Kind, Position and Message, the Call that shows it, whether that is Confirmed,
	// the way there as Via, the Precondition if the caller is to blame, and how it is Suppressed, if at all.
	Finding = verdict.Finding
	// Step is a Function on the way to a failure, and the Position in it.
	Step = verdict.Step
	// Sites counts the places where a function can fail: those that are Proved, Failing and Open.
	Sites = verdict.Sites
	// Site is one of them: its Kind, its Position, and its Status for calls of that function.
	Site = verdict.Site
	// Position is a File, a Line and a Column.
	Position = ir.Position
	// Verdict is the answer for a function.
	Verdict = verdict.Verdict
)

// The verdicts.
const (
	// Proved says that no input of any size makes it fail.
	Proved = verdict.Proved
	// Bug says that a finding's input makes it fail.
	Bug = verdict.Bug
	// Conditional says that it fails only where the caller is to blame.
	Conditional = verdict.Conditional
	// Unknown says none of these.
	Unknown = verdict.Unknown
)
