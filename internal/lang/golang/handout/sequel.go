package handout

import (
	"fmt"
	"go/types"
	"go/version"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// Sequel is a call of a function, and then the steps from one of its results to a call of the code in it.
type Sequel struct {
	Func   *ssa.Function
	result int
	steps  []step
	// Sole says that the results have no other way to code, and that the steps are all calls.
	Sole bool
}

// step selects a field, takes an element, or calls a func or a method.
type step struct {
	// selector follows the value, as ".Name" does. A call may have one too.
	selector string
	key      types.Type
	call     *types.Signature
	// from is the type of the value that the step starts at.
	from types.Type
	// ranges says that the call is that of an iterator, which a loop makes. A plain call is easier to prove, and does for one that stops when told.
	ranges bool
}

// Limits on the sequels of one function.
const maxSteps, maxSequels = 3, 6

// Sequels lists the ways from the results of a function to calls.
func (a *Analysis) Sequels(fn *ssa.Function) (all []*Sequel) {
	results := query.TupleTypes(fn.Signature.Results())
	for i, t := range results {
		for _, steps := range routes(t, maxSteps) {
			last := &steps[len(steps)-1]
			last.ranges = last.selector == "" && IsIterator(last.call) && hasRangeOverFunc(fn) && !a.givesOnlyStoppers(fn, i)
			all = append(all, &Sequel{Func: fn, result: i, steps: steps})
		}
	}
	if len(all) == 1 {
		all[0].Sole = all[0].isSole(results)
	}
	return all[:min(len(all), maxSequels)]
}

func hasRangeOverFunc(fn *ssa.Function) bool {
	language := query.Origin(fn).Pkg.Pkg.GoVersion()
	return language == "" || version.Compare(language, "go1.23") >= 0
}

func (s *Sequel) isSole(results []types.Type) bool {
	for _, next := range s.steps {
		if next.call == nil || countCallable(results) != 1 {
			return false
		}
		results = query.TupleTypes(next.call.Results())
	}
	return countCallable(results) == 0
}

func countCallable(all []types.Type) (count int) {
	for _, t := range all {
		if _, isFunc := t.Underlying().(*types.Signature); isFunc || types.IsInterface(t) && t.String() != "error" {
			count++
		}
	}
	return count
}

// routes end in calls, and are as long as they can be.
func routes(t types.Type, room int) (all [][]step) {
	if room == 0 || t.String() == "error" {
		return nil
	}
	extend := func(first step, next types.Type) {
		var rests [][]step
		if next != nil {
			rests = routes(next, room-1)
		}
		if rests == nil && first.call != nil {
			rests = [][]step{nil}
		}
		first.from = t
		for _, rest := range rests {
			all = append(all, append([]step{first}, rest...))
		}
	}
	call := func(selector string, sig *types.Signature) {
		var result types.Type
		if sig.Results().Len() == 1 {
			result = sig.Results().At(0).Type()
		}
		extend(step{selector: selector, call: sig}, result)
	}
	owner := t.Underlying()
	if pointer, ok := owner.(*types.Pointer); ok {
		owner, _ = pointer.Elem().Underlying().(*types.Struct)
	}
	switch u := owner.(type) {
	case *types.Signature:
		call("", u)
	case *types.Interface:
		if u.NumMethods() == 1 && u.Method(0).Exported() {
			call("."+u.Method(0).Name(), u.Method(0).Signature())
		}
	case *types.Slice:
		extend(step{key: types.Typ[types.Int]}, u.Elem())
	case *types.Map:
		extend(step{key: u.Key()}, u.Elem())
	case *types.Struct:
		for i := 0; u != nil && i < u.NumFields(); i++ {
			if u.Field(i).Exported() {
				extend(step{selector: "." + u.Field(i).Name()}, u.Field(i).Type())
			}
		}
	}
	return all
}

// Calls lists the signatures of the calls that follow the first.
func (s *Sequel) Calls() (calls []*types.Signature) {
	for _, next := range s.steps {
		if next.call != nil {
			calls = append(calls, next.call)
		}
	}
	return calls
}

// The harness has the parameters of the function, and then those of each step. Before those of a call is a func
// that gives the arguments of the earlier calls, and false once there are no more.
const (
	HarnessName = "cosymSequel"
	// HarnessFile is where its positions are, in whichever file it is compiled.
	HarnessFile = "cosym-sequel.go"
	earlierStem = "cosymEarlier"
)

// IsEarlier reports whether a parameter of a harness stands for the earlier calls.
func IsEarlier(name string) bool { return strings.HasPrefix(name, earlierStem) }

// Harness is the source of a function that takes the steps.
type Harness struct {
	Source string
	// Names are those that the parameters have for a reader.
	Names []string
	// Lines are those of the calls whose failures count. An earlier call that fails is the last of another run.
	Lines []int
}

// Speller writes Go as it is seen from some place.
type Speller interface {
	Type(types.Type) string
	// Call writes a call of a function or a method, whose receiver is the first argument.
	Call(fn *ssa.Function, args []string) string
	Fresh() string
}

// IsNeverNil reports whether a parameter of a func value is one that a server or a range loop supplies.
func IsNeverNil(param types.Type, of *types.Signature) bool {
	return IsIterator(of) || param.String() == "net/http.ResponseWriter" || param.String() == "*net/http.Request"
}

// Harness writes the sequel for the engine.
func (s *Sequel) Harness(spell Speller) (h Harness) {
	var params, lines []string
	declare := func(name string, t types.Type) string {
		h.Names = append(h.Names, name)
		params = append(params, fmt.Sprintf("cosym%d %s", len(params), spell.Type(t)))
		return fmt.Sprint("cosym", len(params)-1)
	}
	var args []string
	for _, p := range s.Func.Params {
		args = append(args, declare(p.Name(), p.Type()))
	}
	lines = append(lines, s.assignment("cosymValue0")+spell.Call(s.Func, args))
	for i, next := range s.steps {
		value, operands := fmt.Sprint("cosymValue", i), []string(nil)
		if query.IsNullable(next.from) {
			lines = append(lines, "if "+value+" == nil { return }")
		}
		if next.key != nil {
			operands = []string{declare("the key", next.key)}
			if _, isList := next.from.Underlying().(*types.Slice); isList {
				lines = append(lines, fmt.Sprintf("if %s < 0 || %[1]s >= len(%s) { return }", operands[0], value))
			}
		} else if next.call != nil {
			earlier, results, answers := fmt.Sprint(earlierStem, i), "", []string(nil)
			for k, t := range query.TupleTypes(next.call.Params()) {
				results += spell.Type(t) + ", "
				answers = append(answers, fmt.Sprint("cosymAnswer", k))
			}
			h.Names = append(h.Names, earlier)
			params = append(params, fmt.Sprintf("%s func() (%sbool)", earlier, results))
			for k, p := range slices.Collect(next.call.Params().Variables()) {
				operands = append(operands, declare(nameOf(p, k), p.Type()))
			}
			lines = append(lines, "if "+earlier+" == nil { return }", next.guard(operands),
				fmt.Sprintf("for { %s := %s(); if !cosymMore { break }; %s; %s }",
					strings.Join(append(answers, "cosymMore"), ", "), earlier, next.guard(answers), next.text(value, answers)))
			h.Lines = append(h.Lines, len(lines)+2)
		}
		if text := next.text(value, operands); i < len(s.steps)-1 {
			lines = append(lines, fmt.Sprint("cosymValue", i+1, " := ", text))
		} else {
			lines = append(lines, text)
		}
	}
	const format = "\n//line %s:1:1\nfunc %s(%s) {\n%s\n}\n"
	h.Source = fmt.Sprintf(format, HarnessFile, HarnessName, strings.Join(params, ", "), strings.Join(lines, "\n"))
	return h
}

func nameOf(p *types.Var, index int) string {
	if p.Name() == "" || p.Name() == "_" {
		return fmt.Sprint("arg", index+1)
	}
	return p.Name()
}

func (s *Sequel) assignment(name string) string {
	names := slices.Repeat([]string{"_"}, s.Func.Signature.Results().Len())
	names[s.result] = name
	return strings.Join(names, ", ") + " := "
}

func (s step) guard(args []string) string {
	var guards []string
	for i, t := range query.TupleTypes(s.call.Params()) {
		if IsNeverNil(t, s.call) {
			guards = append(guards, "if "+args[i]+" == nil { return }")
		}
	}
	return strings.Join(guards, "; ")
}

func (s step) text(value string, operands []string) string {
	list := strings.Join(operands, ", ")
	switch {
	case s.key != nil:
		return value + "[" + list + "]"
	case s.call == nil:
		return value + s.selector
	case s.ranges:
		return s.loop(value, list)
	case s.call.Variadic():
		list += "..."
	}
	return value + s.selector + "(" + list + ")"
}

// loop ranges over an iterator, with a func for its body.
func (s step) loop(iterator, body string) string {
	if strings.HasSuffix(body, "bool { return false }") {
		return "for range " + iterator + " { break }"
	} else if strings.HasSuffix(body, "bool { return true }") {
		return "for range " + iterator + " {}"
	}
	count := s.call.Params().At(0).Type().Underlying().(*types.Signature).Params().Len()
	values := strings.Join([]string{"first", "second"}[:count], ", ")
	head := "for range "
	if count > 0 {
		head = "for " + values + " := range "
	}
	return head + iterator + " { if !" + body + "(" + values + ") { break } }"
}

// Separator follows the arguments of each earlier call, in the text that stands for them all.
const Separator = "\x00"

// Statements writes the sequel as a user would, given a text for each parameter of the harness.
func (s *Sequel) Statements(spell Speller, args []string) string {
	var statements []string
	take := func(count int) (taken []string) {
		taken, args = slices.Clone(args[:count]), args[count:]
		return taken
	}
	value := spell.Call(s.Func, take(len(s.Func.Params)))
	if s.Func.Signature.Results().Len() > 1 {
		name := spell.Fresh()
		statements = append(statements, s.assignment(name)+value)
		value = name
	}
	for _, next := range s.steps {
		var operands []string
		if next.key != nil {
			operands = take(1)
		} else if next.call != nil {
			earlier := strings.Split(take(1)[0], Separator)
			if len(earlier) > 1 && strings.ContainsAny(value, "([") || next.ranges && strings.Contains(value, "{") {
				name := spell.Fresh()
				statements = append(statements, name+" := "+value)
				value = name
			}
			for _, list := range earlier[:len(earlier)-1] {
				statements = append(statements, next.text(value, []string{list}))
			}
			operands = take(next.call.Params().Len())
		}
		value = next.text(value, operands)
	}
	return strings.Join(append(statements, value), "; ")
}
