package lower

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// A proof may forget which function or type a value has: at the head of a loop, or in a package variable. It is then
// one that the program's own code makes into a value, or else the caller's or the standard library's, which are trusted.

const (
	maxTargets = 8
	// maxScanned bounds the packages that are built to list the targets.
	maxScanned = 200
)

// madeValues is what the code outside the standard library turns into func and interface values.
type madeValues struct {
	funcs []*ssa.Function
	boxed []*ssa.MakeInterface
	// unseen are the types that generic code or reflection may put into an interface. Their methods can be called only if they pass for one of asserted.
	unseen   []types.Type
	asserted []*types.Interface
	wrappers
}

func (p *Program) scanValues() *madeValues {
	made, seen, scanned := &madeValues{wrappers: newWrappers()}, map[*ssa.Function]bool{}, 0
	var arguments, declared []types.Type
	var reflects, boxesValues, boxesPointers bool
	var scan func(fn *ssa.Function)
	scan = func(fn *ssa.Function) {
		for in := range query.Instructions(fn) {
			operands := in.Operands(nil)
			if call, ok := in.(ssa.CallInstruction); ok && !call.Common().IsInvoke() {
				operands = operands[1:]
			} else if closure, ok := in.(*ssa.MakeClosure); ok && onlyCalled(closure) {
				operands = operands[1:]
			} else if box, ok := in.(*ssa.MakeInterface); ok {
				made.boxed = append(made.boxed, box)
			} else if assertion, ok := in.(*ssa.TypeAssert); ok && types.IsInterface(assertion.AssertedType) {
				made.asserted = append(made.asserted, assertion.AssertedType.Underlying().(*types.Interface))
			}
			if packageOf(fn) != p.Source.Models.SSA {
				made.note(in)
			}
			if from, to := boxing(in); from != nil && packageOf(fn) != p.Source.Models.SSA {
				pointer, isPointer := types.Unalias(from).(*types.Pointer)
				value, address := query.IsTypeParam(from), isPointer && query.IsTypeParam(pointer.Elem())
				if boxesValues, boxesPointers = boxesValues || value, boxesPointers || address; value && !to.Empty() {
					made.asserted = append(made.asserted, to)
				}
			}
			for _, operand := range operands {
				if value, ok := (*operand).(*ssa.Function); ok && !seen[value] {
					seen[value], made.funcs = true, append(made.funcs, value)
				}
			}
		}
		for _, inner := range fn.AnonFuncs {
			scan(inner)
		}
	}
	for _, pkg := range p.Source.Packages {
		if pkg.Standard {
			continue
		} else if scanned++; scanned > maxScanned {
			return nil
		}
		pkg.SSA.Build()
		functions := []*ssa.Function{pkg.SSA.Func("init")}
		for _, object := range pkg.Info.Defs {
			if fn, ok := object.(*types.Func); ok && p.Source.SSA.FuncValue(fn) != nil {
				functions = append(functions, p.Source.SSA.FuncValue(fn))
			} else if name, ok := object.(*types.TypeName); ok && !name.IsAlias() && pkg != p.Source.Models {
				declared = append(declared, name.Type(), types.NewPointer(name.Type()))
			} else if v, ok := object.(*types.Var); ok && pkg != p.Source.Models {
				made.zeroed = append(made.zeroed, v.Type())
			}
		}
		if pkg != p.Source.Models {
			for _, instance := range pkg.Info.Instances {
				arguments = slices.AppendSeq(arguments, instance.TypeArgs.Types())
			}
			for name := range pkg.Info.Uses {
				reflects = reflects || (name.Name == "Interface" || name.Name == "TypeAssert") && refersTo(pkg, name, "(reflect.Value).Interface", "reflect.TypeAssert")
			}
		}
		for _, fn := range functions {
			scan(fn)
		}
	}
	made.zeroed = append(made.zeroed, arguments...)
	for _, t := range arguments {
		if boxesValues {
			made.unseen = append(made.unseen, t)
		}
		if boxesPointers {
			made.unseen = append(made.unseen, types.NewPointer(t))
		}
	}
	if reflects {
		made.unseen = append(made.unseen, declared...)
	}
	return made
}

// boxing gives the types of a conversion to an interface, or nil. To go/ssa, that of a type parameter may be a mere change of type.
func boxing(in ssa.Instruction) (from types.Type, to *types.Interface) {
	switch in := in.(type) {
	case *ssa.MakeInterface:
		return in.X.Type(), in.Type().Underlying().(*types.Interface)
	case *ssa.ChangeType:
		if to, ok := in.Type().Underlying().(*types.Interface); ok && !query.IsTypeParam(in.Type()) {
			return in.X.Type(), to
		}
	}
	return nil, nil
}

// onlyCalled reports whether a closure goes nowhere, but is called, deferred or started where it is made.
func onlyCalled(closure *ssa.MakeClosure) bool {
	return !slices.ContainsFunc(*closure.Referrers(), func(user ssa.Instruction) bool {
		call, ok := user.(ssa.CallInstruction)
		return !ok || slices.Contains(call.Common().Args, ssa.Value(closure))
	})
}

// isOpen reports whether a type mentions a type parameter, so that only an instance of the code has the real one.
func isOpen(t types.Type) bool {
	var parts []types.Type
	switch t := types.Unalias(t).(type) {
	case *types.TypeParam:
		return true
	case *types.Named:
		// A type that is declared inside a generic function has no arguments of its own.
		if parts = slices.Collect(t.TypeArgs().Types()); t.Obj().Pkg() != nil && t.Obj().Parent() != t.Obj().Pkg().Scope() {
			return true
		}
	case *types.Signature:
		parts = slices.Concat(typesOf(t.Params()), typesOf(t.Results()))
	case *types.Interface:
		// Named parts end the recursion, since only their arguments are looked at.
		for method := range t.ExplicitMethods() {
			parts = append(parts, method.Type())
		}
		parts = slices.AppendSeq(parts, t.EmbeddedTypes())
	case *types.Map:
		parts = []types.Type{t.Key(), t.Elem()}
	case *types.Struct:
		for field := range t.Fields() {
			parts = append(parts, field.Type())
		}
	case interface{ Elem() types.Type }:
		parts = []types.Type{t.Elem()}
	}
	return slices.ContainsFunc(parts, isOpen)
}

func inGeneric(fn *ssa.Function) bool {
	return fn != nil && (fn.TypeParams().Len() > 0 && len(fn.TypeArgs()) == 0 || inGeneric(fn.Parent()) || slices.ContainsFunc(fn.TypeArgs(), isOpen))
}

// target is one function that an indirect call may run.
type target struct {
	name string
	call func(b *builder)
}

func (made *madeValues) functionsLike(sig *types.Signature) (targets []target, complete bool) {
	for _, fn := range made.funcs {
		own := fn.Signature
		if inGeneric(fn) && own.Params().Len() == sig.Params().Len() && own.Results().Len() == sig.Results().Len() && (isOpen(own) || types.Identical(own, sig)) {
			return nil, false
		} else if types.Identical(own, sig) {
			targets = append(targets, target{fn.String(), func(b *builder) {
				callee := b.callee(fn, nil)
				b.If(b.eq(b.Params[0], ir.Int(int64(callee.ID))), func() { b.Return(b.Call(callee, b.Params[len(b.Params)-len(callee.Params):]...)...) }, nil)
			}})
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
		if types.IsInterface(t) || !slices.ContainsFunc(made.asserted, func(asserted *types.Interface) bool { return hasMethodsOf(t, asserted) }) || !hasMethodsOf(t, methods) {
			continue
		} else if isUninstantiated(t) {
			return nil, false
		} else if types.Implements(t, methods) {
			add(t, true)
		}
	}
	for _, box := range made.boxed {
		t := box.X.Type()
		if inGeneric(box.Parent()) && isOpen(t) {
			if _, has := types.LookupSelection(t, false, packageOf(box.Parent()).Pkg, name[strings.LastIndex(name, ".")+1:]); has || query.IsTypeParam(t) && !types.Identical(box.Type().Underlying(), anyType) {
				return nil, false
			}
		} else if types.Implements(t, methods) {
			add(t, !isNeverNil(box.X, 0))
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

// isMemoryStream reports whether a method reads or writes a buffer of the library, which in any state does no more than a trusted stream may.
func isMemoryStream(t types.Type, method string) bool {
	return slices.Contains([]string{"*bytes.Buffer", "*bytes.Reader", "*strings.Reader"}, t.String()) &&
		slices.Contains([]string{"Read", "ReadByte", "Write", "WriteByte", "WriteString"}, method)
}

// hasMethodsOf compares only names, so that it suits generic types too.
func hasMethodsOf(t types.Type, methods *types.Interface) bool {
	return !slices.ContainsFunc(slices.Collect(methods.Methods()), func(method *types.Func) bool {
		_, has := types.LookupSelection(t, false, method.Pkg(), method.Name())
		return !has
	})
}

func isUninstantiated(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := t.(*types.Named)
	return isOpen(t) || ok && named.TypeParams().Len() > named.TypeArgs().Len()
}

// isNeverNil knows new objects, the parts of objects, and what a function returns if it always makes one.
func isNeverNil(v ssa.Value, depth int) bool {
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global:
		return true
	case *ssa.ChangeType:
		return isNeverNil(v.X, depth)
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		if callee == nil || len(callee.Blocks) == 0 || callee.Recover != nil || depth > 2 {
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
func (p *Program) forgotten(callee types.Type, method string, standIn *ir.Func, trusted func(*builder)) *ir.Func {
	return p.helper("forgotten "+method, callee, standIn.Params, standIn.Results, func(b *builder) {
		var targets []target
		complete := false
		if made := b.values(); made != nil && method == "" {
			targets, complete = made.functionsLike(callee.Underlying().(*types.Signature))
		} else if made != nil {
			targets, complete = made.methodsOf(callee.Underlying().(*types.Interface), method)
		}
		if !complete || len(targets) > maxTargets {
			b.Return(b.giveUp("a call whose target is not known")...)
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
	return b.Emit(ir.Instr{Kind: ir.Concrete, Text: question, Args: words{selector}}, ir.Plain(term.Bool))[0]
}
