package golang

import (
	"cmp"
	"context"
	"errors"
	"go/ast"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/input"
	"cosym/internal/lang/golang/lower"
	"cosym/internal/lang/golang/native"
)

// Confirm runs, in one build, all the inputs that are safe to.
func (u *unit) Confirm(ctx context.Context, trials []check.Trial) []check.Confirmation {
	if foreign := u.foreign(); foreign != "" {
		return slices.Repeat([]check.Confirmation{{NoRuntime: true, Text: foreign}}, len(trials))
	} else if danger := u.danger(); danger != "" {
		return slices.Repeat([]check.Confirmation{{Text: "it was not run: " + danger}}, len(trials))
	}
	var inputs []check.Input
	for _, trial := range trials {
		inputs = append(inputs, trial.Input)
	}
	hazards := u.hazards(inputs)
	var safe []check.Trial
	for i, trial := range trials {
		if hazards[i] == "" {
			safe = append(safe, trial)
		}
	}
	confirmations := u.confirmAll(ctx, safe)
	for i, hazard := range hazards {
		if hazard != "" {
			// It rests on code that the engine has not run, and that a stored result would not know of.
			refusal := check.Confirmation{Transient: true, Text: "it was not run: " + hazard}
			confirmations = slices.Insert(confirmations, i, refusal)
		}
	}
	return confirmations
}

func (u *unit) confirmAll(ctx context.Context, trials []check.Trial) []check.Confirmation {
	confirmations := make([]check.Confirmation, len(trials))
	outcomes, err := u.runNatively(ctx, trials)
	var displaced []int
	for i, trial := range trials {
		if err != nil {
			interrupted := errors.Is(err, context.Canceled)
			confirmations[i] = check.Confirmation{Transient: true, Fault: !interrupted, Text: err.Error()}
		} else if confirmations[i] = u.compare(trial, outcomes[i]); confirmations[i].Contradicted && outcomes[i].Failed {
			displaced = append(displaced, i)
		}
	}
	u.confirmUnoptimised(ctx, trials, displaced, confirmations)
	return confirmations
}

// confirmUnoptimised runs some trials again, because the optimiser may move a nil check past that of another statement.
// They must have failed in the ordinary build too, which is the one that users run.
func (u *unit) confirmUnoptimised(ctx context.Context, trials []check.Trial, which []int, confirmations []check.Confirmation) {
	var again []check.Trial
	paths := map[string]bool{u.pkg.Path: true}
	for _, i := range which {
		again = append(again, trials[i])
		for _, frame := range trials[i].Stack {
			paths[cmp.Or(frame.Func.Unit, u.pkg.Path)] = true
		}
	}
	outcomes, err := u.runNatively(ctx, again, slices.Sorted(maps.Keys(paths))...)
	if err != nil {
		return
	}
	for k, i := range which {
		if second := u.compare(trials[i], outcomes[k]); second.Confirmed {
			confirmations[i] = second
		}
	}
}

// linkedWith lists the units whose initialisers run before an input of this one does: for tests, those of the test binary.
func (u *unit) linkedWith() []*unit {
	if !u.pkg.WithTests {
		return []*unit{u}
	}
	return slices.DeleteFunc(slices.Clone(u.program.units), func(other *unit) bool { return other.pkg.Dir != u.pkg.Dir || other.testedPath() != u.testedPath() })
}

func (u *unit) runNatively(ctx context.Context, trials []check.Trial, unoptimised ...string) ([]native.Outcome, error) {
	if u.pkg.WithTests {
		return u.runFuzzTargets(ctx, trials, unoptimised)
	}
	cases := make([]native.Case, len(trials))
	for i, trial := range trials {
		cases[i] = capped(input.Numbered(trial.Input.(call).Case, i), trial)
	}
	outcomes, err := native.Run(ctx, u.nativeOptions(unoptimised...), u.pkg, cases)
	for i := range outcomes {
		if crash := outcomes[i].Crash; crash != nil && trials[i].Input.(call).starts != nil {
			outcomes[i] = *crash
		}
		outcomes[i].Message = input.Unnumbered(outcomes[i].Message)
	}
	return outcomes, err
}

// messages tells each kind of run-time error by the runtime's words.
var messages = map[ir.Failure]*regexp.Regexp{
	ir.NilDereference: regexp.MustCompile(`nil pointer dereference|called using nil`),
	ir.NilMap:         regexp.MustCompile(`assignment to entry in nil map`),
	ir.IndexBounds:    regexp.MustCompile(`^runtime error: index out of range`),
	ir.SliceBounds:    regexp.MustCompile(`^runtime error: slice bounds out of range`),
	ir.Conversion:     regexp.MustCompile(`^runtime error: cannot convert slice`),
	ir.DivideByZero:   regexp.MustCompile(`^runtime error: integer divide by zero`),
	ir.NegativeShift:  regexp.MustCompile(`^runtime error: negative shift amount`),
	ir.NegativeSize:   regexp.MustCompile(`out of range`),
	ir.Oversize:       regexp.MustCompile(`out of range`),
	ir.TypeAssertion:  regexp.MustCompile(`^interface conversion`),
	ir.Uncomparable:   regexp.MustCompile(`unhashable type|uncomparable type`),
}

func (u *unit) compare(trial check.Trial, outcome native.Outcome) check.Confirmation {
	if crash := outcome.Crash; crash != nil && isExhaustion(trial) && strings.Contains(crash.Message, trial.Message) {
		outcome = *crash
		outcome.Message = trial.Message
	}
	switch {
	case isExhaustion(trial) && trial.Message == lower.OutOfMemory && !outcome.Failed && (u.pkg.WithTests || !u.confined()):
		return check.Confirmation{Text: "it was run with no limit on its address space"}
	case outcome.Problem != "":
		text := "it could not be run: " + outcome.Problem
		return check.Confirmation{Transient: true, Fault: outcome.Fault, Text: text}
	case !outcome.Failed:
		return check.Confirmation{Contradicted: true, Text: "the real run did not fail"}
	case trial.Failure.IsBreach() && breachedAt(trial.Stack[0].Position, outcome):
		return check.Confirmation{Confirmed: true, Text: trial.Message}
	case !trial.Failure.IsBreach() && panickedInClause(outcome) && u.samePlace(trial.Stack[0].Position, outcome.Stack):
		return check.Confirmation{Confirmed: true, Text: strings.TrimPrefix(trial.Message, "runtime error: ")}
	case trial.Failure.IsBreach() || !sameWay(trial, outcome):
		return check.Confirmation{Contradicted: true, Text: "the real run failed otherwise: " + outcome.Message}
	case !u.samePlace(trial.Stack[0].Position, outcome.Stack) && !intrinsic(trial, outcome):
		return check.Confirmation{Contradicted: true, Text: "the real run failed elsewhere: " + outcome.Message}
	}
	return check.Confirmation{Confirmed: true, Text: strings.TrimPrefix(outcome.Message, "runtime error: ")}
}

// fromClause is the stack of a run that ended in the fatal error of package contract, or nil.
func fromClause(outcome native.Outcome) []native.Frame {
	i := slices.IndexFunc(outcome.Stack, func(f native.Frame) bool { return !strings.HasPrefix(f.Function, "runtime.") })
	if !outcome.Fatal || outcome.Message != "go of nil func value" || i < 0 {
		return nil
	}
	return outcome.Stack[i:]
}

// breachedAt reports whether the run ended because a clause was false.
func breachedAt(clause ir.Position, outcome native.Outcome) bool {
	stack := fromClause(outcome)
	return stack != nil && !panickedInClause(outcome) && stack[0].Line == clause.Line && filepath.Base(stack[0].File) == filepath.Base(clause.File)
}

// panickedInClause reports whether the run ended in the deferred call that keeps the panic of a clause from being recovered.
func panickedInClause(outcome native.Outcome) bool {
	stack := fromClause(outcome)
	return len(stack) > 1 && stack[1].Function == "panic"
}

func sameWay(trial check.Trial, outcome native.Outcome) bool {
	if pattern := messages[trial.Failure]; pattern != nil {
		return pattern.MatchString(outcome.Message)
	}
	// The value of an explicit panic may hold an address, so only a run-time error in its place is a difference.
	const runtimeError = "runtime error: "
	if strings.HasPrefix(outcome.Message, runtimeError+"range function") {
		return trial.Failure == ir.Explicit // go/ssa writes these checks as panics
	}
	if strings.HasPrefix(outcome.Message, "panic while printing panic value") {
		return trial.Failure == ir.Explicit
	}
	return outcome.Fatal == (trial.Failure == ir.Fatal) &&
		(strings.HasPrefix(trial.Message, runtimeError) || trial.Message == "" || !strings.HasPrefix(outcome.Message, runtimeError))
}

// intrinsic allows for the functions that the compiler replaces by instructions, which leave no frame.
func intrinsic(trial check.Trial, outcome native.Outcome) bool {
	return trial.Stack[0].Func.Unit == "math/bits" && trial.Message == outcome.Message
}

// samePlace looks for the failing statement in the traceback. The compiler may
// blame any of its lines, and a deferred call or a model may add frames above it.
func (u *unit) samePlace(at ir.Position, stack []native.Frame) bool {
	first, last := u.program.statementLines(at)
	return slices.ContainsFunc(stack, func(f native.Frame) bool {
		return filepath.Base(f.File) == filepath.Base(at.File) && first <= f.Line && f.Line <= last
	})
}

// statementLines is the extent of the innermost statement at a position, without any block that it has.
// A deferred call runs where its function returns, so it may be blamed on any line of that.
func (p *Program) statementLines(at ir.Position) (first, last int) {
	first, last = at.Line, at.Line
	line := func(n ast.Node) (int, int) {
		return p.source.Fset.Position(n.Pos()).Line, p.source.Fset.Position(n.End()).Line
	}
	for _, pkg := range p.source.Packages {
		for _, file := range pkg.Files {
			if p.source.Fset.Position(file.Package).Filename != at.File {
				continue
			}
			var function ast.Node
			ast.Inspect(file, func(n ast.Node) bool {
				if n == nil {
					return false
				}
				from, to := line(n)
				if at.Line < from || to < at.Line {
					return false
				}
				switch n.(type) {
				case *ast.FuncDecl, *ast.FuncLit:
					function = n
				case *ast.DeferStmt, *ast.RangeStmt:
					first, last = line(function)
				case *ast.BlockStmt:
					if from < at.Line && at.Line < to {
						first, last = at.Line, at.Line
					}
				case ast.Stmt:
					first, last = min(first, from), max(last, to)
				}
				return true
			})
		}
	}
	return first, last
}
