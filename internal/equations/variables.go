package equations

import (
	"fmt"
	"slices"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// slot is what a Variable stands for.
type slot struct {
	fn    *ir.Func
	use   use
	index int
}

type use uint8

const (
	register use = iota
	argument     // on its way to a parameter, in a call of a function by itself
)

type scopedName struct {
	fn   *ir.Func
	name string
}

func (b *builder) unique(fn *ir.Func, name string) string {
	free := name
	for n := 2; b.taken[scopedName{fn, free}]; n++ {
		free = fmt.Sprint(name, "#", n)
	}
	b.taken[scopedName{fn, free}] = true
	return free
}

func (b *builder) variable(s slot) *Variable {
	if b.slots[s] == nil {
		reg := s.fn.Body().Regs[s.index]
		name := reg.Variable
		if name == "" {
			name = ir.Reg(s.index).String()
		} else if reg.Format != "" {
			name = fmt.Sprintf(reg.Format, name)
		}
		if s.use == argument {
			name += "'"
		}
		b.slots[s] = b.newVariable(s.fn, name, reg.Region)
	}
	return b.slots[s]
}

func (b *builder) newVariable(fn *ir.Func, name string, region *ir.Region) *Variable {
	v := &Variable{Name: b.unique(fn, name), Func: fn}
	v.Cell = b.space.Var(v.Name, region, heap.Input, false)
	b.variables[v.Cell] = v
	return v
}

func (b *builder) params(fn *ir.Func, as use) (all []*Variable) {
	for i := range fn.Params {
		all = append(all, b.variable(slot{fn, as, i}))
	}
	return all
}

// resultKey tells results apart by sort, so that a caller need not know which function has set them.
type resultKey struct {
	index int
	sort  term.Sort
}

func (b *builder) result(index int, sort term.Sort) *Variable {
	key := resultKey{index, sort}
	if b.returned[key] == nil {
		b.returned[key] = b.newVariable(nil, fmt.Sprint("result", index+1), ir.Plain(sort))
	}
	return b.returned[key]
}

func (b *builder) results(fn *ir.Func) (all []*Variable) {
	for i, region := range fn.Results {
		all = append(all, b.result(i, region.Sort))
	}
	return all
}

// source is the variable from which a symbol's body reads a register.
func (b *builder) source(from start, reg ir.Reg) *Variable {
	if from.Index > 0 {
		if i := slices.Index(from.Block.Instrs[from.Index-1].Dst, reg); i >= 0 {
			return b.result(i, from.fn.Body().Regs[reg].Sort)
		}
	}
	return b.variable(slot{from.fn, register, int(reg)})
}
