package heap

import (
	"maps"
	"slices"

	"cosym/internal/term"
)

// Scope collects what some terms and effects of one Space mention, which a Refinement must rename.
type Scope struct {
	// Size counts the terms and the steps.
	Size int
	// Symbols are in the order of first mention.
	Symbols []*term.Symbol

	// Constant, if not nil, is told of each constant.
	Constant func(term.Term)

	names     map[ObjectID]bool // true for an allocation, false for a horizon
	anyObject bool              // some address may denote any allocation
	terms     map[term.Term]bool
	symbols   map[*term.Symbol]bool
	sources   map[*Source]bool
}

// NewScope returns an empty Scope.
func NewScope() *Scope {
	return &Scope{names: map[ObjectID]bool{}, terms: map[term.Term]bool{}, symbols: map[*term.Symbol]bool{}, sources: map[*Source]bool{}}
}

// Add takes in terms. The zero Term is allowed.
func (s *Scope) Add(terms ...term.Term) {
	for _, t := range terms {
		switch {
		case !t.Valid():
		case t.IsConst():
			if s.Constant != nil {
				s.Constant(t)
			}
			if t.Sort() == term.Addr && MayBeFresh(t) {
				s.names[ObjectOf(t)] = true
			}
		case !s.terms[t]:
			s.terms[t] = true
			s.Size++
			s.Add(t.Args()...)
			if symbol := t.Symbol(); symbol != nil && !s.symbols[symbol] {
				s.symbols[symbol], s.Symbols = true, append(s.Symbols, symbol)
			}
			if t.Op() == term.OpApp && t.Sort() == term.Addr && MayBeFresh(t) {
				s.anyObject = true
				s.addHorizon(newest(t))
			}
		}
	}
}

func (s *Scope) addHorizon(id ObjectID) {
	if _, known := s.names[id]; !known && id >= firstFresh {
		s.names[id] = false
	}
}

// AddEffect takes in all that an effect mentions.
func (s *Scope) AddEffect(e *Effect) {
	for _, step := range e.Steps {
		s.addStep(step)
	}
}

func (s *Scope) addStep(step Step) {
	s.Size++
	s.Add(step.Guard, step.Column, step.Row, step.Count, step.Value)
	if step.Havoc != nil {
		s.addHorizon(step.Havoc.UpTo)
		s.addHorizon(step.Havoc.Horizon)
	}
	if from := step.From; from != nil && !s.sources[from] {
		s.sources[from] = true
		s.Add(from.Column, from.Row)
		s.AddEffect(from.Effect)
	}
}

// Names is a Scope as plain data.
type Names struct {
	Objects  []Name // oldest first
	Meanings map[*term.Symbol]Meaning
}

// Name is an allocation, or a horizon: a moment between allocations that bounds what an unknown address may denote.
type Name struct {
	ID        ObjectID
	Allocated bool
}

// Names says what the scope's symbols and addresses stand for in its space.
func (s *Scope) Names(space *Space) Names {
	names := Names{Meanings: map[*term.Symbol]Meaning{}}
	for _, symbol := range s.Symbols {
		meaning := space.Meaning(symbol)
		if names.Meanings[symbol] = meaning; meaning.After != nil {
			s.addHorizon(meaning.After.UpTo)
			s.addHorizon(meaning.After.Horizon)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(s.names)) {
		names.Objects = append(names.Objects, Name{id, s.names[id]})
	}
	return names
}
