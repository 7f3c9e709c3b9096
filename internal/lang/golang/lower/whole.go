package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/facts"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/query"
)

// world is the program as the facts stage sees it. It implements facts.World.
type world struct {
	*Program
	checked map[*ir.Func]bool
	targets map[*ir.Func]facts.Targets
	// behind are the types whose methods have been made roots.
	behind  map[types.Type]bool
	assumed func(*Statics) []string
	filled  map[*unit]map[*ssa.Global]bool
}

// indirectCallee is the type of the func or interface that a stand-in is for, and the ID of the method.
type indirectCallee struct {
	of     types.Type
	method string
}

// Whole presents all the checked packages. Assumed words what a view of the static objects has taken for granted.
func (p *Program) Whole(assumed func(*Statics) []string) (whole facts.Whole) {
	w := &world{Program: p, checked: map[*ir.Func]bool{}, targets: map[*ir.Func]facts.Targets{}, behind: map[types.Type]bool{}, assumed: assumed}
	w.filled = map[*unit]map[*ssa.Global]bool{}
	whole.World, whole.Makes = w, w.makes
	p.Exclusively(func() {
		for _, fn := range p.effects().Functions {
			if effects.IsGeneric(fn) {
				whole.Roots = append(whole.Roots, w.usedByGeneric(fn)...)
				continue
			}
			object, _ := fn.Object().(*types.Func)
			switch f := p.funcOf(fn); {
			case object != nil && p.effects().IsImportable(object):
				whole.Roots = append(whole.Roots, w.root(fn, false))
			case p.isCalledUnseen(fn, f):
				whole.Roots = append(whole.Roots, facts.Root{Func: f})
			default:
				whole.Others = append(whole.Others, f)
			}
		}
		for _, t := range p.effects().TypeArguments() {
			whole.Roots = append(whole.Roots, w.methodsBehind(t)...)
		}
	})
	return whole
}

// isCalledUnseen reports whether a function starts the program, or may be called where the lowering puts something else or nothing.
func (p *Program) isCalledUnseen(fn *ssa.Function, f *ir.Func) bool {
	if fn.Parent() != nil {
		return false
	}
	home := p.homeOf(fn)
	return fn == home.SSA.Func("init") || home.Name == "main" && fn == home.SSA.Func("main") || home.Cgo ||
		p.callee(fn, nil) != f || f.Contract != nil && f.Contract.Premise == nil || p.globals.IsPinned(home, fn.Name())
}

// usedByGeneric lists what instances of a generic function may call, which importers make and the stage never sees.
func (w *world) usedByGeneric(fn *ssa.Function) (roots []facts.Root) {
	for in := range query.Instructions(fn) {
		for _, operand := range in.Operands(nil) {
			if used, ok := (*operand).(*ssa.Function); ok && w.effects().IsChecked(used) && !effects.IsOpen(used) {
				roots = append(roots, facts.Root{Func: w.funcOf(used)})
			}
		}
	}
	_, boxed := effects.Made(fn)
	for _, t := range boxed {
		roots = append(roots, w.methodsBehind(t)...)
	}
	return roots
}

// root describes a function that is called by its name or, with asValue, through an interface or a func value.
func (w *world) root(fn *ssa.Function, asValue bool) facts.Root {
	object, _ := fn.Object().(*types.Func)
	root := facts.Root{Func: w.funcOf(fn), Importable: object != nil && w.effects().IsImportable(object)}
	if root.Func.Closure {
		root.Params = []facts.Param{{}}
	}
	sig := fn.Signature
	params := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		params = slices.Insert(params, 0, sig.Recv())
	}
	for i, param := range params {
		for k, word := range w.Layouts.Of(param.Type()).Words {
			described := facts.Param{Name: param.Name() + word.Path}
			switch isReceiver := i == 0 && sig.Recv() != nil && query.IsPointer(param.Type()); {
			case k > 0:
			case isReceiver && asValue:
				described.From = w.effects().Boxed(param.Type())
			case isReceiver:
				described.NeverNil = true
			case asValue && !root.Importable:
				described.NeverNil = handout.IsNeverNil(param.Type(), sig)
				if sig.Recv() == nil {
					described.From = w.effects().Argument(sig, i)
				}
			}
			root.Params = append(root.Params, described)
		}
	}
	return root
}

func (w *world) methodsBehind(t types.Type) (roots []facts.Root) {
	for _, method := range w.effects().MethodsBehind(t, w.behind) {
		roots = append(roots, w.root(method, true))
	}
	return roots
}

func (w *world) makes(f *ir.Func) (roots []facts.Root) {
	w.Exclusively(func() {
		fn := w.sources[f]
		if fn == nil {
			return
		}
		funcs, boxed := effects.Made(fn)
		handing := w.handouts().MadeBy(fn)
		for _, value := range funcs {
			if w.effects().IsChecked(value) {
				root := w.root(value, true)
				root.Handed, root.Handing = !root.Importable, handing[value]
				roots = append(roots, root)
			}
		}
		for _, t := range boxed {
			for _, root := range w.methodsBehind(t) {
				root.Handing = handing[w.sources[root.Func]]
				root.Handed = root.Handing != ir.Kept
				roots = append(roots, root)
			}
		}
	})
	return roots
}

// IsChecked implements facts.World.
func (w *world) IsChecked(f *ir.Func) bool {
	checked, known := w.checked[f]
	if !known {
		w.Exclusively(func() { checked = w.sources[f] != nil && w.effects().IsChecked(w.sources[f]) })
		w.checked[f] = checked
	}
	return checked
}

// IsOpaque implements facts.World. The library's cryptography and its copies of other modules are large, and tell their callers little.
func (w *world) IsOpaque(f *ir.Func) bool {
	return (strings.HasPrefix(f.Unit, "crypto/internal/") || strings.HasPrefix(f.Unit, "vendor/")) && !w.IsChecked(f)
}

// Targets implements facts.World.
func (w *world) Targets(call *ir.Instr) facts.Targets {
	targets, known := w.targets[call.Func]
	if !known {
		w.Exclusively(func() { targets = w.findTargets(call.Func) })
		w.targets[call.Func] = targets
	}
	return targets
}

func (w *world) findTargets(standIn *ir.Func) (targets facts.Targets) {
	callee, known := w.indirect[standIn]
	if !known {
		return facts.Targets{}
	}
	if callee.method == "" {
		funcs, complete := w.effects().FunctionsLike(callee.of.Underlying().(*types.Signature))
		for _, fn := range funcs {
			targets.IDs = append(targets.IDs, w.callee(fn, nil).ID)
		}
		options, listed := w.optionsLike(callee.of)
		for _, fn := range options {
			targets.Given = append(targets.Given, w.callee(fn, nil).ID)
		}
		targets.Complete, targets.OnlyHanded, targets.Sealed = complete, true, !listed
		return targets
	}
	methods := callee.of.Underlying().(*types.Interface)
	targets = facts.Targets{Receivers: map[uint64]*ir.Place{}, OnlyHanded: !isExportedMethod(callee.method)}
	targets.Sealed = targets.OnlyHanded
	implementers, complete := w.effects().Implementers(methods)
	for method := range methods.Methods() {
		if method.Id() == callee.method && !method.Exported() {
			if lenders, all := w.effects().Lenders(method); len(lenders) > 0 || !all {
				implementers, complete, targets.Embedded = lenders, all, true
			}
		}
	}
	targets.Complete = complete
	for _, t := range implementers {
		id := w.dynamicType(t).ID
		targets.IDs = append(targets.IDs, id)
		stored := w.handouts().IsStored(t)
		if stored {
			targets.Stored = append(targets.Stored, id)
		}
		if stored && query.IsPointer(t) && !w.mayBoxNil(t) {
			targets.NeverNil = append(targets.NeverNil, id)
		} else if place := w.effects().Boxed(t); place != nil && place.Filled {
			targets.Receivers[id] = place
		} else if query.IsPointer(t) && !w.effects().Declares(t) && !targets.OnlyHanded {
			targets.NeverNil = append(targets.NeverNil, id) // the stand-in's gap speaks for the state of such a receiver
		}
	}
	return targets
}

// Statics implements facts.World.
func (w *world) Statics(*ir.Func) facts.Statics {
	statics := w.Program.Statics(false)
	statics.AnySettings = true
	return settledStatics{w, statics}
}

// settledStatics leaves out what the checked packages may change while they are initialised, since their functions may run then.
type settledStatics struct {
	world *world
	*Statics
}

func (s settledStatics) Object(id heap.ObjectID) *heap.Object {
	u, settled := s.program.unitOf(id), true
	if u != nil && slices.Contains(s.program.Source.Targets, u.pkg) {
		s.program.Exclusively(func() { settled = u.variable[id] != nil && s.program.effects().IsSettled(u.variable[id]) })
	}
	if !settled {
		return nil
	}
	return s.Statics.Object(id)
}

func (s settledStatics) Assumed() []string { return s.world.assumed(s.Statics) }
