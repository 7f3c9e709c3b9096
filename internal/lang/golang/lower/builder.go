package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/term"
)

// words is a Go value.
type words = []ir.Value

// builder writes Go's operations as IR, in lowered and in generated functions alike.
type builder struct {
	*ir.Builder
	*Program
	fn *ir.Func
	// standsIn says that only the contract of the function is being written.
	standsIn bool
}

var (
	yes, no       = ir.Constant(term.True), ir.Constant(term.False)
	nilAddress    = ir.Constant(term.Nil)
	boolRegion    = ir.Plain(term.Bool)
	intRegion     = ir.Plain(term.I64)
	addressRegion = ir.Plain(term.Addr)
	anyType       = types.NewInterfaceType(nil, nil).Complete()
	stringType    = types.Typ[types.String]
)

func (b *builder) add(x, y ir.Value) ir.Value  { return b.Op(term.OpAdd, x, y) }
func (b *builder) sub(x, y ir.Value) ir.Value  { return b.Op(term.OpSub, x, y) }
func (b *builder) and(x, y ir.Value) ir.Value  { return b.Op(term.OpAnd, x, y) }
func (b *builder) or(x, y ir.Value) ir.Value   { return b.Op(term.OpOr, x, y) }
func (b *builder) eq(x, y ir.Value) ir.Value   { return b.Op(term.OpEq, x, y) }
func (b *builder) less(x, y ir.Value) ir.Value { return b.Op(term.OpSLt, x, y) }

func (b *builder) ite(cond, x, y ir.Value) ir.Value { return b.Op(term.OpIte, cond, x, y) }

func (b *builder) times(x ir.Value, n int64) ir.Value { return b.Op(term.OpMul, x, ir.Int(n)) }

func (b *builder) zero(t types.Type) words {
	var value words
	for _, w := range b.Layouts.Of(t).Words {
		value = append(value, ir.Constant(w.Mutable.Zero()))
	}
	return value
}

// variables are registers for a value that is set on several paths.
func (b *builder) variables(t types.Type) words { return b.NewRegs(b.Layouts.Regions(t)...) }

// anyWord may be any value of its region, and is zero in a concrete run.
func (b *builder) anyWord(r *ir.Region) ir.Value { return b.Choose(r, ir.Constant(r.Zero())) }

func (b *builder) anyWords(regions []*ir.Region) (chosen words) {
	for _, r := range regions {
		chosen = append(chosen, b.anyWord(r))
	}
	return chosen
}

// split takes apart the words of several values.
func (b *builder) split(ts []types.Type, all words) (values []words) {
	for _, t := range ts {
		n := len(b.Layouts.Of(t).Words)
		values, all = append(values, all[:n:n]), all[n:]
	}
	return values
}

func typesOf[V ssa.Value](values []V) (all []types.Type) {
	for _, v := range values {
		all = append(all, v.Type())
	}
	return all
}

func (b *builder) callModel(name string, args ...words) words {
	return b.Call(b.model(name), slices.Concat(args...)...)
}

// check fails unless cond holds, with the exception that the model raise makes of the operands.
func (b *builder) check(cond ir.Value, failure ir.Failure, raise string, operands ...ir.Value) *ir.Site {
	site := &ir.Site{Failure: failure, Raise: b.model(raise)}
	if b.Position != nil {
		site.Position = *b.Position
	}
	if cond != yes {
		b.Emit(ir.Instr{Kind: ir.Check, Site: site, Args: append(words{cond}, operands...)})
	}
	return site
}

func (b *builder) checkNotNil(word ir.Value) *ir.Site {
	raise := "nilAddress"
	if b.Body.Sort(word) != term.Addr {
		raise = "nilCode"
	}
	return b.check(b.Not(b.IsZero(word)), ir.NilDereference, raise, word)
}

func (b *builder) opaque(what string, result types.Type, operands words) words {
	return b.Emit(ir.Instr{Kind: ir.Opaque, Text: what, Args: operands}, b.Layouts.Regions(result)...)
}

// giveUp stands for the rest of the function being written, and gives its results.
func (b *builder) giveUp(what string) words {
	return b.Emit(ir.Instr{Kind: ir.Opaque, Text: what, Args: b.Params}, b.fn.Results...)
}

// fieldAddress is the pointer to a field of the struct that a pointer points to.
func (b *builder) fieldAddress(pointer words, f layout.Field) words {
	return words{b.Field(pointer[layout.Column], f.Selector), b.times(pointer[layout.Row], f.Rows)}
}

// elementAddress is the pointer to an element of an array or slice.
func (b *builder) elementAddress(base words, elem *layout.Layout, index ir.Value) words {
	return words{b.Field(base[layout.Column], term.Element), b.add(base[layout.Row], b.times(index, elem.Rows))}
}

func (b *builder) load(l *layout.Layout, pointer words, immutable bool) words {
	var value words
	switch l.Type.(type) {
	case *types.Struct:
		for _, f := range l.Fields {
			value = append(value, b.load(f.Layout, b.fieldAddress(pointer, f), immutable)...)
		}
	case *types.Array:
		value = words{b.Alloc()}
		b.copyRows(l, place{words{value[0], ir.Int(0)}, true}, place{pointer, immutable}, ir.Int(l.Rows))
	default:
		for _, w := range l.Words {
			value = append(value, b.Load(w.In(immutable), pointer[layout.Column], pointer[layout.Row]))
		}
	}
	return value
}

func (b *builder) store(l *layout.Layout, pointer, value words) {
	switch l.Type.(type) {
	case *types.Struct:
		for _, f := range l.Fields {
			b.store(f.Layout, b.fieldAddress(pointer, f), value[f.First:])
		}
	case *types.Array:
		if value[0] == nilAddress {
			b.clearRows(l, pointer, ir.Int(l.Rows))
		} else {
			b.copyRows(l, place{pointer, false}, place{words{value[0], ir.Int(0)}, true}, ir.Int(l.Rows))
		}
	default:
		for i, w := range l.Words {
			b.Store(w.Mutable, pointer[layout.Column], pointer[layout.Row], value[i])
		}
	}
}

// place is a pointer, and which kind of memory it points into.
type place struct {
	pointer   words
	immutable bool
}

func (b *builder) cellAddress(pointer words, c layout.Cell) words {
	column := pointer[layout.Column]
	for _, selector := range c.Path {
		column = b.Field(column, selector)
	}
	return words{column, b.times(pointer[layout.Row], c.Scale)}
}

func (b *builder) copyRows(l *layout.Layout, to, from place, rows ir.Value) {
	for _, c := range l.Cells() {
		b.copyRun(c.In(to.immutable), b.cellAddress(to.pointer, c), c.In(from.immutable), b.cellAddress(from.pointer, c), b.times(rows, c.Scale))
	}
}

func (b *builder) copyRun(region *ir.Region, to words, source *ir.Region, from words, count ir.Value) {
	b.Emit(ir.Instr{Kind: ir.Copy, Region: region, Source: source, Args: words{to[0], to[1], from[0], from[1], count}})
}

func (b *builder) clearRows(l *layout.Layout, pointer words, rows ir.Value) {
	for _, c := range l.Cells() {
		b.Emit(ir.Instr{Kind: ir.Clear, Region: c.Mutable, Args: append(b.cellAddress(pointer, c), b.times(rows, c.Scale))})
	}
}

// record stores values of the types in a new immutable object.
func (b *builder) record(ts []types.Type, values words) ir.Value {
	if len(values) == 0 {
		return nilAddress
	}
	object := b.Alloc()
	for i, w := range b.wordsOf(ts) {
		b.Store(w.Immutable, b.Field(object, b.Layouts.Slot(i)), ir.Int(0), values[i])
	}
	return object
}

func (b *builder) readRecord(ts []types.Type, object ir.Value) words {
	var values words
	for i, w := range b.wordsOf(ts) {
		values = append(values, b.Load(w.Immutable, b.Field(object, b.Layouts.Slot(i)), ir.Int(0)))
	}
	return values
}

func (p *Program) wordsOf(ts []types.Type) (all []layout.Word) {
	for _, t := range ts {
		all = append(all, p.Layouts.Of(t).Words...)
	}
	return all
}
