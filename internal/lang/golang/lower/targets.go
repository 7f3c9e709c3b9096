package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
)

// A proof may forget which function or type a value has: at the head of a loop, or in a package variable. It is then
// one that the program's own code makes into a value, or else the caller's or the standard library's, which are trusted.

// maxTargets is the most that such a call is tried on.
const maxTargets = 8

func inGeneric(fn *ssa.Function) bool {
	return fn != nil && (fn.TypeParams().Len() > 0 && len(fn.TypeArgs()) == 0 || inGeneric(fn.Parent()) || slices.ContainsFunc(fn.TypeArgs(), query.IsOpen))
}

// target is one function that an indirect call may run.
type target struct {
	name string
	call func(b *builder)
}

func (made *madeValues) functionsLike(sig *types.Signature) (targets []target, complete bool) {
	if slices.ContainsFunc(made.unlisted, func(own *types.Signature) bool {
		return own.Params().Len() == sig.Params().Len() && own.Results().Len() == sig.Results().Len() && (query.IsOpen(own) || types.IdenticalIgnoreTags(own, sig))
	}) {
		return nil, false
	}
	for _, fn := range made.funcs {
		if types.IdenticalIgnoreTags(fn.Signature, sig) {
			if !types.Identical(fn.Signature, sig) {
				return nil, false // it may have been converted
			}
			targets = append(targets, target{fn.String(), func(b *builder) { b.runIfCallee(fn) }})
		}
	}
	return targets, true
}

func (made *madeValues) methodsOf(methods *types.Interface, name string) (targets []target, complete bool) {
	var found []types.Type
	mayBeNil := map[int]bool{}
	add := func(t types.Type, nullable bool) {
		i := slices.IndexFunc(found, func(other types.Type) bool { return types.Identical(t, other) })
		if i < 0 {
			i, found = len(found), append(found, t)
		}
		mayBeNil[i] = mayBeNil[i] || nullable
	}
	for _, t := range made.unseen {
		if types.IsInterface(t) || !slices.ContainsFunc(made.asserted, func(asserted *types.Interface) bool { return query.HasMethodsOf(t, asserted) }) || !query.HasMethodsOf(t, methods) {
			continue
		} else if isUninstantiated(t) {
			return nil, false
		} else if types.Implements(t, methods) {
			add(t, true)
		}
	}
	for _, box := range made.boxed {
		t := box.X.Type()
		if inGeneric(box.Parent()) && query.IsOpen(t) {
			if query.HasMethodsOf(t, methods) || query.IsTypeParam(t) && !types.Identical(box.Type().Underlying(), anyType) {
				return nil, false
			}
		} else if types.Implements(t, methods) {
			add(t, !isNeverNil(box.X, 0))
		}
	}
	for _, t := range made.lending(methods, name) {
		if isUninstantiated(t) {
			return nil, false
		} else if !slices.ContainsFunc(found, func(other types.Type) bool { return types.Identical(other, types.NewPointer(t)) }) {
			add(t, false)
		}
	}
	for i, t := range found {
		if !mayBeNil[i] && isMemoryStream(t, name) {
			continue
		}
		targets = append(targets, target{t.String(), func(b *builder) {
			b.If(b.eq(b.Params[0], b.tag(t)), func() {
				if query.IsPointer(t) && !mayBeNil[i] {
					b.Assume(b.Not(b.IsZero(b.Params[1])))
				}
				b.Return(b.Call(b.method(t, name), b.Params[1:]...)...)
			}, nil)
		}})
	}
	return targets, true
}

// lending lists the types from which a caller's value can have an unexported method, which no caller can write itself.
func (made *madeValues) lending(methods *types.Interface, id string) (lenders []types.Type) {
	for method := range methods.Methods() {
		if method.Exported() || method.Id() != id {
			continue
		}
		for _, t := range made.exported {
			for _, receiver := range []types.Type{t, types.NewPointer(t)} {
				if own, has := types.LookupSelection(receiver, false, method.Pkg(), method.Name()); has && (isUninstantiated(t) || types.Identical(own.Type(), method.Type())) {
					lenders = append(lenders, receiver)
					break
				}
			}
		}
	}
	return lenders
}

// isMemoryStream reports whether a method reads or writes a buffer of the library, which in any state does no more than a trusted stream may.
func isMemoryStream(t types.Type, method string) bool {
	return slices.Contains([]string{"*bytes.Buffer", "*bytes.Reader", "*strings.Reader"}, t.String()) &&
		slices.Contains([]string{"Read", "ReadByte", "Write", "WriteByte", "WriteString"}, method)
}

func isUninstantiated(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := t.(*types.Named)
	return query.IsOpen(t) || ok && named.TypeParams().Len() > named.TypeArgs().Len()
}

// maxNeverNilDepth is how many calls isNeverNil looks into.
const maxNeverNilDepth = 3

// isNeverNil knows new objects, the parts of objects, and what a function returns if it always makes one.
func isNeverNil(v ssa.Value, depth int) bool {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global:
		return true
	case *ssa.ChangeType:
		return isNeverNil(v.X, depth)
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		if callee == nil || len(callee.Blocks) == 0 || callee.Recover != nil || depth >= maxNeverNilDepth {
			return false
		}
		return !slices.ContainsFunc(callee.Blocks, func(block *ssa.BasicBlock) bool {
			last, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
			return returns && !isNeverNil(last.Results[0], depth+1)
		})
	}
	return false
}

// forgotten stands for a call whose target the run does not know. The trusted function is for any but the program's own.
func (p *Program) forgotten(purpose string, callee types.Type, method string, standIn *ir.Func, trusted func(*builder)) *ir.Func {
	return p.helper("forgotten "+purpose, callee, standIn.Params, standIn.Results, func(b *builder) {
		var targets []target
		complete := false
		if made := b.values(); made != nil && method == "" {
			targets, complete = made.functionsLike(callee.Underlying().(*types.Signature))
		} else if made != nil {
			targets, complete = made.methodsOf(callee.Underlying().(*types.Interface), method)
		}
		if !complete || len(targets) > maxTargets {
			b.Return(b.giveUp(ir.UnknownTarget)...)
			return
		}
		slices.SortFunc(targets, func(a, b target) int { return strings.Compare(a.name, b.name) })
		for _, t := range targets {
			t.call(b)
		}
		trusted(b)
	})
}

// isTrusted tells whether a function or a tag comes from the entry point's caller, or from a contract of the library.
// An unexported field may hold the program's own code, which is trusted only if that is checked on its own.
func (b *builder) isTrusted(selector ir.Value, checkedAlone bool) ir.Value {
	question := ir.IfHanded
	if checkedAlone {
		question = ir.IfSupplied
	}
	return b.Emit(ir.Instr{Kind: ir.Concrete, Text: question, Args: words{selector}}, boolRegion)[0]
}
