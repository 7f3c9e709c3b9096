package object

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/term"
)

// Invariant is what holds of every object of a class that outside code can see.
type Invariant struct {
	*Class
	Level Level
	Facts []*Fact
	// Uses and Assumed are what the runs of the writers relied on.
	Uses    *exec.Uses
	Assumed []string
	// TrustedStreams is as in an Assumer.
	TrustedStreams bool

	// doubtful are the dropped facts that a dearer run may keep, or that the callers of a helper may restore.
	doubtful  []*Fact
	tentative bool
}

// Located reports whether the invariant is false of a copy of an object.
func (i *Invariant) Located() bool {
	return slices.ContainsFunc(i.Facts, func(f *Fact) bool { return f.located })
}

// ExcludesZero reports whether it says something of one of some fields that is false of an object of zeros.
func (i *Invariant) ExcludesZero(fields map[string]bool) bool {
	return slices.ContainsFunc(i.Facts, func(f *Fact) bool {
		return slices.ContainsFunc(f.words, func(k int) bool { return fields[i.Words[k].Name] }) && f.holds(i.zero()) != term.True
	})
}

// guesses are the facts, and the plain ones that they imply, which a loop may keep if it breaks those.
func (i *Invariant) guesses() []*Fact {
	all := slices.Clone(i.Facts)
	for k := 0; k < len(all) && i.tentative; k++ {
		for _, f := range all[k].weaker {
			if !f.conditional && !slices.Contains(all, f) {
				all = append(all, f)
			}
		}
	}
	return all
}

// Texts says what the facts are, and which fields never change.
func (i *Invariant) Texts() (texts []string) {
	for _, f := range i.Facts {
		texts = append(texts, "object "+f.Text)
	}
	for _, w := range i.Words {
		if w.Final {
			texts = append(texts, "object "+w.Name+" never changes")
		}
	}
	return slices.Compact(texts)
}

// Doubts reports whether the next level may have a fact about some of the fields, and about nothing but those and the others.
func (i *Invariant) Doubts(fields, others map[string]bool) bool {
	return i.Level == Quick && slices.ContainsFunc(i.doubtful, func(f *Fact) bool {
		return slices.ContainsFunc(f.words, func(k int) bool { return fields[i.Words[k].Name] }) &&
			!slices.ContainsFunc(f.words, func(k int) bool { return !fields[i.Words[k].Name] && !others[i.Words[k].Name] })
	})
}
