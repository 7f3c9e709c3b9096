package fuzz

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

const (
	guidedEffort = 30_000
	// maxSymbolic is how many bytes of a text get symbols, and overhang how many more past its end do.
	maxSymbolic, overhang = 768, 8
	// manyVariables is more than a condition is solved for.
	manyVariables = 24
)

// variable is a symbol of a guided run.
type variable struct {
	symbol term.Term
	// It is a number if text is negative, a length if offset is, and otherwise a byte.
	text, offset int
	// pinned is how many decisions came before it first chose a place in memory, or -1.
	pinned int
	// decisions lists those that it has a part in.
	decisions []int
}

func (v *variable) isLength() bool { return v.text >= 0 && v.offset < 0 }

// comparison is a part of a text that the program has compared with a word, or looked up.
type comparison struct {
	slot
	first *variable
	count int
	word  string
}

// trace is a guided run. It implements exec.Observer.
type trace struct {
	input       Input
	model       *term.Model
	outcome     *exec.Outcome
	decisions   []exec.Decision
	comparisons []comparison
	within      map[term.Term][]*variable
}

// Symbols makes the symbol for a word of a Driver's parameters or, if that is negative, for a byte.
type Symbols func(word int, r *ir.Region) term.Term

// Failure runs a failing input again, and gives its failure in terms of symbols, with their values.
func (s *Search) Failure(in Input, table *term.Table, symbols Symbols) (*exec.Failure, *term.Model) {
	if t := s.guide(in, table, symbols); len(t.outcome.Failures) > 0 {
		return t.outcome.Failures[0], t.model
	}
	return nil, nil
}

// guideAlone makes a guided run in a table of its own.
func (s *Search) guideAlone(in Input) *trace {
	table := term.NewTable()
	return s.guide(in, table, func(_ int, r *ir.Region) term.Term {
		switch r.Role {
		case ir.Length:
			return table.Var("length", term.Unsigned(r.Sort, 0, maxText))
		case ir.Scalar:
			return table.Var("input", term.Full(r.Sort))
		}
		return r.Zero()
	})
}

func (s *Search) guide(in Input, table *term.Table, symbols Symbols) *trace {
	t := &trace{input: in, model: term.NewModel(), within: map[term.Term][]*variable{}}
	s.machine.Renew(table)
	defer s.machine.Renew(term.NewTable())
	memory, params := s.start.Clone(), s.Func.Params
	declare := func(symbol term.Term, value uint64, text, offset int) term.Term {
		t.model.Set(symbol, value)
		t.within[symbol] = []*variable{{symbol: symbol, text: text, offset: offset, pinned: -1}}
		return symbol
	}
	args := s.arguments(func(word, i int) (column, length term.Term) {
		text := in.Texts[i]
		column = memory.AllocText(s.Text, text)
		text += string(slices.Repeat([]byte{filler(text)}, overhang))
		for at := range min(len(text), maxSymbolic) {
			memory.Write(s.Text, column, term.Int(int64(at)), declare(symbols(-1, s.Text), uint64(text[at]), i, at))
		}
		return column, declare(symbols(word+2, params[word+2]), uint64(len(in.Texts[i])), i, -1)
	}, func(word, i int) term.Term {
		return declare(symbols(word, params[word]), in.Numbers[i], -1, i)
	}, func(word int) term.Term {
		if !params[word].Nullable() {
			return params[word].Zero()
		}
		symbol := symbols(word, params[word])
		if !symbol.IsConst() {
			t.model.Set(symbol, 0)
		}
		return symbol
	})
	s.machine.Budget.Borrow(guidedEffort, func() {
		t.outcome = s.machine.Run(s.Func, &exec.State{Heap: memory, Words: args}, exec.Policy{Mode: exec.Concrete, Observer: t, Guide: t.model})
	})
	return t
}

// variablesOf lists those of a term: all of them, or else the first and the last few.
func (t *trace) variablesOf(of term.Term) []*variable {
	all, ok := t.within[of]
	if ok || of.IsConst() {
		return all
	}
	for _, arg := range of.Args() {
		if more := t.variablesOf(arg); all == nil {
			all = more
		} else {
			for _, v := range more {
				if !slices.Contains(all, v) {
					all = append(slices.Clip(all), v)
				}
			}
		}
	}
	if len(all) > manyVariables {
		all = slices.Concat(all[:manyVariables/2], all[len(all)-manyVariables/2:])
	}
	t.within[of] = all
	return all
}

func (*trace) Branched(exec.Place, bool) {}

func (t *trace) Decided(d exec.Decision) {
	for _, v := range t.variablesOf(d.Holds) {
		v.decisions = append(v.decisions, len(t.decisions))
	}
	t.decisions = append(t.decisions, d)
}

func (t *trace) Pinned(pinned term.Term) {
	for _, v := range t.variablesOf(pinned) {
		if v.pinned < 0 && !v.isLength() {
			v.pinned = len(t.decisions)
		}
	}
}

func (t *trace) Compared(at exec.Place, first term.Term, count int, word string) {
	if in := t.variablesOf(first); len(in) == 1 && in[0].text >= 0 && !in[0].isLength() {
		t.comparisons = append(t.comparisons, comparison{slotOf(at, true, at.Calls+ir.Hash([]byte(word))), in[0], count, word})
	}
}
