package facts

import "slices"

// reach says how much of memory some code may write beyond the slots that it lists.
type reach uint8

const (
	listed    reach = iota
	anything        // all but locks, which callbacks and libraries leave as they found them
	evenLocks       // all
)

// writes is the words that some code may change, other than in objects that it has made. It is immutable.
type writes struct {
	Reach reach
	Slots []slot
}

// maxSlots bounds the list, so that the top of a call graph costs no more than its bottom.
const maxSlots = 96

func (w writes) isEmpty() bool { return w.Reach == listed && len(w.Slots) == 0 }

func (w writes) covers(at slot) bool {
	return w.Reach == evenLocks || w.Reach == anything && !at.Region.Kept
}

// changes reports whether a word may be among them.
func (w writes) changes(at slot) bool {
	return !at.isLasting() && (w.covers(at) || slices.ContainsFunc(w.Slots, at.overlaps))
}

func (w writes) has(at slot) bool { return w.covers(at) || slices.Contains(w.Slots, at) }

func (w writes) with(at slot) writes {
	if w.has(at) {
		return w
	}
	w.Slots = append(slices.Clip(w.Slots), at)
	if len(w.Slots) > maxSlots && w.Reach == listed {
		return w.union(writes{Reach: anything})
	}
	return w
}

func (w writes) includes(other writes) bool {
	return w.Reach >= other.Reach && !slices.ContainsFunc(other.Slots, func(at slot) bool { return !w.has(at) })
}

func (w writes) union(other writes) writes {
	if w.isEmpty() {
		return other
	} else if len(w.Slots) > 0 && len(other.Slots) > 0 && &w.Slots[0] == &other.Slots[0] && len(w.Slots) >= len(other.Slots) && w.Reach >= other.Reach {
		return w
	}
	if other.Reach > w.Reach {
		w.Reach = other.Reach
		w.Slots = slices.DeleteFunc(slices.Clone(w.Slots), w.covers)
	}
	for _, at := range other.Slots {
		w = w.with(at)
	}
	return w
}
