package verdict

import (
	"strings"

	"cosym/internal/ir"
)

// Verdict is the answer for a function.
type Verdict string

// The verdicts.
const (
	Proved      Verdict = "proved"
	Bug         Verdict = "bug"
	Conditional Verdict = "conditional"
	Unknown     Verdict = "unknown"
)

// Cause is why a verdict is Unknown.
type Cause string

// The causes.
const (
	Unmodelled    Cause = "unmodelled"   // a construct or call that cosym has no meaning for
	NoInvariant   Cause = "no-invariant" // a loop or recursion that is neither proved nor exhausted
	OutOfEffort   Cause = "timeout"      // the function's limit
	Dependency    Cause = "dependency"   // all that is open lies outside the checked code
	Inherited     Cause = "inherited"    // a site of a callee, which the work on another function has left open
	OutOfTime     Cause = "clock"        // the backstop of the function
	OutOfBudget   Cause = "budget"       // the whole run's limit, or an interrupt
	OutOfMemory   Cause = "memory"       // the limit of the process
	NotRun        Cause = "not-run"      // a failure whose input cannot be written or run
	Contradicted  Cause = "contradicted" // the runtime disagreed with the engine
	Generic       Cause = "generic"      // only an instance was checked
	Vacuous       Cause = "vacuous"      // no input is known to satisfy a precondition or an assumption
	Fault         Cause = "fault"        // the solver broke, or the tools that run inputs
	InternalError Cause = "internal-error"
)

// Assumption is something that a proof takes on trust.
type Assumption string

// The assumptions that a Result may list.
const (
	CallbacksBehave   Assumption = "supplied funcs and interfaces keep their contracts and do not panic"
	ExportedUntouched Assumption = "importers leave exported variables alone"
	HugeIsOutOfMemory Assumption = "a make that needs an input of over 2^32 elements is out of memory"
	LargeInputsFit    Assumption = "an allocation that needs an input of over 4,096 elements succeeds"
	NoOtherWriter     Assumption = "no other goroutine writes its data"
	Constructed       Assumption = "objects are made and changed only by their package, and are not used after a panic"
	NotCopied         Assumption = "an object that points to itself is not copied"
	StreamsKeepOff    Assumption = "a stream does not use the object that is reading or writing it"
	OnlyItsCallers    Assumption = "only the checked code calls it, and a panic that a caller recovers from is no failure"
)

// ContractKept is the assumption that a function of a library does no more than cosym's contract for it says.
func ContractKept(function string) Assumption { return Assumption(function + contractSuffix) }

const contractSuffix = " keeps its assumed contract"

// Contract names the function of such an assumption.
func (a Assumption) Contract() (function string, ok bool) {
	return strings.CutSuffix(string(a), contractSuffix)
}

// Stated is the assumption that a condition holds which the user has written down as given.
func Stated(condition string) Assumption { return Assumption(statedPrefix + condition) }

const statedPrefix = "as stated, "

// Stated gives the condition of such an assumption.
func (a Assumption) Stated() (condition string, ok bool) {
	return strings.CutPrefix(string(a), statedPrefix)
}

// Result is all that is known of a function. It is plain data.
type Result struct {
	Function string
	Short    string
	Position ir.Position
	Verdict  Verdict
	Cause    Cause
	Throws   bool // as in Entry
	// OfImporters are the preconditions that what the tactics have shown puts on importers, beyond the arguments.
	OfImporters []string
	// Followed says that the verdict covers the calls of the code that the function returns.
	Followed bool
	// Reason explains Unknown, or why a search past accepted bugs may have missed others.
	Reason string
	// Blocker is the call or construct, if the Cause is Unmodelled.
	Blocker string
	// WaitsOn lists the nearest of the open sites and unmodelled constructs in the checked code that keep the function unknown.
	WaitsOn     []Obstacle
	Seconds     float64
	SolverCalls int
	// Checks counts the questions whether a single path is feasible; BuildSeconds is the part of Seconds spent on summaries and trees.
	Checks       int
	BuildSeconds float64
	Cached       bool
	Sites        Sites
	// SiteList has those of the Sites that have a position, in order.
	SiteList []Site
	Assumes  []Assumption
	// Certificates are set with Options.Certify, if the function is proved or conditional.
	Certificates []Certificate
	Findings     []Finding
}

// Obstacle is an open site, or a construct that is not modelled.
type Obstacle struct {
	What       string
	Position   ir.Position
	Unmodelled bool
}

// MaxWaitsOn bounds the obstacles of a Result.
const MaxWaitsOn = 8

// Certificate is one obligation of a proof: a script in SMT-LIB to which a solver must answer unsat.
type Certificate struct{ Claim, Script string }

// Sites counts the function's failure sites, and those of its callees that matter to it.
type Sites struct{ Proved, Failing, Open int }

// Finding is one way to fail.
type Finding struct {
	Kind      ir.Failure
	Position  ir.Position
	Message   string
	Call      string
	Confirmed bool
	// NotRun says that the input fails on the engine, and that this counts since no runtime was to be used.
	NotRun bool
	// Note says why the input was not run, or how the runtime disagreed.
	Note string
	// Precondition is set if the caller is to blame: what it must ensure.
	Precondition string
	// Inferred says that the precondition is part of a proof, and that no input was run to break it.
	Inferred bool
	Via      []Step // outermost first
	// Recipe, if not empty, lets the front end compile the input again. Its form is not fixed.
	Recipe string

	// The rest is for the caller of Run to fill in, and is not stored.

	// Root is the last place on the way that is in the user's own code.
	Root ir.Position
	// Suppressed says how the user has accepted the finding, if at all.
	Suppressed string
	// Justification is the reason that the comment gives, if one suppresses it.
	Justification string
	// Fingerprint tells its root cause from others, and stays as the lines move.
	Fingerprint string
}

// Shown reports whether the input is known to fail.
func (f Finding) Shown() bool { return f.Confirmed || f.NotRun }

// IsBug reports whether the finding makes its function's verdict Bug.
func (f Finding) IsBug() bool { return f.Shown() && f.Precondition == "" }

// IsCondition reports whether the finding is a precondition that is known to be needed, or to be enough.
func (f Finding) IsCondition() bool { return f.Precondition != "" && (f.Shown() || f.Inferred) }

// Step is a function on the way to a failure.
type Step struct {
	Function string
	Position ir.Position
}

// Reuse marks a result as one that has cost this run nothing.
func (r *Result) Reuse() {
	r.Cached, r.Seconds, r.SolverCalls, r.Checks, r.BuildSeconds = true, 0, 0, 0, 0
}
