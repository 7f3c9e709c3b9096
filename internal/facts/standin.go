package facts

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// maxInlined is the size up to which a callee that has no loops tells a proof more by its body than it costs.
const maxInlined = 150

// StandIn gives a function that the engine may run in place of a callee, or nil if it had better run the body.
// It allows for every way to return, and never fails: it serves a proof of the caller's own sites.
// It may be called from any goroutine.
func (s *Solution) StandIn(fn *ir.Func) *ir.Func {
	n := s.program.nodes[fn]
	if n == nil || fn.Hidden {
		return nil
	}
	n.makeStandIn.Do(func() {
		if !n.unknown && isSmallLeaf(fn.Body()) {
			return
		}
		name := "contract of " + fn.Name
		stand := &ir.Func{Name: name, ID: ir.Hash([]byte(name)), Params: fn.Params, Results: fn.Results, Closure: fn.Closure, Hidden: true}
		stand.Lower = func() *ir.Body { return n.contract.lower(stand) }
		n.standIn = stand
	})
	return n.standIn
}

func isSmallLeaf(body *ir.Body) bool {
	size := 0
	for _, block := range body.Blocks {
		size += len(block.Instrs)
		if block.Loop != nil || slices.ContainsFunc(block.Instrs, func(in ir.Instr) bool { return in.Kind.Calls() && (in.Kind != ir.Call || !in.Func.Hidden) }) {
			return false
		}
	}
	return size <= maxInlined
}

// lower writes what a contract says of the arguments and the results.
func (c *Contract) lower(fn *ir.Func) *ir.Body {
	b := ir.NewBuilder(fn)
	if slices.ContainsFunc(c.cases, func(o outcome) bool { return !o.written.isEmpty() || len(o.cells) > 0 }) {
		b.Emit(ir.Instr{Kind: ir.Clobber, Args: b.Params})
	}
	var results []ir.Value
	for _, region := range fn.Results {
		results = append(results, b.Choose(region, ir.Constant(region.Zero())))
	}
	some := ir.Constant(term.False)
	for i := range c.cases {
		e := &emitter{Builder: b, outcome: &c.cases[i], words: map[*value]ir.Value{}, holds: ir.Constant(term.True)}
		some = b.Op(term.OpOr, some, e.describe(results))
	}
	b.Assume(some)
	b.Return(results...)
	return b.Finish()
}

// emitter writes the condition of one outcome. It leaves out whatever it has no words for.
type emitter struct {
	*ir.Builder
	*outcome
	words map[*value]ir.Value
	holds ir.Value
}

// narrowEnough are the values of which a sum cannot wrap around.
var narrowEnough = between(-1<<49, 1<<49)

func (e *emitter) require(cond ir.Value) { e.holds = e.Op(term.OpAnd, e.holds, cond) }

func (e *emitter) describe(results []ir.Value) ir.Value {
	for i, word := range e.results {
		if _, named := e.wordOf(word); !named && word.kind == unknown {
			e.words[word] = results[i]
		}
	}
	for i, word := range e.results {
		e.describeResult(results[i], word)
	}
	for _, r := range e.ranges {
		if word, ok := e.wordOf(r.atom); ok && r.atom.kind == parameter {
			e.requireWithin(word, r.interval)
		}
	}
	for _, relation := range e.relations {
		if sum, ok := e.sum(relation.linear); ok {
			e.require(e.Le(sum, ir.Int(0)))
		}
	}
	return e.holds
}

func (e *emitter) wordOf(atom *value) (ir.Value, bool) {
	if atom.kind == parameter {
		return e.Params[atom.k.Lo], true
	}
	word, ok := e.words[atom]
	return word, ok
}

func (e *emitter) describeResult(result ir.Value, word *value) {
	sort := e.Body.Sort(result)
	if sort == term.Bool {
		if e.isTrue(word) {
			e.require(result)
		} else if e.isFalse(word) {
			e.require(e.Not(result))
		}
		return
	}
	e.requireWithin(result, e.rangeOf(word))
	if same, ok := e.wordOf(word); ok && same != result && e.Body.Sort(same) == sort {
		e.require(e.Op(term.OpEq, result, same))
	} else if word.kind == sum && sort == term.I64 {
		if total, ok := e.sum(word.linear); ok {
			e.require(e.Op(term.OpEq, result, total))
		}
	}
}

func (e *emitter) requireWithin(word ir.Value, values interval) {
	switch sort := e.Body.Sort(word); {
	case sort == term.Bool && values == always.bounds:
		e.require(word)
	case sort == term.Bool && values == never.bounds:
		e.require(e.Not(word))
	case sort == term.Addr && values == never.bounds:
		e.require(e.IsZero(word))
	case sort == term.Addr && one.atMost(values.Lo):
		e.require(e.Not(e.IsZero(word)))
	case sort <= term.I64 && sort.IsNumber():
		if all := valuesOf(sort); !values.Lo.atMost(all.Lo) && values.Lo.atMost(all.Hi) {
			e.require(e.Le(ir.Constant(term.Const(sort, values.Lo.Lo)), word))
		}
		if all := valuesOf(sort); !all.Hi.atMost(values.Hi) && all.Lo.atMost(values.Hi) {
			e.require(e.Le(word, ir.Constant(term.Const(sort, values.Hi.Lo))))
		}
	}
}

// sum computes one in 64 bits, if the outcome's ranges keep it from wrapping around.
func (e *emitter) sum(l *linear) (total ir.Value, ok bool) {
	if !l.k.within(1 << 49) {
		return total, false
	}
	total = ir.Int(int64(l.k.Lo))
	for i, atom := range l.atoms[:l.count] {
		word, named := e.wordOf(atom)
		if !named || e.Body.Sort(word) > term.I64 || !e.Body.Sort(word).IsNumber() || !e.rangeOf(atom).within(narrowEnough) {
			return total, false
		}
		total = e.Op(term.OpAdd, total, e.Op(term.OpMul, e.Resize(word, term.I64, true), ir.Int(int64(l.coefs[i]))))
	}
	return total, true
}
