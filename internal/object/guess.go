package object

import (
	"fmt"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Fact is a condition on the words of one object.
type Fact struct {
	Text  string
	words []int
	holds func(instance) term.Term
	// weaker are the guesses that it implies, and that take its place if it is refuted.
	weaker []*Fact
	// names says that it gives the type in a word, and so decides the target of a call.
	names bool
	// conditional says that it holds only in some states.
	conditional bool
	// located says that it speaks of the object's address.
	located bool
}

// Limits that keep the number of guesses in the low hundreds.
const (
	maxNumbers   = 8
	maxConstants = 6
	maxGuards    = 6
)

// number is a word, or a sum of two, as 64 bits.
type number struct {
	text   string
	words  []int
	of     func(instance) term.Term
	length bool
}

// guesser lists the strongest facts about a class.
type guesser struct {
	*Class
	samples map[int][]term.Term // the constants that the makers leave in each word
	// These tell the states of an object apart.
	flags, nils []*Fact
}

func (c *Class) guess(samples map[int][]term.Term) (facts []*Fact) {
	g := &guesser{Class: c, samples: samples}
	g.findGuards()
	numbers := g.numbers()
	for i, x := range numbers {
		facts = append(append(facts, g.floor(x)), g.ceiling(x)...)
		for _, y := range numbers[:i] {
			if g.relates(x) && g.relates(y) {
				facts = append(facts, g.order(x, y), g.order(y, x))
			}
		}
	}
	for i, w := range c.Words {
		if w.Region.Nullable() && w.Region.Format == "" {
			facts = append(facts, g.guarded(g.set(i), g.flags, g.nils))
		} else if w.Region.Nullable() {
			facts = append(facts, g.set(i))
		}
		if tags := samples[i]; w.Region.Role == ir.Tag && w.Final && len(tags) == 1 {
			facts = append(facts, &Fact{Text: w.Name + " has one type", words: []int{i}, names: true, holds: func(o instance) term.Term {
				return term.Or(term.Eq(o.word(i), tags[0]), term.Eq(o.word(i), w.Region.Zero()))
			}})
		}
		switch w.Kind {
		case Self:
			facts = append(facts, g.self(i))
		case Condition:
			facts = append(facts, &Fact{Text: g.name(i), words: []int{i}, holds: func(o instance) term.Term { return o.word(i) }})
		}
	}
	return facts
}

// isMinor reports whether a fact is about a number that no check is likely to depend on.
func (c *Class) isMinor(f *Fact) bool {
	return slices.ContainsFunc(f.words, func(i int) bool {
		w := c.Words[i]
		return (w.Kind == Signed || w.Kind == Unsigned) && !w.Indexes && len(f.words) == 1 || w.Region.Format != "" && w.Region.Nullable()
	})
}

func (g *guesser) name(i int) string { return g.Words[i].Region.Word(g.Words[i].Name) }

func (g *guesser) numbers() (numbers []number) {
	for _, indexes := range []bool{true, false} {
		for i, w := range g.Words {
			length := w.Region.Role == ir.Length && w.Kind != Spare
			if w.Indexes != indexes || !length && w.Kind != Signed && w.Kind != Unsigned || !indexes && !w.Compared && (length || len(w.Constants) == 0) {
				continue
			}
			numbers = append(numbers, number{g.name(i), []int{i}, func(o instance) term.Term {
				switch {
				case w.Region.Sort == term.I64:
					return o.word(i)
				case w.Kind == Signed:
					return term.Convert(term.OpSExt, term.I64, o.word(i))
				}
				return term.Convert(term.OpZExt, term.I64, o.word(i))
			}, length})
		}
	}
	return numbers[:min(len(numbers), maxNumbers)]
}

func (g *guesser) relates(x number) bool {
	w := g.Words[x.words[0]]
	return w.Indexes || w.Compared && w.Region.Sort >= term.I32
}

func constant(n int64) number {
	return number{text: fmt.Sprint(n), of: func(instance) term.Term { return term.Int(n) }}
}

func compare(x number, operator string, y number, weaker ...*Fact) *Fact {
	test := map[string]func(a, b term.Term) term.Term{"<": term.Lt, "<=": term.Le, "==": term.Eq}[operator]
	return &Fact{
		Text: x.text + " " + operator + " " + y.text, words: slices.Concat(x.words, y.words), weaker: weaker,
		holds: func(o instance) term.Term { return test(x.of(o), y.of(o)) },
	}
}

func either(a, b *Fact) *Fact {
	return &Fact{
		Text: a.Text + " || " + b.Text, words: slices.Concat(a.words, b.words), conditional: true,
		holds: func(o instance) term.Term { return term.Or(a.holds(o), b.holds(o)) },
	}
}

func (g *guesser) sampled(x number) (constants []int64) {
	for _, sample := range g.samples[x.words[0]] {
		constants = append(constants, x.of(instance{word: func(int) term.Term { return sample }}).Int())
	}
	return constants
}

// floor is a chain of lower bounds.
func (g *guesser) floor(x number) *Fact {
	bound := compare(constant(1), "<=", x)
	if x.length {
		bound = g.guarded(bound, g.flags)
	} else {
		bound.weaker = []*Fact{compare(constant(0), "<=", x, compare(constant(-1), "<=", x))}
	}
	for _, n := range slices.Sorted(slices.Values(g.sampled(x))) {
		if n > 1 {
			bound = compare(constant(n), "<=", x, bound)
		}
	}
	return bound
}

// ceiling is a chain of upper bounds. The last says only that sums cannot wrap around.
func (g *guesser) ceiling(x number) (bound []*Fact) {
	var limits []int64
	if limits = g.sampled(x); !x.length {
		constants := g.Words[x.words[0]].Constants
		for _, n := range slices.Concat(g.Sizes, constants[:min(len(constants), maxConstants)]) {
			limits = append(limits, n-1, n)
		}
	}
	slices.Sort(limits)
	if !x.length {
		bound = []*Fact{compare(x, "<=", constant(ir.MaxLength))}
	}
	for _, n := range slices.Backward(slices.Compact(limits)) {
		if 0 <= n && n < ir.MaxLength {
			bound = []*Fact{compare(x, "<=", constant(n), bound...)}
		}
	}
	return bound
}

// order is a chain of ways in which x may be below y.
func (g *guesser) order(x, y number) *Fact {
	atMost := compare(x, "<=", y)
	if !y.length {
		return compare(x, "<", y, atMost)
	}
	if spare := y.words[0] + 1; spare < len(g.Words) && g.Words[spare].Kind == Spare {
		atMost.weaker = []*Fact{compare(x, "<=", number{text: "cap(" + g.Words[spare].Name + ")", words: []int{spare - 1, spare}, of: func(o instance) term.Term {
			return term.Add(y.of(o), o.word(spare))
		}})}
	}
	if x.length {
		return atMost
	}
	below := compare(x, "<", y)
	below.weaker = []*Fact{atMost, either(compare(y, "==", constant(0)), below)}
	return g.guarded(below, g.flags)
}

func (g *guesser) set(i int) *Fact {
	return &Fact{Text: g.name(i) + " != nil", words: []int{i}, holds: func(o instance) term.Term {
		return term.Not(term.Eq(o.word(i), g.Words[i].Region.Zero()))
	}}
}

func negated(f *Fact, text string) *Fact {
	return &Fact{Text: text, words: f.words, holds: func(o instance) term.Term { return term.Not(f.holds(o)) }}
}

func (g *guesser) findGuards() {
	var flags, others []*Fact
	for i, w := range g.Words {
		switch {
		case w.Region.Format != "":
		case w.Region.Sort == term.Bool:
			flag := &Fact{Text: w.Name, words: []int{i}, holds: func(o instance) term.Term { return o.word(i) }}
			flags = append(flags, flag, negated(flag, "!"+w.Name))
		case w.Region.Role == ir.Reference:
			others = append(others, negated(g.set(i), w.Name+" == nil"), g.set(i))
		case (w.Kind == Signed || w.Kind == Unsigned) && !w.Indexes:
			others = append(others, negated(g.set(i), w.Name+" == 0"))
		}
	}
	g.flags, g.nils = flags[:min(len(flags), maxGuards)], others[:min(len(others), maxGuards)]
}

// guarded lets a fact give way to those that hold only in some states.
func (g *guesser) guarded(f *Fact, guards ...[]*Fact) *Fact {
	for _, guard := range slices.Concat(guards...) {
		if !slices.ContainsFunc(f.words, func(i int) bool { return g.Words[i].Field == g.Words[guard.words[0]].Field }) {
			f.weaker = append(f.weaker, either(guard, f))
		}
	}
	return f
}

func (g *guesser) self(i int) *Fact {
	return &Fact{Text: fmt.Sprintf("%[1]s == nil || %[1]s is the object", g.name(i)), words: []int{i, i + 1}, located: true, holds: func(o instance) term.Term {
		if !o.column.Valid() {
			return term.True
		}
		return term.Or(term.Eq(o.word(i), term.Nil), term.And(term.Eq(o.word(i), o.column), term.Eq(o.word(i+1), o.row)))
	}}
}
