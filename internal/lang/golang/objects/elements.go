package objects

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// This file finds the unexported slices and maps that never hold nil. That is so at all
// times, and takes no assumption: no other code gets hold of them, and all that goes in has been dereferenced, tested or just made.

// FieldBehind is the field that a slice or map was read from, or nil.
func FieldBehind(v ssa.Value) *types.Var {
	var field *types.Var
	switch v := v.(type) {
	case *ssa.Slice:
		return FieldBehind(v.X)
	case *ssa.Field:
		field = v.X.Type().Underlying().(*types.Struct).Field(v.Field)
	case *ssa.UnOp:
		if address, ok := v.X.(*ssa.FieldAddr); ok {
			field = FieldOf(address)
		}
	}
	if field == nil || !Tracks(field) || !holdsNullables(field.Origin().Type()) {
		return nil
	}
	return field.Origin()
}

func holdsNullables(t types.Type) bool {
	var element types.Type
	switch t := t.Underlying().(type) {
	case *types.Slice:
		element = t.Elem()
	case *types.Map:
		element = t.Elem()
	default:
		return false
	}
	switch element.Underlying().(type) {
	case *types.Pointer, *types.Map, *types.Signature, *types.Interface:
		return !query.IsTypeParam(element)
	}
	return false
}

// NeverHoldsNil reports whether no element of a field that FieldBehind gave is nil.
func (x *Index) NeverHoldsNil(field *types.Var) bool {
	pkg := x.source.PackageOf(field.Pkg())
	if pkg == nil || pkg.Stripped || pkg.Snippet != "" || pkg == x.source.Models {
		return false
	}
	s := x.scanOf(pkg)
	u := s.usage(field)
	if !u.judged {
		u.judged = true
		flow := &flow{timeline: x.timeline, field: field, seen: map[ssa.Value]bool{}}
		u.neverHoldsNil = !u.escapes && !s.converts && s.keepsToItself(field, pkg) && query.All(u.stored, flow.isFull) && query.All(u.loaded, flow.staysFull)
	}
	return u.neverHoldsNil
}

// keepsToItself reports whether a field is of a named type at the top of its package, which no code
// disguises. Other struct types may be identical, and share their values.
func (s *scan) keepsToItself(field *types.Var, home *load.Package) bool {
	scope := field.Pkg().Scope()
	return slices.ContainsFunc(scope.Names(), func(name string) bool {
		named, ok := scope.Lookup(name).Type().(*types.Named)
		if !ok || named.Obj().Name() != name {
			return false
		}
		structure, ok := named.Underlying().(*types.Struct)
		if !ok || !slices.Contains(slices.Collect(structure.Fields()), field) {
			return false
		} else if class := s.ClassOf(named); class != "" {
			_, how := s.handlingOf(class, home)
			return how&disguises == 0
		}
		return !s.disguisesArguments(home) && len(s.alike[fieldNames(structure)]) == 1
	})
}

// flow follows the values of one field.
type flow struct {
	*timeline
	field *types.Var
	seen  map[ssa.Value]bool // by staysFull
	full  []ssa.Value        // being asked about, which a cycle may take for granted
}

func builtinName(in ssa.Instruction) string {
	if call, ok := in.(*ssa.Call); ok {
		return query.Builtin(&call.Call)
	}
	return ""
}

func isZero(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && (c.Value == nil || c.Value.String() == "0")
}

// isFull reports whether a slice or map has no nil in it, and stays so.
func (f *flow) isFull(v ssa.Value) bool {
	if slices.Contains(f.full, v) || isZero(v) {
		return true
	}
	f.full = append(f.full, v)
	var full bool
	switch v := v.(type) {
	case *ssa.MakeMap:
		full = true
	case *ssa.MakeSlice:
		full = isZero(v.Len)
	case *ssa.Phi:
		full = query.All(v.Edges, f.isFull)
	case *ssa.Slice:
		if array, ok := v.X.(*ssa.Alloc); ok {
			full = f.isFilled(array, v)
		} else {
			full = f.isFull(v.X) && f.withinLength(v)
		}
	case *ssa.Call:
		full = builtinName(v) == "append" && query.All(v.Call.Args, f.isFull)
	default:
		full = FieldBehind(v) == f.field
	}
	return full && f.staysFull(v)
}

// isFilled reports whether the only slice of a new array is empty, or that of a literal with no nil in it.
func (f *flow) isFilled(array *ssa.Alloc, slice *ssa.Slice) bool {
	filled := map[string]bool{}
	for _, user := range *array.Referrers() {
		if element, ok := user.(*ssa.IndexAddr); ok && len(*element.Referrers()) == 1 {
			store, _ := (*element.Referrers())[0].(*ssa.Store)
			index, _ := element.Index.(*ssa.Const)
			if store == nil || index == nil || store.Addr != element || !f.isSet(store.Val, store, 0) || !f.precedes(store, slice) {
				return false
			}
			filled[index.Value.String()] = true
		} else if user != slice {
			return false
		}
	}
	whole, known := behind(array.Type()).Underlying().(*types.Array) // not if it is a type parameter
	return slice.High != nil && isZero(slice.High) || known && int64(len(filled)) == whole.Len()
}

// withinLength reports whether slicing cannot uncover what lies beyond the length.
func (f *flow) withinLength(slice *ssa.Slice) bool {
	if slice.High == nil || isZero(slice.High) {
		return true
	}
	return slices.ContainsFunc(slice.Block().Instrs, func(in ssa.Instruction) bool {
		switch in := in.(type) {
		case *ssa.Call: // s[:len(s)-1]
			less, ok := slice.High.(*ssa.BinOp)
			return ok && less.Op == token.SUB && less.X == in && isOne(less.Y) && builtinName(in) == "len" && f.isSame(in.Call.Args[0], slice.X)
		case *ssa.Slice: // s[:i] beside s[i+1:], with nothing done in between
			more, ok := in.Low.(*ssa.BinOp)
			return ok && in.High == nil && more.Op == token.ADD && more.X == slice.High && isOne(more.Y) && !mayWrapToZero(more.Type()) && f.isSame(in.X, slice.X) &&
				f.isQuiet(slice, in) && !f.isUsedBefore(slice, in)
		}
		return false
	})
}

// isUsedBefore reports whether a slice has a use between it and a later instruction of its block.
func (f *flow) isUsedBefore(slice *ssa.Slice, in ssa.Instruction) bool {
	return slices.ContainsFunc(*slice.Referrers(), func(user ssa.Instruction) bool {
		return f.precedes(slice, user) && f.precedes(user, in)
	})
}

// mayWrapToZero reports whether the last number of an integer type may be a valid index, and be followed by zero.
func mayWrapToZero(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return !ok || slices.Contains([]types.BasicKind{types.Uint8, types.Uint16, types.Uint32}, basic.Kind())
}

func isOne(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.Value != nil && c.Value.String() == "1"
}

// isSame reports whether two values are one, or were read from one field with no write in between.
func (f *flow) isSame(a, b ssa.Value) bool {
	first, _ := a.(*ssa.UnOp)
	second, _ := b.(*ssa.UnOp)
	if a == b || first == nil || second == nil {
		return a == b
	}
	x, _ := first.X.(*ssa.FieldAddr)
	y, _ := second.X.(*ssa.FieldAddr)
	return x != nil && y != nil && x.X == y.X && x.Field == y.Field && f.isQuiet(first, second)
}

// staysFull reports whether no use of a slice or map puts a nil in it, or lets other code do so.
func (f *flow) staysFull(v ssa.Value) bool {
	if f.seen[v] || v.Referrers() == nil {
		return true
	}
	f.seen[v] = true
	return query.All(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Range, *ssa.Lookup, *ssa.BinOp:
			return true
		case *ssa.Phi:
			return f.staysFull(user)
		case *ssa.Slice:
			return f.withinLength(user) && f.staysFull(user)
		case *ssa.MapUpdate:
			return user.Value != v && f.isSet(user.Value, user, 0)
		case *ssa.Store:
			address, ok := user.Addr.(*ssa.FieldAddr)
			return ok && FieldOf(address).Origin() == f.field
		case *ssa.IndexAddr:
			return query.All(*user.Referrers(), func(access ssa.Instruction) bool {
				store, writes := access.(*ssa.Store)
				_, reads := access.(*ssa.UnOp)
				return reads || writes && store.Addr == user && f.isSet(store.Val, store, 0)
			})
		case *ssa.Call:
			return f.callKeepsFull(user, v)
		}
		return false
	})
}

func (f *flow) callKeepsFull(call *ssa.Call, v ssa.Value) bool {
	switch args := call.Call.Args; builtinName(call) {
	case "len", "cap", "delete":
		return true
	case "append":
		return args[0] != v || f.isFull(args[1]) && f.staysFull(call)
	case "copy":
		return args[0] != v || f.isFull(args[1])
	}
	callee := call.Call.StaticCallee()
	if callee != nil {
		callee = query.Origin(callee)
	}
	if callee == nil || callee.Pkg == nil || callee.Pkg.Pkg != f.field.Pkg() || len(callee.Blocks) == 0 {
		return false
	}
	for i, arg := range call.Call.Args {
		if arg == v && !f.staysFull(callee.Params[i]) {
			return false
		}
	}
	return true
}

const maxSetDepth = 4

// isSet reports whether a value cannot be nil at an instruction.
func (f *flow) isSet(v ssa.Value, at ssa.Instruction, depth int) bool {
	if depth > maxSetDepth {
		return false
	}
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Global, *ssa.Function, *ssa.MakeClosure, *ssa.MakeMap:
		return true
	case *ssa.MakeInterface:
		if !query.IsTypeParam(v.X.Type()) { // which may be an interface itself
			return true
		}
	case *ssa.ChangeType:
		return f.isSet(v.X, at, depth+1)
	case *ssa.Phi:
		set := true
		for i, from := range v.Block().Preds {
			set = set && f.isSet(v.Edges[i], from.Instrs[len(from.Instrs)-1], depth+1)
		}
		if set {
			return true
		}
	case *ssa.Call:
		callee := v.Call.StaticCallee()
		if callee != nil && callee.Pkg == v.Parent().Pkg && len(callee.Blocks) > 0 && query.All(callee.Blocks, func(block *ssa.BasicBlock) bool {
			returns, ok := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
			return !ok || f.isSet(returns.Results[0], returns, depth+1)
		}) {
			return true
		}
	}
	return v.Referrers() != nil && slices.ContainsFunc(*v.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.FieldAddr:
			return f.precedes(user, at)
		case *ssa.Call:
			// A type parameter may be a pointer, whose methods can take nil.
			return user.Call.Value == v && !query.IsTypeParam(v.Type()) && f.precedes(user, at)
		case *ssa.BinOp:
			return (isZero(user.X) || isZero(user.Y)) && slices.ContainsFunc(*user.Referrers(), func(in ssa.Instruction) bool {
				branch, ok := in.(*ssa.If)
				if !ok {
					return false
				}
				set := branch.Block().Succs[0]
				if user.Op == token.EQL {
					set = branch.Block().Succs[1]
				}
				return len(set.Preds) == 1 && set.Dominates(at.Block())
			})
		}
		return false
	})
}
