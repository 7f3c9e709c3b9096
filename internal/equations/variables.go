package equations

import (
	"fmt"
	"slices"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// slot is a register of a function, or with contextSlot what its Context instructions read.
type slot struct {
	fn  *ir.Func
	reg ir.Reg
}

const contextSlot = -1

// passing is a word on its way between a caller and a callee. It is read at once, so all functions share it.
type passing struct {
	purpose purpose
	index   int
	sort    term.Sort
}

type purpose string

const (
	argument  purpose = "argument"
	result    purpose = "result"
	exception purpose = "exception"
)

type scopedName struct {
	fn     *ir.Func
	name   string
	symbol bool
}

func (b *builder) unique(wanted scopedName) string {
	free := wanted
	for n := 2; b.taken[free]; n++ {
		free.name = fmt.Sprint(wanted.name, "#", n)
	}
	b.taken[free] = true
	return free.name
}

func (b *builder) newVariable(fn *ir.Func, name string, region *ir.Region) *Variable {
	v := &Variable{Name: b.unique(scopedName{fn: fn, name: name}), Func: fn}
	v.Cell = b.space.Var(v.Name, region, heap.Input, false)
	b.variables[v.Cell] = v
	return v
}

func (b *builder) register(fn *ir.Func, reg ir.Reg) *Variable {
	if b.slots[slot{fn, reg}] == nil {
		register := fn.Body().Regs[reg]
		name := register.Variable
		if name == "" {
			name = reg.String()
		} else if register.Format != "" {
			name = fmt.Sprintf(register.Format, name)
		}
		b.slots[slot{fn, reg}] = b.newVariable(fn, name, register.Region)
	}
	return b.slots[slot{fn, reg}]
}

func (b *builder) context(fn *ir.Func) *Variable {
	if b.slots[slot{fn, contextSlot}] == nil {
		b.slots[slot{fn, contextSlot}] = b.newVariable(fn, "#context", ir.Plain(term.Addr))
	}
	return b.slots[slot{fn, contextSlot}]
}

func (b *builder) params(fn *ir.Func) (all []*Variable) {
	for i := range fn.Params {
		all = append(all, b.register(fn, ir.Reg(i)))
	}
	return all
}

func (b *builder) word(p passing) *Variable {
	if b.passed[p] == nil {
		b.passed[p] = b.newVariable(nil, fmt.Sprint(p.purpose, p.index+1), ir.Plain(p.sort))
	}
	return b.passed[p]
}

func (b *builder) passing(as purpose, words []term.Term) (all []*Variable) {
	for i, word := range words {
		all = append(all, b.word(passing{as, i, word.Sort()}))
	}
	return all
}

func (b *builder) results(fn *ir.Func) (all []*Variable) {
	for i, region := range fn.Results {
		all = append(all, b.word(passing{result, i, region.Sort}))
	}
	return all
}

func cells(variables []*Variable) (all []term.Term) {
	for _, v := range variables {
		all = append(all, v.Cell)
	}
	return all
}

// source is the variable from which a symbol's body reads a register.
func (b *builder) source(from exec.Start, reg ir.Reg) *Variable {
	if from.Index > 0 {
		if i := slices.Index(from.Block.Instrs[from.Index-1].Dst, reg); i >= 0 {
			return b.word(passing{result, i, from.Func.Body().Regs[reg].Sort})
		}
	}
	return b.register(from.Func, reg)
}
