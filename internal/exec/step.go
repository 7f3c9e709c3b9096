package exec

import (
	"cmp"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// runBlock is the transfer function: it takes a state from an instruction to the end of its block.
// A concrete run, which has no other state to wait for, goes straight on to the next.
func (r *run) runBlock(f *frame, block *ir.Block, from int, s *State) {
	if r.symbolic() {
		r.spend(len(block.Instrs) * stepsPerSymbolic)
	} else {
		r.spend(len(block.Instrs))
	}
	for i := from; i < len(block.Instrs); i++ {
		i = term.Fold(block.Steps, i, s.Words, !r.symbolic())
		in := &block.Instrs[i]
		f.block, f.instr = block, in
		switch in.Kind {
		case ir.Compute:
			var args [3]term.Term
			for k, arg := range in.Args {
				args[k] = s.value(arg)
			}
			if in.Op == term.OpIte && !args[0].IsConst() && args[1].Sort() == term.Integer {
				args[0] = s.Path.Decide(args[0]) // such a choice mostly clamps an index that is in bounds
			}
			result := term.Apply(in.Op, f.body.Regs[in.Dst[0]].Sort, args[0], args[1], args[2])
			if s.Words[in.Dst[0]] = result; result.IsLarge() {
				r.spend(stepsPerEffort + result.Big().BitLen()/16)
			}
		case ir.Move:
			var buffer [8]term.Term
			words := buffer[:0]
			for _, arg := range in.Args {
				words = append(words, s.value(arg))
			}
			s.set(in.Dst, words)
		case ir.Field:
			s.Words[in.Dst[0]] = term.FieldOf(r.operand(s, in.Args[0]), in.Field)
		case ir.Load:
			column := r.operand(s, in.Args[0])
			s.Words[in.Dst[0]] = s.read(in.Region, column, r.rowOf(s, in, column))
			if r.tree != nil {
				r.notePointer(s, in.Region, s.Words[in.Dst[0]])
			} else if r.watching() {
				r.noteAccess(f, s, in, s.Words[in.Dst[0]])
			}
		case ir.Store:
			s.Heap.Write(in.Region, r.operand(s, in.Args[0]), r.operand(s, in.Args[1]), s.value(in.Args[2]))
			if r.watching() {
				r.noteAccess(f, s, in, s.value(in.Args[2]))
			}
		case ir.Check:
			if !r.check(f, s, in) {
				return
			}
		case ir.Jump:
			if r.symbolic() {
				f.send(block.Next[0], s)
			} else {
				block, i = block.Next[0], -1
				r.spend(len(block.Instrs))
			}
		case ir.Branch:
			if cond := s.value(in.Args[0]); cond.IsConst() && !r.symbolic() && r.Observer == nil && r.Tracer == nil {
				block, i = block.Next[1-cond.Uint()], -1
				r.spend(len(block.Instrs))
			} else {
				r.branch(f, s, cond)
			}
		case ir.Return:
			if f.watch != nil && !r.leavePure(f, s) {
				return
			}
			if s.Words = r.operands(s, in.Args); r.Tracer != nil {
				r.Tracer.Returned(f.fn, s)
			}
			f.returns = append(f.returns, s)
		case ir.Call, ir.CallValue, ir.Invoke, ir.Dispatch:
			f.index = i
			inUse := len(r.scratch.words)
			after := r.callFrom(f, s, in, r.operands(s, in.Args))
			if r.scratch.words = r.scratch.words[:inUse]; len(after) == 0 {
				return
			}
			for _, other := range after[1:] {
				r.runBlock(f, block, i+1, other)
			}
			s = after[0]
		default:
			if !r.stepRare(f, s, in) {
				return
			}
		}
	}
}

// read drops from a word the aliases and merges that the path has ruled out.
func (s *State) read(region *ir.Region, column, row term.Term) term.Term {
	word := s.Heap.Read(region, column, row)
	if word.Op() == term.OpIte {
		return s.Path.Simplify(word)
	}
	return word
}

func (s *State) set(regs []ir.Reg, words []term.Term) {
	for i, reg := range regs {
		s.Words[reg] = words[i]
	}
}

// stepRare runs the instructions that are not in the hot loop, and reports whether the state goes on.
func (r *run) stepRare(f *frame, s *State, in *ir.Instr) bool {
	var result term.Term
	arg := func(i int) term.Term { return r.operand(s, in.Args[i]) }
	if r.isolating && (in.Kind == ir.Clobber || in.Kind == ir.Hole || in.Kind == ir.Concrete && len(in.Args) > 0 && !arg(0).IsConst() || r.Mode == Search && (in.Kind == ir.Key || in.Kind == ir.Mismatch && !arg(4).IsConst())) {
		r.leave(f, s, in, s.values(in.Args)) // these need all that the caller's run has seen
		return true
	}
	switch in.Kind {
	case ir.Alloc:
		result = s.Heap.Alloc()
		r.spend(stepsPerEffort)
	case ir.Local:
		result = r.local(f, s, in)
	case ir.Copy:
		if !r.symbolic() && s.Heap.CopyText(in.Region, arg(0), arg(1), in.Source, arg(2), arg(3), arg(4)) {
			break
		}
		s.Heap.Copy(in.Region, arg(0), arg(1), in.Source, arg(2), arg(3), arg(4))
		if r.watching() && arg(4) == term.Int(1) { // as when one element is appended
			r.noteAccess(f, s, in, s.Heap.Read(in.Region, arg(0), arg(1)))
		}
	case ir.Clear:
		if len(in.Args) == 1 {
			s.Heap.Fill(in.Region, arg(0), term.Term{}, term.Term{}, in.Region.Zero())
		} else {
			s.Heap.Fill(in.Region, arg(0), arg(1), arg(2), in.Region.Zero())
		}
	case ir.Mismatch:
		at := [5]term.Term{arg(0), arg(1), arg(2), arg(3), arg(4)}
		if result = r.mismatch(s, s.Heap, in.Region, at); r.Guide != nil {
			r.noteComparison(f, s, in.Region, at)
		}
	case ir.Key:
		result = r.key(f, s, in)
	case ir.Is:
		result = r.is(arg(0), in.Type)
	case ir.Context:
		result = f.context
	case ir.Concrete:
		result = r.answer(s, in)
	case ir.Choose:
		if result = s.value(in.Args[0]); r.coversChoices() {
			usual := result
			// What is immutable may as well be a copy, which spares each read the cases of all allocations.
			register := f.body.Regs[in.Dst[0]]
			result = r.Space.Var(register.Region.Word(cmp.Or(register.Variable, "choice")), register.Region, heap.Invented, register.Role != ir.Text && in.Text != ir.Apart)
			if in.Text == ir.ForInput {
				r.noteHavoc(s, result)
			}
			r.Choices = append(r.Choices, Choice{result, usual})
		} else if in.Text == ir.Unknowable {
			result = r.Space.Table.Var(in.Text, term.Full(result.Sort()))
		} else if r.Guide != nil {
			result = r.Guide.Value(result)
		}
	case ir.Assume:
		if r.Stepper != nil && in.IsMark() {
			r.Stepper.Reached(in, f.depth, s)
		}
		return r.assume(s, in)
	case ir.Claim:
		result = term.Truth(r.granted[in] == f)
	case ir.Suppose:
		return r.suppose(f, s, in)
	case ir.All, ir.Count:
		result = r.quantify(f, s, in)
	case ir.Hole:
		return r.hole(f, s, in)
	case ir.Clobber:
		return r.letWrite(f, s, in)
	case ir.Object:
		return r.announce(s, in)
	case ir.Opaque:
		return r.opaque(f, s, in, s.values(in.Args), Unmodelled, in.Text)
	case ir.Print:
		return r.print(f, s, in)
	case ir.Throw:
		r.throw(f, s, in)
	case ir.Rethrow:
		r.unwind(f, s, s.values(in.Args))
	case ir.Halt:
		if f.inClause { // the real program would go on
			r.gap(f, s, Unmodelled, "a contract that may end the program or wait for ever")
		} else if r.coversChoices() {
			break
		} else if len(in.Args) == 0 {
			r.gap(f, s, Blocked, "the program waits for ever")
		} else {
			r.Status = arg(0)
		}
	}
	if result.Valid() {
		s.Words[in.Dst[0]] = result
	}
	return true
}

// local allocates, and in a concrete run frees what the same instruction made on the pass before.
func (r *run) local(f *frame, s *State, in *ir.Instr) term.Term {
	address := s.Heap.AllocLocal()
	if earlier := s.Words[in.Dst[0]]; earlier.Valid() && !r.symbolic() {
		for i := range f.locals {
			if f.locals[i] == earlier {
				s.Heap.Free(earlier)
				f.locals[i] = address
				return address
			}
		}
	}
	if f.work == nil { // paths that return one by one share the frame
		f.locals = append(f.locals, address)
	}
	return address
}

// fork splits a state on a condition. A side that cannot happen is nil.
func (r *run) fork(f *frame, s *State, cond term.Term) (yes, no *State) {
	if !cond.IsConst() && r.watching() {
		r.Tested = append(r.Tested, cond)
	}
	switch cond = s.Path.Decide(cond); {
	case cond == term.True:
		return s, nil
	case cond == term.False:
		return nil, s
	case r.Guide != nil:
		return r.follow(f, s, cond)
	case !r.symbolic():
		r.gap(f, s, Unmodelled, "a branch on a value from outside the program")
		return nil, nil
	}
	yes, no = s, r.cloneAt(f, s)
	if !yes.Path.Assume(cond) {
		yes = nil
	}
	if !no.Path.Assume(term.Not(cond)) {
		no = nil
	}
	return yes, no
}

func (r *run) branch(f *frame, s *State, cond term.Term) {
	block := f.block
	f.branching = true
	yes, no := r.choose(f, s, cond)
	if f.branching = false; r.Observer != nil {
		r.Observer.Branched(f.place(), yes != nil)
	}
	if r.Tracer != nil {
		r.trace(f, block, yes, no)
	}
	if f.work != nil {
		for side, s := range [2]*State{no, yes} { // the last one sent is the first to run
			if s != nil {
				if f.send(block.Next[1-side], s); !s.route.open && testsLoop(block) {
					s.route.passes = s.route.passes.tested(f, block.Loop)
				}
			}
		}
		return
	}
	if yes != nil {
		f.send(block.Next[0], yes)
	}
	if no != nil {
		f.send(block.Next[1], no)
	}
	if r.symbolic() && (yes == nil || no == nil) && testsLoop(block) {
		f.steady[block.Loop] = true
	}
}

func (r *run) print(f *frame, s *State, in *ir.Instr) bool {
	if r.symbolic() || r.Print == nil {
		return true
	}
	words := s.values(in.Args)
	text, ok := constantRun(s.Heap, in.Region, words[1], words[2], words[3], nil)
	if !ok || !words[0].IsConst() {
		r.gap(f, s, Unmodelled, "printing a value from outside the program")
		return false
	}
	r.Print(int(words[0].Int()), text)
	return true
}
