package heap

import (
	"cosym/internal/term"
)

// Refinement fills the lazy cells of an effect's terms from a context heap,
// and gives the effect's allocations new names.
//
// If f has the effect {*p -> LI(*q) + 1} and the caller's heap is {*a -> 41},
// then binding p to b and q to a refines the value to 42, and Compose gives
// {*a -> 41, *b -> 42}.
type Refinement struct {
	names   Names
	bind    Binding
	space   *Space
	resumed map[*Havoc]*Heap // the context at the start, under nil, and after each yield
	latest  *Heap
	// horizon is what an input of the effect may denote: all that the context had allocated.
	horizon ObjectID
	renamed map[ObjectID]ObjectID
	havocs  map[*Havoc]*Havoc
	sources map[*Source]*source
	terms   term.Substitution
}

// Binding gives the value of a symbol that is no lazy cell, such as a parameter.
// Where it returns the zero Term, the symbol is replaced by a new one like it.
type Binding func(app term.Term, args []term.Term) term.Term

// Refine prepares to read terms and effects in a context, in which it makes their allocations.
func Refine(context *Heap, names Names, bind Binding) *Refinement {
	r := &Refinement{
		names: names, bind: bind, space: context.Space, horizon: StaticLimit,
		renamed: map[ObjectID]ObjectID{}, havocs: map[*Havoc]*Havoc{}, sources: map[*Source]*source{},
	}
	if r.space.nextFresh > firstFresh {
		r.horizon = r.space.horizon()
	}
	for _, name := range names.Objects {
		switch {
		case !name.Allocated:
			r.renamed[name.ID] = r.space.horizon()
		case name.ID >= firstLocal:
			r.renamed[name.ID] = ObjectOf(context.AllocLocal())
		default:
			r.renamed[name.ID] = ObjectOf(context.Alloc())
		}
	}
	r.latest = context.Clone()
	r.resumed, r.terms = map[*Havoc]*Heap{nil: r.latest}, term.Substitution{App: r.app, Address: r.address}
	return r
}

// Resume says what the context was when the code that a Yield made way for had run.
func (r *Refinement) Resume(yield *Havoc, context *Heap) {
	r.latest = context.Clone()
	r.resumed[yield] = r.latest
}

// Term is the value of one of the effect's terms in the context.
func (r *Refinement) Term(t term.Term) term.Term {
	if !t.Valid() {
		return t
	}
	return r.terms.Apply(t)
}

// Terms is Term for each.
func (r *Refinement) Terms(terms []term.Term) []term.Term {
	refined := make([]term.Term, len(terms))
	for i, t := range terms {
		refined[i] = r.Term(t)
	}
	return refined
}

func (r *Refinement) app(app term.Term, args []term.Term) term.Term {
	symbol := app.Symbol()
	switch meaning := r.names.Meanings[symbol]; {
	case len(args) < 2:
		if bound := r.bind(app, args); bound.Valid() {
			return bound
		} else if meaning.Region == nil {
			return r.space.Table.Var(symbol.Name, symbol.Range)
		}
		return r.space.symbol(symbol.Name, meaning.Region, Invented, r.limit(newest(app))).Of()
	case meaning.Region.Immutable && meaning.After == nil:
		return r.latest.Read(meaning.Region, args[0], args[1])
	case meaning.After == nil || meaning.After.Yield:
		return r.resumed[meaning.After].Read(meaning.Region, args[0], args[1])
	default:
		return term.MapLeaves(args[0], func(column term.Term) term.Term {
			return r.space.lazyCell(r.havoc(meaning.After), meaning.Region, column, args[1])
		})
	}
}

func (r *Refinement) address(column term.Term) term.Term {
	if !MayBeFresh(column) {
		return column
	}
	return objectColumn{offset: uint16(column.Uint())}.address(r.renamed[ObjectOf(column)])
}

// limit translates a bound on what an address may denote.
func (r *Refinement) limit(id ObjectID) ObjectID { return max(r.horizon, r.renamed[id]) }

func (r *Refinement) havoc(v *Havoc) *Havoc {
	if r.havocs[v] == nil {
		r.havocs[v] = &Havoc{UpTo: r.limit(v.UpTo), Field: v.Field, Horizon: r.limit(v.Horizon)}
	}
	return r.havocs[v]
}

// Compose applies an effect to h, which is the context or what earlier effects have made of it.
func (r *Refinement) Compose(h *Heap, e *Effect) {
	if len(e.Steps) > 0 {
		r.compose(h, h.Clone(), e)
	}
}

func (r *Refinement) compose(h, before *Heap, e *Effect) {
	for _, s := range e.Steps {
		u := update{guard: r.Term(s.Guard)}
		if u.guard == term.False {
			continue
		}
		u.column, u.row, u.count, u.value = r.Term(s.Column), r.Term(s.Row), r.Term(s.Count), r.Term(s.Value)
		h.noteCode(s.Region, u.value)
		switch {
		case !u.column.Valid():
			h.forgetRegion(s.Region, r.havoc(s.Havoc))
		case s.Havoc != nil:
			u.havoc = r.havoc(s.Havoc)
			h.apply(s.Region, forgetEntry, u)
		case s.From != nil:
			u.from = r.source(s.From, before)
			h.copy(s.Region, u)
		case u.count.Valid() || !u.row.Valid():
			h.apply(s.Region, fillEntry, u)
		case u.guard == term.True:
			h.Write(s.Region, u.column, u.row, u.value)
		default:
			h.apply(s.Region, writeEntry, u)
		}
	}
}

func (r *Refinement) source(from *Source, before *Heap) *source {
	if r.sources[from] == nil {
		h := before.Clone()
		r.compose(h, before, from.Effect)
		r.sources[from] = &source{heap: h, region: from.Region, column: r.Term(from.Column), row: r.Term(from.Row)}
	}
	return r.sources[from]
}
