package fatal

import (
	"go/token"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// operation is what a call does to a lock. As a set, the first two say how one may be held.
type operation uint8

const (
	locksToWrite operation = 1 << iota
	locksToRead
	unlocks
)

var operations = map[string]operation{"Lock": locksToWrite, "RLock": locksToRead, "Unlock": unlocks, "RUnlock": unlocks}

func operationOf(call *ssa.CallCommon) operation {
	callee := call.StaticCallee()
	if callee == nil || operations[callee.Name()] == 0 || pathOf(callee) != "sync" || len(call.Args) != 1 || callee.Synthetic != "" {
		return 0
	}
	return operations[callee.Name()]
}

// lockName is the same for locks that may be one: a field, a variable, or else a type.
type lockName any

func nameOf(lock ssa.Value) lockName {
	if load, ok := lock.(*ssa.UnOp); ok && load.Op == token.MUL {
		lock = load.X
	}
	if field := fieldAt(lock); field != nil {
		return field
	} else if variable, ok := lock.(*ssa.Global); ok {
		return variable
	}
	return lock.Type().String()
}

// hold is a function that may run while a lock is held.
type hold struct {
	*ssa.Function
	lock lockName
	how  operation
}

// locks names instructions by their positions, which the instances of generic code share.
type locks struct {
	relocks, racyWrites map[token.Pos]bool
	seen                map[hold]bool
	// done has all that each function itself does to each lock.
	done map[*ssa.Function]map[lockName]operation
}

func newLocks() locks {
	return locks{map[token.Pos]bool{}, map[token.Pos]bool{}, map[hold]bool{}, map[*ssa.Function]map[lockName]operation{}}
}

func (l locks) noteOperation(in *ssa.Function, call *ssa.CallCommon) {
	if operationOf(call) == 0 {
		return
	} else if l.done[in] == nil {
		l.done[in] = map[lockName]operation{}
	}
	l.done[in][nameOf(call.Args[0])] |= operationOf(call)
}

// Relocks reports whether a call takes a lock that one of its callers, or its own function, may hold, and whether it only reads.
func (a *Analysis) Relocks(call *ssa.Call) (shares, relocks bool) {
	return operationOf(&call.Call) == locksToRead, operationOf(&call.Call) != 0 && a.relocks[call.Pos()]
}

// WritesUnderReadLock reports whether an instruction writes a map while it holds no more than a lock that other goroutines can hold too.
func (a *Analysis) WritesUnderReadLock(in ssa.Instruction) bool { return a.racyWrites[in.Pos()] }

// followLocks finds which locks may be held at each instruction. A deferred unlock comes after them all.
func (a *Analysis) followLocks(fn *ssa.Function) {
	entering := map[*ssa.BasicBlock]map[lockName]operation{fn.Blocks[0]: {}}
	for work := fn.Blocks[:1:1]; len(work) > 0; work = work[1:] {
		held := maps.Clone(entering[work[0]])
		for _, in := range work[0].Instrs {
			a.stepLocks(in, held)
		}
		for _, next := range work[0].Succs {
			changed := entering[next] == nil
			if changed {
				entering[next] = map[lockName]operation{}
			}
			for lock, how := range held {
				changed = changed || entering[next][lock]&how != how
				entering[next][lock] |= how
			}
			if changed {
				work = append(work, next)
			}
		}
	}
}

func (a *Analysis) stepLocks(in ssa.Instruction, held map[lockName]operation) {
	var all operation
	for lock, how := range held {
		all |= how
		a.meetHeld(in, lock, how)
	}
	if all != 0 && in.Pos().IsValid() { // a later visit knows of more locks
		a.racyWrites[in.Pos()] = all == locksToRead && a.writesMap(in, isShared, map[*ssa.Function]bool{})
	}
	call, ok := in.(*ssa.Call)
	if !ok || call.Call.StaticCallee() == nil {
		return
	}
	// A helper counts if it only locks, or only unlocks.
	done := a.done[query.Origin(call.Call.StaticCallee())]
	if operationOf(&call.Call) != 0 {
		done = map[lockName]operation{nameOf(call.Call.Args[0]): operationOf(&call.Call)}
	}
	for lock, how := range done {
		if how == unlocks {
			delete(held, lock)
		} else if how&unlocks == 0 && (operationOf(&call.Call) != 0 || isPlainHelper(call.Call.StaticCallee())) {
			held[lock] |= how
		}
	}
}

// isPlainHelper is false for a function that may unlock in a closure, or give its caller the means to.
func isPlainHelper(fn *ssa.Function) bool {
	return len(fn.AnonFuncs) == 0 && fn.Signature.Results().Len() == 0
}

// meetHeld marks the calls that an instruction may lead to, and that would wait for a lock.
func (a *Analysis) meetHeld(in ssa.Instruction, lock lockName, how operation) {
	if call, ok := in.(*ssa.Call); ok && operationOf(&call.Call) != 0 {
		wanted := operationOf(&call.Call)
		if wanted != unlocks && (wanted|how)&locksToWrite != 0 && nameOf(call.Call.Args[0]) == lock {
			a.relocks[call.Pos()] = true
		}
		return
	}
	for _, fn := range append(mayRun(in), a.mayCall(in)...) {
		if at := (hold{query.Origin(fn), lock, how}); !a.seen[at] && (a.checked[at.Function] || fn.Pkg == nil) {
			a.seen[at] = true
			for inner := range query.Instructions(at.Function) {
				a.meetHeld(inner, lock, how)
			}
		}
	}
}

// mayCall lists what a call of a func value may run, if that is a closure or an argument, as in withLock(func() { ... }).
func (a *Analysis) mayCall(in ssa.Instruction) (functions []*ssa.Function) {
	seen := map[ssa.Value]bool{}
	var trace func(ssa.Value)
	trace = func(v ssa.Value) {
		if seen[v] {
			return
		}
		seen[v] = true
		switch v := v.(type) {
		case *ssa.Function:
			functions = append(functions, v)
		case *ssa.MakeClosure:
			trace(v.Fn)
		case *ssa.ChangeType:
			trace(v.X)
		case *ssa.Phi:
			for _, edge := range v.Edges {
				trace(edge)
			}
		case *ssa.Parameter:
			for _, call := range a.calls[v.Parent()] {
				trace(call.Common().Args[slices.Index(v.Parent().Params, v)])
			}
		}
	}
	if call, ok := in.(*ssa.Call); ok && !call.Call.IsInvoke() {
		trace(call.Call.Value)
	}
	return functions
}

// mayRun lists the functions that an instruction names, or that fmt calls on what it puts into an interface.
func mayRun(in ssa.Instruction) (functions []*ssa.Function) {
	switch in := in.(type) {
	case *ssa.Go:
		return nil
	case *ssa.MakeClosure:
		if slices.ContainsFunc(*in.Referrers(), func(user ssa.Instruction) bool { _, starts := user.(*ssa.Go); return starts }) {
			return nil
		}
	case *ssa.MakeInterface:
		if method := formatMethod(in.Parent().Prog, in.X.Type()); method != nil {
			return []*ssa.Function{method}
		}
	}
	for _, operand := range in.Operands(nil) {
		if fn, ok := (*operand).(*ssa.Function); ok {
			functions = append(functions, fn)
		}
	}
	return functions
}

// isShared reports whether a map is read from memory, and so may be one that other goroutines have.
func isShared(table ssa.Value) bool {
	switch table := table.(type) {
	case *ssa.UnOp:
		return !isLocal(table.X)
	case *ssa.Lookup:
		return isShared(table.X)
	case *ssa.Extract:
		return isShared(table.Tuple)
	}
	return false
}

// writesMap looks into the callees that take no lock of their own.
func (a *Analysis) writesMap(in ssa.Instruction, shared func(ssa.Value) bool, active map[*ssa.Function]bool) bool {
	if update, ok := in.(*ssa.MapUpdate); ok {
		return shared(update.Map)
	}
	call, ok := in.(*ssa.Call)
	if !ok {
		return false
	} else if query.Builtin(&call.Call) == "delete" {
		return shared(call.Call.Args[0])
	}
	callee := call.Call.StaticCallee()
	if callee == nil || active[callee] || !a.checked[query.Origin(callee)] || takesWriteLock(callee) {
		return false
	}
	active[callee] = true
	inCallee := func(table ssa.Value) bool {
		param, _ := table.(*ssa.Parameter)
		if i := slices.Index(callee.Params, param); i >= 0 {
			return shared(call.Call.Args[i])
		}
		// A map in an object that the callee reaches is shared only if an argument is.
		return isShared(table) && !slices.ContainsFunc(call.Call.Args, isLocal)
	}
	for inner := range query.Instructions(callee) {
		if a.writesMap(inner, inCallee, active) {
			return true
		}
	}
	return false
}

func takesWriteLock(fn *ssa.Function) bool {
	for in := range query.Instructions(fn) {
		if call, ok := in.(*ssa.Call); ok && operationOf(&call.Call) == locksToWrite {
			return true
		}
	}
	return false
}

// isLocal reports whether an address is in a variable of its own function.
func isLocal(address ssa.Value) bool {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return isLocal(address.X)
	case *ssa.IndexAddr:
		return isLocal(address.X)
	}
	_, isVariable := address.(*ssa.Alloc)
	return isVariable
}
