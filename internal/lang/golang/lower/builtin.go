package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

func (f *function) builtin(builtin *ssa.Builtin, c *ssa.CallCommon, args []words) words {
	var first types.Type
	if len(c.Args) > 0 {
		first = c.Args[0].Type()
	}
	switch name := builtin.Name(); name {
	case "len", "cap":
		return f.length(first, args[0], name == "cap")
	case "append":
		if len(args) == 1 {
			return args[0]
		}
		return f.append(first, c.Args[1].Type(), args[0], args[1])
	case "copy":
		return f.copy(first, c.Args[1].Type(), args[0], args[1])
	case "clear":
		if slice, ok := first.Underlying().(*types.Slice); ok {
			elem := f.Layouts.Of(slice.Elem())
			f.clearRows(elem, f.elementAddress(args[0], elem, ir.Int(0)), f.times(args[0][layout.Len], elem.Rows))
		} else {
			f.mapClear(first, args[0][0])
		}
	case "delete":
		f.mapDelete(first, args[0][0], args[1])
	case "min", "max":
		best := args[0]
		for _, arg := range args[1:] {
			best = f.extreme(first, best, arg, name == "max")
		}
		return best
	case "real":
		return args[0][:1]
	case "imag":
		return args[0][1:]
	case "complex":
		return words{args[0][0], args[1][0]}
	case "panic":
		f.throw(c.Args[0], args[0])
	case "recover":
		return f.callModel("recoverIn", words{f.context(), ir.Int(0)})
	case "print", "println":
		f.print(c.Args, args, name == "println")
	case "ssa:wrapnilchk":
		receiver := f.text(typeName(pointee(c.Args[0]), true))
		f.check(f.Not(f.IsZero(args[0][0])), ir.NilDereference, "nilReceiver", slices.Concat(args[0][:1], receiver, args[2])...)
		return args[0]
	case "ssa:deferstack":
		return f.frame
	case "close":
		f.channelBuiltin("closeChannel", args[0])
	default:
		return f.unsafeBuiltin(name, c, args)
	}
	return nil
}

func (b *builder) length(t types.Type, x words, capacity bool) words {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return words{ir.Int(t.Len())}
	case *types.Pointer:
		return b.length(t.Elem(), nil, capacity)
	case *types.Map:
		return words{b.mapLen(t, x[0])}
	case *types.Chan:
		if capacity {
			return b.channelBuiltin("channelCap", x)
		}
		return b.channelBuiltin("channelLen", x)
	}
	if capacity {
		return words{b.add(x[layout.Len], x[layout.Spare])}
	}
	return words{x[layout.Len]}
}

func (b *builder) extreme(t types.Type, x, y words, greatest bool) words {
	if query.Is(t, types.IsFloat) {
		float64s := types.Typ[types.Float64]
		best := b.callModel("extremeFloat", b.convert(t, float64s, x), b.convert(t, float64s, y), words{ir.Constant(term.Truth(greatest))})
		return b.convert(float64s, t, best)
	}
	order := token.LSS
	if greatest {
		order = token.GTR
	}
	better, best := b.compare(order, t, y, x), make(words, len(x))
	for i := range x {
		best[i] = b.ite(better, y[i], x[i])
	}
	return best
}

func (b *builder) print(values []ssa.Value, args []words, line bool) {
	b.If(b.Concrete(), func() {
		for i, v := range values {
			if line && i > 0 {
				b.callModel("printText", b.text(" "))
			}
			t := types.Default(v.Type())
			switch t.Underlying().(type) {
			case *types.Basic:
				b.callModel("printBasic", b.box(t.Underlying(), args[i]))
			case *types.Slice:
				b.callModel("printSlice", words{args[i][layout.Len]}, b.length(t, args[i], true), words{b.isNil(t, args[i])})
			case *types.Interface:
				b.callModel("printInterface", words{b.isNil(t, args[i])})
			default:
				b.callModel("printAddress", words{b.isNil(t, args[i])})
			}
		}
		if line {
			b.callModel("printText", b.text("\n"))
		}
	}, nil)
}
