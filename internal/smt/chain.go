package smt

import (
	"encoding/binary"
	"slices"

	"cosym/internal/term"
)

// recentModels answers Sat when a model that served lately satisfies the query.
type recentModels struct {
	next   stage
	models []*term.Model // the most recently useful first
}

const keptModels = 8

func (s *recentModels) find(conjuncts []term.Term) *term.Model {
	for i, m := range s.models {
		if m.Holds(conjuncts...) {
			copy(s.models[1:], s.models[:i])
			s.models[0] = m
			return m
		}
	}
	return nil
}

func (s *recentModels) check(conjuncts []term.Term) Result {
	if m := s.find(conjuncts); m != nil {
		return Result{Sat, m}
	}
	result := s.next.check(conjuncts)
	if result.Answer == Sat {
		s.models = slices.Insert(s.models[:min(len(s.models), keptModels-1)], 0, result.Model)
	}
	return result
}

// independent solves apart the groups of conjuncts that share no symbol.
type independent struct{ next stage }

func (s *independent) check(conjuncts []term.Term) Result {
	whole := Result{Sat, term.NewModel()}
	for len(conjuncts) > 0 {
		symbols := conjuncts[0].Symbols()
		for before := uint64(0); before != symbols; {
			before = symbols
			for _, c := range conjuncts {
				if c.Symbols()&symbols != 0 {
					symbols |= c.Symbols()
				}
			}
		}
		group, rest := []term.Term{conjuncts[0]}, []term.Term(nil)
		for _, c := range conjuncts[1:] {
			if c.Symbols()&symbols != 0 {
				group = append(group, c)
			} else {
				rest = append(rest, c)
			}
		}
		switch part := s.next.check(group); {
		case part.Answer == Unsat:
			return part
		case part.Model == nil || whole.Model == nil:
			whole = Result{}
		default:
			whole.Answer = min(whole.Answer, part.Answer)
			whole.Model.Adopt(part.Model, symbols)
		}
		conjuncts = rest
	}
	return whole
}

// cache remembers the result for each group. An Unknown stands until much more effort is on offer.
type cache struct {
	next    *backend
	models  *recentModels
	results map[string]cached
}

type cached struct {
	Result
	offered, turn Effort
	glanced       bool
}

func (s *cache) check(conjuncts []term.Term) Result {
	slices.SortFunc(conjuncts, func(a, b term.Term) int { return int(a.ID()) - int(b.ID()) })
	var key []byte
	for _, c := range conjuncts {
		key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(c.ID())), c.Uint())
	}
	known, ok := s.results[string(key)]
	if ok && (known.Answer != Unknown || s.next.budget.Left < 2*known.offered && (s.next.glancing || !known.glanced)) {
		return known.Result
	}
	known.offered, known.glanced = s.next.budget.Left, s.next.glancing
	if m := s.models.find(conjuncts); m != nil {
		known.Result = Result{Sat, m}
	} else {
		known.Result = s.next.check(conjuncts, &known.turn)
	}
	if s.results == nil {
		s.results = map[string]cached{}
	}
	s.results[string(key)] = known
	return known.Result
}
