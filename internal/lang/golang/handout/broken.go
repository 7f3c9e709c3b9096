package handout

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// The methods of a dependency's value are trusted behind an interface, but not if the checked code may have made it badly:
//
//	l.w = io.MultiWriter(os.Stdout, extra) // extra may be nil, and then l.w.Write fails

// mayBeNilArguments are known to be fine with nil. Each is a function, and the name of a parameter.
var mayBeNilArguments = strings.Fields(`log/slog.NewJSONHandler:opts log/slog.NewTextHandler:opts net/http.MaxBytesReader:w
	net/http/cookiejar.New:o crypto/tls.Dial:config net.DialTCP:laddr net.DialUDP:laddr net.DialUnix:laddr net.ListenTCP:laddr
	net.ListenUDP:laddr net/http.NewRequest:body net/http.NewRequestWithContext:body`)

// usableWhenBare are the structs that are known to need none of their interface fields.
var usableWhenBare = strings.Fields(`net/http.Client net/http.Server net/http.Request net/http.Transport net.Dialer net.OpError
	net.DNSError crypto/tls.Config os/exec.Cmd net/http/httputil.ReverseProxy`)

// Argument is what a call passes for a parameter, or one of those that it spells out for a variadic one.
type Argument struct {
	// Name is that of the function and of the parameter, as in "io.LimitReader:n".
	Name  string
	Value ssa.Value
}

// MayBeNil reports whether the callee is known to be fine with a nil there.
func (a Argument) MayBeNil() bool { return slices.Contains(mayBeNilArguments, a.Name) }

// ArgumentsOf lists those of a call that names its callee, without the receiver.
func ArgumentsOf(call *ssa.CallCommon) (all []Argument) {
	callee := call.StaticCallee()
	params := callee.Signature.Params()
	for i, arg := range call.Args[len(call.Args)-params.Len():] {
		name := query.Origin(callee).String() + ":" + params.At(i).Name()
		elements := listedElements(arg)
		if elements == nil {
			all = append(all, Argument{name, arg})
		}
		for _, element := range elements {
			all = append(all, Argument{name, element})
		}
	}
	return all
}

func listedElements(list ssa.Value) (elements []ssa.Value) {
	slice, ok := list.(*ssa.Slice)
	if !ok {
		return nil
	}
	array, ok := slice.X.(*ssa.Alloc)
	if !ok || array.Comment != "varargs" {
		return nil
	}
	for _, user := range *array.Referrers() {
		if address, ok := user.(*ssa.IndexAddr); ok {
			elements = append(elements, (*address.Referrers())[0].(*ssa.Store).Val)
		}
	}
	return elements
}

// MayBeBroken reports whether a method of an interface may be called on a dependency's value that the checked code has made badly.
func (a *Analysis) MayBeBroken(methods *types.Interface, called *types.Func) bool {
	return slices.ContainsFunc(a.brokenTypes(), func(t types.Type) bool {
		if types.IsInterface(t) { // all that is known of the value
			found, has := types.LookupSelection(t, false, called.Pkg(), called.Name())
			return has && types.Identical(found.Type(), called.Type())
		}
		return query.HasMethodsOf(t, methods) && (query.IsOpen(t) || types.Implements(t, methods))
	})
}

// MayHoldBroken reports whether what the checked code passes to a dependency may be badly made itself, or hold code that may be nil.
func (a *Analysis) MayHoldBroken(v ssa.Value) bool { return mayHoldBroken(v, a.brokenTypes()) }

func mayHoldBroken(v ssa.Value, broken []types.Type) bool {
	switch v := v.(type) {
	case *ssa.Const:
		return false
	case *ssa.Parameter:
		if token.IsExported(v.Parent().Name()) {
			return false // its callers answer for it
		}
	case *ssa.MakeInterface:
		return mayHoldBroken(v.X, broken)
	case *ssa.ChangeInterface:
		return mayHoldBroken(v.X, broken)
	}
	if list, ok := v.Type().Underlying().(interface{ Elem() types.Type }); ok && !query.IsPointer(v.Type()) {
		return isNeeded(list.Elem())
	}
	methods, isInterface := v.Type().Underlying().(*types.Interface)
	return slices.ContainsFunc(broken, func(t types.Type) bool {
		return types.Identical(t, v.Type()) || isInterface && isNeeded(v.Type()) && query.HasMethodsOf(t, methods)
	})
}

// findBrokenTypes goes round again while it finds more, since a wrapper around a broken value is broken.
func (a *Analysis) findBrokenTypes() (found []types.Type) {
	for known := -1; known < len(found); {
		known = len(found)
		for _, fn := range a.effects.Functions {
			for in := range query.Instructions(fn) {
				for _, t := range a.brokenBy(in, found) {
					if !slices.ContainsFunc(found, func(other types.Type) bool { return types.Identical(t, other) }) {
						found = append(found, t)
					}
				}
			}
		}
	}
	return found
}

// brokenBy lists the types of the values that an instruction may leave unfit for use.
func (a *Analysis) brokenBy(in ssa.Instruction, known []types.Type) []types.Type {
	switch in := in.(type) {
	case *ssa.MakeInterface:
		if t := in.X.Type(); IsCallable(in.Type()) && !a.effects.Declares(t) && a.mayBeHollow(in.X, in) {
			return []types.Type{t}
		}
	case ssa.CallInstruction:
		return a.brokenByCall(in, known)
	}
	return nil
}

// brokenByCall takes a dependency to keep any code that it is given, in its results and in its receiver.
func (a *Analysis) brokenByCall(in ssa.CallInstruction, known []types.Type) (broken []types.Type) {
	callee := in.Common().StaticCallee()
	if callee == nil || callee.Object() == nil || a.effects.IsChecked(callee) {
		return nil
	}
	isBad := func(arg Argument) bool {
		if t := arg.Value.Type(); arg.MayBeNil() || query.IsNullable(t) && !isNeeded(t) {
			return false
		}
		return a.mayBeHollow(arg.Value, in) || mayHoldBroken(arg.Value, known)
	}
	if !slices.ContainsFunc(ArgumentsOf(in.Common()), isBad) {
		return nil
	}
	if receiver := callee.Signature.Recv(); receiver != nil {
		broken = append(broken, receiver.Type())
	}
	for result := range callee.Signature.Results().Variables() {
		if t := result.Type(); t.String() != "error" && !query.Is(t, types.IsConstType) {
			broken = append(broken, result.Type())
		}
	}
	return broken
}

// isNeeded is false for an error, of which nil is an ordinary value.
func isNeeded(t types.Type) bool { return IsCallable(t) && t.String() != "error" }

// mayBeHollow reports whether a value may be the checked code's own nil where it is used, or a dependency's struct that lacks an interface.
func (a *Analysis) mayBeHollow(v ssa.Value, user ssa.Instruction) bool {
	if box, ok := v.(*ssa.MakeInterface); ok {
		return !a.effects.Declares(box.X.Type()) && a.mayBeHollow(box.X, box)
	}
	return a.IsBare(v) || query.IsNullable(v.Type()) && !isTestedBefore(v, user) && a.MayBeOwnNil(v)
}

// IsBare reports whether a value is a new struct of a dependency that lacks an interface, or points to one.
func (a *Analysis) IsBare(v ssa.Value) bool {
	if load, ok := v.(*ssa.UnOp); ok && load.Op == token.MUL {
		v = load.X
	}
	literal, ok := v.(*ssa.Alloc)
	return ok && a.lacksInterface(literal)
}

// lacksInterface reports whether a new struct of a dependency has an interface field that may stay nil.
func (a *Analysis) lacksInterface(literal *ssa.Alloc) bool {
	t := literal.Type().Underlying().(*types.Pointer).Elem()
	structure, ok := t.Underlying().(*types.Struct)
	if !ok || a.effects.Declares(t) || slices.Contains(usableWhenBare, t.String()) {
		return false
	}
	filled := map[int]bool{}
	for _, user := range *literal.Referrers() {
		switch user := user.(type) {
		case *ssa.Store:
			if _, isZero := user.Val.(*ssa.Const); user.Addr == literal && !isZero {
				return false // a copy of one that was made elsewhere
			}
		case *ssa.FieldAddr:
			for _, store := range a.storesAt(user) {
				filled[user.Field] = true
				if types.IsInterface(store.Val.Type()) && !isTestedBefore(store.Val, store) && a.MayBeOwnNil(store.Val) {
					return true
				}
			}
		}
	}
	for i, field := range slices.Collect(structure.Fields()) {
		if !filled[i] && types.IsInterface(field.Type()) && IsCallable(field.Type()) && (field.Exported() || isNeeded(field.Type())) {
			return true
		}
	}
	return false
}
