package equations

import (
	"errors"
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/smt"
	"cosym/internal/term"
)

const maxSymbols = 2000

var errOutOfEffort = errors.New("time ran out before the equations were complete; a longer --timeout may help")

type builder struct {
	*System
	pieces     exec.Pieces
	shapes     map[*ir.Func]shape
	mismatches map[*ir.Region]*ir.Func
	symbols    map[exec.Start]*Symbol
	waiting    []exec.Start
	slots      map[slot]*Variable
	passed     map[passing]*Variable
	taken      map[scopedName]bool
	calls      []call
	dispatches []*dispatch
	uncaught   *Symbol
	world
}

// Build gives the equations of a function. They live in the machine's space. The statics are those of a concrete run.
func Build(machine *exec.Machine, fn *ir.Func, statics heap.Statics) (*System, error) {
	b := &builder{
		System: &System{Func: fn, space: machine.Space, variables: map[term.Term]*Variable{}},
		shapes: map[*ir.Func]shape{}, mismatches: map[*ir.Region]*ir.Func{}, symbols: map[exec.Start]*Symbol{},
		slots: map[slot]*Variable{}, passed: map[passing]*Variable{}, taken: map[scopedName]bool{},
		world: world{statics: statics, seen: map[term.Term]bool{}},
	}
	b.pieces = exec.Pieces{Machine: machine, Stops: b.stops}
	b.Params, b.Results = b.params(fn), b.results(fn)
	if b.shapeOf(fn).readsContext {
		first := b.newSymbol(fn, fn.Short())
		first.Body = compose(b.definite(nil, b.passContext(fn, term.Nil)), b.entry(fn, false))
	}
	b.entry(fn, false)
	for len(b.waiting) > 0 {
		if len(b.Symbols) > maxSymbols {
			return nil, fmt.Errorf("%s and what it calls need over %d equations", fn.Short(), maxSymbols)
		}
		next := b.waiting[0]
		if b.symbols[next].Body = b.body(next); b.symbols[next].Body == nil {
			return nil, errOutOfEffort
		}
		if b.waiting = b.waiting[1:]; len(b.waiting) == 0 {
			b.extendDispatches()
		}
	}
	b.closeDispatches()
	b.closeUncaught()
	b.findRecursion()
	b.Statics = b.objects
	return b.System, nil
}

func (b *builder) newSymbol(fn *ir.Func, name string) *Symbol {
	b.Symbols = append(b.Symbols, &Symbol{Name: b.unique(scopedName{name: name, symbol: true}), Func: fn})
	return b.Symbols[len(b.Symbols)-1]
}

func (b *builder) symbol(at exec.Start, name string) *Symbol {
	if b.symbols[at] == nil {
		b.symbols[at], b.waiting = b.newSymbol(at.Func, name), append(b.waiting, at)
		b.symbols[at].Recursive = at.Index == 0 && at.Block.IsHead()
	}
	return b.symbols[at]
}

func (b *builder) entry(fn *ir.Func, guarded bool) *Symbol {
	return b.symbol(exec.Start{Func: fn, Point: exec.Point{Block: fn.Body().Blocks[0]}, Guarded: guarded}, fn.Short())
}

// block is the symbol for a head or a handler, in the same call as an earlier start.
func (b *builder) block(from exec.Start, block *ir.Block) *Symbol {
	name := from.Func.Short() + " handler"
	if from.Point = (exec.Point{Block: block}); block.Label != "" {
		name = block.Label
	} else if block.IsHead() {
		name = fmt.Sprint(from.Func.Short(), ":", block.Loop.Position.Line)
	}
	return b.symbol(from, name)
}

// body returns nil if the budget runs out.
func (b *builder) body(from exec.Start) Heap {
	fn := from.Func
	registers := make([]term.Term, len(fn.Body().Regs))
	for _, reg := range fn.Body().LiveAt(from.Block, from.Index) {
		registers[reg] = b.source(from, reg).Cell
	}
	partial := b.shapeOf(fn).partial
	piece := b.pieces.Run(from, registers, b.context(fn).Cell)
	if piece == nil {
		return nil
	}
	var cases []Case
	add := func(path smt.Path, h ...Heap) {
		cases = append(cases, Case{term.And(path.Conjuncts()...), compose(h...)})
	}
	for _, f := range piece.Failures {
		add(f.Path, failure(f))
	}
	for _, s := range piece.Throws {
		add(s.Path, b.definite(s.Heap, assign(b.passing(exception, s.Words), s.Words)))
	}
	for _, s := range piece.Returns {
		add(s.Path, b.definite(s.Heap, append(assign(b.results(fn), s.Words), b.noException(from.Guarded)...)))
	}
	for _, exit := range piece.Stopped {
		add(exit.Path, b.stopped(from, exit))
	}
	for _, exit := range piece.Heads {
		add(exit.Path, b.definite(exit.Heap, b.carry(fn, exit, exit.At.Block.Live)), b.block(from, exit.At.Block))
	}
	return b.merge(cases, partial)
}

func (b *builder) merge(cases []Case, partial bool) Heap {
	m := &Merge{Cases: slices.DeleteFunc(cases, func(c Case) bool { return c.Guard == term.False }), Partial: partial}
	if len(m.Cases) == 1 && m.Cases[0].Guard == term.True {
		return m.Cases[0].Heap
	}
	m.Names = b.namesIn(m.Guards(), b.noteAddress)
	return m
}

func (b *builder) namesIn(terms []term.Term, note func(constant term.Term)) heap.Names {
	scope := heap.NewScope()
	scope.Constant = note
	scope.Add(terms...)
	return scope.Names(b.space)
}

func failure(f *exec.Failure) *Failure {
	if len(f.Stack) > 0 {
		return &Failure{f.Site, f.Stack[0].Position}
	}
	return &Failure{f.Site, f.Site.Position}
}

func assign(variables []*Variable, values []term.Term) (all []Assignment) {
	for i, v := range variables {
		all = append(all, Assignment{v, values[i]})
	}
	return all
}

// carry hands registers on to the next symbol.
func (b *builder) carry(fn *ir.Func, exit exec.Exit, live []ir.Reg) (all []Assignment) {
	for _, reg := range live {
		all = append(all, Assignment{b.register(fn, reg), exit.Words[reg]})
	}
	return all
}

// definite is some assignments, and the effect of a memory unless that is nil.
func (b *builder) definite(memory *heap.Heap, assignments []Assignment) Heap {
	d := &Definite{Effect: &heap.Effect{}}
	d.Assignments = slices.DeleteFunc(assignments, func(a Assignment) bool { return a.Value == a.Variable.Cell })
	if memory != nil {
		d.Effect = memory.Effect().WithoutGarbage(d.Terms())
	}
	if len(d.Assignments)+len(d.Effect.Steps) == 0 {
		return Composition{}
	}
	d.Names = b.namesIn(d.Terms(), b.noteStored)
	return d
}

// compose uses that composition is associative, and that ε is its unit.
func compose(heaps ...Heap) Heap {
	var flat Composition
	for _, h := range heaps {
		if parts, ok := h.(Composition); ok {
			flat = append(flat, parts...)
		} else {
			flat = append(flat, h)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return flat
}
