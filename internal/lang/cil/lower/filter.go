package lower

import (
	"fmt"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// .NET asks all the filters on the stack before it runs any finally block, whereas the IR unwinds in one
// pass. So in a program with filters, each frame that can catch puts a record on a chain, and the first
// finally block or filter that an exception meets walks that chain: it is the first pass, run late.
// The exception then carries the answer. A filter is a function, which shares its variables through the record.
var (
	recordLink      = ir.NewRegion("frame.outer", term.Addr, ir.Storage, true)
	recordVariables = ir.NewRegion("frame.variables", term.Addr, ir.Storage, true)
	recordChooser   = ir.NewRegion("frame.chooser", term.I64, ir.Scalar, true)
	recordPosition  = &ir.Region{Name: "frame.position", ID: ir.Hash([]byte("frame.position")), Sort: term.I64, Kept: true}
	chainHead       = &ir.Region{Name: "frame.innermost", ID: ir.Hash([]byte("frame.innermost")), Sort: term.Addr, Role: ir.Reference, Kept: true}
	chain           = ir.Constant(chainID.Address())
	chooserParams   = []*ir.Region{recordLink, layout.Reference}
)

const chainID heap.ObjectID = 1

// twoPasses reports whether the program keeps the chain. The library's own filters only test types.
func (p *Program) twoPasses() bool {
	own, _ := p.Own()
	return slices.ContainsFunc(own, func(m *types.Module) bool { return p.surveyOf(m).filters })
}

// withoutChain writes code that the handlers around it cannot catch anything from, and returns the code that ends it.
func (b *builder) withoutChain() (restore func()) {
	if !b.twoPasses() {
		return func() {}
	}
	innermost := b.Load(chainHead, chain, zero)
	b.Store(chainHead, chain, zero, null)
	return func() { b.Store(chainHead, chain, zero, innermost) }
}

func (l *method) sharedWithFilters() map[int]bool {
	shared := map[int]bool{}
	for _, c := range l.Clauses {
		for i := c.Filter; c.Kind == md.Filter && i < c.Handler.Start; i++ {
			shared[l.variableOf(&l.Code[i])] = true
		}
	}
	return shared
}

func (l *method) enterProtected() {
	has := func(kind md.ClauseKind) bool {
		return slices.ContainsFunc(l.Clauses, func(c md.Clause) bool { return c.Kind == kind })
	}
	if !has(md.Filter) && (!has(md.Catches) || !l.twoPasses()) {
		return
	}
	record, shared := l.Alloc(), l.sharedWithFilters()
	for i, v := range l.variables {
		if shared[i] && v.typ != nil {
			l.Store(recordVariables, record, ir.Int(int64(i)), v.words[0])
		}
	}
	if l.record = &record; l.twoPasses() {
		l.Store(recordChooser, record, zero, ir.Int(int64(l.chooser().ID)))
		l.Store(recordLink, record, zero, l.Load(chainHead, chain, zero))
		l.Store(chainHead, chain, zero, record)
	}
}

func (l *method) leaveProtected() {
	if l.record != nil && l.twoPasses() {
		l.Store(chainHead, chain, zero, l.Load(recordLink, *l.record, zero))
	}
}

// notePosition tells the record which try blocks the code is in.
func (l *method) notePosition() {
	if l.record != nil && l.twoPasses() {
		innermost := slices.IndexFunc(l.Clauses, func(c md.Clause) bool { return c.Try.Contains(l.at.index) })
		l.Store(recordPosition, *l.record, zero, ir.Int(int64(innermost)))
	}
}

// chooser gives one more than the number of the clause that takes an exception, or 0.
func (l *method) chooser() *ir.Func {
	m, d, clauses, scope := l.subject, l.within, l.Clauses, l.scope
	f := l.helper("handlers of "+m.String(), m.Key, chooserParams, []*ir.Region{long}, func(b *builder) {
		position := b.Load(recordPosition, b.Params[0], zero)
		for i, c := range clauses {
			covers := no
			for k, inner := range clauses[:i+1] {
				if c.Try.Contains(inner.Try.Start) {
					covers = b.or(covers, b.eq(position, ir.Int(int64(k))))
				}
			}
			b.If(covers, func() {
				accepts := no
				switch c.Kind {
				case md.Catches:
					accepts = b.isInstance(made(nil, b.Params[1]), scope.Type(c.Class))
				case md.Filter:
					accepts = b.Call(b.filter(m, d, i), b.Params...)[0]
				}
				b.If(accepts, func() { b.Return(ir.Int(int64(i + 1))) }, nil)
			}, nil)
		}
		b.Return(zero)
	})
	return asClosure(f)
}

func (p *Program) filter(m *types.Method, d *types.MethodDef, clause int) *ir.Func {
	key := fmt.Sprint("filter ", clause, m.Key)
	if f := p.funcs[key]; f != nil {
		return f
	}
	owner := p.Func(m)
	f := &ir.Func{Name: owner.Name, Unit: owner.Unit, Position: owner.Position, Hidden: owner.Hidden, Params: chooserParams, Results: truth}
	p.methods[f] = m
	return p.register(key, f, func(b *builder) {
		l := b.newMethod(m, d)
		l.lower(l.Clauses[clause].Filter, func() {
			for i, t := range l.variableTypes() {
				l.variables = append(l.variables, variable{typ: t, inMemory: true, words: words{l.Load(recordVariables, l.Params[0], ir.Int(int64(i))), zero}})
			}
			l.inFilter = true
			l.push(made(l.Primitive(md.Object), l.Params[1]))
		})
	})
}

// firstPass finds the clause that will take an exception, unless that has been done.
func (l *method) firstPass(exception words) {
	if !l.twoPasses() {
		return
	}
	search := l.helper("first pass", "", oneObject, exceptionRegions[2:], func(b *builder) {
		lost := b.helper("unknown handlers", "", append([]*ir.Region{long}, chooserParams...), []*ir.Region{long}, func(b *builder) {
			b.giveUp("the handlers of a frame that a proof has forgotten")
		})
		record := b.NewRegs(chainHead)
		b.Set(record, b.Load(chainHead, chain, zero))
		restore := b.withoutChain()
		b.While(func() ir.Value { return b.isSet(record[0]) }, func() {
			clause := b.Emit(ir.Instr{Kind: ir.CallValue, Func: lost, Args: words{b.Load(recordChooser, record[0], zero), record[0], b.Params[0]}}, long)[0]
			b.If(b.isSet(clause), func() {
				restore()
				b.Return(record[0], clause)
			}, nil)
			b.Set(record, b.Load(recordLink, record[0], zero))
		})
		restore()
		b.Return(null, ir.Int(-1))
	})
	if !search.Unroll {
		search.Unroll = true
	}
	l.If(l.IsZero(exception[3]), func() { l.Set(exception[2:], l.Call(search, exception[1])...) }, nil)
}

func (l *method) filterAccepts(clause int, exception words) ir.Value {
	if l.twoPasses() {
		return l.and(l.eq(exception[2], *l.record), l.eq(exception[3], ir.Int(int64(clause+1))))
	}
	return l.Call(l.filter(l.subject, l.within, clause), *l.record, exception[1])[0]
}
