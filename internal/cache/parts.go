package cache

import (
	"iter"

	disk "github.com/rogpeppe/go-internal/cache"

	"cosym/internal/exec"
	"cosym/internal/ir"
)

// partKey is a stored part, as it is replayed from one function.
type partKey struct {
	root *ir.Func
	hash digest
}

// part is the trace of runs that others include, or nil if there can be none.
func (v *View) part(root *ir.Func, uses *exec.Uses) *Trace {
	return v.parts.get(uses, func() *Trace { return v.Trace(root, uses) })
}

// hash names a complete trace by its content.
func (t *Trace) hash() digest {
	t.hashing.Do(func() {
		var e encoder
		for _, s := range t.steps {
			e.number(int(s.Kind), s.Func, s.Type, s.Class)
			e.word(s.ID)
			e.flag(s.Concrete)
			e.text(s.Name, string(s.Digest))
		}
		e.text(string(t.order()))
		t.hashed = e.digest()
	})
	return t.hashed
}

func (v *View) partID(hash digest) disk.ActionID { return idOf[[]step](v.store, string(hash)) }

// saveParts writes the traces that t includes, each once.
func (t *Trace) saveParts() {
	for _, part := range t.parts {
		part.saving.Do(func() {
			part.saveParts()
			write(t.view.store, t.view.partID(part.hash()), part.steps)
		})
	}
}

// loadPart returns the uses of a stored part, or nil unless it still holds.
func (v *View) loadPart(key partKey) *exec.Uses {
	return v.loaded.get(key, func() *exec.Uses {
		steps, found := read[[]step](v.store, v.partID(key.hash))
		if !found {
			return nil
		}
		t := v.replay(key.root, steps)
		if t == nil || t.hash() != key.hash {
			return nil
		}
		t.saving.Do(func() {})
		return v.parts.get(t.Uses, func() *Trace { return t }).Uses
	})
}

// withParts gives the trace and all that it includes, each once, the nearest first.
func (t *Trace) withParts() iter.Seq2[int, *Trace] {
	return func(yield func(int, *Trace) bool) {
		all, seen := []*Trace{t}, map[partKey]bool{}
		for i := 0; i < len(all) && yield(i, all[i]); i++ {
			for _, part := range all[i].parts {
				// Equal parts are one after a hit, so they must count as one before it.
				if key := (partKey{part.funcs.list[0], part.hash()}); !seen[key] {
					all, seen[key] = append(all, part), true
				}
			}
		}
	}
}
