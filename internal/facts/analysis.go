package facts

import (
	"cmp"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
)

// analysis is the work on one function.
type analysis struct {
	*Program
	fn      *ir.Func
	node    *node
	checked bool
	table   *table
	// at is the place in the function's own body that is running.
	at ir.Position
	// later is that of the instruction there.
	later ir.Handing
	// firstLoop is the line of its first loop.
	firstLoop int
	events    []event
	issues    map[Issue]*Issue
	objects   []*value
	selectors []*value
	assumes   assumptions
	// recoveries counts the calls, made with a context, of functions that read it.
	recoveries int
	statics    Statics
	memory     *heap.Heap
	steps      int
	exhausted  bool
}

// The effort for one function, which so grows no faster than its size.
const (
	stepsPerFunction    = 150_000
	stepsPerInstruction = 120
)

func (a *analysis) spend(steps int) bool {
	before := a.steps
	a.steps -= steps
	if a.steps < 0 || before>>12 != a.steps>>12 && a.ctx.Err() != nil {
		a.exhausted = true
	}
	return !a.exhausted
}

// analyse finds the contract of a function from those of its callees.
func (p *Program) analyse(n *node) (contract *Contract) {
	a := &analysis{Program: p, fn: n.fn, node: n, checked: n.checked, table: newTable(), issues: n.issues, at: n.fn.Position}
	defer func() {
		if cause := recover(); cause != nil {
			p.noteError(n, cause)
			contract = a.unknownContract("code that could not be analysed")
		}
	}()
	if p.ctx.Err() != nil {
		return a.unknownContract("code that the run had no time for")
	}
	if p.world.IsOpaque(n.fn) {
		return a.unknownContract("code deep inside a dependency")
	}
	body := n.fn.Body()
	n.hasBody, n.unwinding = true, nil
	a.steps = stepsPerFunction
	a.firstLoop = body.FirstLoop()
	for _, block := range body.Blocks {
		a.steps += stepsPerInstruction * len(block.Instrs)
	}
	if !a.checked {
		a.steps /= 8
	}
	top := &frame{analysis: a, fn: n.fn, body: body}
	start := &state{table: a.table, regs: a.table.parameters(n.fn)}
	a.assumeKnown(start)
	returns := top.run(start)
	contract = &Contract{name: n.fn.Name, checked: a.checked, recovers: readsContext(body) || n.fn.Hidden && a.recoveries > 0}
	for _, s := range returns {
		s.deferred = nil
	}
	for _, s := range top.merge(returns, grouping{regions: n.fn.Results, limit: maxCases, byLengths: true}) {
		contract.cases = append(contract.cases, s.outcome())
	}
	if a.exhausted {
		return a.unknownContract("a function that is too intricate for the facts stage")
	}
	if a.statics != nil {
		a.assumes |= p.assumptionsOf(a.statics.Assumed())
	}
	contract.hazards, contract.assumes = a.hazards(), a.assumes
	contract.selectors, contract.cursors = a.selectors, a.cursors()
	return contract
}

func (t *table) parameters(fn *ir.Func) []*value {
	words := make([]*value, len(fn.Params))
	for i, region := range fn.Params {
		word := shape{kind: parameter, sort: region.Sort, k: num(int64(i))}
		word.slot.Field.Hidden = slices.Contains(fn.HiddenParams, i)
		words[i] = t.intern(word, boundsOf(region))
		if region.Nullable() {
			words[i].origins = []origin{{input: words[i]}}
		}
	}
	return words
}

// anyOutcome is that of a function which may return anything.
func anyOutcome(fn *ir.Func, written writes) outcome {
	o, t := outcome{written: written}, newTable()
	for _, region := range fn.Results {
		o.results = append(o.results, t.anyIn(region))
	}
	return o
}

// unknownContract is that of a function of which nothing is known. If it is checked, all its sites are open,
// all that it calls may get any arguments, and all that it stores may be nil.
func (a *analysis) unknownContract(what string) *Contract {
	contract := &Contract{name: a.fn.Name, checked: a.checked, recovers: true, cases: []outcome{anyOutcome(a.fn, writes{Reach: anything})}}
	a.events, a.at, a.node.unknown = nil, a.fn.Position, true
	a.later = ir.Kept
	blank := &state{table: a.table}
	a.record(blank, nil, link{issue: a.issueOf(Issue{Kind: Unmodelled, What: what})}, false)
	if a.checked {
		contract.cases[0].written.Reach = evenLocks
		a.distrust(a.fn)
	}
	contract.hazards = a.hazards()
	return contract
}

// noteCall records an edge of the call graph of the checked code.
func (a *analysis) noteCall(fn *ir.Func) {
	if caller := cmp.Or(a.node.general, a.node); a.checked && !slices.Contains(caller.callees, fn) && a.world.IsChecked(fn) {
		caller.callees = append(caller.callees, fn)
	}
}

func (a *analysis) contractOf(fn *ir.Func) *Contract { return a.contractFor(a.node, fn) }
