package effects

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// scanPackage judges what a package declares: its variables, the zero values that importers may make, and its generic code.
func (a *Analysis) scanPackage(pkg *load.Package) {
	a.scanVariables(pkg)
	for _, object := range pkg.Info.Defs {
		name, ok := object.(*types.TypeName)
		if !ok {
			continue
		}
		switch t := name.Type().(type) {
		case *types.TypeParam: // code may treat its values as those of the types that the constraint spells out
			for _, term := range query.TermsOf(t) {
				a.giveUpOn(term, map[types.Type]bool{}, true, nil)
			}
		case *types.Named:
			if a.public[name] && isAggregate(t) && a.ZeroIsValid(t) {
				a.importersMayZero(t)
			} else if a.InvitesLiteral(t) {
				a.importersMayOmit(t)
			} else if list, ok := t.Underlying().(interface{ Elem() types.Type }); ok && a.public[name] && !query.IsPointer(t) {
				a.importersMayZero(list.Elem())
			}
		}
	}
	for id, instance := range pkg.Info.Instances {
		if generic := pkg.Info.ObjectOf(id); !keepsItsArguments(generic) {
			for argument := range instance.TypeArgs.Types() {
				a.giveUpOnArgument(argument, a.isOutsider(generic.Pkg()))
			}
		} else if generic.Pkg().Path() == "slices" {
			for argument := range instance.TypeArgs.Types() {
				mayChange(a.Within(argument, nil)...) // a sort moves them
			}
		} else if generic.Name() == "DeleteFunc" {
			a.keepKeys(instance.TypeArgs.At(0), keySet{})
		}
	}
}

// importersMayZero spares the exported fields, for whose nil an importer is to blame.
func (a *Analysis) importersMayZero(t types.Type) {
	for _, place := range a.Within(t, nil) {
		if !place.Settable {
			mayBeZero(place)
		}
	}
}

// isOutsider reports whether a package is neither checked nor standard, so that its generic code may do anything.
func (a *Analysis) isOutsider(pkg *types.Package) bool {
	loaded := a.source.PackageOf(pkg)
	return loaded == nil || !loaded.Standard && !a.checked[pkg]
}

// keepers are the generic functions and types of the library that only read, move and compare the values which they are given.
var keepers = map[string]string{
	"slices": `All Backward BinarySearch BinarySearchFunc Clip Clone Concat Contains ContainsFunc Equal EqualFunc
		Grow Index IndexFunc IsSorted IsSortedFunc Max MaxFunc Min MinFunc Reverse Sort SortFunc SortStableFunc Values`,
	"maps":        `All Clone Copy DeleteFunc Equal EqualFunc Keys Values`,
	"cmp":         `Compare Less Or`,
	"iter":        `Seq Seq2`,
	"sync/atomic": `Pointer`,
}

func keepsItsArguments(generic types.Object) bool {
	return slices.Contains(strings.Fields(keepers[generic.Pkg().Path()]), generic.Name())
}

// giveUpOnArgument allows for generic code, which may make, copy and box values of a type argument, and lists and maps of them.
func (a *Analysis) giveUpOnArgument(t types.Type, anyCode bool) {
	giveUp(a.Element(t), a.Entry(t), a.Boxed(t), a.Boxed(types.NewPointer(t)))
	giveUp(a.Within(t, nil)...)
	switch u := t.Underlying().(type) {
	case *types.Slice:
		giveUp(a.InElements(u.Elem())...)
	case *types.Map:
		giveUp(a.Entry(u.Elem()))
	}
	if anyCode {
		a.giveUpOn(t, map[types.Type]bool{}, true, nil)
	}
	a.generic = append(a.generic, t)
}

// scanVariables counts a package variable as filled if its declaration fills it.
func (a *Analysis) scanVariables(pkg *load.Package) {
	init := pkg.SSA.Func("init")
	users, ends := map[ssa.Value][]ssa.Instruction{}, []ssa.Instruction(nil)
	for in := range query.Instructions(init) {
		if call, ok := in.(*ssa.Call); ok && call.Call.StaticCallee() != nil && strings.HasPrefix(call.Call.StaticCallee().Name(), "init#") {
			ends = append(ends, in)
		} else if _, returns := in.(*ssa.Return); returns {
			ends = append(ends, in)
		}
		for _, operand := range in.Operands(nil) {
			if g, ok := (*operand).(*ssa.Global); ok {
				users[g] = append(users[g], in)
			}
		}
	}
	referrers := func(v ssa.Value) []ssa.Instruction {
		if v.Referrers() == nil {
			return users[v]
		}
		return *v.Referrers()
	}
	early, setLater := a.readOutOfOrder(pkg), a.setByInitFunctions(pkg)
	start := &startOf{block: init.Blocks[0]}
	a.indices[start] = -1
	for _, member := range pkg.SSA.Members {
		if g, ok := member.(*ssa.Global); ok {
			if setLater[g] && !isAggregate(pointee(g)) {
				mayChange(a.At(g))
			} else {
				a.fill(start, referrers, []ssa.Value{g}, pointee(g), a.At(g), uses{escapes: ends})
			}
			a.unordered[g] = len(early) > 0
			if slices.Contains(early, g) || !a.checked[pkg.Types] || a.Pinned(g) {
				giveUp(a.Within(pointee(g), a.At(g))...)
			}
		}
	}
}

// startOf stands for the moment before the first instruction of a block.
type startOf struct {
	ssa.Instruction
	block *ssa.BasicBlock
}

func (s *startOf) Block() *ssa.BasicBlock { return s.block }

// scanFunction takes the claims that a function's code may break.
func (a *Analysis) scanFunction(fn *ssa.Function) {
	for in := range query.Instructions(fn) {
		if alloc, ok := in.(*ssa.Alloc); ok && isAggregate(pointee(alloc)) && !isEmptyMake(alloc) {
			a.fill(alloc, referrersOf, []ssa.Value{alloc}, pointee(alloc), nil, uses{})
		}
	}
	// The facts stage sees what is stored only in the code that it runs.
	unseen := IsGeneric(fn) || !a.IsChecked(fn)
	for in := range query.Instructions(fn) {
		a.scanAddresses(in)
		a.scanKeys(in)
		a.scanPools(in, unseen)
		if sig := CalledValue(in); sig != nil && unseen {
			giveUp(a.Arguments(sig)...)
		}
		switch in := in.(type) {
		case *ssa.Store:
			a.scanStore(in, unseen)
		case *ssa.MapUpdate:
			if unseen {
				giveUp(a.Entry(in.Value.Type()))
			}
		case *ssa.MakeInterface:
			if unseen {
				giveUp(a.Boxed(in.X.Type()))
			}
		case *ssa.MakeClosure:
			if unseen && len(in.Bindings) == 1 {
				giveUp(a.Boxed(in.Bindings[0].Type()))
			}
		case *ssa.MakeSlice:
			if list, ok := in.Type().Underlying().(*types.Slice); ok && !isZero(in.Len) {
				mayBeZero(a.InElements(list.Elem())...)
			}
		case *ssa.Slice:
			if list, ok := in.Type().Underlying().(*types.Slice); ok && unseen && in.High != nil {
				mayBeZero(a.InElements(list.Elem())...)
			}
		case *ssa.ChangeType:
			a.scanConversion(in.X.Type(), in.Type())
		case *ssa.Convert:
			a.scanConversion(in.X.Type(), in.Type())
			a.scanUnsafeField(in)
		case ssa.CallInstruction:
			a.scanBuiltin(in.Common())
		}
	}
}

func isZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.String() == "0"
}

// isEmptyMake reports whether an array is go/ssa's form of a make of length 0.
func isEmptyMake(array *ssa.Alloc) bool {
	return array.Comment == "makeslice" && query.All(*array.Referrers(), func(user ssa.Instruction) bool {
		slice, ok := user.(*ssa.Slice)
		return ok && isZero(slice.High)
	})
}

// scanAddresses gives up on a place if an instruction does anything with the address of one of its words but load or store.
func (a *Analysis) scanAddresses(in ssa.Instruction) {
	var space [8]*ssa.Value
	for _, operand := range in.Operands(space[:0]) {
		switch address := (*operand).(type) {
		case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global:
			if !isAccess(in, address) {
				giveUp(a.At(address))
			}
			_, selects := in.(*ssa.FieldAddr)
			_, indexes := in.(*ssa.IndexAddr)
			_, stores := in.(*ssa.Store)
			if g := variableOf(address); g != nil && (!isAccess(in, address) && !selects && !indexes || stores && in.Parent() != g.Pkg.Func("init")) {
				a.rewritten[g] = true
			}
		}
	}
}

func (a *Analysis) scanStore(store *ssa.Store, unseen bool) {
	t := pointee(store.Addr)
	if _, isLocal := store.Addr.(*ssa.Alloc); isLocal && !isAggregate(t) {
		return
	} else if _, isCaptured := store.Addr.(*ssa.FreeVar); isCaptured && !isAggregate(t) {
		return
	}
	if all := a.Within(t, a.At(store.Addr)); unseen || holdsArray(t) { // an array is copied as a whole
		giveUp(all...)
	} else if !a.initial[store] && isMade(store.Val) {
		mayBeRenewed(all...)
	} else if !a.initial[store] {
		mayChange(all...)
	}
}

// isMade reports whether a value is a new map or object. A new func or interface may have a word that is nil.
func isMade(v ssa.Value) bool {
	switch v.(type) {
	case *ssa.MakeMap, *ssa.Alloc:
		return true
	}
	return false
}

func holdsArray(t types.Type) bool {
	structure, ok := t.Underlying().(*types.Struct)
	return isAggregate(t) && (!ok || query.AnyField(structure, func(field *types.Var) bool { return holdsArray(field.Type()) }))
}

// scanConversion allows for memory that is seen as of two types.
func (a *Analysis) scanConversion(from, to types.Type) {
	if isUnsafe(from) || isUnsafe(to) {
		a.giveUpOn(from, map[types.Type]bool{}, true, nil)
		a.giveUpOn(to, map[types.Type]bool{}, true, nil)
		return
	}
	before, isPointer := from.Underlying().(*types.Pointer)
	if after, ok := to.Underlying().(*types.Pointer); ok && isPointer && before.Elem().Underlying() != after.Elem().Underlying() {
		giveUp(slices.Concat(a.Within(before.Elem(), nil), a.Within(after.Elem(), nil))...)
	}
	// Types that differ only in their tags convert, with all that they lead to.
	if !types.Identical(from.Underlying(), to.Underlying()) && types.IdenticalIgnoreTags(from.Underlying(), to.Underlying()) && !isAggregate(from) {
		a.giveUpOn(from, map[types.Type]bool{}, true, nil)
		a.giveUpOn(to, map[types.Type]bool{}, true, nil)
	}
}

func isUnsafe(t types.Type) bool { return t.Underlying() == types.Typ[types.UnsafePointer] }

// scanUnsafeField allows for arithmetic, which leads from a field to its neighbours.
func (a *Analysis) scanUnsafeField(conversion *ssa.Convert) {
	for field, ok := conversion.X.(*ssa.FieldAddr); ok && isUnsafe(conversion.Type()); field, ok = field.X.(*ssa.FieldAddr) {
		a.giveUpOn(field.X.Type(), map[types.Type]bool{}, true, nil)
	}
}

func (a *Analysis) scanBuiltin(call *ssa.CallCommon) {
	name := query.Builtin(call)
	if name == "" || len(call.Args) == 0 {
		return
	}
	list, isSlice := call.Args[0].Type().Underlying().(*types.Slice)
	switch name {
	case "len", "cap", "min", "max", "real", "imag", "complex", "delete", "close", "panic", "print", "println", "Sizeof", "Alignof", "ssa:wrapnilchk":
	case "append", "copy", "clear":
		if isSlice {
			mayChange(a.InElements(list.Elem())...)
		}
		if isSlice && name == "clear" {
			mayBeZero(a.InElements(list.Elem())...)
		}
	default: // those of package unsafe
		a.giveUpOn(call.Args[0].Type(), map[types.Type]bool{}, true, nil)
		if pointer, ok := call.Args[0].Type().Underlying().(*types.Pointer); ok {
			giveUp(a.InElements(pointer.Elem())...)
		}
	}
}

// variableOf is the package variable that an address is a part of, or nil.
func variableOf(address ssa.Value) *ssa.Global {
	switch address := address.(type) {
	case *ssa.FieldAddr:
		return variableOf(address.X)
	case *ssa.IndexAddr:
		return variableOf(address.X)
	case *ssa.Global:
		return address
	}
	return nil
}

// IsSettled reports whether nothing but its declaration stores to a variable, and no code can read it before that.
func (a *Analysis) IsSettled(g *ssa.Global) bool { return !a.unordered[g] && !a.rewritten[g] }
