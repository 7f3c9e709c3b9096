package lower

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/contract"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
)

var breaches = map[contract.Kind]ir.Failure{
	contract.Requires: ir.Precondition, contract.Ensures: ir.Postcondition, contract.Invariant: ir.Invariant,
	contract.Assert: ir.Assertion, contract.Assume: ir.Assertion,
}

// contractsOf is those of the package that declares fn, or nil.
func (p *Program) contractsOf(fn *ssa.Function) *contract.Set {
	if home := p.homeOf(fn); home != nil {
		return home.Contracts
	}
	return nil
}

// generated tells what package contract made fn for, if it did.
func (p *Program) generated(fn *ssa.Function) *contract.Clause {
	if fn == nil || fn.Syntax() == nil {
		return nil
	}
	return p.contractsOf(fn).Of(fn.Syntax())
}

// IsClause reports whether a function literal stands for a contract, and so is not the user's code. The caller holds the lock.
func (p *Program) IsClause(fn *ssa.Function) bool {
	c := p.generated(fn)
	return c != nil && c.Kind != contract.Body
}

// generatedCalls lists the calls that fn makes of what was generated for one kind.
func (p *Program) generatedCalls(fn *ssa.Function, kind contract.Kind) (calls []*ssa.Call) {
	if p.contractsOf(fn) == nil {
		return nil
	}
	ensureBuilt(fn)
	for in := range query.Instructions(fn) {
		if call, ok := in.(*ssa.Call); ok {
			if c := p.generated(call.Call.StaticCallee()); c != nil && c.Kind == kind {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// Entry is Func for a function that is checked for every caller, which assumes its preconditions.
func (p *Program) Entry(fn *ssa.Function) (f *ir.Func) {
	p.Exclusively(func() { f = p.entryOf(fn) })
	return f
}

func (p *Program) entryOf(fn *ssa.Function) *ir.Func {
	f := p.funcOf(fn)
	if len(p.generatedCalls(fn, contract.Requires)) == 0 {
		return f
	} else if p.entries[f] == nil {
		p.entries[f] = ir.Entered(f)
	}
	return p.entries[f]
}

// contractCall lowers a call of generated code, and reports whether it is one.
func (f *function) contractCall(call *ssa.Call) (results words, generated bool) {
	c := f.generated(call.Call.StaticCallee())
	switch {
	case f.contractsOf(f.source).CopiesOld(call.Pos()):
		return f.copyOfSlice(call.Type(), f.value(call.Call.Args[1])), true
	case c == nil:
		return nil, false
	case c.Kind == contract.Body:
		return f.contractedBody(call), true
	case c.Kind == contract.ForAll || c.Kind == contract.Count:
		return f.quantify(call, c.Kind), true
	case f.claimed[call]:
	case c.Kind == contract.Assume:
		f.Restrict(f.clause(call))
	case c.Kind == contract.Ensures && f.standsIn:
		f.Suppose(f.clause(call))
	default:
		f.Assert(f.clause(call))
	}
	return nil, true
}

// copyOfSlice spares a proof the cases of append.
func (b *builder) copyOfSlice(t types.Type, s words) words {
	made := b.or(s[layout.Made], b.Not(b.IsZero(s[layout.Spare]))) // spare room alone may be what makes s other than nil
	copied := words{b.Alloc(), ir.Int(0), s[layout.Len], ir.Int(0), made}
	b.copyElements(t, t, copied, s, ir.Int(0), s[layout.Len])
	return copied
}

// contractedBody puts the code of a function back between its clauses.
func (f *function) contractedBody(call *ssa.Call) words {
	body, args := call.Call.StaticCallee(), f.allValues(call.Call.Args)
	if f.standsIn {
		return f.anyOutcome(body, args)
	}
	return f.Inline(args, f.fn.Results, func() { lowerFunction(f.builder, body) })
}

// operand is a variable that a clause uses: its value, or the place where the clause is to read it.
type operand struct {
	ssa.Value
	indirect bool
}

func bindings(call *ssa.Call) []ssa.Value {
	if closure, ok := call.Call.Value.(*ssa.MakeClosure); ok {
		return closure.Bindings
	}
	return nil
}

// clauseOperands are the bindings and then the arguments. Those of an invariant must all be there at the start of the block.
func (f *function) clauseOperands(call *ssa.Call) (operands []operand) {
	for _, v := range bindings(call) {
		operands = append(operands, operand{v, false})
	}
	for _, v := range call.Call.Args {
		if load, ok := v.(*ssa.UnOp); ok && f.claimed[call] && load.Block() == call.Block() {
			operands = append(operands, operand{load.X, true})
		} else {
			operands = append(operands, operand{v, false})
		}
	}
	return operands
}

// clause is the same for a function and for its stand-in, but for the registers.
func (f *function) clause(call *ssa.Call) ir.Clause {
	operands := f.clauseOperands(call)
	clause, known := f.clauses[call]
	if !known {
		c := f.generated(call.Call.StaticCallee())
		at := ir.Position{File: c.Position.Filename, Line: c.Position.Line, Column: c.Position.Column}
		site := &ir.Site{Failure: breaches[c.Kind], Position: at, Message: breaches[c.Kind].False(c.Text)}
		clause = ir.Clause{Func: f.predicate(call, operands), Site: site, Text: c.Text}
		f.clauses[call] = clause
	}
	for _, o := range operands {
		clause.Args = append(clause.Args, f.value(o.Value)...)
	}
	return clause
}

// conditionOf is the predicate of a clause or a quantifier, which is the last literal in it.
func conditionOf(call *ssa.Call) *ssa.Function {
	literals := call.Call.StaticCallee().AnonFuncs
	return literals[len(literals)-1]
}

// predicate makes the function that evaluates a clause from its operands.
func (f *function) predicate(call *ssa.Call, operands []operand) *ir.Func {
	condition, bound, ts := f.funcOf(conditionOf(call)), len(bindings(call)), typesOf(operands)
	fn := adapter(condition, f.Layouts.Regions(ts...))
	fn.Pure = true
	return f.register(fn, "", func(b *builder) {
		values := b.split(ts, b.Params)
		for i, o := range operands {
			if o.indirect {
				values[i] = b.load(b.Layouts.Of(pointee(o.Value)), values[i], false)
			}
		}
		args := slices.Concat(values[bound:]...)
		if bound > 0 {
			args = append(words{b.record(ts[:bound], slices.Concat(values[:bound]...))}, args...)
		}
		b.Return(b.Call(condition, args...)...)
	})
}

// adapter declares a function that gives what a condition does, from other parameters.
func adapter(condition *ir.Func, params []*ir.Region) *ir.Func {
	return &ir.Func{
		Name: "holds " + condition.Name, Unit: condition.Unit, Position: condition.Position, Hidden: true,
		Params: params, Results: condition.Results,
	}
}

// quantify relies on the loop and its predicate's having the same free variables, and the same parameters after their own.
func (f *function) quantify(call *ssa.Call, kind contract.Kind) words {
	condition, args := f.funcOf(conditionOf(call)), f.allValues(call.Call.Args)
	if inner := condition; inner.Closure { // the index must come first
		args = slices.Insert(args, 2, f.value(call.Call.Value)[1])
		params := slices.Concat(inner.Params[1:2], inner.Params[:1], inner.Params[2:])
		condition = f.register(adapter(inner, params), "", func(b *builder) {
			b.Return(b.Call(inner, slices.Concat(b.Params[1:2], b.Params[:1], b.Params[2:])...)...)
		})
	}
	if kind == contract.Count {
		return f.Call(ir.Counting(condition), args...)
	}
	return f.Call(ir.ForAll(condition), args...)
}

// claimInvariants starts the head of a loop with its invariants. Those of a loop that never repeats stay plain assertions.
func (f *function) claimInvariants(block *ssa.BasicBlock) {
	if !slices.ContainsFunc(block.Preds, block.Dominates) {
		return
	}
	var clauses []ir.Clause
	for _, in := range block.Instrs {
		if call, ok := in.(*ssa.Call); ok {
			if c := f.generated(call.Call.StaticCallee()); c == nil || c.Kind != contract.Invariant {
				break
			}
			f.claimed[call] = true
			clause := f.clause(call)
			f.Position, clauses = &clause.Site.Position, append(clauses, clause)
		} else if !prepares(in) {
			break
		}
	}
	f.Invariants(clauses...)
}

// prepares reports whether an instruction only fetches a variable, or binds some.
func prepares(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.Phi, *ssa.MakeClosure, *ssa.DebugRef:
		return true
	case *ssa.UnOp:
		return in.Op == token.MUL && isVariable(in.X)
	}
	return false
}

func isVariable(address ssa.Value) bool {
	switch address := address.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		return true
	case *ssa.Phi: // of a loop that has a variable for each pass
		return !slices.ContainsFunc(address.Edges, func(v ssa.Value) bool { _, ok := v.(*ssa.Alloc); return !ok })
	}
	return false
}

// nameOf is go/ssa's name for a function, without the traces of generated code.
func (p *Program) nameOf(fn *ssa.Function) string {
	around := fn.Parent()
	if around == nil {
		return contract.Shown(fn.String())
	} else if c := p.generated(around); c != nil && c.Kind != contract.Body {
		return p.nameOf(around.Parent()) + "$" + string(c.Kind) + strings.TrimPrefix(around.Name(), around.Parent().Name()+"$")
	}
	return p.nameOf(around) + strings.TrimPrefix(fn.Name(), around.Name())
}
