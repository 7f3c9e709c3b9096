package cache

import (
	"crypto/sha256"
	"encoding/binary"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// digest is 128 bits of a hash.
type digest string

// encoder spells things so that no two have one spelling.
type encoder []byte

func (e encoder) digest() digest {
	sum := sha256.Sum256(e)
	return digest(sum[:16])
}

func (e *encoder) word(w uint64) { *e = binary.AppendUvarint(*e, w) }

func (e *encoder) number(numbers ...int) {
	for _, n := range numbers {
		e.word(uint64(n))
	}
}

func (e *encoder) text(texts ...string) {
	for _, text := range texts {
		e.number(len(text))
		*e = append(*e, text...)
	}
}

func (e *encoder) flag(flags ...bool) {
	for _, set := range flags {
		if *e = append(*e, 0); set {
			(*e)[len(*e)-1] = 1
		}
	}
}

// present spells whether something follows, and returns that.
func (e *encoder) present(follows bool) bool {
	e.flag(follows)
	return follows
}

func (e *encoder) constant(t term.Term) {
	e.number(int(t.Sort()))
	if e.word(t.Uint()); t.Sort() == term.Integer {
		e.text(t.String())
	}
}

// region needs no more, since distinct regions have distinct names.
func (e *encoder) region(r *ir.Region) {
	if e.present(r != nil) {
		e.text(r.Name, r.Format)
		e.number(int(r.Sort), int(r.Role))
		e.word(r.Limit)
		e.flag(r.Immutable, r.Kept, r.Universal, r.Typed)
	}
}

// header is what the engine may see of a function without entering it.
func (e *encoder) header(f *ir.Func) {
	e.text(f.Name, f.Unit)
	e.flag(f.Closure, f.AnyTarget, f.OnlyHanded, f.Unroll, f.Pure, f.Contract != nil)
	for _, regions := range [][]*ir.Region{f.Params, f.Results} {
		e.number(len(regions))
		for _, r := range regions {
			e.region(r)
		}
	}
}

func (e *encoder) dynamicType(t *ir.Type) {
	e.text(t.Name)
	e.word(t.ID)
	e.flag(t.Includes != nil, t.Overlaps != nil)
}

func (s *Store) object(o *heap.Object) digest {
	return s.objects.get(o, func() digest {
		var e encoder
		if e.present(o != nil) {
			for column := range o.Columns {
				e.flag(true)
				e.number(int(column.Offset))
				e.region(column.Region)
				e.text(column.Bytes)
				for row, word := range column.Words {
					e.flag(true)
					e.word(row)
					e.constant(word)
				}
				e.flag(false)
			}
		}
		return e.digest()
	})
}
