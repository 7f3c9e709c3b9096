package schedule

import (
	"maps"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// assumedOfCode is what a proof takes for granted about the code that a function may run: that the assumed contracts
// which it calls are kept, and that the memory which it reads holds still. It follows the calls that name their callees.
func (j *job) assumedOfCode() (assumed []verdict.Assumption) {
	seen, promised, reads := map[*ir.Func]bool{j.entry.Func: true}, map[string]bool{}, false
	for work := []*ir.Func{j.entry.Func}; len(work) > 0; work = work[1:] {
		callees := callsOf(work[0].Body())
		reads = reads || readsMemory(work[0].Body())
		if j.survey != nil {
			callees = append(callees, j.survey.Callees(work[0])...)
		}
		for _, callee := range callees {
			isLowered := j.survey != nil && j.survey.HasBody(callee) || j.survey == nil && callee.Unit == j.entry.Func.Unit
			if callee.Promised {
				promised[callee.Name] = true
			} else if isLowered && !seen[callee] {
				seen[callee], work = true, append(work, callee)
			}
		}
	}
	if reads && j.entry.Concurrent {
		assumed = append(assumed, verdict.NoOtherWriter)
	}
	for _, name := range slices.Sorted(maps.Keys(promised)) {
		assumed = append(assumed, verdict.ContractKept(name))
	}
	return assumed
}

func callsOf(body *ir.Body) (callees []*ir.Func) {
	for _, block := range body.Blocks {
		for i := range block.Instrs {
			if in := &block.Instrs[i]; in.Kind == ir.Call {
				callees = append(callees, in.Func)
			}
		}
	}
	return callees
}

func readsMemory(body *ir.Body) bool {
	return slices.ContainsFunc(body.Blocks, func(block *ir.Block) bool {
		return slices.ContainsFunc(block.Instrs, func(in ir.Instr) bool { return in.Kind == ir.Load && !in.Region.Immutable })
	})
}
