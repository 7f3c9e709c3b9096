package lower

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/models"
	"cosym/internal/lang/golang/query"
)

// promise is what a //cosym:promise directive says of a function of the standard library. See package models.
type promise struct {
	models.Promise
	terms *ssa.Function // may be nil
}

func (d directives) readPromises(comments *ast.CommentGroup, terms *ssa.Function) {
	for _, comment := range comments.List {
		for _, named := range models.Promised(comment.Text) {
			d.promises[named.Name] = promise{named, terms}
		}
	}
}

// promised writes the contract for a promise, or gives nil if there is none.
func (p *Program) promised(fn *ssa.Function, original *ir.Func) *ir.Func {
	if p.untested(fn) != "" {
		return nil
	}
	if origin := fn.Origin(); origin != nil && slices.Contains([]string{"slices.Sort", "slices.SortFunc", "slices.SortStableFunc"}, origin.String()) {
		return p.helper("promise "+original.Name, fn.Signature, original.Params, nil, func(b *builder) { b.shuffle(fn.Signature) })
	}
	promise, ok := p.directives.promises[original.Name]
	if !ok {
		return nil
	}
	return p.helper("promise "+original.Name, anyType, original.Params, original.Results, func(b *builder) {
		runOriginal := func() { b.Return(b.Call(original, b.Params...)...) }
		if isOfBig(fn) && p.sharesDigits() {
			runOriginal()
			return
		}
		params := parameterTypes(fn.Signature)
		for i, value := range b.split(params, b.Params) {
			if isReference(params[i]) && !promise.TakesNil {
				b.If(b.IsZero(value[0]), runOriginal, nil)
			}
		}
		if !promise.ReadOnly && promise.terms == nil && slices.ContainsFunc(params, isComposite) {
			b.Emit(ir.Instr{Kind: ir.Clobber, Args: b.Params})
		}
		results := b.anyResults(fn.Signature, !promise.NonNil)
		if counted := promiseOf(fn.Name(), fn.Signature); counted != "" && fn.Signature.Recv() != nil {
			b.callModel(counted, words{b.Params[len(b.Layouts.Regions(params[0]))+layout.Len]}, results)
		}
		if promise.terms != nil {
			terms := b.funcOf(promise.terms)
			answer := b.Call(terms, slices.Concat(b.Params, results)[:len(terms.Params)]...)
			if len(answer) > 0 {
				b.If(b.Not(answer[0]), runOriginal, nil)
				copy(results, answer[1:])
			}
		}
		b.Return(results...)
	})
}

// parameterTypes starts with that of the receiver, if there is one.
func parameterTypes(sig *types.Signature) []types.Type {
	return append(receiverType(sig), query.TupleTypes(sig.Params())...)
}

func receiverType(sig *types.Signature) []types.Type {
	if sig.Recv() == nil {
		return nil
	}
	return []types.Type{sig.Recv().Type()}
}

func isComposite(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	return !isBasic
}

func isReference(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Signature, *types.Interface:
		return true
	}
	return false
}

// anyResults follows Go's convention: with no error, what could be nil is not.
func (b *builder) anyResults(sig *types.Signature, mayNil bool) (results words) {
	ts := query.TupleTypes(sig.Results())
	for _, t := range ts {
		// Only a result of a parameter's type, lists of those, or one with a parameter's pointers, is ever a part of an argument.
		shares := slices.ContainsFunc(parameterTypes(sig), func(param types.Type) bool {
			part := t.Underlying()
			for list, ok := part.(*types.Slice); ok && !types.Identical(part, param.Underlying()); list, ok = part.(*types.Slice) {
				part = list.Elem().Underlying()
			}
			return types.Identical(part, param.Underlying()) || holdsPointer(t, param) || holdsPointer(param, t)
		})
		results = append(results, b.anyOf(t, !shares)...)
	}
	failed := no
	if len(ts) > 0 && ts[len(ts)-1].String() == "error" {
		ts, failed = ts[:len(ts)-1], b.Not(b.IsZero(results[len(results)-3]))
	}
	for i, value := range b.split(ts, results) {
		if _, isMap := ts[i].Underlying().(*types.Map); !mayNil && (isMap || isReference(ts[i])) {
			b.Assume(b.or(failed, b.Not(b.IsZero(value[0]))))
		}
	}
	return results
}

// holdsPointer reports whether a struct has a field of a pointer type, as a time.Time has its location.
func holdsPointer(holder, pointer types.Type) bool {
	structure, ok := holder.Underlying().(*types.Struct)
	return ok && isReference(pointer) && query.AnyField(structure, func(v *types.Var) bool { return types.Identical(v.Type(), pointer) })
}

// anyOf is any value that the library may give. With apart, it leads to nothing that the program has made.
func (b *builder) anyOf(t types.Type, apart bool) (value words) {
	for _, r := range b.Layouts.Regions(t) {
		in := ir.Instr{Kind: ir.Choose, Args: words{ir.Constant(r.Zero())}}
		if apart {
			in.Text = ir.Apart
		}
		if r.Role == ir.Tag {
			value = append(value, b.ite(b.Choose(boolRegion, no), b.libraryTag(), ir.Int(0)))
		} else {
			value = append(value, b.Emit(in, r)[0])
		}
	}
	return value
}

func (b *builder) libraryTag() ir.Value {
	return b.add(ir.Int(ir.FirstLibraryType), b.Choose(b.Layouts.Regions(stringType)[layout.Len], ir.Int(0)))
}

// isOfLibrary reports whether all the methods of a type are the standard library's.
func (p *Program) isOfLibrary(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok {
		_, mayEmbed := t.Underlying().(*types.Struct)
		return !mayEmbed
	}
	pkg := p.Source.PackageOf(named.Obj().Pkg())
	return pkg == nil || pkg.Standard || pkg == p.Source.Models
}

// shuffle stands for a sort of package slices: any elements are compared and exchanged, any number of times.
func (b *builder) shuffle(sig *types.Signature) {
	t := elemOf(sig.Params().At(0).Type())
	elem, list := b.Layouts.Of(t), b.Params[:layout.Made+1]
	b.While(func() ir.Value { return b.and(b.less(ir.Int(1), list[layout.Len]), b.Choose(boolRegion, no)) }, func() {
		var at, value [2]words
		for k := range at {
			i := b.Choose(b.Layouts.Regions(stringType)[layout.Len], ir.Int(0))
			b.Assume(b.less(i, list[layout.Len]))
			at[k] = b.elementAddress(list, elem, i)
			value[k] = b.load(elem, at[k], false)
		}
		if compare := b.Params[len(list):]; len(compare) > 0 {
			t := sig.Params().At(1).Type()
			b.checkNotNil(compare[0])
			standIn := b.supplied(t, "", t.Underlying().(*types.Signature), nil)
			b.Emit(ir.Instr{Kind: ir.CallValue, Func: standIn, Args: slices.Concat(compare, value[0], value[1])}, intRegion)
		}
		b.store(elem, at[0], value[1])
		b.store(elem, at[1], value[0])
	})
	b.Return()
}
