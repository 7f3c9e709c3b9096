package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/contract"
	"cosym/internal/lang/golang/query"
)

// standIn is what a proof calls in place of a function that has a postcondition.
func (p *Program) standIn(fn *ssa.Function, f *ir.Func) *ir.Func {
	contracted := &ir.Func{Name: f.Name, Unit: f.Unit, Position: f.Position, Params: f.Params, Results: f.Results, Premise: p.entryOf(fn)}
	return p.register(contracted, "contract of ", func(b *builder) {
		b.standsIn = true
		lowerFunction(b, fn)
	})
}

// StandsIn reports whether a proof may put the contract of fn for its calls.
func (p *Program) StandsIn(fn *ssa.Function) (stands bool) {
	p.Exclusively(func() { stands = p.hasStandIn(fn) })
	return stands
}

// hasStandIn is false for a function that writes, unless it is recursive. A contract does not say what is left alone, so the body tells a caller more.
func (p *Program) hasStandIn(fn *ssa.Function) bool {
	bodies := p.generatedCalls(fn, contract.Body)
	if len(bodies) == 0 {
		return false
	}
	e := p.conductOf(bodies[0].Call.StaticCallee())
	return !e.unknown && (!e.writes || e.reached[fn])
}

// anyOutcome stands for a call of the body.
func (f *function) anyOutcome(body *ssa.Function, args words) words {
	if f.conductOf(body).writes {
		f.Emit(ir.Instr{Kind: ir.Clobber, Args: args})
	}
	return f.anyWords(f.fn.Results)
}

// conduct is what a function and its callees may do beside returning numbers and strings.
type conduct struct {
	// writes includes returning memory, which may be new and lead to the caller's.
	writes bool
	// unknown is a call whose target depends on the caller, or has no body: the proof of a premise may assume too much of it.
	unknown bool
	reached map[*ssa.Function]bool
}

// maxReached bounds the work that one contract causes.
const maxReached = 500

func (p *Program) conductOf(fn *ssa.Function) *conduct {
	e := &conduct{reached: map[*ssa.Function]bool{}}
	e.writes = slices.ContainsFunc(p.Layouts.Regions(fn.Signature.Results()), (*ir.Region).Leads)
	for work := []*ssa.Function{fn}; len(work) > 0 && !e.unknown; work = work[1:] {
		if fn := work[0]; !e.reached[fn] && !p.onlyChecks(fn) {
			ensureBuilt(fn)
			e.reached[fn], e.unknown = true, len(fn.Blocks) == 0 || len(e.reached) > maxReached
			for in := range query.Instructions(fn) {
				work = append(work, e.note(in)...)
			}
		}
	}
	return e
}

// onlyChecks reports whether fn is a clause, whose own writes no proof gets past.
func (p *Program) onlyChecks(fn *ssa.Function) bool {
	c := p.generated(fn)
	return c != nil && breaches[c.Kind] != ""
}

func (e *conduct) note(in ssa.Instruction) (callees []*ssa.Function) {
	switch in := in.(type) {
	case *ssa.Store:
		_, own := variableOf(in.Addr).(*ssa.Alloc)
		e.writes = e.writes || !own
	case *ssa.MapUpdate:
		e.writes = true
	case *ssa.Go, *ssa.Send, *ssa.Select:
		e.unknown = true
	case ssa.CallInstruction:
		if builtin := query.Builtin(in.Common()); builtin != "" {
			e.unknown = e.unknown || builtin == "recover"
			e.writes = e.writes || !slices.Contains([]string{"len", "cap", "min", "max"}, builtin)
		} else if callee := in.Common().StaticCallee(); callee != nil {
			return []*ssa.Function{callee}
		} else {
			e.unknown = true
		}
	}
	return nil
}
