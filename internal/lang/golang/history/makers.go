package history

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/objects"
	"cosym/internal/lang/golang/query"
)

// maker is a way to get an object: an exported function, method or variable of its package, or a literal.
type maker struct {
	object    *types.Named
	callee    types.Object
	typeArgs  []types.Type
	signature *types.Signature
	receiver  *types.Named
	result    int
	// bare leaves its objects open too, so that they may be nil.
	bare bool
}

func (m maker) isVariable() bool {
	_, ok := m.callee.(*types.Var)
	return ok
}

// rank puts the usual ways first.
func (m maker) rank() int {
	_, literal := m.callee.(*types.TypeName)
	derived := m.receiver == m.object
	for param := range m.signature.Params().Variables() {
		derived = derived || !literal && ObjectIn(param.Type()) != nil && types.Identical(ObjectIn(param.Type()), m.object)
	}
	switch name := m.callee.Name(); {
	case derived:
		return 7
	case m.receiver != nil:
		return 4
	case m.isVariable():
		return 6
	case literal:
		return 5
	case strings.EqualFold(name, "New"+m.object.Obj().Name()):
		return 0
	case strings.HasPrefix(name, "New"):
		return 1
	case strings.HasPrefix(name, "Must") || strings.HasPrefix(name, "Open") || strings.HasSuffix(name, "File"):
		return 3
	}
	return 2
}

// maxFields bounds the exported fields that a literal sets.
const maxFields = 8

func (p *Planner) makers(t *types.Named) (makers []maker) {
	pkg := p.Source.PackageOf(t.Obj().Pkg())
	if pkg == nil || pkg != p.Home && strings.Contains(pkg.Path, "internal") && !slices.Contains(p.Home.Imports, pkg) {
		return nil
	}
	giving := func(result types.Type, params ...*types.Var) *types.Signature {
		return types.NewSignatureType(nil, nil, nil, types.NewTuple(params...), types.NewTuple(types.NewParam(0, nil, "", result)), false)
	}
	consider := func(m maker) {
		m.object, m.result = t, slices.IndexFunc(slices.Collect(m.signature.Results().Variables()), func(result *types.Var) bool {
			return p.gives(m.callee, result.Type(), t)
		})
		if m.result >= 0 && m.callee.Exported() {
			makers = append(makers, m)
		}
	}
	if structure, ok := t.Underlying().(*types.Struct); ok && p.ZeroIsValid(t) {
		fields := slices.DeleteFunc(slices.Collect(structure.Fields()), func(f *types.Var) bool { return !f.Exported() })
		consider(maker{callee: t.Obj(), signature: giving(types.NewPointer(t), first(fields, maxFields)...), bare: true})
	}
	typeArgs := slices.Collect(t.TypeArgs().Types())
	for _, name := range pkg.Types.Scope().Names() {
		switch object := pkg.Types.Scope().Lookup(name); object := object.(type) {
		case *types.Var:
			if p.objectIn(object.Type()) != nil || p.forTests {
				consider(maker{callee: object, signature: giving(object.Type())})
			}
		case *types.Func:
			if object.Signature().TypeParams().Len() == 0 {
				consider(maker{callee: object, signature: object.Signature()})
			} else if sig, ok := instantiate(object.Signature(), object.Signature().TypeParams(), typeArgs).(*types.Signature); ok {
				consider(maker{callee: object, signature: sig, typeArgs: typeArgs})
			}
		case *types.TypeName:
			owner, _ := object.Type().(*types.Named)
			if owner != nil && owner.TypeParams().Len() > 0 {
				owner, _ = instantiate(owner, owner.TypeParams(), typeArgs).(*types.Named)
			}
			if owner != nil && p.objectIn(owner) != nil {
				for method := range owner.Methods() {
					consider(maker{callee: method, signature: method.Signature(), receiver: owner})
				}
			}
		}
	}
	slices.SortStableFunc(makers, func(a, b maker) int {
		return cmp.Or(a.rank()-b.rank(), len(a.callee.Name())-len(b.callee.Name()))
	})
	return makers
}

// instantiate returns nil if the arguments do not fit.
func instantiate(generic types.Type, params *types.TypeParamList, args []types.Type) types.Type {
	if params.Len() != len(args) {
		return nil
	}
	instance, _ := types.Instantiate(nil, generic, args, true)
	return instance
}

// gives reports whether a result is the object, a pointer to it, or an interface that the callee may have put one in.
func (p *Planner) gives(callee types.Object, result types.Type, t *types.Named) bool {
	isIt := func(other types.Type) bool { return p.objectIn(other) != nil && types.Identical(p.objectIn(other), t) }
	methods, isInterface := result.Underlying().(*types.Interface)
	fn, isFunc := callee.(*types.Func)
	if !isInterface || !callee.Exported() || !types.Implements(types.NewPointer(t), methods) {
		return isIt(result)
	} else if !isFunc {
		// A test of a variable that holds something else is still a test.
		return p.forTests && !t.Obj().Exported() && !methods.Empty() && result.String() != "error"
	}
	boxes := false
	p.walk(fn, func(in ssa.Instruction) {
		boxed, ok := in.(*ssa.MakeInterface)
		boxes = boxes || ok && p.objectIn(boxed.X.Type()) != nil && p.objectIn(boxed.X.Type()).Origin() == t.Origin()
	})
	return boxes
}

// maxCallDepth is how far walk follows calls.
const maxCallDepth = 4

// walk visits the code of a function, and of the functions of its package that it names.
func (p *Planner) walk(from *types.Func, visit func(ssa.Instruction)) {
	fn := p.Source.SSA.FuncValue(from.Origin())
	if fn == nil || fn.Pkg == nil {
		return
	}
	fn.Pkg.Build()
	depths := map[*ssa.Function]int{fn: 1}
	for work := []*ssa.Function{fn}; len(work) > 0; work = work[1:] {
		for in := range query.Instructions(work[0]) {
			visit(in)
			for _, operand := range in.Operands(nil) {
				callee, ok := (*operand).(*ssa.Function)
				if ok {
					callee = query.Origin(callee)
				}
				if ok && callee.Pkg == fn.Pkg && depths[callee] == 0 && depths[work[0]] < maxCallDepth {
					depths[callee], work = depths[work[0]]+1, append(work, callee)
				}
			}
		}
	}
}

// Steps lists the exported methods that may change the wanted fields: first those that change a field of the first list.
func (p *Planner) Steps(t *types.Named, wanted ...[]string) (steps []*types.Func) {
	ranks := map[*types.Func]int{}
	for selection := range p.Source.SSA.MethodSets.MethodSet(types.NewPointer(t)).Methods() {
		method := selection.Obj().(*types.Func)
		if !method.Exported() {
			continue
		}
		rank, size := len(wanted), 0
		p.walk(method, func(in ssa.Instruction) {
			size++
			if store, ok := in.(*ssa.Store); ok && p.objectIn(store.Val.Type()) != nil && p.objectIn(store.Val.Type()).Origin() == t.Origin() {
				if _, own := store.Addr.(*ssa.Alloc); !own && types.Identical(store.Addr.Type(), types.NewPointer(p.objectIn(store.Val.Type()))) {
					rank = min(rank, len(wanted)-1)
				}
			}
			if address, ok := in.(*ssa.FieldAddr); ok && isChanged(address) {
				if i := slices.IndexFunc(wanted, func(names []string) bool { return slices.Contains(names, objects.FieldOf(address).Name()) }); i >= 0 {
					rank = min(rank, i)
				}
			}
		})
		if rank < len(wanted) {
			steps, ranks[method] = append(steps, method), rank<<20+size
		}
	}
	slices.SortStableFunc(steps, func(a, b *types.Func) int { return ranks[a] - ranks[b] })
	return steps
}

// isChanged reports whether the code may write at an address, or in what the value there refers to.
func isChanged(v ssa.Value) bool {
	return slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Store:
			return user.Addr == v
		case *ssa.MapUpdate:
			return user.Map == v
		case *ssa.Call:
			callee := user.Call.StaticCallee()
			_, isPointer := v.Type().(*types.Pointer)
			return isPointer && callee != nil && callee.Signature.Recv() != nil && user.Call.Args[0] == v || user.Call.Value.Name() == "delete"
		case *ssa.UnOp, *ssa.FieldAddr, *ssa.IndexAddr:
			return isChanged(user.(ssa.Value))
		}
		return false
	})
}
