package handout

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/query"
)

// Analysis follows func values and interfaces through the checked code. It tells registers and local variables apart,
// but takes all the words of one field as one, and so all the elements of one type.
type Analysis struct {
	effects *effects.Analysis
	index
	// known has the carriers whose fate is settled.
	known map[any]ir.Handing
	// These give the answers of findStoredTypes and findBrokenTypes.
	storedTypes, brokenTypes func() []types.Type
	allIteratorsStop         func() bool
}

// New indexes a program. Its calls must be serialised with all else that builds SSA packages.
func New(program *effects.Analysis) *Analysis {
	a := &Analysis{effects: program, index: newIndex(program.Functions), known: map[any]ir.Handing{}}
	a.storedTypes = sync.OnceValue(a.findStoredTypes)
	a.brokenTypes = sync.OnceValue(a.findBrokenTypes)
	a.allIteratorsStop = sync.OnceValue(a.findAllIteratorsStop)
	return a
}

// MadeBy gives the checked functions and unexported methods that a function makes into values, and how each may leave.
func (a *Analysis) MadeBy(maker *ssa.Function) map[*ssa.Function]ir.Handing {
	made := map[*ssa.Function]ir.Handing{}
	for in := range query.Instructions(maker) {
		if box, ok := in.(*ssa.MakeInterface); ok {
			if methods := a.hiddenMethods(box.X.Type()); methods != nil {
				handing := a.fate(func(s *search) { s.visit(box) })
				for _, method := range methods {
					made[method] = max(made[method], stored(handing)) // no caller can follow up on it
				}
			}
		}
		for _, fn := range ValuesIn(in) {
			if a.effects.IsChecked(fn) {
				made[fn] = max(made[fn], a.fate(func(s *search) { s.use(fn, in) }))
			}
		}
	}
	return made
}

// FateOf tells how a value that an instruction uses may leave by way of that instruction.
func (a *Analysis) FateOf(v ssa.Value, user ssa.Instruction) ir.Handing {
	return a.fate(func(s *search) { s.use(v, user) })
}

// hiddenMethods are those of a type that have no verdict of their own, and that a call through an interface may run.
func (a *Analysis) hiddenMethods(t types.Type) (methods []*ssa.Function) {
	for _, method := range a.methodsOf(t) {
		if !token.IsExported(method.Name()) && a.invoked[method.Name()] {
			methods = append(methods, method)
		}
	}
	return methods
}

func (a *Analysis) methodsOf(t types.Type) (methods []*ssa.Function) {
	if !a.effects.Declares(t) || query.IsOpen(t) || types.IsInterface(t) {
		return nil
	}
	for selection := range a.ssa.MethodSets.MethodSet(t).Methods() {
		if method := a.ssa.MethodValue(selection); method != nil && a.effects.IsChecked(method) {
			methods = append(methods, method)
		}
	}
	return methods
}

// stored is the fate of a value that has been through memory.
func stored(h ir.Handing) ir.Handing {
	if h == ir.Kept {
		return h
	}
	return ir.Stored
}

// search follows one value. A carrier is a value that is or holds it, or a cell that it may be stored in.
type search struct {
	*Analysis
	seen     map[any]bool
	found    ir.Handing
	inMemory bool
}

func (a *Analysis) fate(start func(*search)) ir.Handing {
	s := &search{Analysis: a, seen: map[any]bool{}}
	start(s)
	if s.found == ir.Kept {
		for carrier := range s.seen {
			a.known[carrier] = ir.Kept
		}
	}
	if s.inMemory {
		return stored(s.found)
	}
	return s.found
}

func (s *search) escape() { s.found = ir.Stored }

// enter runs work once for a carrier, unless its fate is known.
func (s *search) enter(carrier any, work func()) {
	if fate, settled := s.known[carrier]; settled {
		s.found = max(s.found, fate)
	} else if !s.seen[carrier] && s.found != ir.Stored {
		s.seen[carrier] = true
		work()
		if s.found == ir.Stored {
			s.known[carrier] = ir.Stored
		}
	}
}

func (s *search) visit(v ssa.Value) {
	s.enter(v, func() {
		for _, user := range s.usersOf(v) {
			s.use(v, user)
		}
	})
}

// use follows a carrier through one instruction. Whatever it does not know lets the carrier escape.
func (s *search) use(v ssa.Value, user ssa.Instruction) {
	switch user := user.(type) {
	case *ssa.DebugRef, *ssa.BinOp:
	case *ssa.Phi, *ssa.ChangeType, *ssa.ChangeInterface, *ssa.TypeAssert, *ssa.Slice, *ssa.UnOp,
		*ssa.Index, *ssa.IndexAddr, *ssa.Lookup, *ssa.Range, *ssa.Next, *ssa.Extract:
		s.derive(user.(ssa.Value))
	case *ssa.Field, *ssa.FieldAddr: // what was stored there is followed by its field
	case *ssa.MakeInterface:
		s.visit(user)
		for _, method := range s.methodsOf(user.X.Type()) {
			s.bind(method, 0)
		}
	case *ssa.MakeClosure:
		s.capture(v, user)
	case *ssa.Store:
		if user.Val == v {
			s.storeAt(user.Addr)
		}
	case *ssa.MapUpdate:
		if user.Map != v {
			s.storeIn(v.Type())
		}
	case *ssa.Return:
		s.leave(user.Parent())
	case ssa.CallInstruction:
		s.pass(v, user)
	default:
		s.escape()
	}
}

func (s *search) derive(v ssa.Value) {
	if _, isBasic := v.Type().Underlying().(*types.Basic); !isBasic {
		s.visit(v)
	}
}

func (s *search) capture(v ssa.Value, closure *ssa.MakeClosure) {
	fn := closure.Fn.(*ssa.Function)
	if v == fn {
		s.visit(closure)
	}
	for i, binding := range closure.Bindings {
		if binding == v {
			s.visit(fn.FreeVars[i])
		}
	}
}

func (s *search) bind(callee *ssa.Function, param int) {
	if len(callee.Blocks) == 0 {
		s.escape()
	} else {
		s.visit(callee.Params[param])
	}
}

func (s *search) storeAt(address ssa.Value) {
	switch address := address.(type) {
	case *ssa.Alloc:
		s.visit(address)
	case *ssa.FreeVar:
		for _, variable := range bindingsOf(address) {
			s.storeAt(variable)
		}
	case *ssa.Global:
		s.inMemory = true
		s.enter(address, func() { s.share(address.Object(), nil, address) })
	case *ssa.FieldAddr:
		field := fieldOf(address)
		s.inMemory = true
		s.enter(field, func() { s.share(field, s.fields[field], nil) })
	case *ssa.IndexAddr:
		s.storeIn(address.Type().Underlying().(*types.Pointer).Elem())
	default:
		s.escape()
	}
}

// share follows a field through its selections, or a variable through its users, unless other packages can name it.
func (s *search) share(name types.Object, selections []ssa.Value, variable *ssa.Global) {
	if name == nil || name.Exported() || !s.packages[name.Pkg()] {
		s.escape()
		return
	}
	for _, selection := range selections {
		s.visit(selection)
	}
	if variable != nil {
		for _, user := range s.users[variable] {
			s.use(variable, user)
		}
	}
}

// storeIn follows all the lists and maps that have elements of a type. One that the checked code has not made may be anybody's.
func (s *search) storeIn(elem types.Type) {
	s.inMemory = true
	holders, ok := s.containers.At(elem).(*[]ssa.Value)
	if !ok {
		s.escape()
		return
	}
	s.enter(holders, func() {
		for _, holder := range *holders {
			if s.mayBeForeign(holder) {
				s.escape()
			}
			s.visit(holder)
		}
	})
}

func (a *Analysis) mayBeForeign(container ssa.Value) bool {
	switch v := container.(type) {
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.MakeMap, *ssa.Slice, *ssa.Phi, *ssa.ChangeType, *ssa.FreeVar:
		return false
	case *ssa.Parameter:
		return !a.hasOnlyCalls(v.Parent())
	case *ssa.Call:
		return query.Builtin(&v.Call) == "" && !a.hasOnlyCalls(v.Call.StaticCallee())
	case *ssa.FieldAddr:
		return fieldOf(v).Exported()
	case *ssa.UnOp:
		switch address := v.X.(type) {
		case *ssa.Alloc, *ssa.FreeVar:
			return false
		case *ssa.Global:
			return token.IsExported(address.Name())
		case *ssa.FieldAddr:
			return fieldOf(address).Exported()
		}
	}
	return true
}

// leave follows what a function returns.
func (s *search) leave(fn *ssa.Function) {
	if !s.hasOnlyCalls(fn) {
		s.found = max(s.found, ir.Returned)
	}
	for _, call := range s.callsOf(fn) {
		s.visit(call)
	}
}

// callAtOnce are the packages and functions of the library that keep none of their arguments, but may return them.
var callAtOnce = strings.Fields(`bytes cmp errors fmt maps regexp slices sort strings unicode container/heap
	(*sync.Once).Do (*sync.Map).Range path/filepath.Walk path/filepath.WalkDir io/fs.WalkDir go/ast.Inspect
	(*math/rand.Rand).Shuffle math/rand.Shuffle math/rand/v2.Shuffle (*container/ring.Ring).Do`)

func (s *search) pass(v ssa.Value, in ssa.CallInstruction) {
	call, callee := in.Common(), in.Common().StaticCallee()
	switch {
	case !slices.Contains(call.Args, v): // it is called
	case query.Builtin(call) != "", callee != nil && callsAtOnce(callee), IsLoopBody(v):
		if in.Value() != nil {
			s.derive(in.Value())
		}
	case callee == nil || !s.effects.IsChecked(callee):
		s.escape()
	default:
		for i, arg := range call.Args {
			if arg == v {
				s.bind(callee, i)
			}
		}
	}
}

func callsAtOnce(fn *ssa.Function) bool {
	object := query.Origin(fn).Object()
	if object == nil || object.Pkg() == nil {
		return false
	}
	return slices.Contains(callAtOnce, object.Pkg().Path()) || slices.Contains(callAtOnce, query.Origin(fn).String())
}

// IsLoopBody reports whether a value is the body of a range over a function, which must not run after its loop.
func IsLoopBody(v ssa.Value) bool {
	closure, ok := v.(*ssa.MakeClosure)
	return ok && closure.Fn.(*ssa.Function).Synthetic == "range-over-func yield"
}
