package golang

import (
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// This file reads what Go's conventions say about whose fault a failure is.

var (
	mustName    = regexp.MustCompile(`^[Mm]ust($|[^a-z])`)
	neverPanics = regexp.MustCompile(`(?i)\b(never|not|cannot|n't|without|instead of|rather than)( \w+)? panic(s|king)?\b|n't panic`)
	saysPanics  = regexp.MustCompile(`(?i)\bpanic(s|king)?\b`)
	saysMust    = regexp.MustCompile(`(?i)\bmust (not )?(be|have|satisfy|contain|exceed|lie|hold)\b`)
	sentenceEnd = regexp.MustCompile(`[.;]\s|\n\n`)

	bounds = regexp.MustCompile(`(?i)range|bounds|too (small|short|long|large)|(large|long|big) enough|at least|length|\blen\b|empty|index`)
	// conditions are the words with which a sentence names a run-time error.
	conditions = map[ir.Failure]*regexp.Regexp{
		ir.IndexBounds: bounds, ir.SliceBounds: bounds, ir.Conversion: bounds,
		ir.DivideByZero:   regexp.MustCompile(`(?i)zero|\b0\b|positive`),
		ir.NegativeShift:  regexp.MustCompile(`(?i)negative|positive`),
		ir.NegativeSize:   regexp.MustCompile(`(?i)negative|positive`),
		ir.Oversize:       regexp.MustCompile(`(?i)overflow|too (large|big)`),
		ir.NilDereference: regexp.MustCompile(`\bnil\b`), ir.NilMap: regexp.MustCompile(`\bnil\b`),
		ir.TypeAssertion: regexp.MustCompile(`(?i)\btype\b`),
		ir.Uncomparable:  regexp.MustCompile(`(?i)comparable|hashable`),
		ir.Fatal:         regexp.MustCompile(`(?i)locked`),
	}
)

// documents tells which failures a function announces.
func documents(name, doc string) func(ir.Failure) bool {
	var warnings []string
	for _, sentence := range sentenceEnd.Split(doc, -1) {
		sentence = strings.Join(strings.Fields(sentence), " ")
		if neverPanics.MatchString(sentence) {
			return func(ir.Failure) bool { return false }
		} else if saysPanics.MatchString(sentence) || saysMust.MatchString(sentence) || strings.Contains(sentence, "run-time error") {
			warnings = append(warnings, sentence)
		}
	}
	return func(kind ir.Failure) bool {
		if kind == ir.Explicit {
			return mustName.MatchString(name) || len(warnings) > 0
		}
		return conditions[kind] != nil && slices.ContainsFunc(warnings, conditions[kind].MatchString)
	}
}

// enumeration lists the constants of a type that has several, close together. Flags and units are further apart.
func enumeration(t types.Type, word layout.Word) (constants []term.Term) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !query.Is(t, types.IsInteger) {
		return nil
	}
	var values []int64
	scope := named.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(c.Type(), t) {
			v, _ := constant.Int64Val(c.Val())
			values = append(values, v)
		}
	}
	slices.Sort(values)
	if values = slices.Compact(values); len(values) < 2 || uint64(values[len(values)-1]-values[0]) > uint64(len(values)) || isFlags(values) {
		return nil
	}
	for _, v := range values {
		constants = append(constants, term.Const(word.Mutable.Sort, uint64(v)))
	}
	return constants
}

func isFlags(sorted []int64) bool {
	return slices.Equal(sorted, []int64{1, 2, 4}) || slices.Equal(sorted, []int64{0, 1, 2, 4})
}
