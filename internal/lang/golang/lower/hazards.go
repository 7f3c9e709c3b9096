package lower

import (
	"go/types"
	"regexp"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/fatal"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
)

// Package fmt catches the panics of the methods that it calls, so its model need not run them.
// Two failures get past it: a fatal error, and a panic whose value panics when it is printed.
// This file finds the methods that might fail so, and has the model run those.

var formatMethods = []string{"Error", "String", "GoString", "Format"}

// hazards searches code for what fmt may not catch. It trusts the standard library to keep its own locks in order.
type hazards struct {
	*Program
	seen map[*ssa.Function]bool
}

func (p *Program) hasHazardousMethod(t types.Type) bool {
	return hazards{p, map[*ssa.Function]bool{}}.inMethods(t)
}

// declaresHazard reports whether any type outside the standard library has such a method.
func (p *Program) declaresHazard() bool {
	for _, pkg := range p.Source.Packages {
		if pkg.Standard {
			continue
		}
		for _, object := range pkg.Info.Defs {
			method, ok := object.(*types.Func)
			if ok && slices.Contains(formatMethods, method.Name()) && method.Signature().Recv() != nil &&
				(hazards{p, map[*ssa.Function]bool{}}).inFunction(p.Source.SSA.FuncValue(method)) {
				return true
			}
		}
	}
	return false
}

func (h hazards) inMethods(t types.Type) bool {
	for selection := range h.Source.SSA.MethodSets.MethodSet(t).Methods() {
		if !types.IsInterface(t) && slices.Contains(formatMethods, selection.Obj().Name()) && h.inFunction(h.Source.SSA.MethodValue(selection)) {
			return true
		}
	}
	return false
}

func (h hazards) inFunction(fn *ssa.Function) bool {
	if fn == nil || h.seen[fn] {
		return false
	}
	h.seen[fn] = true
	if pkg := packageOf(fn); pkg != nil {
		if pkg == h.Source.Models.SSA || h.Source.PackageOf(pkg.Pkg).Standard {
			return pkg.Pkg.Path() == "sync" // its locks are the program's
		}
		pkg.Build()
	}
	return len(fn.Blocks) == 0 || slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool {
		return slices.ContainsFunc(b.Instrs, h.inInstruction)
	})
}

func (h hazards) inInstruction(in ssa.Instruction) bool {
	switch in := in.(type) {
	case *ssa.Panic:
		made, known := in.X.(*ssa.MakeInterface)
		return !known || !plain(made.X.Type(), map[types.Type]bool{})
	case *ssa.MakeInterface:
		return h.inMethods(in.X.Type())
	case *ssa.Call, *ssa.Defer:
		if !h.knowsCallees(in.(ssa.CallInstruction).Common()) {
			return true
		} else if call, ok := in.(*ssa.Call); ok {
			if _, repeats := fatal.Repeats(call); repeats {
				return true
			}
		}
	case *ssa.Alloc, *ssa.BinOp, *ssa.UnOp, *ssa.Phi, *ssa.Extract, *ssa.Store, *ssa.DebugRef,
		*ssa.ChangeInterface, *ssa.ChangeType, *ssa.Convert, *ssa.MultiConvert, *ssa.SliceToArrayPointer,
		*ssa.Field, *ssa.FieldAddr, *ssa.Index, *ssa.IndexAddr, *ssa.Slice, *ssa.Lookup, *ssa.MapUpdate,
		*ssa.Range, *ssa.Next, *ssa.TypeAssert,
		*ssa.MakeChan, *ssa.MakeClosure, *ssa.MakeMap, *ssa.MakeSlice, *ssa.Send, *ssa.Select,
		*ssa.If, *ssa.Jump, *ssa.Return, *ssa.RunDefers:
		// At worst these panic with a run-time error, which fmt catches and prints.
	default:
		return true
	}
	return slices.ContainsFunc(valuesUsedBy(in), func(operand ssa.Value) bool {
		fn, _ := operand.(*ssa.Function)
		return h.inFunction(fn)
	})
}

var printing = regexp.MustCompile(`^((Fp|Sp|P)rint|Append|Error)(f|ln)?$`)

// callsAtOnce are the packages that call what they are given before they return, and so on fmt's own goroutine.
var callsAtOnce = []string{"strings", "bytes", "sort", "slices", "maps", "io", "regexp", "unicode"}

// knowsCallees reports whether the search sees all of the program's code that a call may run.
func (h hazards) knowsCallees(call *ssa.CallCommon) bool {
	callee := call.StaticCallee()
	switch {
	case call.IsInvoke():
		// What an error wraps is one of its parts, and is looked at as such.
		return slices.Contains(formatMethods, call.Method.Name()) || call.Value.Type().String() == "fmt.State"
	case callee == nil:
		return query.Builtin(call) != "" && query.Builtin(call) != "panic"
	case !h.isStandard(callee):
		return true
	case pathOf(callee) == "fmt" && printing.MatchString(callee.Name()):
		// It calls only the formatting methods of its operands, which come last.
		return len(call.Args) == 0 || query.All(call.Args[:len(call.Args)-1], h.showsItsCode)
	case slices.Contains(callsAtOnce, pathOf(callee)):
		return query.All(call.Args, h.showsItsCode)
	}
	return !slices.ContainsFunc(call.Args, func(arg ssa.Value) bool { return carriesCode(arg.Type()) })
}

// showsItsCode reports whether an argument leads to none of the program's code, or only to a function that it names.
func (h hazards) showsItsCode(arg ssa.Value) bool {
	switch arg := arg.(type) {
	case *ssa.Function, *ssa.MakeClosure, *ssa.Const:
		return true
	case *ssa.MakeInterface:
		return h.isOfLibrary(arg.X.Type()) && !carriesCode(arg.X.Type())
	case *ssa.ChangeInterface:
		return h.showsItsCode(arg.X)
	}
	return arg.Type().String() == "fmt.State" || !carriesCode(arg.Type())
}

// formatWalk visits the parts of an operand that fmt may print. One element stands for all.
type formatWalk struct {
	*builder
	within []types.Type // those being visited
}

func (r reflection) tryMethods() words {
	formatWalk{builder: r.builder}.visit(r.t, r.unbox(r.t, r.at))
	return nil
}

// tryUnknownType trusts a type that the entry point's caller supplied. One that the run has
// forgotten may be any of the program's, and the engine tells the two apart at an Invoke.
func (b *builder) tryUnknownType() {
	if b.anyHazard() {
		trusted := b.helper(opTry+" of a supplied type", anyType, b.fn.Params, nil, func(b *builder) { b.Return() })
		b.Emit(ir.Instr{Kind: ir.Invoke, Text: opTry, Func: trusted, Args: b.Params})
	}
}

// printedFields are those whose methods fmt, or the struct's own methods, are likely to call.
func printedFields(s *types.Struct) (indices []int) {
	for i := range s.NumFields() {
		if v := s.Field(i); v.Exported() || v.Embedded() || types.IsInterface(v.Type()) && hasFormatMethod(v.Type()) {
			indices = append(indices, i)
		}
	}
	return indices
}

// matters reports whether a visit could run a method.
func (w formatWalk) matters(t types.Type) bool {
	if w.isWithin(t) {
		return false
	} else if w.hasHazardousMethod(t) {
		return true
	} else if isReflectValue(t) {
		return w.anyHazard()
	}
	top := len(w.within) == 0
	w.within = append(slices.Clip(w.within), t)
	switch u := t.Underlying().(type) {
	case *types.Interface:
		return w.anyHazard()
	case *types.Struct:
		return slices.ContainsFunc(printedFields(u), func(i int) bool { return w.matters(u.Field(i).Type()) })
	case *types.Pointer:
		return top && w.matters(u.Elem())
	case *types.Map:
		return w.matters(u.Key()) || w.matters(u.Elem())
	case *types.Slice:
		return w.matters(u.Elem())
	case *types.Array:
		return w.matters(u.Elem())
	}
	return false
}

func (w formatWalk) isWithin(t types.Type) bool {
	return slices.ContainsFunc(w.within, func(outer types.Type) bool { return types.Identical(outer, t) })
}

func (w formatWalk) visit(t types.Type, x words) {
	if query.IsPointer(t) && len(w.within) > 0 && !w.hasHazardousMethod(t) {
		return // further down, fmt prints the address
	} else if w.isWithin(t) {
		w.opaque("formatting a recursive value whose parts may unlock or panic", types.NewTuple(), nil)
		return
	} else if !(formatWalk{builder: w.builder}).matters(t) {
		return
	} else if isReflectValue(t) { // fmt prints what it holds
		w.opaque("formatting a reflect.Value whose parts may unlock or panic", types.NewTuple(), nil)
		return
	} else if w.hasHazardousMethod(t) {
		w.callModel("runMethods", w.box(t, x))
		return
	}
	w.within = append(slices.Clip(w.within), t)
	anyElement := func(length ir.Value, visit func(index ir.Value)) {
		i := w.Choose(intRegion, ir.Int(0))
		w.If(w.and(w.Le(ir.Int(0), i), w.less(i, length)), func() { visit(i) }, nil)
	}
	switch l := w.Layouts.Of(t); u := t.Underlying().(type) {
	case *types.Interface:
		w.If(w.Not(w.IsZero(x[0])), func() { w.dispatch(opTry, x) }, nil)
	case *types.Struct:
		for _, i := range printedFields(u) {
			w.visit(u.Field(i).Type(), x[l.Fields[i].First:][:len(l.Fields[i].Words):len(l.Fields[i].Words)])
		}
	case *types.Pointer:
		w.If(w.Not(w.IsZero(x[0])), func() { w.visit(u.Elem(), w.load(w.Layouts.Of(u.Elem()), x, false)) }, nil)
	case *types.Map:
		keyWords := len(w.Layouts.Of(u.Key()).Words)
		entry := w.next(u, w.startIteration(u, x))
		w.If(entry[0], func() {
			w.visit(u.Key(), entry[1:1+keyWords:1+keyWords])
			w.visit(u.Elem(), entry[1+keyWords:])
		}, nil)
	case *types.Slice:
		elem := w.Layouts.Of(u.Elem())
		anyElement(x[layout.Len], func(i ir.Value) { w.visit(u.Elem(), w.load(elem, w.elementAddress(x, elem, i), false)) })
	case *types.Array:
		anyElement(ir.Int(u.Len()), func(i ir.Value) { w.visit(u.Elem(), w.arrayElement(l, x[0], i)) })
	}
}
