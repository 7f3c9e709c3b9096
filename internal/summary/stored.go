package summary

import (
	"fmt"

	"cosym/internal/cache"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// worthStoring is the effort below which building a form again costs about as much as reading it.
const worthStoring = 2000

// storable leaves out trees, whose nodes point into the trees of callees.
func (b *Builder) storable(k key) bool { return b.Cache != nil && k.form != tree }

func (k key) settings() string { return fmt.Sprint(k.form, k.depth) }

// recall returns nil if no stored form still holds.
func (b *Builder) recall(k key) *entry {
	if !b.storable(k) {
		return nil
	}
	stored, trace := cache.Get[tape](b.Cache, k.fn, k.settings())
	if trace == nil {
		return nil
	}
	c, e := &coder{tape: stored, trace: trace, into: term.NewTable()}, &entry{uses: trace.Uses}
	c.entry(e)
	c.into.Seal()
	return e
}

// remember also stores that there is no form, which often takes the whole budget to find out.
func (b *Builder) remember(k key, e *entry) {
	if !b.storable(k) || e.effort < worthStoring || b.Clock.Err() != nil {
		return
	}
	if c := (&coder{trace: b.Cache.Trace(k.fn, e.uses)}); c.trace != nil {
		if c.entry(e); !c.lost {
			cache.Put(c.trace, k.settings(), c.tape)
		}
	}
}

func (c *coder) entry(e *entry) {
	number(c, &e.expanded)
	number(c, &e.effort)
	list(c, &e.assumed, c.text)
	optional(c, &e.summary, c.summary)
}

func (c *coder) summary(s *exec.Summary) {
	c.function(&s.Func)
	number(c, &s.Precision)
	c.unknowns(&s.Unknowns)
	list(c, &s.Open, func(group *[]exec.Open) { list(c, group, c.open) })
	optional(c, &s.Returns, func(r *exec.Return) {
		number(c, &r.When)
		list(c, &r.Results, c.term)
		list(c, &r.Ranges, c.values)
		optional(c, &r.Effect, c.effect)
	})
	list(c, &s.Failures, c.ending)
	list(c, &s.Gaps, c.ending)
	number(c, &s.Size)
	list(c, &s.Sites, func(v *exec.Visit) {
		c.site(&v.Site)
		c.function(&v.Func)
	})
	list(c, &s.Cut, c.position)
}

func (c *coder) unknowns(u *exec.Unknowns) {
	list(c, &u.Params, c.term)
	list(c, &u.Links, func(l *smt.Link) {
		number(c, &l.Parent)
		c.term(&l.Cond)
		c.word(&l.Share)
	})
	list(c, &u.Names.Objects, func(n *heap.Name) {
		number(c, &n.ID)
		c.flag(&n.Allocated)
	})
	bySymbol(c, &u.Names.Meanings, func(m *heap.Meaning) {
		c.region(&m.Region)
		number(c, &m.Origin)
		c.havoc(&m.After)
	})
	bySymbol(c, &u.Classes, c.dynamicType)
	list(c, &u.Named, c.dynamicType)
	list(c, &u.Choices, func(choice *exec.Choice) {
		c.term(&choice.Value)
		c.term(&choice.Usual)
	})
}

func (c *coder) open(o *exec.Open) {
	number(c, &o.When)
	c.function(&o.Func)
	c.instrs.refer(c, &o.Instr, cache.Instrs)
	list(c, &o.Args, c.term)
	optional(c, &o.Effect, c.effect)
	c.havoc(&o.Yield)
	list(c, &o.Results, c.term)
	list(c, &o.Stack, c.frame)
}

func (c *coder) ending(e *exec.Ending) {
	number(c, &e.When)
	c.site(&e.Site)
	list(c, &e.Operands, c.term)
	number(c, &e.Kind)
	c.text(&e.What)
	list(c, &e.Stack, c.frame)
}

func (c *coder) effect(e *heap.Effect) {
	list(c, &e.Steps, func(s *heap.Step) {
		c.region(&s.Region)
		for _, t := range []*term.Term{&s.Guard, &s.Column, &s.Row, &s.Count, &s.Value} {
			c.term(t)
		}
		c.sources.code(c, &s.From, func(from **heap.Source) { optional(c, from, c.source) })
		c.havoc(&s.Havoc)
	})
}

func (c *coder) source(s *heap.Source) {
	optional(c, &s.Effect, c.effect)
	c.region(&s.Region)
	c.term(&s.Column)
	c.term(&s.Row)
}

// havoc keeps the exported fields, which are all that a heap.Refinement reads.
func (c *coder) havoc(v **heap.Havoc) {
	c.havocs.code(c, v, func(v **heap.Havoc) {
		optional(c, v, func(v *heap.Havoc) {
			number(c, &v.Origin)
			number(c, &v.UpTo, &v.Horizon)
			c.field(&v.Field)
			c.flag(&v.Yield)
		})
	})
}
