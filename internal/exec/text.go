package exec

import (
	"encoding/binary"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

const (
	// exactRows is the longest comparison of unknown length that is spelled out in full.
	exactRows = 64
	// prefixRows is how much of a longer one is: enough for small inputs, and sound for all.
	prefixRows = 8
	// relatedKeys bounds the earlier keys that a new one is compared with. Fewer facts are still true facts.
	relatedKeys = 96
)

// constantRun reads words that are constants, or that a model, if there is one, gives values.
func constantRun(h *heap.Heap, r *ir.Region, column, row, count term.Term, values *term.Model) (text []byte, ok bool) {
	if !count.IsConst() || count.Uint() > 1<<30 {
		return nil, false
	}
	for i := range count.Int() {
		b := h.Read(r, column, term.Add(row, term.Int(i)))
		if values != nil {
			b = values.Value(b)
		} else if !b.IsConst() {
			return nil, false
		}
		if text = append(text, byte(b.Uint())); r.Sort > term.I8 {
			text = binary.AppendUvarint(text, b.Uint()>>8)
		}
	}
	return text, true
}

// mismatch finds where two runs first differ; at is two locations and a count. The first is read in home.
func (r *run) mismatch(s *State, home *heap.Heap, region *ir.Region, at [5]term.Term) term.Term {
	count := at[4]
	if at[0] == at[2] && at[1] == at[3] {
		return count
	}
	firstSide := &State{Path: s.Path, Heap: home}
	differs := func(i term.Term) term.Term {
		r.spend(4)
		return term.Not(term.Eq(firstSide.read(region, at[0], term.Add(at[1], i)), s.read(region, at[2], term.Add(at[3], i))))
	}
	if _, most := s.Path.Range(count).Signed(); count.IsConst() || most <= exactRows {
		var stops []term.Term
		first := count
		for i := range most {
			stop := term.And(term.Lt(term.Int(i), count), differs(term.Int(i)))
			if stop == term.True {
				first = term.Int(i)
				break
			}
			stops = append(stops, stop)
		}
		for i, stop := range slices.Backward(stops) {
			first = term.Ite(stop, term.Int(int64(i)), first)
		}
		return first
	}
	r.Approximate = r.Approximate || r.isolating
	first, ok := r.mismatches[at]
	if !ok {
		if r.mismatches == nil {
			r.mismatches = map[[5]term.Term]term.Term{}
		}
		first = r.Space.Table.Var("mismatch", term.Unsigned(term.I64, 0, 2*ir.MaxLength))
		r.mismatches[at] = first
		r.Space.Fix()
	}
	facts := term.And(
		term.Or(term.Eq(first, count), term.And(term.Lt(first, count), differs(first)), term.Lt(count, term.Int(0))),
		term.Implies(term.And(term.Eq(at[0], at[2]), term.Eq(at[1], at[3])), term.Le(count, first)))
	for i := range int64(prefixRows) {
		facts = term.And(facts, term.Implies(term.Lt(term.Int(i), first), term.Not(differs(term.Int(i)))))
	}
	s.Path.Assume(s.Path.Decide(term.Or(term.Le(first, count), term.Lt(count, term.Int(0)))))
	s.Path.Assume(facts)
	return first
}

// key numbers a value: a constant by a hash of it, and any other by a symbol that is tied to the keys before it.
func (r *run) key(f *frame, s *State, in *ir.Instr) term.Term {
	if in.Region != nil && r.Mode == Concrete && r.Guide == nil {
		if text, ok := s.Heap.Text(in.Region, s.value(in.Args[0]), s.value(in.Args[1]), s.value(in.Args[2])); ok {
			r.spend(stepsPerSymbolic)
			return term.Int(int64(ir.Hash([]byte(text))))
		}
	}
	k := Key{Region: in.Region, Words: make([]term.Term, len(in.Args))}
	var content []byte
	constant := true
	for i, arg := range in.Args {
		k.Words[i] = r.operand(s, arg)
		if constant = constant && k.Words[i].IsConst(); k.Words[i].Sort() == term.Addr {
			r.Space.Fix() // its number is that of the address
		}
		if content = binary.LittleEndian.AppendUint64(content, k.Words[i].Uint()); k.Words[i].IsLarge() {
			content = append(content, k.Words[i].String()...)
		}
	}
	if k.Region != nil {
		content, constant = constantRun(s.Heap, k.Region, k.Words[0], k.Words[1], k.Words[2], r.Guide)
		if r.Guide != nil {
			r.Observer.Compared(f.place(), s.Heap.Read(k.Region, k.Words[0], k.Words[1]), len(content), "")
		}
	}
	if r.spend(stepsPerSymbolic); constant {
		if k.Number = term.Int(int64(ir.Hash(content))); !r.symbolic() {
			return k.Number
		}
	}
	r.Approximate = r.Approximate || r.isolating
	earlier := r.Keys[max(0, len(r.Keys)-relatedKeys):]
	i := slices.IndexFunc(earlier, func(o Key) bool { return o.Region == k.Region && slices.Equal(o.Words, k.Words) })
	if i >= 0 && !constant {
		k.Number = earlier[i].Number
	} else if !constant {
		k.Number = r.Space.Table.Var("key", term.Full(term.I64))
	}
	for _, o := range earlier {
		if same := term.Eq(o.Number, k.Number); !same.IsConst() && o.comparable(k) && r.symbolic() {
			s.Path.Assume(s.Path.Decide(term.Eq(same, r.sameKey(s, o, k))))
		}
	}
	if i < 0 && r.coversChoices() {
		k.Heap = s.Heap.Clone()
		r.Keys = append(r.Keys, k)
	}
	return k.Number
}

func (k Key) comparable(o Key) bool {
	return k.Region == o.Region && slices.EqualFunc(k.Words, o.Words, func(a, b term.Term) bool { return a.Sort() == b.Sort() })
}

func (r *run) sameKey(s *State, a, b Key) term.Term {
	if a.Region == nil {
		same := term.True
		for i, word := range a.Words {
			same = term.And(same, term.Eq(word, b.Words[i]))
		}
		return same
	}
	count, sameLength := a.Words[2], s.Path.Decide(term.Eq(a.Words[2], b.Words[2]))
	if sameLength == term.False {
		return term.False
	} else if b.Words[2].IsConst() {
		count = b.Words[2]
	}
	// The earlier key may be from another path, whose text this heap does not have.
	first := r.mismatch(s, a.Heap, a.Region, [5]term.Term{a.Words[0], a.Words[1], b.Words[0], b.Words[1], count})
	return term.And(sameLength, term.Eq(first, count))
}
