package exec

import (
	"cmp"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// A smart merge keeps apart the states whose cursors are at different places, so that each reads its data at known indices.

// spread splits the states that wait at a loop's head by the value of its cursor, where that has
// moved by an unknown step towards a known bound that is near.
func (r *run) spread(f *frame, head *ir.Block) {
	for _, s := range f.take(head.Index) {
		values := term.Full(term.I64)
		reg, ok := cursorOf(f, head, s)
		if ok {
			values = s.Path.Range(s.Words[reg])
		}
		if values.Span >= maxPivots {
			f.send(head, s)
			continue
		}
		cursor := s.Words[reg]
		for i := uint64(0); s != nil; i++ {
			at, place := s, term.Const(cursor.Sort(), values.Lo+i)
			if s = nil; i < values.Span {
				at, s = r.fork(f, at, term.Eq(cursor, place))
			}
			if at != nil {
				at.Words[reg] = place
				f.send(head, at)
			}
		}
	}
}

// cursorOf finds the pivot that is all that keeps the test at a loop's head from being constant.
func cursorOf(f *frame, head *ir.Block, s *State) (cursor ir.Reg, ok bool) {
	if len(head.Next) != 2 || !testsLoop(head) {
		return 0, false
	}
	test := head.Instrs[len(head.Instrs)-1].Args[0]
	for _, in := range head.Instrs {
		if in.Kind != ir.Compute || test != (ir.Value{Reg: in.Dst[0]}) {
			continue
		}
		unknown := slices.DeleteFunc(slices.Clone(in.Args), func(v ir.Value) bool { return s.value(v).Valid() && s.value(v).IsConst() })
		if len(unknown) == 1 && slices.Contains(f.pivots(head.Live), unknown[0].Reg) {
			word := s.value(unknown[0])
			return unknown[0].Reg, word.Valid() && word.Sort() <= term.I64
		}
	}
	return 0, false
}

// holdBack returns the states whose cursor lags. The others wait at the head, to merge with them when they catch up.
func (f *frame) holdBack(loop *ir.Loop, states []*State, entry []term.Term) (lagging []*State) {
	for _, reg := range f.pivots(f.body.Blocks[loop.Head].Live) {
		if slices.ContainsFunc(states, func(s *State) bool { return !s.Words[reg].Valid() || !s.Words[reg].IsConst() }) {
			continue
		}
		byCursor := func(a, b *State) int { return cmp.Compare(a.Words[reg].Int(), b.Words[reg].Int()) }
		if least, most := slices.MinFunc(states, byCursor), slices.MaxFunc(states, byCursor); byCursor(least, most) < 0 {
			if start := entry[reg]; start.Valid() && start.IsConst() && least.Words[reg].Int() < start.Int() {
				least = most // it counts down
			}
			for _, s := range states {
				if byCursor(s, least) == 0 {
					lagging = append(lagging, s)
				} else {
					f.send(f.body.Blocks[loop.Head], s)
				}
			}
			return lagging
		}
	}
	return states
}
