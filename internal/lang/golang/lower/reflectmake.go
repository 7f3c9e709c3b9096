package lower

import (
	"go/types"
	"slices"
	"strings"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/term"
)

// makingOf is reflectionOf for the functions that make and change values.
func makingOf(name string) func(reflection) words {
	switch name {
	case "newLike":
		return func(r reflection) words { return r.variableAt(r.t, words{r.Alloc(), ir.Int(0)}) }
	case "pointerTo":
		return func(r reflection) words { return r.newVariable(types.NewPointer(r.t), r.at) }
	case "sliceOf":
		return func(r reflection) words { return r.typeOnly(types.NewSlice(r.t)) }
	case "underlyingOf":
		return func(r reflection) words { return r.typeOnly(r.t.Underlying()) }
	case "keyOf":
		return func(r reflection) words { return r.typeOnly(r.t.Underlying().(*types.Map).Key()) }
	case "describe":
		return reflection.describe
	case "copyFrom":
		return func(r reflection) words { return r.set(r.load(r.Layouts.Of(r.t), r.args[1:], false)) }
	case "capacityOf":
		return func(r reflection) words { return r.length(r.t, r.value(), true) }
	case "makeSlice":
		return func(r reflection) words {
			return r.set(words{r.Alloc(), ir.Int(0), r.args[0], r.sub(r.args[1], r.args[0]), yes})
		}
	case "identityOf":
		return reflection.value
	case "reslice":
		return reflection.reslice
	case "grow":
		return reflection.grow
	case "makeMap":
		return func(r reflection) words { return r.set(words{r.Alloc()}) }
	case "lookUp":
		return reflection.lookUp
	case "putEntry", "dropEntry":
		return func(r reflection) words { return r.changeEntry(name == "putEntry") }
	}
	return nil
}

func (b *builder) typeOnly(t types.Type) words { return b.variableAt(t, words{nilAddress, ir.Int(0)}) }

func (r reflection) set(value words) words {
	r.store(r.Layouts.Of(r.t), r.at, value)
	return nil
}

func (r reflection) describe() words {
	if strings.Contains(runtimeName(r.t), inexactName) {
		return r.giveUp("the name of a local type in generic code")
	}
	var name, path string
	switch t := types.Unalias(r.t).(type) {
	case *types.Basic:
		if name = runtimeName(t); isUnsafePointer(t) {
			name, path = "Pointer", "unsafe"
		}
	case *types.Named:
		if name = runtimeName(t); t.Obj().Pkg() != nil {
			name, path = strings.TrimPrefix(name, t.Obj().Pkg().Name()+"."), runtimePath(t.Obj().Pkg())
		}
	}
	methods := 0
	for method := range r.Source.SSA.MethodSets.MethodSet(r.t).Methods() {
		if method.Obj().Exported() || types.IsInterface(r.t) {
			methods++
		}
	}
	return slices.Concat(r.text(name), r.text(path), words{ir.Int(r.Source.Sizes.Sizeof(r.t)), ir.Int(int64(methods)), ir.Constant(term.Truth(types.Comparable(r.t)))})
}

// reslice keeps the elements from one index up to another, which the model has checked.
func (r reflection) reslice() words {
	s, low, high := r.value(), r.args[0], r.args[1]
	rows := r.Layouts.Of(elemOf(r.t)).Rows
	return r.set(words{s[layout.Column], r.add(s[layout.Row], r.times(low, rows)), r.sub(high, low), r.sub(r.length(r.t, s, true)[0], high), s[layout.Made]})
}

func (r reflection) grow() words {
	return r.set(r.append(r.t, r.t, r.value(), words{r.Alloc(), ir.Int(0), r.args[0], ir.Int(0), yes}))
}

func (r reflection) key(m *types.Map) words { return r.load(r.Layouts.Of(m.Key()), r.args[1:3], false) }

func (r reflection) lookUp() words {
	m := r.t.Underlying().(*types.Map)
	found := r.mapLookup(m, r.value()[0], r.key(m))
	return append(r.newVariable(m.Elem(), found), found[len(found)-1])
}

func (r reflection) changeEntry(put bool) words {
	if m := r.t.Underlying().(*types.Map); put {
		r.mapUpdate(m, r.value()[0], r.key(m), r.load(r.Layouts.Of(m.Elem()), r.args[4:], false))
	} else {
		r.mapDelete(m, r.value()[0], r.key(m))
	}
	return nil
}
