package lower

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/objects"
	"cosym/internal/lang/golang/query"
)

// Objects is the index of the program's classes. It may be used only inside Exclusively.
func (p *Program) Objects() *objects.Index { return p.objects }

// InvitesLiteral is that of package effects. It may be used only inside Exclusively.
func (p *Program) InvitesLiteral(t *types.Named) bool { return p.effects().InvitesLiteral(t) }

// announcing lowers an instruction, and tells the engine of the objects that it uses.
func (f *function) announcing(in ssa.Instruction) {
	if f.lowerDefaultText(in) {
		return
	}
	f.checkFatal(in)
	switch in := in.(type) {
	case *ssa.Store:
		f.announceField(in.Addr, ir.Writes)
		if _, zero := in.Val.(*ssa.Const); zero {
			f.announce(in.Addr, ir.Writes)
		}
	case *ssa.UnOp:
		if in.Op == token.MUL {
			if f.announceField(in.X, ir.Reads); len(f.objects.Held(in.Type())) > 0 {
				f.announceCopy(in.Type(), f.pointer(in.X))
			}
		}
	case ssa.CallInstruction:
		if builtin := query.Builtin(in.Common()); builtin == "copy" || builtin == "append" {
			if list, ok := in.Common().Args[0].Type().Underlying().(*types.Slice); ok {
				f.announceCopies(list.Elem())
			}
		}
	}
	f.lowerInstruction(in)
	if made, ok := in.(*ssa.Alloc); ok && f.objects.ClassOf(pointee(made)) != "" && objects.StartsAsZero(made) {
		f.announce(made, ir.Makes)
	}
	f.assumeElementSet(in)
}

// announceArguments starts a function that has a verdict of its own, and no callers but the program's.
// That verdict is about their calls, so an invariant must hold at each of them.
func (f *function) announceArguments() {
	fn := query.Origin(f.source)
	if fn.Object() == nil || !fn.Object().Exported() || !f.effects().IsClosed(fn) || !mayReadObjects(f.source) {
		return
	}
	f.Announce("", ir.Receives, nilAddress, ir.Int(0)) // for what the variables lead to
	for i, region := range f.fn.Params {
		if region.Leads() {
			f.Announce("", ir.Receives, f.Params[i], ir.Int(0))
		}
	}
}

// mayReadObjects is false for a function that loads nothing and calls nothing, as one that only sets up its receiver.
func mayReadObjects(fn *ssa.Function) bool {
	for in := range query.Instructions(fn) {
		switch in := in.(type) {
		case *ssa.DebugRef, *ssa.Alloc, *ssa.FieldAddr, *ssa.Store, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan, *ssa.MakeInterface:
		case *ssa.Slice, *ssa.BinOp, *ssa.Convert, *ssa.Phi, *ssa.If, *ssa.Jump, *ssa.Return:
		case *ssa.Call:
			if query.Builtin(&in.Call) == "" {
				return true
			}
		default:
			return true
		}
	}
	return false
}

// assumeElementSet tells the engine that what was just read from a field's slice or map is not nil, if none of its elements ever is.
func (f *function) assumeElementSet(in ssa.Instruction) {
	var container ssa.Value
	var element, found ir.Value
	switch in := in.(type) {
	case *ssa.UnOp:
		if address, ok := in.X.(*ssa.IndexAddr); ok && objects.FieldBehind(address.X) != nil {
			container, element, found = address.X, f.value(in)[0], yes
		}
	case *ssa.Lookup:
		if result := f.value(in); in.CommaOk {
			container, element, found = in.X, result[0], result[len(result)-1]
		}
	case *ssa.Extract:
		if next, ok := in.Tuple.(*ssa.Next); ok && in.Index == 2 && len(f.value(in)) > 0 {
			container, element, found = next.Iter.(*ssa.Range).X, f.value(in)[0], yes // it is extracted in the loop's body
		}
	}
	if field := objects.FieldBehind(container); field != nil && f.objects.NeverHoldsNil(field) {
		f.Assume(f.Not(f.and(f.IsZero(element), found)))
	}
}

func (f *function) announce(pointer ssa.Value, use ir.Use) {
	if class := f.objects.ClassOf(pointee(pointer)); class != "" {
		at := f.pointer(pointer)
		f.Announce(class, use, at[0], at[1])
	}
}

func (f *function) announceField(address ssa.Value, use ir.Use) {
	if field, ok := address.(*ssa.FieldAddr); ok && objects.Tracks(objects.FieldOf(field)) {
		f.announce(field.X, use)
	}
}

func (f *function) announceCopy(t types.Type, pointer words) {
	structure, ok := t.Underlying().(*types.Struct)
	if !ok {
		f.announceCopies(t)
		return
	}
	if class := f.objects.ClassOf(t); class != "" {
		f.Announce(class, ir.Copies, pointer[0], pointer[1])
	}
	for i, field := range f.Layouts.Of(t).Fields {
		if inner := structure.Field(i).Type(); len(f.objects.Held(inner)) > 0 {
			f.announceCopy(inner, f.fieldAddress(pointer, field))
		}
	}
}

func (f *function) announceCopies(t types.Type) {
	for _, class := range f.objects.Held(t) {
		f.Announce(class, ir.CopiesAny, nilAddress, ir.Int(0))
	}
}
