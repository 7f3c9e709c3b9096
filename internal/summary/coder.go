package summary

import (
	"maps"
	"slices"

	"cosym/internal/cache"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// tape is an entry with no pointers in it.
type tape struct {
	Words []uint64
	Texts []string
}

// coder writes values to a tape, or reads them from it. One function for each
// type does both, so that the two cannot disagree. Writing changes no value: workers share them.
type coder struct {
	tape
	trace *cache.Trace
	into  *term.Table // nil when writing
	// lost says that something could not be written.
	lost bool

	terms     met[term.Term]
	symbols   met[*term.Symbol]
	havocs    met[*heap.Havoc]
	sources   met[*heap.Source]
	funcs     met[*ir.Func]
	types     met[*ir.Type]
	fields    met[*term.Field]
	regions   met[*ir.Region]
	sites     met[*ir.Site]
	instrs    met[*ir.Instr]
	positions met[ir.Position]
}

func (c *coder) reading() bool { return c.into != nil }

// set gives a variable what has been read.
func set[T comparable](c *coder, variable *T, value T) {
	if c.reading() {
		*variable = value
	}
}

// exchange writes an item, or reads one in its place.
func exchange[T uint64 | string](c *coder, items *[]T, item T) T {
	if c.reading() {
		item, *items = (*items)[0], (*items)[1:]
	} else {
		*items = append(*items, item)
	}
	return item
}

func number[N ~int | ~int64 | ~uint8 | ~uint64](c *coder, numbers ...*N) {
	for _, n := range numbers {
		set(c, n, N(exchange(c, &c.Words, uint64(*n))))
	}
}

func (c *coder) word(w *uint64) { number(c, w) }

func (c *coder) text(text *string) { set(c, text, exchange(c, &c.Texts, *text)) }

// choice writes a truth value, or reads one in its place.
func (c *coder) choice(yes bool) bool {
	var word uint64
	if yes {
		word = 1
	}
	return exchange(c, &c.Words, word) == 1
}

func (c *coder) flag(flag *bool) { set(c, flag, c.choice(*flag)) }

func list[T any](c *coder, items *[]T, code func(*T)) {
	count := len(*items)
	if number(c, &count); c.reading() && count > 0 {
		*items = make([]T, count)
	}
	for i := range *items {
		code(&(*items)[i])
	}
}

func optional[T any](c *coder, pointer **T, code func(*T)) {
	if c.choice(*pointer != nil) {
		set(c, pointer, new(T))
		code(*pointer)
	}
}

func bySymbol[T any](c *coder, m *map[*term.Symbol]T, code func(*T)) {
	symbols := slices.SortedFunc(maps.Keys(*m), func(a, b *term.Symbol) int { return a.Index - b.Index })
	if list(c, &symbols, c.symbol); c.reading() {
		*m = map[*term.Symbol]T{}
	}
	for _, symbol := range symbols {
		value := (*m)[symbol]
		if code(&value); c.reading() {
			(*m)[symbol] = value
		}
	}
}

// met numbers the items whose identity matters, from 1.
type met[T comparable] struct {
	items   []T
	numbers map[T]int
}

// code spells an item out only the first time.
func (m *met[T]) code(c *coder, item *T, spell func(*T)) {
	var zero T
	if !c.choice(*item != zero) {
		return
	}
	known := m.numbers[*item]
	if number(c, &known); known > 0 {
		set(c, item, m.items[known-1])
		return
	}
	if spell(item); m.numbers == nil {
		m.numbers = map[T]int{}
	}
	m.items = append(m.items, *item)
	m.numbers[*item] = len(m.items)
}

// refer codes a part of the program by where the trace met it.
func (m *met[T]) refer(c *coder, item *T, among cache.List[T]) {
	m.code(c, item, func(item *T) {
		var ref cache.Ref
		if !c.reading() {
			var found bool
			ref, found = among.Find(c.trace, *item)
			c.lost = c.lost || !found
		}
		if number(c, &ref.Part, &ref.Index); c.reading() {
			*item = among.At(c.trace, ref)
		}
	})
}

func (c *coder) function(f **ir.Func)    { c.funcs.refer(c, f, cache.Funcs) }
func (c *coder) dynamicType(t **ir.Type) { c.types.refer(c, t, cache.Types) }
func (c *coder) site(s **ir.Site)        { c.sites.refer(c, s, cache.Sites) }
func (c *coder) position(p *ir.Position) { c.positions.refer(c, p, cache.Positions) }
func (c *coder) field(f **term.Field)    { c.fields.refer(c, f, cache.Fields) }

func (c *coder) region(r **ir.Region) {
	var sort term.Sort
	if *r != nil && *r == ir.Plain((*r).Sort) {
		sort = (*r).Sort
	}
	if number(c, &sort); sort != 0 {
		set(c, r, ir.Plain(sort))
	} else {
		c.regions.refer(c, r, cache.Regions)
	}
}

func (c *coder) frame(f *exec.Frame) {
	c.function(&f.Func)
	c.position(&f.Position)
}

func (c *coder) values(r *term.Range) {
	number(c, &r.Sort)
	number(c, &r.Lo, &r.Span)
}

func (c *coder) symbol(s **term.Symbol) {
	c.symbols.code(c, s, func(s **term.Symbol) {
		var plain term.Symbol
		if !c.reading() {
			plain = **s
		}
		c.text(&plain.Name)
		c.flag(&plain.AsOldAsOwner)
		if c.values(&plain.Range); c.reading() {
			*s = c.into.Symbol(plain.Name, plain.Range)
			(*s).AsOldAsOwner = plain.AsOldAsOwner
		}
	})
}

func (c *coder) term(t *term.Term) {
	c.terms.code(c, t, func(t *term.Term) {
		var p term.Parts
		if !c.reading() && t.IsConst() {
			p.Sort, p.K = t.Sort(), t.Uint()
			c.lost = c.lost || term.Const(p.Sort, p.K) != *t // it is wider than a word
		} else if !c.reading() {
			p = t.Parts()
		}
		number(c, &p.Op)
		number(c, &p.Sort)
		if number(c, &p.K); p.Op == term.OpConst {
			set(c, t, term.Const(p.Sort, p.K))
			return
		}
		list(c, &p.Args, c.term)
		list(c, &p.Coefs, c.word)
		c.symbol(&p.Symbol)
		if c.field(&p.Field); c.reading() {
			*t = c.into.Restore(p)
		}
	})
}
