package heap

import (
	"maps"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Change describes some locations that may have been written: a cell, a column
// (no Row), part of a region (no Column), or what a Clobber covered (no Region).
type Change struct {
	Region      *ir.Region
	Column, Row term.Term
	Field       *term.Field
	Fresh       bool
	Havoc       *Havoc
}

// journal lists the changes on the paths that lead to a heap. It is nil until someone asks for it.
type journal struct {
	change        Change
	before, other *journal
}

// Bookmark is a place in the journal of a heap.
type Bookmark struct{ at *journal }

// Watch starts to record changes.
func (h *Heap) Watch() Bookmark {
	h.journal = &journal{before: h.journal}
	return Bookmark{h.journal}
}

// Unwatch stops the recording, unless it had started before the bookmark.
func (h *Heap) Unwatch(b Bookmark) {
	if b.at.before == nil {
		h.journal = nil
	}
}

func (h *Heap) record(c Change) {
	if h.journal != nil {
		h.journal = &journal{change: c, before: h.journal}
	}
}

func (j *journal) join(other *journal) *journal {
	if j == other {
		return j
	}
	return &journal{before: j, other: other}
}

// ChangesSince lists what may have been written since a heap that this one descends from was watched.
func (h *Heap) ChangesSince(b Bookmark) []Change {
	var changes []Change
	seen := map[*journal]bool{b.at: true, nil: true}
	for work := []*journal{h.journal}; len(work) > 0; {
		j := work[len(work)-1]
		if work = work[:len(work)-1]; !seen[j] {
			seen[j], work = true, append(work, j.before, j.other)
			if j.change != (Change{}) {
				changes = append(changes, j.change)
			}
		}
	}
	h.Space.Work += len(seen)
	slices.Reverse(changes)
	return changes
}

// Handed lists the addresses, of objects older than the mark, with which a Clobber covers what this havoc did.
func (v *Havoc) Handed(m Mark) (addresses []term.Term, everything bool) {
	for _, id := range slices.Sorted(maps.Keys(v.objects)) {
		if !m.Precedes(id) {
			addresses = append(addresses, id.Address())
		}
	}
	return addresses, v.UpTo >= firstFresh
}
