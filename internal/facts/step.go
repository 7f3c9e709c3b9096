package facts

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// step runs an instruction that is no terminator, and returns the states that go on.
func (f *frame) step(in *ir.Instr, block *ir.Block, states []*state) []*state {
	f.locate(in)
	var shared *value // the states are different paths, so one atom can serve them all, and needs no phi later
	switch in.Kind {
	case ir.Alloc, ir.Local:
		shared = f.table.newObject()
		f.objects = append(f.objects, shared)
	case ir.Choose, ir.Context:
		shared = f.table.anyIn(f.body.Regs[in.Dst[0]].Region)
	case ir.Call, ir.CallValue, ir.Invoke, ir.Dispatch:
		var after []*state
		for _, s := range states {
			after = append(after, f.call(s, in, block)...)
		}
		if len(after) > maxStatesAfterCalls {
			after = f.merge(after, grouping{regions: f.regions, limit: maxStates})
		}
		return after
	default:
		return slices.DeleteFunc(states, func(s *state) bool { return !f.transfer(s, in) })
	}
	for _, s := range states {
		f.set(s, in.Dst, shared)
	}
	return states
}

// transfer runs an instruction that keeps a state in one piece, and reports whether it goes on.
func (f *frame) transfer(s *state, in *ir.Instr) bool {
	arg := func(i int) *value { return f.operand(s, in.Args[i]) }
	switch in.Kind {
	case ir.Move:
		if in.Place != nil {
			f.set(s, in.Dst, s.comingFrom(in.Place, arg(0), f.body.Regs[in.Dst[0]].Region))
		} else {
			f.set(s, in.Dst, f.operands(s, in.Args)...)
		}
	case ir.Compute:
		var args [3]*value
		for i := range in.Args {
			args[i] = arg(i)
		}
		f.set(s, in.Dst, s.compute(in.Op, f.body.Regs[in.Dst[0]].Sort, f.body.Sort(in.Args[len(in.Args)-1]), args))
	case ir.Field:
		f.set(s, in.Dst, f.table.partOf(arg(0), fieldOf(in.Field)))
	case ir.Load:
		f.set(s, in.Dst, f.read(s, slotOf(in.Region, arg(0), f.trusted(in.Place)), arg(0), arg(1)))
	case ir.Store:
		if in.Place != nil && in.Place.Filled && in.Region.Nullable() {
			f.keep(s, in, f.table.not(f.table.isZero(arg(2))))
		}
		s.store(slotOf(in.Region, arg(0), f.trusted(in.Place)), arg(0), arg(1), arg(2))
	case ir.Copy, ir.Clear:
		s.overwrite(slotOf(in.Region, arg(0), nil), arg(0))
	case ir.Keep:
		f.keep(s, in, arg(0))
	case ir.Mismatch:
		f.set(s, in.Dst, s.mismatch(arg(4)))
	case ir.Key:
		f.set(s, in.Dst, f.table.key(in.Region, f.operands(s, in.Args)))
	case ir.Is:
		f.set(s, in.Dst, f.is(s, arg(0), in.Type))
	case ir.Concrete:
		f.set(s, in.Dst, f.answer(s, in))
	case ir.Check:
		return f.check(s, in, arg(0))
	case ir.Assume:
		if in.Text == "" {
			return s.assume(arg(0))
		}
		f.gap(s, Unmodelled, aContract) // only a search can tell whether anything satisfies it
	case ir.Object, ir.Print:
	case ir.Hole:
		f.hole(s, in)
	case ir.Clobber:
		f.clobber(s, in)
	case ir.Opaque:
		f.opaque(s, in, in.Text)
	default:
		f.opaque(s, in, aContract)
	}
	return true
}

// trusted is a place, unless what it claims rests on how importers treat objects and the run is strict.
func (p *Program) trusted(place *ir.Place) *ir.Place {
	if p.strict && place != nil && !place.Variable {
		return nil
	}
	return place
}

// aContract is the gap at whatever a user's contract is made of. Those are left to the engine.
const aContract = "a contract"

// comingFrom is a word of which it is known that it was in a place.
func (s *state) comingFrom(place *ir.Place, word *value, region *ir.Region) *value {
	if s.isNonZero(word) {
		return word
	}
	escape(word)
	named := s.table.anyIn(region)
	named.origins = []origin{{place: place}}
	return named
}

func (s *state) mismatch(count *value) *value {
	first := s.table.unknown(term.I64, valuesOf(term.I64))
	if s.isNatural(count) {
		s.narrow(first, interval{zero, s.rangeOf(count).Hi})
	}
	return first
}

// key numbers some words. Only keys that are made alike are known to be equal.
func (t *table) key(region *ir.Region, words []*value) *value {
	if len(words) > len(shape{}.args) {
		return t.unknown(term.I64, valuesOf(term.I64))
	}
	s := shape{kind: keyOf, sort: term.I64, slot: slot{Region: region}}
	copy(s.args[:], words)
	return t.intern(s, valuesOf(term.I64))
}

func (a *analysis) is(s *state, tag *value, class *ir.Type) *value {
	t := a.table
	if class.Includes == nil {
		return t.equal(tag, t.constant(num(int64(class.ID))))
	} else if id, ok := s.constantOf(tag); ok {
		known := a.world.TypeByID(uint64(id))
		return truth(known != nil && class.Includes(known))
	}
	return t.and(t.not(t.isZero(tag)), t.intern(shape{kind: member, sort: term.Bool, args: [3]*value{tag}, class: class}, valuesOf(term.Bool)))
}

// answer runs a Concrete. The stage is a proof that knows a word only if it is a constant or an allocation.
func (f *frame) answer(s *state, in *ir.Instr) *value {
	switch in.Text {
	case ir.IfFacts:
		return always
	case ir.IfKnown:
		word := f.operand(s, in.Args[0])
		return truth(s.rangeOf(word).isPoint() || word.root().kind == object)
	case ir.IfSupplied, ir.IfHanded:
		if f.trusting {
			return always
		}
		return f.isTrusted(f.operand(s, in.Args[0]), in.Text == ir.IfHanded)
	}
	return never
}

// isTrusted is isSupplied, where the front end can tell the program's own code from an importer's.
func (a *analysis) isTrusted(word *value, handed bool) *value {
	if !a.complete && !word.library {
		return never
	}
	return a.table.isSupplied(word, handed)
}

// isSupplied is the condition that a word is an importer's, or a tag that the library's contracts gave. With handed, it is in no hidden field.
func (t *table) isSupplied(word *value, handed bool) *value {
	switch {
	case word.library:
		return always
	case !word.input || word.base().kind != parameter || handed && word.isHidden():
		return never
	}
	return t.intern(shape{kind: supplied, sort: term.Bool, k: truth(handed).k, args: [3]*value{word}}, valuesOf(term.Bool))
}

// unknownResults lets an instruction give anything, and take hold of its operands.
func (f *frame) unknownResults(s *state, in *ir.Instr) {
	for _, word := range f.operands(s, in.Args) {
		escape(word)
	}
	for _, reg := range in.Dst {
		f.set(s, []ir.Reg{reg}, f.table.anyIn(f.body.Regs[reg].Region))
	}
}

// hole calls code that an importer or the library supplied.
func (f *frame) hole(s *state, in *ir.Instr) {
	callee := f.operand(s, in.Args[0])
	if !f.trusting {
		f.gapUnless(s, f.isTrusted(callee, false), Dependency, ir.UnknownTarget)
	}
	f.unknownResults(s, in)
	s.undergo(writes{Reach: anything})
	if !callee.library {
		f.assumes |= callbacksBehave
		return
	}
	for _, reg := range in.Dst {
		if region := f.body.Regs[reg].Region; region.Role == ir.Tag && !region.Universal {
			f.operand(s, ir.Value{Reg: reg}).library = true
		}
	}
}

func (f *frame) clobber(s *state, in *ir.Instr) {
	if in.Text == ir.ByMethods && isLibraryOrNil(f.operand(s, in.Args[0])) {
		return
	}
	f.unknownResults(s, in)
	if in.Text == ir.ByMethods {
		f.assumes |= callbacksBehave
		s.undergo(writes{Reach: anything})
	} else {
		s.undergo(writes{Reach: evenLocks})
	}
}

// opaque stands for what is not modelled. In a model or a dependency, that is no fault of the checked code.
func (f *frame) opaque(s *state, in *ir.Instr, what string) {
	kind, reach := Dependency, anything
	if f.checked && f.depth == 0 || what == aContract {
		kind, reach = Unmodelled, evenLocks
	}
	f.gap(s, kind, what)
	f.unknownResults(s, in)
	s.undergo(writes{Reach: reach})
}
