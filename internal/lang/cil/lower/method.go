package lower

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// method lowers the code of one method, or of one of its filters.
type method struct {
	*builder
	*md.Body
	subject *types.Method
	scope   types.Scope
	place   func(offset int) ir.Position
	leaders map[int]bool
	// shapes has the stack at the start of each block. If one grows after its block was started, all is done again.
	shapes map[int][]shape
	goal   int // the offset of the Goal, or -1
	pass
}

// pass is what one attempt at lowering builds up.
type pass struct {
	again     bool
	variables []variable // the arguments, then the locals
	caches    map[*types.Field]words
	blocks    map[spot]*start
	work      []spot
	stack     []item
	at        spot
	resized   *resized
	unwinding
}

// variable is in registers, or if its address is taken, in memory.
type variable struct {
	typ      *types.Type
	words    words
	inMemory bool
	present  bool
}

// spot is an instruction, in one copy of the finally blocks around it.
type spot struct {
	index int
	copy  *finallyCopy
}

type start struct {
	block *ir.Block
	stack []words
}

func (b *builder) newMethod(m *types.Method, d *types.MethodDef) *method {
	l := &method{
		builder: b, Body: d.Code(), subject: m, scope: types.Scope{Module: d.Module, Class: m.Owner.Args, Method: m.Args},
		leaders: map[int]bool{}, shapes: map[int][]shape{}, goal: -1,
	}
	if b.within = d; !b.fn.Hidden {
		l.place = b.Places(d)
		for _, point := range b.Points(d) {
			if b.Goal != nil && *b.Goal == (ir.Position{File: point.File, Line: point.Line, Column: point.Column}) && l.goal < 0 {
				l.goal = point.Offset
			}
		}
	}
	for i, in := range l.Code {
		for _, target := range in.Targets {
			l.leaders[target], l.leaders[i+1] = true, true
		}
	}
	for _, c := range l.Clauses {
		l.leaders[c.Try.Start], l.leaders[c.Try.End] = true, true
	}
	return l
}

func (b *builder) lowerBody(m *types.Method, d *types.MethodDef, entry bool) {
	replaced := d.Code() == nil || d.Library && isPlaceholder(d)
	if replaced && !entry {
		md.Fail("a call of %s", m)
	}
	l := b.newMethod(m, d)
	l.lower(0, func() {
		if replaced {
			l.opaque("a body that the runtime replaces", nil, nil)
		}
		if entry {
			l.startRun()
			l.initialiseOwner(m)
			l.assumeArguments()
		}
		l.declare()
		l.prologue()
	})
}

// isPlaceholder reports whether a method of the library has a body that the runtime never runs.
func isPlaceholder(d *types.MethodDef) bool {
	returns, recurs := false, false
	for _, in := range d.Code().Code {
		returns, recurs = returns || in.Op == md.Ret, recurs || in.Op == md.Call && in.Token() == d.Row
	}
	if !returns || recurs {
		_, intrinsic := d.Attribute(d.Row, "IntrinsicAttribute")
		_, ofIntrinsic := d.Def.Attribute(d.Def.Row, "IntrinsicAttribute")
		if intrinsic || ofIntrinsic || strings.HasPrefix(d.Def.Name, "System.Runtime.") && !strings.Contains(d.Name, "Throw") {
			return true
		}
	}
	// The runtime sizes a Vector<T> to fit the processor.
	isSized := d.Def.Name == "System.Numerics.Vector" || d.Def.Name == "System.Numerics.Vector`1" && d.Name != "get_IsSupported"
	return isSized || d.Def.Name == unsafeClass
}

// lower writes the blocks that an instruction leads to, after some code that prepares the variables and the stack.
func (l *method) lower(first int, prepare func()) {
	for again := true; again; again = l.again {
		*l.Builder = *ir.NewBuilder(l.fn)
		l.pass = pass{blocks: map[spot]*start{}, caches: map[*types.Field]words{}, at: spot{index: first}}
		l.setPosition()
		prepare()
		l.Jump(l.edge(l.at))
		for len(l.work) > 0 {
			l.at, l.work = l.work[0], l.work[1:]
			l.lowerBlock()
		}
	}
}

func (l *method) setPosition() {
	if l.offset = l.Code[l.at.index].Offset; l.place != nil {
		if at := l.place(l.offset); l.Position == nil || at != *l.Position {
			l.Position = &at
		}
	}
}

func (l *method) variableTypes() []*types.Type {
	all := slices.Clone(l.subject.Params())
	for _, local := range l.Locals {
		var t *types.Type
		if md.Try(func() { t = l.scope.Resolve(local); l.Layouts.Of(t) }) != nil {
			t = nil // only a path that uses it is lost
		}
		all = append(all, t)
	}
	return all
}

// variableOf gives the variable of an instruction, or -1.
func (l *method) variableOf(in *md.Instruction) int {
	switch in.Op {
	case md.Ldarg, md.Ldarga, md.Starg:
		return int(in.Operand)
	case md.Ldloc, md.Ldloca, md.Stloc:
		return int(in.Operand) + len(l.subject.Params())
	}
	return -1
}

func (l *method) declare() {
	addressed, assigned, names, params := l.sharedWithFilters(), map[int]bool{}, l.subject.ParamNames(), l.Params
	for i := range l.Code {
		switch in := &l.Code[i]; in.Op {
		case md.Ldarga, md.Ldloca:
			addressed[l.variableOf(in)] = addressed[l.variableOf(in)] || !l.onlyResizes(i)
		case md.Starg:
			assigned[l.variableOf(in)] = true
		case md.Ldsfld:
			_ = md.Try(func() { l.declareCache(in.Token()) })
		}
	}
	for i, t := range l.variableTypes() {
		v := variable{typ: t, inMemory: addressed[i]}
		if t == nil {
			l.variables = append(l.variables, v)
			continue
		}
		regions := l.Layouts.Regions(t)
		if i < len(names) {
			v.words, params = params[:len(regions):len(regions)], params[len(regions):]
			v.present = i == 0 && l.subject.Signature.HasThis && !assigned[i] && t.IsReference()
			for _, word := range v.words {
				l.builder.Body.Regs[word.Reg].Variable = names[i]
			}
		} else if !v.inMemory {
			v.words = l.NewRegs(regions...)
			l.Set(v.words, zeros(regions)...)
		}
		if value := v.words; v.inMemory {
			if v.words = (words{l.Alloc(), zero}); i < len(names) {
				l.write(l.Layouts.Of(t), v.words, value)
			}
		}
		l.variables = append(l.variables, v)
	}
}

// assumeArguments states what holds of the arguments of any call.
func (l *method) assumeArguments() {
	if m := l.subject; m.IsConstructor() && m.Owner.IsValue() {
		l.Set(l.Params[:2], l.Alloc(), zero)
	} else if m.IsConstructor() {
		l.Set(l.Params[:1], l.allocate(m.Owner).word())
	}
	l.writeRoster(l.subject.Params())
	for i, arg := range l.items(l.subject.Params(), l.Params) {
		if arg.kind == object && i == 0 && l.subject.Signature.HasThis {
			l.Assume(l.isSet(arg.word()))
		} else if arg.kind == structure && arg.typ.IsSpan() && len(arg.words) == 3 {
			l.Assume(l.Le(l.add(arg.words[1], l.wide(arg.words[2])), l.wide(l.Load(layout.Length, arg.words[0], zero))))
		}
	}
}

func (l *method) prologue() {
	m := l.subject
	if l.within.Module != l.Models && !m.Def.BeforeFieldInit() && (m.IsStatic() || m.IsConstructor() || m.Owner.IsValue()) {
		l.initialise(m.Owner)
	}
	if m.Library && m.IsPublic() && m.Signature.HasThis && !m.IsConstructor() {
		for _, invariant := range m.Def.Named("AssumeInvariant") {
			l.call(m.Owner.Method(invariant), []item{l.loadVariable(0)})
		}
	}
	l.enterProtected()
}

func (l *method) variable(i int) variable {
	if i >= len(l.variables) {
		invalid("a variable that is not declared")
	} else if l.variables[i].typ == nil {
		l.Layouts.Of(l.scope.Resolve(l.Locals[i-len(l.subject.Params())])) // for the reason
		invalid("a variable that cannot be used")
	}
	return l.variables[i]
}

func (l *method) loadVariable(i int) item {
	v := l.variable(i)
	if v.inMemory {
		return l.load(v.typ, v.words)
	}
	x := l.itemOf(v.typ, v.words)
	x.present = v.present
	return x
}

func (l *method) storeVariable(i int, x item) {
	if v := l.variable(i); v.inMemory {
		l.store(v.typ, v.words, x)
	} else {
		l.assign(v.words, l.wordsOf(x, v.typ))
	}
}

// assign sets registers, after saving the items on the stack that are still in them.
func (l *method) assign(regs, value words) {
	for i, x := range l.stack {
		if x.condition != nil && slices.Contains(regs, *x.condition) {
			l.stack[i].condition = nil
		}
		for k, word := range x.words {
			if slices.Contains(regs, word) {
				l.stack[i].words = slices.Clone(l.stack[i].words)
				l.stack[i].words[k] = l.Emit(ir.Instr{Kind: ir.Move, Args: words{word}}, l.builder.Body.Regs[word.Reg].Region)[0]
			}
		}
	}
	l.Set(regs, value...)
}

func (l *method) push(x item) {
	if x.kind != nothing {
		l.stack = append(l.stack, x)
	}
}

func (l *method) popSeveral(n int) []item {
	if n > len(l.stack) {
		invalid("a stack that underflows")
	}
	taken := slices.Clone(l.stack[len(l.stack)-n:])
	l.stack = l.stack[:len(l.stack)-n]
	return taken
}

func (l *method) pop() item { return l.popSeveral(1)[0] }

// edge is a block that takes the stack to an instruction.
func (l *method) edge(to spot) *ir.Block {
	if to.index >= len(l.Code) {
		invalid("code that runs past its end")
	}
	shapes, known := l.shapes[to.index]
	if !known {
		shapes = make([]shape, len(l.stack))
		l.shapes[to.index] = shapes
	} else if len(shapes) != len(l.stack) {
		invalid("stacks that differ where paths meet")
	}
	for i, x := range l.stack {
		joined := l.join(shapes[i], x)
		l.again, shapes[i] = l.again || known && joined != shapes[i], joined
	}
	target := l.blocks[to]
	if target == nil {
		if len(l.blocks) > maxBlocks {
			md.Fail("a method with so many nested finally blocks")
		}
		target = &start{}
		for _, s := range shapes {
			target.stack = append(target.stack, l.NewRegs(l.Layouts.Regions(l.carrier(s))...))
		}
		target.block = l.NewBlock()
		l.blocks[to], l.work = target, append(l.work, to)
	}
	if len(shapes) == 0 || l.again {
		return target.block
	}
	return l.aside(func() {
		var values words
		for i, x := range l.stack {
			values = append(values, l.wordsOf(x, l.carrier(shapes[i]))...)
		}
		l.Set(slices.Concat(target.stack...), values...)
		l.Jump(target.block)
	})
}

const maxBlocks = 50_000

// aside writes a new block, and returns to the one in hand.
func (l *method) aside(write func()) *ir.Block {
	block, current, handler := l.NewBlock(), l.Block, l.Handler
	defer func() { l.Block, l.Handler = current, handler }()
	l.Block = block
	write()
	return block
}

func (l *method) lowerBlock() {
	if l.again {
		return
	}
	first := l.blocks[l.at]
	l.stack, l.resized = nil, nil
	for i, s := range l.shapes[l.at.index] {
		l.stack = append(l.stack, item{kind: s.kind, typ: s.typ, words: first.stack[i]})
	}
	l.setPosition()
	l.Handler = l.handlerAt(l.at, 0)
	l.Block, first.block.Handler = first.block, l.Handler
	l.notePosition()
	err := md.Try(func() {
		for prefix := (prefixes{}); l.Block != nil; {
			if l.setPosition(); l.offset == l.goal {
				l.Emit(ir.Instr{Kind: ir.Check, Site: l.site(ir.Fatal, ""), Args: words{no}})
			}
			prefix = l.step(&l.Code[l.at.index], prefix)
			if l.at.index++; l.Block != nil && (l.leaders[l.at.index] || l.at.index == len(l.Code)) {
				l.Jump(l.edge(l.at))
			}
		}
	})
	if err != nil && l.fn.Hidden {
		err = fmt.Errorf("%w in %s", err, l.subject)
	}
	if err != nil {
		l.giveUp(err.Error())
	}
	// An instruction that was given up halfway may have left blocks open.
	for i := 0; err != nil && i < len(l.builder.Body.Blocks); i++ {
		block := l.builder.Body.Blocks[i]
		waits := slices.ContainsFunc(l.work, func(s spot) bool { return l.blocks[s].block == block })
		if n := len(block.Instrs); !waits && (n == 0 || !block.Instrs[n-1].Kind.Terminates()) {
			l.Block = block
			l.giveUp(err.Error())
		}
	}
}

func (l *method) target(index int) *ir.Block { return l.edge(spot{index, l.at.copy}) }

func (l *method) branch(cond ir.Value, to int) {
	switch cond { // what is dead for these type arguments need not make sense
	case yes:
		l.Jump(l.target(to))
	case no:
		l.Jump(l.target(l.at.index + 1))
	default:
		l.SourceBranch(cond, l.target(to), l.target(l.at.index+1), nil)
	}
}

func (l *method) branchByTable(targets []int) {
	selector := l.Resize(l.integer(l.pop()), term.I32, false)
	for i, to := range targets {
		if to != l.at.index+1 {
			next := l.NewBlock()
			l.SourceBranch(l.eq(selector, number(term.I32, int64(i))), l.target(to), next, nil)
			l.Block = next
		}
	}
	l.Jump(l.target(l.at.index + 1))
}
