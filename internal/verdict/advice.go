package verdict

// advice has an entry for every Cause.
var advice = map[Cause]string{
	Unmodelled:    "move what is not modelled to a caller, and pass in its result, to have the rest decided",
	NoInvariant:   "state what the loop or recursion keeps true, as an invariant or a contract where the language has them; a longer --timeout searches deeper",
	OutOfEffort:   "a longer --timeout may decide it, and --run spends that on this function alone",
	Dependency:    "nothing is open in the checked code; name the dependency as a target to have it checked too",
	Inherited:     "settle that site, with a test before it or a precondition; --run gives this function all of --timeout for itself",
	OutOfTime:     "run again when the machine is less busy, or pass --no-clock",
	OutOfBudget:   "run again, since the cache keeps what is decided, or pass a larger --budget",
	OutOfMemory:   "a larger --memory or fewer --jobs may decide it",
	NotRun:        "if callers can get there, guard against it; if not, a precondition or an earlier test rules it out",
	Contradicted:  "this is a defect of cosym: please report it with the input, and cosym --version",
	Generic:       "call it from a function that is not generic: callers are checked with their own type arguments",
	Vacuous:       "correct or weaken the condition; if some input does meet it, a longer --timeout may find one",
	Fault:         "mend what the reason names, and run again",
	InternalError: "this is a defect of cosym: please report it with what COSYM_DEBUG=1 prints, and cosym --version",
}

// Advice says what a user can do about the cause, or is empty if there is none.
func (c Cause) Advice() string { return advice[c] }
