package ir

import "cosym/internal/term"

// markRegisters marks the registers that an index, a length or a call target is computed from, and those that select a field.
func (b *Body) markRegisters() {
	feeds := make([][]Reg, len(b.Regs))
	var work []Reg
	mark := func(values ...Value) {
		for _, v := range values {
			if !v.IsConst() && b.Regs[v.Reg].Sort.IsNumber() {
				work = append(work, v.Reg)
			}
		}
	}
	for _, block := range b.Blocks {
		for i := range block.Instrs {
			switch in := &block.Instrs[i]; {
			case in.Kind == Move || in.Kind == Compute && (in.Op == term.OpAdd || in.Op == term.OpSub || in.Op == term.OpMul || in.Op.Converts()):
				for k, arg := range in.Args {
					if dst := in.Dst[min(k, len(in.Dst)-1)]; !arg.IsConst() && b.Regs[arg.Reg].Sort.IsNumber() {
						feeds[dst] = append(feeds[dst], arg.Reg)
					}
				}
			case in.Kind == Field:
				b.Regs[in.Dst[0]].Selection = in
			case in.Kind == Load || in.Kind == Store:
				mark(in.Args[1])
			case in.Kind == Copy || in.Kind == Clear:
				mark(in.Args...)
			case in.Kind.Calls():
				for k, param := range in.Func.Params {
					if param.Role == Length || param.Role == Row || k == 0 && in.Kind != Call {
						mark(in.Args[k])
					}
				}
			}
		}
	}
	for len(work) > 0 {
		reg := work[len(work)-1]
		if work = work[:len(work)-1]; !b.Regs[reg].Pivot {
			b.Regs[reg].Pivot, work = true, append(work, feeds[reg]...)
		}
	}
}
