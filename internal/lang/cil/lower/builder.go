package lower

import (
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

type words = []ir.Value

// builder writes one function.
type builder struct {
	*ir.Builder
	*Program
	fn *ir.Func
	// received are the parameters of fn, even in the code of a callee that is written in place.
	received words
	// within is the method whose code is being lowered, if any.
	within *types.MethodDef
	offset int
	sites  map[siteKey]*ir.Site
}

// siteKey lets the copies of a finally block share their sites.
type siteKey struct {
	offset    int
	failure   ir.Failure
	exception string
}

// The ways to fail that only .NET has. The Message of a site is the type of its exception.
const (
	// Thrown is a throw in the code.
	Thrown   ir.Failure = "exception"
	Overflow ir.Failure = "overflow"
	// ArrayMismatch is a store that the type of an array forbids. Its operand is the array.
	ArrayMismatch ir.Failure = "array-type-mismatch"
)

var (
	yes, no, null = ir.Constant(term.True), ir.Constant(term.False), ir.Constant(term.Nil)
	zero          = ir.Int(0)
	truth         = []*ir.Region{layout.Bool}
	oneObject     = []*ir.Region{layout.Reference}
	long          = layout.Numbers[8]
)

func number(s term.Sort, v int64) ir.Value { return ir.Constant(term.Const(s, uint64(v))) }

// fixed is a condition that the lowering has decided.
func fixed(holds bool) ir.Value { return ir.Constant(term.Truth(holds)) }

func (p *Program) newBuilder(f *ir.Func) *builder {
	code := ir.NewBuilder(f)
	return &builder{Builder: code, Program: p, fn: f, received: code.Params, sites: map[siteKey]*ir.Site{}}
}

func (b *builder) eq(x, y ir.Value) ir.Value   { return b.Op(term.OpEq, x, y) }
func (b *builder) less(x, y ir.Value) ir.Value { return b.Op(term.OpSLt, x, y) }
func (b *builder) and(x, y ir.Value) ir.Value  { return b.Op(term.OpAnd, x, y) }
func (b *builder) or(x, y ir.Value) ir.Value   { return b.Op(term.OpOr, x, y) }
func (b *builder) add(x, y ir.Value) ir.Value  { return b.Op(term.OpAdd, x, y) }
func (b *builder) isSet(x ir.Value) ir.Value   { return b.Not(b.IsZero(x)) }

func (b *builder) times(x ir.Value, n int64) ir.Value { return b.Op(term.OpMul, x, ir.Int(n)) }

func (b *builder) ite(cond, x, y ir.Value) ir.Value { return b.Op(term.OpIte, cond, x, y) }

// like is a constant of the sort of x.
func (b *builder) like(x ir.Value, v int64) ir.Value { return number(b.Body.Sort(x), v) }

func (b *builder) wide(x ir.Value) ir.Value { return b.Resize(x, term.I64, true) }

func zeros(regions []*ir.Region) (values words) {
	for _, r := range regions {
		values = append(values, ir.Constant(r.Zero()))
	}
	return values
}

// either gives the words of one of two pieces of code.
func (b *builder) either(cond ir.Value, regions []*ir.Region, then, otherwise func() words) words {
	switch cond {
	case yes:
		return then()
	case no:
		return otherwise()
	}
	result := b.NewRegs(regions...)
	b.If(cond, func() { b.Set(result, then()...) }, func() { b.Set(result, otherwise()...) })
	return result
}

func (b *builder) opaque(what string, results []*ir.Region, operands words) words {
	return b.Emit(ir.Instr{Kind: ir.Opaque, Text: what, Args: operands}, results...)
}

// giveUp ends the path at something that is not modelled.
func (b *builder) giveUp(what string) {
	b.opaque(what, nil, nil)
	b.loseRest(what)
	b.End(ir.Instr{Kind: ir.Halt})
}

// loseRest lets the callers go on where an invariant is checked, since what they write afterwards counts too.
func (b *builder) loseRest(what string) {
	if !b.fn.Hidden {
		what = ir.Lost
	}
	b.If(b.ask(ir.IfTracking), func() { b.End(ir.Instr{Kind: ir.Return, Args: b.opaque(what, b.fn.Results, b.received)}) }, nil)
}

// require gives up unless a condition holds.
func (b *builder) require(cond ir.Value, what string) {
	if cond != yes {
		b.If(b.Not(cond), func() { b.giveUp(what) }, nil)
	}
}

func (b *builder) ask(question string, operands ...ir.Value) ir.Value {
	return b.Emit(ir.Instr{Kind: ir.Concrete, Text: question, Args: operands}, layout.Bool)[0]
}

// mayBeKnown is whether a word is a constant, or may turn out to be one where a contract of the facts stage is applied.
func (b *builder) mayBeKnown(word ir.Value) ir.Value {
	return b.or(b.ask(ir.IfKnown, word), b.ask(ir.IfFacts))
}

// leaveOpen is Choose, and marks a concrete run as one of several, whose results no proof may take for granted.
func (b *builder) leaveOpen(r *ir.Region, usual ir.Value) ir.Value {
	b.ask(ir.ForOrder)
	return b.Choose(r, usual)
}

// guess is leaveOpen for a value that the program may branch on, so that the runtime may leave the path of a concrete run.
func (b *builder) guess(r *ir.Region, usual ir.Value) ir.Value {
	b.If(b.ask(ir.IfTrying), func() { b.call(b.Library("Cosym.Runtime").Find("Inexact", 0), nil) }, nil)
	return b.leaveOpen(r, usual)
}

func (b *builder) site(failure ir.Failure, exception string) *ir.Site {
	key := siteKey{b.offset, failure, exception}
	if b.sites[key] == nil {
		b.sites[key] = &ir.Site{Failure: failure, Message: exception}
		if b.Position != nil {
			b.sites[key].Position = *b.Position
		}
	}
	return b.sites[key]
}

// check has the runtime throw an exception of the library unless a condition holds.
func (b *builder) check(cond ir.Value, failure ir.Failure, exception string, operands ...ir.Value) {
	if cond == yes {
		return
	}
	var params []*ir.Region
	var key []byte
	for _, operand := range operands {
		params, key = append(params, ir.Plain(b.Body.Sort(operand))), append(key, byte(b.Body.Sort(operand)))
	}
	site := b.site(failure, exception)
	site.Raise = b.helper("raise "+exception, string(key), params, exceptionRegions[1:], func(b *builder) {
		b.Return(thrown(b.construct(b.Library(exception).Find(".ctor", 0), nil).word())...)
	})
	b.Emit(ir.Instr{Kind: ir.Check, Site: site, Args: append(words{cond}, operands...)})
}

func (b *builder) checkNull(x ir.Value) {
	b.check(b.isSet(x), ir.NilDereference, "System.NullReferenceException", x)
}

func (b *builder) checkOverflow(fits ir.Value) { b.check(fits, Overflow, "System.OverflowException") }

// deref is the object that an item refers to, which must be one.
func (b *builder) deref(x item) ir.Value {
	if x.want(object); !x.present {
		b.checkNull(x.word())
	}
	return x.word()
}

func (b *builder) cell(c layout.Cell, at words) (column, row ir.Value) {
	column = at[0]
	for _, f := range c.Path {
		column = b.Field(column, f)
	}
	return column, b.add(b.times(at[1], c.Scale), ir.Int(c.Row))
}

// read loads a value from a column and a row.
func (b *builder) read(l *layout.Layout, at words) (value words) {
	for _, c := range l.Cells {
		column, row := b.cell(c, at)
		value = append(value, b.Load(c.Region, column, row))
	}
	return value
}

func (b *builder) write(l *layout.Layout, at, value words) {
	for i, c := range l.Cells {
		column, row := b.cell(c, at)
		b.Store(c.Region, column, row, value[i])
	}
}

// eachColumn visits the columns of a run of values, with the rows that the run has in each.
func (b *builder) eachColumn(t *types.Type, count ir.Value, visit func(c layout.Cell, rows ir.Value)) {
	for _, c := range b.Layouts.Of(t).Cells {
		if c.Row == 0 {
			visit(c, b.times(count, c.Scale))
		}
	}
}

// move copies a run of values, overlapping or not.
func (b *builder) move(t *types.Type, to, from words, count ir.Value) {
	b.eachColumn(t, count, func(c layout.Cell, rows ir.Value) {
		column, row := b.cell(c, to)
		fromColumn, fromRow := b.cell(c, from)
		b.copyRows(c.Region, c.Region, words{column, row}, words{fromColumn, fromRow}, rows)
	})
}

func (b *builder) copyRows(r, source *ir.Region, to, from words, count ir.Value) {
	b.Emit(ir.Instr{Kind: ir.Copy, Region: r, Source: source, Args: words{to[0], to[1], from[0], from[1], count}})
}

// temporary is the address of a new variable with a value.
func (b *builder) temporary(x item, t *types.Type) item {
	at := words{b.Alloc(), zero}
	b.write(b.Layouts.Of(t), at, b.wordsOf(x, t))
	return item{kind: managed, typ: t, words: at}
}

func invalid(what string) { md.Fail("invalid CIL (%s)", what) }
