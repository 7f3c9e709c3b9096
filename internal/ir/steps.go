package ir

import "cosym/internal/term"

func (b *Body) steps(block *Block) []term.Step {
	steps := make([]term.Step, len(block.Instrs))
	for i, in := range block.Instrs {
		if in.Kind == Check && in.Site.Failure != Oversize { // whose size an observer wants to see
			steps[i] = term.Test(in.Args[0].operand())
		}
		if len(in.Dst) != 1 || len(in.Args) == 0 || len(in.Args) > 2 {
			continue
		}
		x, y, to := in.Args[0].operand(), term.Operand{}, b.Regs[in.Dst[0]].Sort
		if len(in.Args) == 2 {
			y = in.Args[1].operand()
		}
		switch in.Kind {
		case Compute:
			steps[i] = term.NewStep(in.Op, to, b.Sort(in.Args[0]), int(in.Dst[0]), x, y)
		case Field:
			steps[i] = term.NewStep(term.OpAdd, to, to, int(in.Dst[0]), x, term.Literal(in.Field.Offset))
		case Move:
			steps[i] = term.NewStep(term.OpAdd, to, to, int(in.Dst[0]), x, y)
		}
	}
	return steps
}

func (v Value) operand() term.Operand {
	if v.IsConst() {
		return term.Literal(v.Const.Uint())
	}
	return term.Word(int(v.Reg))
}
