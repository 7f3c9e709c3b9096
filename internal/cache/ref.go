package cache

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Ref stands in a payload for something that its trace has met. After a hit it gives today's.
type Ref struct{ Part, Index int }

// List is the things of one kind that a trace has met itself.
type List[T comparable] func(*Trace) []T

// The lists.
var (
	Funcs     List[*ir.Func]    = func(t *Trace) []*ir.Func { return t.funcs.list }
	Types     List[*ir.Type]    = func(t *Trace) []*ir.Type { return t.types.list }
	Fields    List[*term.Field] = func(t *Trace) []*term.Field { return t.fields.list }
	Regions   List[*ir.Region]  = func(t *Trace) []*ir.Region { return t.regions.list }
	Positions List[ir.Position] = func(t *Trace) []ir.Position { return t.positions }
	Sites     List[*ir.Site]    = func(t *Trace) []*ir.Site { return t.sites }
	Instrs    List[*ir.Instr]   = (*Trace).instrs
)

func (t *Trace) instrs() (all []*ir.Instr) {
	for _, f := range t.bodies {
		for _, block := range f.Body().Blocks {
			for i := range block.Instrs {
				all = append(all, &block.Instrs[i])
			}
		}
	}
	return all
}

// Find looks for an item in a trace, and in those that it includes.
func (list List[T]) Find(t *Trace, item T) (ref Ref, found bool) {
	for i, part := range t.withParts() {
		if index := slices.Index(list(part), item); index >= 0 {
			return Ref{i, index}, true
		}
	}
	return Ref{}, false
}

// At undoes Find, in a trace that matches.
func (list List[T]) At(t *Trace, ref Ref) T {
	for i, part := range t.withParts() {
		if i == ref.Part {
			return list(part)[ref.Index]
		}
	}
	panic("a reference into another trace")
}

// All joins the lists of a trace and of those that it includes. In a trace that matches, each item has the same index.
func (list List[T]) All(t *Trace) (all []T) {
	for _, part := range t.withParts() {
		all = append(all, list(part)...)
	}
	return all
}
