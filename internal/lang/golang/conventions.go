package golang

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/history"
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
	// quantity is what a sentence with no word of a panic must also have, to be about bounds.
	quantity = regexp.MustCompile(`(?i)range|bounds|too |enough|at (least|most)|empty|less|greater|more|exceed|multiple|same|equal|between|valid|negative|positive|[<>=0-9]`)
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
		return conditions[kind] != nil && slices.ContainsFunc(warnings, func(sentence string) bool {
			isVague := conditions[kind] == bounds && !saysPanics.MatchString(sentence) && !quantity.MatchString(sentence)
			return conditions[kind].MatchString(sentence) && !isVague
		})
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

// offersConstants reports whether importers can name all the constants of a type. One that they cannot may only count the others.
func offersConstants(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !query.Is(t, types.IsInteger) {
		return false
	}
	scope := named.Obj().Pkg().Scope()
	return !slices.ContainsFunc(scope.Names(), func(name string) bool {
		c, ok := scope.Lookup(name).(*types.Const)
		return ok && !c.Exported() && types.Identical(c.Type(), t)
	})
}

func isFlags(sorted []int64) bool {
	return slices.Equal(sorted, []int64{1, 2, 4}) || slices.Equal(sorted, []int64{0, 1, 2, 4})
}

var (
	saysShould = regexp.MustCompile(`(?i)\b(must|should|requires?|required|undefined|panics?)\b`)
	saysOrder  = regexp.MustCompile(`(?i)\b(must|should|may|can|cannot|only|not)\b[^.]*\b(call(ed)?|invoked?|be used)\b[^.]*\b(before|after|until|unless|once|first)\b`)
	ends       = regexp.MustCompile(`^(Close|Release|Free|Destroy|Dispose|Shutdown|Stop|Finish)`)
	begins     = regexp.MustCompile(`^(Init|Open|Connect|Dial|Start|Begin|Listen|Next$|Scan$|MoveNext$)`)
	prepares   = regexp.MustCompile(`^(Set|With|Use|Reset|Load|Run|Serve|Bind|Attach|Register|Configure|Prepare|Parse|Unmarshal|Build|Compile)`)
)

// demands reports whether a function's doc puts a condition on a parameter, and its code has no panic to enforce one.
func (p *Program) demands(callee *types.Func, param string) bool {
	fn := p.source.SSA.FuncValue(callee.Origin())
	if fn == nil {
		return false
	}
	syntax, ok := fn.Syntax().(*ast.FuncDecl)
	if !ok || slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool { _, panics := b.Instrs[len(b.Instrs)-1].(*ssa.Panic); return panics }) {
		return false
	}
	names := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(param) + `\b`)
	return slices.ContainsFunc(sentenceEnd.Split(syntax.Doc.Text(), -1), func(sentence string) bool {
		return saysShould.MatchString(sentence) && (names.MatchString(sentence) || callee.Signature().Params().Len() == 1)
	})
}

// misuses words what a history has left undone that Go's conventions ask of a caller. The setters write the fields at fault.
func (d declaration) misuses(h *history.History, setters []*types.Func) (misuse, unready string) {
	called := func(method *types.Func) bool {
		return slices.ContainsFunc(h.Calls, func(c *history.Call) bool { return c.Callee.Name() == method.Name() })
	}
	for _, setter := range slices.Backward(setters) {
		if text := setter.Name() + " has been called"; !called(setter) && begins.MatchString(setter.Name()) {
			misuse = text
		} else if !called(setter) && prepares.MatchString(setter.Name()) {
			unready = text
		}
	}
	for _, c := range h.Calls[:len(h.Calls)-1] {
		if _, literal := c.Callee.(*types.TypeName); literal && !d.program.offersZero(c.Makes.Object) {
			unready = "the " + c.Callee.Name() + " has been set up"
		} else if c.Makes == nil && ends.MatchString(c.Callee.Name()) {
			misuse = c.Callee.Name() + " has not been called"
		}
	}
	if misuse == "" && saysOrder.MatchString(strings.Join(strings.Fields(d.syntax.Doc.Text()), " ")) {
		misuse = "it is called when its doc allows"
	}
	return misuse, unready
}
