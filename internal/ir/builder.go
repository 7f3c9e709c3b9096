package ir

import "cosym/internal/term"

// Builder writes the body of a function.
type Builder struct {
	Body *Body
	// Block receives the instructions. It is nil after a terminator, when they are dropped.
	Block *Block
	// Handler is given to new blocks.
	Handler *Block
	// Position is given to new instructions.
	Position *Position
	Params   []Value

	onReturn func(results []Value) // inside Inline
}

var plain = func() (regions [term.Integer + 1]*Region) {
	for _, s := range []term.Sort{term.I8, term.I16, term.I32, term.I64, term.Bool, term.Integer} {
		regions[s] = NewRegion(s.String(), s, Scalar, false)
	}
	regions[term.Addr] = NewRegion("addr", term.Addr, Reference, false)
	return regions
}()

// Plain is the region for registers of which only the sort is known.
func Plain(s term.Sort) *Region { return plain[s] }

// NewBuilder starts the body of f.
func NewBuilder(f *Func) *Builder {
	b := &Builder{Body: &Body{}}
	b.Block = b.NewBlock()
	b.Params = b.NewRegs(f.Params...)
	return b
}

// NewBlock adds an empty block.
func (b *Builder) NewBlock() *Block {
	block := &Block{Handler: b.Handler}
	b.Body.Blocks = append(b.Body.Blocks, block)
	return block
}

// NewRegs adds a register for each region.
func (b *Builder) NewRegs(regions ...*Region) []Value {
	values := make([]Value, len(regions))
	for i, region := range regions {
		values[i].Reg = Reg(len(b.Body.Regs))
		b.Body.Regs = append(b.Body.Regs, Register{Region: region})
	}
	return values
}

// Sort is the sort of an operand.
func (b *Body) Sort(v Value) term.Sort {
	if v.IsConst() {
		return v.Const.Sort()
	}
	return b.Regs[v.Reg].Sort
}

// Regs lists the registers of operands that are not constants.
func Regs(values []Value) []Reg {
	regs := make([]Reg, len(values))
	for i, v := range values {
		regs[i] = v.Reg
	}
	return regs
}

// Emit appends an instruction, whose results go to new registers of the given regions.
func (b *Builder) Emit(in Instr, results ...*Region) []Value {
	values := b.NewRegs(results...)
	if len(values) > 0 {
		in.Dst = Regs(values)
	}
	if b.Block != nil {
		in.Position = b.Position
		b.Block.Instrs = append(b.Block.Instrs, in)
	}
	return values
}

// End closes the block with a terminator.
func (b *Builder) End(in Instr, next ...*Block) {
	if b.Emit(in); b.Block != nil {
		b.Block.Next, b.Block = next, nil
	}
}

// Jump closes the block with a jump.
func (b *Builder) Jump(to *Block) { b.End(Instr{Kind: Jump}, to) }

// Branch closes the block with a branch.
func (b *Builder) Branch(cond Value, yes, no *Block) {
	b.End(Instr{Kind: Branch, Args: []Value{cond}}, yes, no)
}

// SourceBranch is Branch for a condition that the source has, and that is written as source says, unless that is nil.
func (b *Builder) SourceBranch(cond Value, yes, no *Block, source *Condition) {
	b.End(Instr{Kind: Branch, Args: []Value{cond}, InSource: true, Condition: source}, yes, no)
}

// Return closes the block with a return.
func (b *Builder) Return(results ...Value) {
	if b.onReturn != nil {
		b.onReturn(results)
		return
	}
	b.End(Instr{Kind: Return, Args: results})
}

// Inline has write make the code of a callee in place, and gives what that returns. The code must not set its parameters.
func (b *Builder) Inline(args []Value, results []*Region, write func()) []Value {
	outer, done, values := *b, b.NewBlock(), b.NewRegs(results...)
	b.Params, b.onReturn = args, func(results []Value) {
		b.Set(values, results...)
		b.Jump(done)
	}
	write()
	*b = outer
	b.Block = done
	return values
}

// Set assigns registers, all at once.
func (b *Builder) Set(regs []Value, values ...Value) {
	if len(regs) > 0 {
		b.Emit(Instr{Kind: Move, Dst: Regs(regs), Args: values})
	}
}

// Convert applies an operation with a result of sort s, at once if the operands are constants.
func (b *Builder) Convert(op term.Op, s term.Sort, args ...Value) Value {
	var constants [3]term.Term
	for i, arg := range args {
		if constants[i] = arg.Const; !arg.IsConst() {
			return b.Emit(Instr{Kind: Compute, Op: op, Args: args}, Plain(s))[0]
		}
	}
	return Constant(term.Apply(op, s, constants[0], constants[1], constants[2]))
}

// Resize gives a bit-vector another width.
func (b *Builder) Resize(x Value, to term.Sort, signed bool) Value {
	switch from := b.Body.Sort(x); {
	case from == to:
		return x
	case from > to:
		return b.Convert(term.OpTrunc, to, x)
	case signed:
		return b.Convert(term.OpSExt, to, x)
	}
	return b.Convert(term.OpZExt, to, x)
}

// Op applies an operation whose sort follows from its operands.
func (b *Builder) Op(op term.Op, args ...Value) Value {
	last := args[len(args)-1]
	switch {
	case op.Compares():
		return b.Convert(op, term.Bool, args...)
	case (op == term.OpAdd || op == term.OpSub) && last == Int(0), op == term.OpMul && last == Int(1),
		op == term.OpAnd && last.Const == term.True:
		return args[0]
	case op == term.OpAdd && args[0] == Int(0), op == term.OpAnd && args[0].Const == term.True:
		return last
	}
	return b.Convert(op, b.Body.Sort(last), args...)
}

// Compute is Op for Integers. It folds nothing, since only a run has a limit on the time that large constants take.
func (b *Builder) Compute(op term.Op, args ...Value) Value {
	sort := b.Body.Sort(args[len(args)-1])
	if op.Compares() {
		sort = term.Bool
	}
	return b.Emit(Instr{Kind: Compute, Op: op, Args: args}, Plain(sort))[0]
}

// Not is the negation of a condition.
func (b *Builder) Not(cond Value) Value { return b.Op(term.OpNot, cond) }

// Le is x <= y, signed.
func (b *Builder) Le(x, y Value) Value { return b.Not(b.Op(term.OpSLt, y, x)) }

// IsZero compares a word with zero, or nil.
func (b *Builder) IsZero(v Value) Value {
	return b.Op(term.OpEq, v, Constant(term.Const(b.Body.Sort(v), 0)))
}

// Field is the address of a part of a column.
func (b *Builder) Field(column Value, f *term.Field) Value {
	if column.IsConst() {
		return Constant(term.FieldOf(column.Const, f))
	}
	return b.Emit(Instr{Kind: Field, Field: f, Args: []Value{column}}, Plain(term.Addr))[0]
}

// Alloc makes an object.
func (b *Builder) Alloc() Value { return b.Emit(Instr{Kind: Alloc}, Plain(term.Addr))[0] }

// Load reads a word.
func (b *Builder) Load(r *Region, column, row Value) Value {
	return b.Emit(Instr{Kind: Load, Region: r, Args: []Value{column, row}}, r)[0]
}

// Store writes a word.
func (b *Builder) Store(r *Region, column, row, value Value) {
	b.Emit(Instr{Kind: Store, Region: r, Args: []Value{column, row, value}})
}

// Call runs a function.
func (b *Builder) Call(f *Func, args ...Value) []Value {
	return b.Emit(Instr{Kind: Call, Func: f, Args: args}, f.Results...)
}

// Assume ends the paths on which the condition is false.
func (b *Builder) Assume(cond Value) { b.Emit(Instr{Kind: Assume, Args: []Value{cond}}) }

// Choose gives any word of the region, and usual in a concrete run.
func (b *Builder) Choose(r *Region, usual Value) Value {
	return b.Emit(Instr{Kind: Choose, Args: []Value{usual}}, r)[0]
}

// Concrete tells whether the run is concrete.
func (b *Builder) Concrete() Value { return b.Emit(Instr{Kind: Concrete}, Plain(term.Bool))[0] }

// If writes a conditional; otherwise may be nil.
func (b *Builder) If(cond Value, then, otherwise func()) {
	yes, no, done := b.NewBlock(), b.NewBlock(), b.NewBlock()
	b.Branch(cond, yes, no)
	b.Block = yes
	then()
	b.Jump(done)
	if b.Block = no; otherwise != nil {
		otherwise()
	}
	b.Jump(done)
	b.Block = done
}

// While writes a loop.
func (b *Builder) While(cond func() Value, body func()) {
	head, pass, done := b.NewBlock(), b.NewBlock(), b.NewBlock()
	b.Jump(head)
	b.Block = head
	b.Branch(cond(), pass, done)
	b.Block = pass
	body()
	b.Jump(head)
	b.Block = done
}

// Finish drops the blocks that nothing reaches, and returns the body.
func (b *Builder) Finish() *Body {
	b.Body.Blocks = reversePostorder(b.Body.Blocks[0])
	for i, block := range b.Body.Blocks {
		block.Index = i
	}
	return b.Body
}
