package input

import (
	"fmt"
	"slices"
	"strings"

	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// Later is a call of what an earlier call has returned.
type Later struct {
	// On is 0 for the result of the first call, and otherwise counts the later calls from 1.
	On     int
	Method *types.Method
	Args   []*Value // without the receiver
}

// Turn is a place in an entry point at which the caller makes a later call.
type Turn struct {
	Method *types.Method
	// After is how many later calls lead from the first result to the receiver, or Elsewhere.
	After int
}

// Elsewhere is said of a receiver that is in a field, an element or a variable, and is no result.
const Elsewhere = -1

// laterCalls lists those that the failing path makes.
func (r *reader) laterCalls() (calls []Later) {
	receivers := []int{0}
	for _, hole := range r.Outcome.Holes {
		turn, ok := r.Later(hole.Method)
		if !ok || !r.Model.Holds(hole.Path.Conjuncts()...) {
			continue
		} else if turn.After == Elsewhere || turn.After >= len(receivers) {
			md.Fail("it needs a call of a %s that is handed out in a field or a variable", turn.Method.Owner)
		}
		owner := turn.Method.Owner.As(r.generic, r.instance)
		call, words := Later{On: receivers[turn.After], Method: owner.Method(turn.Method.MethodDef)}, hole.Results
		for _, t := range turn.Method.Params()[1:] {
			count := len(r.layouts.Of(t).Cells)
			call.Args = append(call.Args, r.argument(t, words[:count], false))
			words = words[count:]
		}
		calls = append(calls, call)
		receivers = append(receivers[:turn.After+1], len(calls))
	}
	return calls
}

// sequel writes the first call and the later ones as statements.
func (p *printer) sequel(c *Call, first string) (statements []string) {
	results := []*types.Type{c.Method.Result()}
	add := func(call string) {
		if n := len(statements); slices.ContainsFunc(c.Then, func(l Later) bool { return l.On == n }) {
			call = fmt.Sprint("var r", n+1, " = ", strings.TrimPrefix(call, "_ = "))
		}
		statements = append(statements, call)
	}
	add(first)
	for _, l := range c.Then {
		target, args := fmt.Sprint("r", l.On+1), p.arguments(l.Method, l.Args)
		if !results[l.On].AssignableTo(l.Method.Owner) {
			target = "((" + l.Method.Owner.String() + ")" + target + ")"
		}
		if l.Method.Owner.IsDelegate() {
			add(target + "(" + strings.Join(args, ", ") + ")")
		} else {
			add(invocation(target, l.Method, args))
		}
		results = append(results, l.Method.Result())
	}
	return statements
}
