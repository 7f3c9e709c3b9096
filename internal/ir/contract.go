package ir

import "cosym/internal/term"

// A contract is plain code to a concrete run and to a search, so that a violation is a failure with an input.
// Each clause is a function that returns a Bool and writes only what it allocates. A front end lowers
//
//	assert, ensures       to Builder.Assert
//	assume                to Builder.Restrict
//	requires              to Assert, but to Restrict in the copy of the function that is the entry point, see Entered
//	invariant             to Builder.Invariants, with guesses beside the user's clauses
//	havoc                 to Builder.Havoc
//	for all, exists, count  to a call of what ForAll or Counting makes
//
// A function with a postcondition gets a Contract that Asserts the precondition, Chooses the results,
// Clobbers what the function may write and Supposes the postcondition. Its Premise is the entry point.
// The function, its Contract and the entry point must share their Sites.

// Clause is a predicate, applied.
type Clause struct {
	Func *Func
	Args []Value
	// Site is where it fails. A clause without one is a guess at an invariant.
	Site *Site
	Text string // as in the source
}

var breaches = map[Failure]string{
	Assertion: "the assertion", Precondition: "the precondition", Postcondition: "the postcondition", Invariant: "the invariant",
}

// IsBreach reports whether the failure is that of a clause.
func (f Failure) IsBreach() bool { return breaches[f] != "" }

// False is the message for the breach of a clause.
func (f Failure) False(clause string) string { return breaches[f] + " is false: " + clause }

// Entered is the copy of f that is the entry point: it assumes the preconditions that f asserts.
func Entered(f *Func) *Func {
	return f.variant(func(b *Builder, _ *Block, _ int, in Instr) {
		if in.Kind == Check && in.Site.Failure == Precondition {
			in.Kind, in.Site = Assume, nil
		}
		b.Block.Instrs = append(b.Block.Instrs, in)
	}, nil)
}

// Assert fails unless the clause holds.
func (b *Builder) Assert(c Clause) {
	defer func(outer *Position) { b.Position = outer }(b.Position)
	b.Position = &c.Site.Position
	b.Emit(Instr{Kind: Check, Site: c.Site, Text: c.Text, Args: b.Call(c.Func, c.Args...)})
}

// Restrict ends the paths on which the clause is false. If that is all of them, the function is not proved.
func (b *Builder) Restrict(c Clause) {
	defer func(outer *Position) { b.Position = outer }(b.Position)
	b.Position = &c.Site.Position
	b.Emit(Instr{Kind: Assume, Text: c.Text, Args: b.Call(c.Func, c.Args...)})
}

// Suppose ends the paths on which the clause is false, or fails. It is for a Contract.
func (b *Builder) Suppose(c Clause) { b.Emit(Instr{Kind: Suppose, Func: c.Func, Args: c.Args}) }

// Invariants must start the head of a loop. It asserts the clauses, and offers them and the guesses to a proof.
func (b *Builder) Invariants(clauses ...Clause) {
	defer func(outer *Position) { b.Position = outer }(b.Position)
	shown := make([]Value, len(clauses))
	for i, c := range clauses {
		shown[i] = b.Emit(Instr{Kind: Claim, Func: c.Func, Args: c.Args, Site: c.Site, Text: c.Text}, Plain(term.Bool))[0]
	}
	for i, c := range clauses {
		if c.Site != nil {
			b.Position = &c.Site.Position
			b.If(shown[i], func() {}, func() { b.Assert(c) })
		}
	}
}

// Havoc is Choose for a value that an input must give.
func (b *Builder) Havoc(r *Region, usual Value) Value {
	return b.Emit(Instr{Kind: Choose, Text: ForInput, Args: []Value{usual}}, r)[0]
}

// ForAll makes the function of (from, to, rest...) that tells whether predicate(i, rest...)
// holds for each i with from <= i < to. It stops at the first for which it does not.
func ForAll(predicate *Func) *Func { return quantifier(All, predicate, Plain(term.Bool)) }

// Counting is like ForAll, but counts the i for which the predicate holds.
func Counting(predicate *Func) *Func {
	return quantifier(Count, predicate, Plain(predicate.Params[0].Sort))
}

func quantifier(kind Kind, predicate *Func, result *Region) *Func {
	index := predicate.Params[0]
	hidden := func(name string, write func(b *Builder)) *Func {
		f := &Func{
			Name: name, ID: Hash([]byte(name)), Unit: predicate.Unit, Position: predicate.Position, Hidden: true,
			Params: append([]*Region{index}, predicate.Params...), Results: []*Region{result},
		}
		f.Lower = func() *Body {
			b := NewBuilder(f)
			b.Position = &f.Position
			write(b)
			return b.Finish()
		}
		return f
	}
	loop := hidden(kind.String()+" "+predicate.Name, func(b *Builder) {
		i, zero, one := b.Params[:1], Constant(index.Zero()), Constant(term.Const(index.Sort, 1))
		answer := b.NewRegs(result)
		b.Set(answer, Constant(term.Const(result.Sort, map[Kind]uint64{All: 1}[kind])))
		b.While(func() Value { return b.Op(term.OpSLt, i[0], b.Params[1]) }, func() {
			holds := b.Call(predicate, append([]Value{i[0]}, b.Params[2:]...)...)[0]
			if kind == All {
				b.If(holds, func() {}, func() { b.Return(Constant(term.False)) })
			} else {
				b.Set(answer, b.Op(term.OpAdd, answer[0], b.Op(term.OpIte, holds, one, zero)))
			}
			b.Set(i, b.Op(term.OpAdd, i[0], one))
		})
		b.Return(answer...)
	})
	loop.Contract = hidden(loop.Name+" at once", func(b *Builder) {
		b.Return(b.Emit(Instr{Kind: kind, Func: predicate, Args: b.Params}, result)...)
	})
	return loop
}
