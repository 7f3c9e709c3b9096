package cache

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/ir"
)

// order hashes all that the engine can tell about positions: which comes
// first, and which share a file, a line or a column.
func (t *Trace) order() digest {
	sorted := make([]int, len(t.positions))
	for i := range sorted {
		sorted[i] = i
	}
	slices.SortFunc(sorted, func(i, j int) int {
		p, q := &t.positions[i], &t.positions[j]
		if p.File != q.File {
			return strings.Compare(p.File, q.File)
		}
		return cmp.Or(p.Line-q.Line, p.Column-q.Column, i-j)
	})
	var e encoder
	var last ir.Position
	for _, i := range sorted {
		p := t.positions[i]
		e.number(i)
		e.flag(p.File == last.File, p.File == last.File && p.Line == last.Line, p == last)
		last = p
	}
	return e.digest()
}

// Anchors ties the positions in a payload to their places among the Positions of its trace.
type Anchors map[Ref]ir.Position

// Relocation rewrites the positions in a payload. A payload goes through
// one before it is stored, to collect its Anchors, and through another after a hit.
type Relocation struct {
	Anchors Anchors
	// Lost says that some position could not be followed, so that the payload must not be used.
	Lost bool

	trace      *Trace
	collecting bool
}

// Anchor returns a Relocation that changes nothing, and collects Anchors.
func (t *Trace) Anchor() *Relocation {
	return &Relocation{Anchors: Anchors{}, trace: t, collecting: true}
}

// Relocate returns a Relocation that brings positions up to date.
func (t *Trace) Relocate(anchors Anchors) *Relocation { return &Relocation{Anchors: anchors, trace: t} }

// follow lists where the positions that match are now.
func (r *Relocation) follow(matches func(ir.Position) bool) (now []ir.Position) {
	if r.collecting {
		for part, t := range r.trace.withParts() {
			for i, p := range t.positions {
				if matches(p) {
					r.Anchors[Ref{part, i}] = p
				}
			}
		}
	}
	for ref, p := range r.Anchors {
		if matches(p) {
			now = append(now, Positions.At(r.trace, ref))
		}
	}
	return now
}

// Position rewrites a position.
func (r *Relocation) Position(p *ir.Position) {
	if r.collecting {
		if ref, found := Positions.Find(r.trace, *p); found {
			r.Anchors[ref] = *p
		}
	}
	for ref, was := range r.Anchors {
		if was == *p {
			*p = Positions.At(r.trace, ref)
			return
		}
	}
	r.Lost = r.Lost || *p != ir.Position{}
}

// mention takes in a column too, so that a full position does not pass for a short one.
var mention = regexp.MustCompile(`\S*:\d+`)

// Text rewrites the positions that a message gives in their Short form.
func (r *Relocation) Text(text *string) {
	for _, at := range slices.Backward(mention.FindAllStringIndex(*text, -1)) {
		head, short := (*text)[:at[1]], ""
		now := r.follow(func(p ir.Position) bool {
			before, matches := strings.CutSuffix(head, p.Short())
			if matches = matches && (before == "" || strings.ContainsAny(before[len(before)-1:], " (")); matches {
				short = p.Short()
			}
			return matches
		})
		if len(now) > 0 {
			// Files in two directories may have one name.
			r.Lost = r.Lost || slices.ContainsFunc(now, func(p ir.Position) bool { return p.Short() != now[0].Short() })
			*text = strings.TrimSuffix(head, short) + now[0].Short() + (*text)[len(head):]
		}
	}
}
