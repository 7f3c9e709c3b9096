package equations

import (
	"errors"
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

const maxSymbols = 2000

// ErrOutOfEffort says that the machine's budget ran out.
var ErrOutOfEffort = errors.New("time ran out before the equations were complete; a longer --timeout may help")

type builder struct {
	*System
	machine    *exec.Machine
	shapes     map[*ir.Func]shape
	mismatches map[*ir.Region]*ir.Func
	symbols    map[exec.Point]*Symbol
	waiting    []start
	slots      map[slot]*Variable
	returned   map[resultKey]*Variable
	taken      map[scopedName]bool
	calls      []call
}

// start is where the body of a symbol begins.
type start struct {
	exec.Point
	fn *ir.Func
}

// Build gives the equations of a function. They live in the machine's space.
func Build(machine *exec.Machine, fn *ir.Func) (*System, error) {
	b := &builder{
		System: &System{space: machine.Space, variables: map[term.Term]*Variable{}}, machine: machine,
		shapes: map[*ir.Func]shape{}, mismatches: map[*ir.Region]*ir.Func{}, symbols: map[exec.Point]*Symbol{},
		slots: map[slot]*Variable{}, returned: map[resultKey]*Variable{}, taken: map[scopedName]bool{},
	}
	b.Params, b.Results = b.params(fn, register), b.results(fn)
	for b.entry(fn); len(b.waiting) > 0; b.waiting = b.waiting[1:] {
		if len(b.Symbols) > maxSymbols {
			return nil, fmt.Errorf("%s and what it calls need over %d equations", fn.Short(), maxSymbols)
		}
		next := b.waiting[0]
		body, err := b.body(next)
		if err != nil {
			return nil, err
		}
		b.symbols[next.Point].Body = body
	}
	b.findRecursion()
	return b.System, nil
}

func (b *builder) symbol(at start, name string) *Symbol {
	if b.symbols[at.Point] == nil {
		s := &Symbol{Name: b.unique(nil, name), Func: at.fn, Recursive: at.Index == 0 && at.Block.IsHead()}
		b.symbols[at.Point], b.Symbols, b.waiting = s, append(b.Symbols, s), append(b.waiting, at)
	}
	return b.symbols[at.Point]
}

func (b *builder) entry(fn *ir.Func) *Symbol {
	return b.symbol(start{exec.Point{Block: fn.Body().Blocks[0]}, fn}, fn.Short())
}

func (b *builder) head(fn *ir.Func, block *ir.Block) *Symbol {
	name := block.Label
	if name == "" {
		name = fmt.Sprint(fn.Short(), ":", block.Loop.Position.Line)
	}
	return b.symbol(start{exec.Point{Block: block}, fn}, name)
}

func (b *builder) body(from start) (Heap, error) {
	fn := from.fn
	if slices.ContainsFunc(fn.Body().Blocks, func(block *ir.Block) bool { return block.Handler != nil }) {
		return b.unmodelled(unwinding, fn.Position), nil
	}
	registers := make([]term.Term, len(fn.Body().Regs))
	for _, reg := range from.Block.LiveAt(from.Index) {
		registers[reg] = b.source(from, reg).Cell
	}
	partial := b.shapeOf(fn).partial
	piece := b.machine.RunPiece(fn, from.Point, registers, b.stops)
	if piece == nil {
		return nil, ErrOutOfEffort
	}
	merge := &Merge{Partial: partial}
	add := func(guard term.Term, h Heap) {
		if guard != term.False {
			merge.Cases = append(merge.Cases, Case{guard, h})
		}
	}
	for _, f := range piece.Failures {
		failure := &Failure{f.Site, f.Site.Position}
		if len(f.Stack) > 0 {
			failure.Position = f.Stack[0].Position
		}
		add(term.And(f.Path.Conjuncts()...), failure)
	}
	for _, exit := range piece.Exits {
		switch guard := term.And(exit.Path.Conjuncts()...); {
		case exit.Stopped:
			for _, c := range b.stopped(fn, exit) {
				add(term.And(guard, c.Guard), c.Heap)
			}
		case exit.At.Block == nil:
			add(guard, compose(b.definite(exit, assign(b.results(fn), exit.Words))))
		default:
			add(guard, compose(b.definite(exit, b.carry(fn, exit, exit.At.Block.Live)), b.head(fn, exit.At.Block)))
		}
	}
	if len(merge.Cases) == 1 && merge.Cases[0].Guard == term.True {
		return merge.Cases[0].Heap, nil
	}
	scope := heap.NewScope()
	scope.Add(merge.Guards()...)
	merge.Names = scope.Names(b.space)
	return merge, nil
}

func (b *builder) unmodelled(what string, at ir.Position) *Unmodelled {
	b.Unmodelled = append(b.Unmodelled, &Unmodelled{what, at})
	return b.Unmodelled[len(b.Unmodelled)-1]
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
		all = append(all, Assignment{b.variable(slot{fn, register, int(reg)}), exit.Words[reg]})
	}
	return all
}

func (b *builder) definite(exit exec.Exit, assignments []Assignment) Heap {
	var values []term.Term
	for _, a := range assignments {
		values = append(values, a.Value)
	}
	return b.newDefinite(assignments, exit.Heap.Effect().WithoutGarbage(values))
}

func (b *builder) newDefinite(assignments []Assignment, effect *heap.Effect) Heap {
	d := &Definite{Effect: effect}
	if d.Assignments = slices.DeleteFunc(assignments, func(a Assignment) bool { return a.Value == a.Variable.Cell }); len(d.Assignments)+len(effect.Steps) == 0 {
		return Composition{}
	}
	scope := heap.NewScope()
	scope.Add(d.Terms()...)
	d.Names = scope.Names(b.space)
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
