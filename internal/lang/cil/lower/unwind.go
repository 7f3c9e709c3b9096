package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
)

// exceptionRegions are those of Body.Caught: the origin, the object, and the frame and the clause that the first pass chose.
var exceptionRegions = []*ir.Region{long, layout.Reference, recordLink, long}

// thrown is the value of an exception that no first pass has seen.
func thrown(object ir.Value) words { return words{object, null, zero} }

// unwinding is the state of a pass that concerns exceptions.
type unwinding struct {
	landings map[spot]*ir.Block // by the number of the clause
	held     map[int]words      // the exception that each handler has in hand
	record   *ir.Value
	inFilter bool
}

// finallyCopy is a finally block as lowered for one way to leave its try block.
// With copies, no cycle runs through a finally block unless the source has one.
type finallyCopy struct {
	clause int
	outer  *finallyCopy
	then   func()
}

// around is the copy that holds an instruction outside some of the finally blocks of a spot.
func (l *method) around(index int, from *finallyCopy) spot {
	for from != nil && !l.Clauses[from.clause].Handler.Contains(index) {
		from = from.outer
	}
	return spot{index, from}
}

func (b *builder) caught() words {
	if b.Body.Caught == nil {
		b.Body.Caught = ir.Regs(b.NewRegs(exceptionRegions...))
	}
	values := make(words, len(b.Body.Caught))
	for i, reg := range b.Body.Caught {
		values[i].Reg = reg
	}
	return values
}

func (b *builder) resume(exception words) { b.End(ir.Instr{Kind: ir.Rethrow, Args: exception}) }

// handlerAt is where an exception at a spot goes, if the clauses before some number have declined it.
func (l *method) handlerAt(at spot, from int) *ir.Block {
	clause := from
	for clause < len(l.Clauses) && (l.inFilter || !l.Clauses[clause].Try.Contains(at.index)) {
		clause++
	}
	key := spot{index: clause}
	if clause < len(l.Clauses) {
		at = l.around(l.Clauses[clause].Try.Start, at.copy)
		key.copy = at.copy
	} else if !l.inFilter && (l.record == nil || !l.twoPasses()) {
		return nil
	}
	if l.landings == nil {
		l.landings, l.held = map[spot]*ir.Block{}, map[int]words{}
	}
	if l.landings[key] == nil {
		stack, handler := l.stack, l.Handler
		if l.Handler = nil; clause < len(l.Clauses) {
			l.Handler = l.handlerAt(at, clause+1)
		}
		l.landings[key] = l.aside(func() { l.land(clause, at.copy) })
		l.stack, l.Handler = stack, handler
	}
	return l.landings[key]
}

// land offers an exception to a clause, or if there are no more, lets it leave the function.
func (l *method) land(clause int, within *finallyCopy) {
	if l.inFilter {
		l.Return(no) // a filter that throws declines
		return
	} else if clause == len(l.Clauses) {
		l.leaveProtected()
		l.resume(l.caught())
		return
	}
	c := l.Clauses[clause]
	if l.held[clause] == nil {
		l.held[clause] = l.NewRegs(exceptionRegions...)
	}
	held := l.held[clause]
	if l.Set(held, l.caught()...); c.Kind != md.Catches {
		l.firstPass(held)
	}
	if l.stack = nil; c.Kind == md.Finally || c.Kind == md.Fault {
		l.Jump(l.edge(spot{c.Handler.Start, &finallyCopy{clause, within, func() { l.resume(held) }}}))
		return
	}
	accepts, class := no, l.Primitive(md.Object)
	err := md.Try(func() {
		if c.Kind == md.Filter {
			accepts = l.filterAccepts(clause, held)
		} else {
			class = l.scope.Type(c.Class)
			accepts = l.isInstance(made(nil, held[1]), class)
		}
	})
	if err != nil {
		l.giveUp(err.Error())
		return
	}
	l.push(made(class, held[1]))
	l.Branch(accepts, l.edge(spot{c.Handler.Start, within}), l.aside(func() { l.resume(held) }))
}

// leave goes to an instruction, through the finally blocks, from some clause on, of the try blocks that it leaves.
func (l *method) leave(target, from int) {
	l.stack = nil
	origin := l.at
	for clause := from; clause < len(l.Clauses); clause++ {
		if c := l.Clauses[clause]; c.Kind == md.Finally && c.Try.Contains(origin.index) && !c.Try.Contains(target) {
			l.Jump(l.edge(spot{c.Handler.Start, &finallyCopy{clause, l.around(c.Try.Start, origin.copy).copy, func() {
				defer func(at spot) { l.at = at }(l.at)
				l.at = origin
				l.leave(target, clause+1)
			}}}))
			return
		}
	}
	l.Jump(l.edge(l.around(target, origin.copy)))
}

func (l *method) endFinally() {
	if l.at.copy == nil {
		invalid("an endfinally outside a finally block")
	}
	l.at.copy.then()
}

func (b *builder) throw(x item) {
	exception, name := b.deref(x), "System.Exception"
	if x.typ != nil && x.typ.Def != nil {
		name = x.typ.Def.Name
	}
	b.End(ir.Instr{Kind: ir.Throw, Site: b.site(Thrown, name), Args: thrown(exception)})
}

func (l *method) rethrow() {
	clause := slices.IndexFunc(l.Clauses, func(c md.Clause) bool { return c.Kind <= md.Filter && c.Handler.Contains(l.at.index) })
	if l.held[clause] == nil {
		invalid("a rethrow outside a handler")
	}
	l.resume(slices.Concat(l.held[clause][:1], thrown(l.held[clause][1])))
}
