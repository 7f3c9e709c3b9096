package handout

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// A range loop panics if its iterator calls yield again after that has returned false.

// IsIterator reports whether a loop can range over a func.
func IsIterator(sig *types.Signature) bool {
	if sig.Params().Len() != 1 || sig.Results().Len() != 0 {
		return false
	}
	yield, ok := sig.Params().At(0).Type().Underlying().(*types.Signature)
	return ok && yield.Params().Len() <= 2 && !yield.Variadic() && givesBool(yield)
}

func givesBool(sig *types.Signature) bool {
	return sig.Results().Len() == 1 && types.Identical(sig.Results().At(0).Type(), types.Typ[types.Bool])
}

// StopsWhenTold reports whether the flow of control alone shows that an iterator makes no such call.
func (a *Analysis) StopsWhenTold(iterator *ssa.Function) bool {
	return stopsWhenTold(iterator, a.allIteratorsStop())
}

// givesOnlyStoppers reports whether that holds of any iterator in a result of a function.
func (a *Analysis) givesOnlyStoppers(fn *ssa.Function, result int) bool {
	for in := range query.Instructions(fn) {
		if exit, ok := in.(*ssa.Return); ok && !a.allIteratorsStop() && !a.isStopper(exit.Results[result]) {
			return false
		}
	}
	return true
}

func (a *Analysis) isStopper(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.ChangeType:
		return a.isStopper(v.X)
	case *ssa.MakeClosure:
		return a.isStopper(v.Fn)
	case *ssa.Function:
		return IsIterator(v.Signature) && a.StopsWhenTold(v)
	}
	return false
}

func (a *Analysis) findAllIteratorsStop() bool {
	return !slices.ContainsFunc(a.effects.Functions, func(fn *ssa.Function) bool { return IsIterator(fn.Signature) && !stopsWhenTold(fn, true) })
}

func stopsWhenTold(iterator *ssa.Function, othersStop bool) bool {
	o := obedience{othersStop, map[ssa.Value]conduct{}}
	return len(iterator.Blocks) > 0 && o.of(iterator.Params[len(iterator.Params)-1]) >= stops
}

// conduct is what a function does once its yield has returned false.
type conduct uint8

const (
	goesOn conduct = iota
	stops
	// reports is to stop and to return false, as yield itself does.
	reports
)

// obedience follows a yield into the functions that get it.
type obedience struct {
	// othersStop says that an iterator which is called as a value stops when told.
	othersStop bool
	// assumed has the conduct of the functions that are being followed, by the parameter or captured variable that holds yield.
	assumed map[ssa.Value]conduct
}

// maxFollowed bounds how deep that goes.
const maxFollowed = 4

// of gives the best conduct that a function has if its recursive calls have it.
func (o obedience) of(holder ssa.Value) conduct {
	if assumed, ok := o.assumed[holder]; ok || len(o.assumed) == maxFollowed {
		return assumed
	}
	defer delete(o.assumed, holder)
	_, isVariable := holder.(*ssa.FreeVar)
	for assumed := reports; assumed > goesOn; assumed-- {
		o.assumed[holder] = assumed
		uses := map[ssa.Instruction]conduct{}
		holds := (assumed == stops || givesBool(holder.Parent().Signature)) && o.findUses(holder, isVariable, uses)
		for use := range uses {
			holds = holds && conductAfter(use, uses) >= assumed
		}
		if holds {
			return assumed
		}
	}
	return goesOn
}

// findUses lists the calls that may run yield, which is a value or is in a variable. It reports whether there is no other use.
func (o obedience) findUses(v ssa.Value, isVariable bool, uses map[ssa.Instruction]conduct) bool {
	return !slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.DebugRef, *ssa.BinOp:
			return false
		case *ssa.UnOp:
			return !isVariable || user.Op != token.MUL || !o.findUses(user, false, uses)
		case *ssa.Store:
			if isVariable {
				_, isOwn := v.(*ssa.Alloc)
				return user.Addr != v || !isOwn
			}
			variable, ok := user.Addr.(*ssa.Alloc)
			return !ok || countStores(variable) != 1 || !o.findUses(variable, true, uses)
		case *ssa.MakeClosure:
			body := user.Fn.(*ssa.Function)
			return !isVariable || o.of(body.FreeVars[slices.Index(user.Bindings, v)]) != reports || !o.findUses(user, false, uses)
		case *ssa.Call:
			_, isKnown := uses[user]
			uses[user] = o.ofCall(&user.Call, v)
			return isVariable || isKnown || uses[user] == goesOn
		}
		return true
	})
}

func countStores(variable *ssa.Alloc) (count int) {
	for _, user := range *variable.Referrers() {
		if _, ok := user.(*ssa.Store); ok {
			count++
		}
	}
	return count
}

func (o obedience) ofCall(call *ssa.CallCommon, yield ssa.Value) conduct {
	i := slices.Index(call.Args, yield)
	switch callee := call.StaticCallee(); {
	case i < 0:
		return reports
	case call.Value == yield || slices.Contains(call.Args[i+1:], yield):
		return goesOn
	case callee != nil && len(query.Origin(callee).Blocks) > 0:
		return o.of(query.Origin(callee).Params[i])
	case !call.IsInvoke() && callee == nil && IsIterator(call.Signature()) && o.othersStop:
		return stops
	}
	return goesOn
}

// stopped is a block that runs after yield has returned false, with a value that is then false too, or nil.
type stopped struct {
	block  *ssa.BasicBlock
	answer ssa.Value
}

func (s stopped) isFalse(v ssa.Value) bool {
	literal, ok := v.(*ssa.Const)
	return v == s.answer || ok && literal.Value != nil && literal.Value.Kind() == constant.Bool && !constant.BoolVal(literal.Value)
}

func (s stopped) enter(block *ssa.BasicBlock) stopped {
	next := stopped{block, s.answer}
	for _, in := range block.Instrs {
		if phi, ok := in.(*ssa.Phi); ok && s.isFalse(phi.Edges[slices.Index(block.Preds, s.block)]) {
			return stopped{block, phi}
		} else if ok && phi == s.answer {
			next.answer = nil
		}
	}
	return next
}

// conductAfter follows the paths on which a call has stopped.
func conductAfter(use ssa.Instruction, uses map[ssa.Instruction]conduct) conduct {
	found, seen := reports, map[stopped]bool{}
	var follow func(at stopped, instrs []ssa.Instruction)
	follow = func(at stopped, instrs []ssa.Instruction) {
		successors := at.block.Succs
		for _, in := range instrs {
			if _, isUse := uses[in]; isUse {
				found = goesOn
			} else if exit, ok := in.(*ssa.Return); ok && (len(exit.Results) != 1 || !at.isFalse(exit.Results[0])) {
				found = min(found, stops)
			} else if branch, ok := in.(*ssa.If); ok && at.isFalse(branch.Cond) {
				successors = successors[1:]
			}
		}
		for _, block := range successors {
			if next := at.enter(block); !seen[next] {
				seen[next] = true
				follow(next, block.Instrs)
			}
		}
	}
	start := stopped{block: use.Block()}
	if uses[use] == reports {
		start.answer = use.(*ssa.Call)
	}
	follow(start, start.block.Instrs[slices.Index(start.block.Instrs, use)+1:])
	return found
}
