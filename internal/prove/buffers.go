package prove

import (
	"fmt"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// guessBuffers is for a pointer to an array that a pass may replace with a larger one, where an array holds its own length and type.
func (s *session) guessBuffers() {
	for _, v := range s.Variables {
		if v.Region.Role != ir.Reference || v.Next == v.Head {
			continue
		}
		for _, a := range s.Accesses {
			if a.Store || !a.Region.Immutable || !a.Row.IsConst() || !slices.Contains(term.Leaves(a.Base), v.Head) {
				continue
			}
			of := func(array term.Term) term.Term { return s.read(memory{region: a.Region}, a.ColumnOf(array), a.Row) }
			if a.Region.Role == ir.Tag {
				s.add(term.Eq(of(v.Head), of(v.Entry)), v.Key, "keeps its type")
			}
			for i, n := range s.counters {
				if a.Region.Role == ir.Length && n.Region.Sort == a.Region.Sort {
					s.add(term.Le(n.Head, of(v.Head)), v.Key, fmt.Sprint("holds ", i))
				}
			}
		}
	}
}
