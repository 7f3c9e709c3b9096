package facts

import (
	"slices"

	"cosym/internal/ir"
)

// maxInlineDepth bounds the hidden functions that run inside each other.
const maxInlineDepth = 14

// call runs a call instruction, and returns the states that go on after it.
func (f *frame) call(s *state, in *ir.Instr, block *ir.Block) []*state {
	args := f.operands(s, in.Args)
	if in.WithContext {
		args = args[:len(args)-1]
	}
	regs := s.regs
	s.regs = nil
	var after []*state
	switch {
	case in.Kind == ir.Call && in.Text != "":
		after = f.handleDeferred(s, in, block, args)
	case in.Kind == ir.Call:
		after = f.callFunc(s, in, in.Func, args)
	default:
		after = f.callIndirect(s, in, args)
	}
	for i, s := range after {
		results := s.regs
		if s.regs = regs; i < len(after)-1 {
			s.regs = slices.Clone(regs)
		}
		f.set(s, in.Dst, results...)
	}
	return after
}

// callFunc takes a state with no registers to those whose registers are the results.
func (f *frame) callFunc(s *state, in *ir.Instr, fn *ir.Func, args []*value) []*state {
	if len(args) != len(fn.Params) || len(in.Dst) != len(fn.Results) {
		return nil // a function of another type, in a state that cannot happen
	}
	if fn.Contract != nil || fn.Hidden && fn.Unit != "" { // a model need not show what the library keeps, or gives back
		for _, word := range args {
			escape(word)
		}
	}
	if assumed := fn.Contract; assumed != nil && assumed.Premise == nil && f.fn != assumed {
		fn = assumed
	}
	switch {
	case fn.Pure:
		f.expose(fn)
		return f.callUnknown(s, fn.Results, args, Unmodelled, aContract)
	case f.inlines(fn):
		return f.inline(s, in, fn, args, false)
	case f.world.IsChecked(fn) && !f.checked, !f.world.IsChecked(fn) && fn.Hidden && slices.ContainsFunc(fn.Params, leadsOn):
		f.expose(fn)
		return f.callUnknown(s, fn.Results, args, Dependency, "a call of "+fn.Name)
	}
	f.noteCall(fn)
	contract := f.contractOf(fn)
	if callee := f.nodes[fn]; callee.hasVariants() {
		contract = f.specialise(s, callee, args)
	}
	if in.WithContext && contract.recovers {
		f.recoveries++
	}
	return f.apply(s, contract, args)
}

// leadsOn reports whether a word can lead to memory or to code.
func leadsOn(r *ir.Region) bool { return r.Leads() || r.Nullable() }

// inlines reports whether a body runs in place of its call. Models and helpers do, since they ask what their
// operands are; but not one that only loops over numbers and texts.
func (f *frame) inlines(fn *ir.Func) bool {
	if !fn.Hidden || f.depth >= maxInlineDepth || f.world.IsChecked(fn) {
		return false
	}
	nested := 0
	for outer := f; outer != nil; outer = outer.caller {
		if outer.fn == fn {
			nested++
		}
	}
	return nested < 2 && (slices.ContainsFunc(fn.Params, leadsOn) || !slices.ContainsFunc(fn.Body().Blocks, (*ir.Block).IsHead))
}

func (f *frame) inline(s *state, in *ir.Instr, fn *ir.Func, args []*value, trusting bool) []*state {
	callee := &frame{analysis: f.analysis, fn: fn, body: fn.Body(), caller: f, depth: f.depth + 1, arguments: args, trusting: trusting}
	callee.newest = f.table.count
	if in.WithContext && readsContext(callee.body) {
		f.recoveries++
	}
	f.spend(4 + len(callee.body.Regs)/16)
	deferred := s.deferred
	s.regs, s.deferred = args, nil
	returns := callee.merge(callee.run(s), grouping{regions: fn.Results, limit: maxCases, byLengths: true})
	for _, s := range returns {
		s.deferred = deferred
	}
	return returns
}

// callUnknown stands for a call of which nothing is known.
func (f *frame) callUnknown(s *state, results []*ir.Region, args []*value, kind Kind, what string) []*state {
	f.gap(s, kind, what)
	for _, word := range args {
		escape(word)
	}
	s.undergo(writes{Reach: anything})
	for _, region := range results {
		result := f.table.anyIn(region)
		result.foreign = kind == Dependency
		s.regs = append(s.regs, result)
	}
	return []*state{s}
}

// maxTargets is the most functions that one indirect call is tried on.
const maxTargets = 48

func (f *frame) callIndirect(s *state, in *ir.Instr, args []*value) []*state {
	selector := args[0]
	if id, ok := s.constantOf(selector); ok {
		return f.callTarget(s, in, uint64(id), args)
	}
	// What an importer or the library supplies is trusted. Anything else is one of the program's own, or a dependency's.
	kind := Dependency
	var after []*state
	if isOwnCall := f.depth == 0 || f.depth == 1 && f.fn.Closure; in.Kind != ir.Dispatch && f.checked && isOwnCall {
		f.noteSelector(selector)
		targets := f.world.Targets(in)
		if selector.isForeign() || !targets.Complete || len(targets.IDs) > maxTargets {
			targets.IDs = nil
			if !selector.isForeign() {
				kind = Unmodelled
				targets.Sealed = targets.Sealed || len(targets.Given) > 0
			}
			if in.WithContext {
				f.recoveries++
			}
		}
		isOwn := func(stored bool) *value {
			if targets.Sealed {
				return always
			}
			return f.table.not(f.isTrusted(selector, targets.OnlyHanded || stored))
		}
		if kind == Unmodelled {
			f.gapUnless(s, f.table.not(isOwn(len(targets.Stored) > 0)), kind, ir.UnknownTarget)
		}
		for _, id := range targets.IDs {
			own := s.clone()
			if !slices.Contains(targets.Given, id) && !own.branch(isOwn(slices.Contains(targets.Stored, id))) {
				continue
			}
			if targets.Embedded || own.branch(f.table.equal(selector, f.table.constant(num(int64(id))))) {
				after = append(after, f.callOwn(own, in, id, args, targets)...)
			}
		}
	}
	if in.Kind != ir.Dispatch || !in.Func.AnyTarget {
		f.gapUnless(s, f.isTrusted(selector, false), Dependency, ir.UnknownTarget)
	}
	if in.Func.OnlyHanded && f.isTrusted(selector, false) != never {
		f.gapUnless(s, f.isTrusted(selector, true), Unmodelled, ir.BrokenTarget)
	}
	if f.depth >= maxInlineDepth {
		after = append(after, f.callUnknown(s, in.Func.Results, args, Dependency, ir.UnknownTarget)...)
	} else {
		after = append(after, f.inline(s, in, in.Func, args, in.Kind != ir.Dispatch)...)
	}
	if in.Kind != ir.Dispatch && !selector.library {
		for _, s := range after {
			s.undergo(writes{Reach: anything}) // a stand-in may leave that to the target
		}
	}
	return f.merge(after, grouping{regions: in.Func.Results, limit: maxCases})
}

// callOwn calls one of the program's own targets, whose receiver has been put into an interface somewhere.
func (f *frame) callOwn(s *state, in *ir.Instr, id uint64, args []*value, targets Targets) []*state {
	args = slices.Clone(args)
	if targets.Embedded {
		escape(args[1])
		args[1], args[2] = f.table.anyIn(in.Func.Params[1]), f.table.anyIn(in.Func.Params[2])
	}
	if place := targets.Receivers[id]; place != nil {
		args[1] = s.comingFrom(place, args[1], in.Func.Params[1])
	} else if slices.Contains(targets.NeverNil, id) && !s.assume(f.table.not(f.table.isZero(args[1]))) {
		return nil
	}
	return f.callTarget(s, in, id, args)
}

func (f *frame) callTarget(s *state, in *ir.Instr, id uint64, args []*value) []*state {
	fn, first := (*ir.Func)(nil), 1
	if in.Kind == ir.CallValue {
		if fn = f.world.FuncByID(id); fn != nil && !fn.Closure {
			first = 2
		}
	} else if t := f.world.TypeByID(id); t != nil {
		fn = t.Method(in.Text)
	}
	if fn == nil && id == 0 {
		return nil // nil was checked for
	} else if fn == nil {
		return f.callUnknown(s, in.Func.Results, args, Dependency, ir.UnknownTarget)
	}
	return f.callFunc(s, in, fn, args[first:])
}

// readsContext reports whether a body does more with its Context than pass it on.
func readsContext(body *ir.Body) bool {
	reads, passes := 0, 0
	for _, block := range body.Blocks {
		for i := range block.Instrs {
			if in := &block.Instrs[i]; in.Kind == ir.Context {
				reads++
			} else if in.WithContext {
				passes++
			}
		}
	}
	return reads > passes
}
