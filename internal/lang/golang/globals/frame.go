package globals

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// A frame is the analysis of one function in one context.
type frame struct {
	*graph
	solver  *solver
	bodies  []*ssa.Function
	entry   bool
	points  map[slot]*set
	results map[int]*set
	summary summary
	callers []*frame
}

// A slot is a value, or one of the results of a call.
type slot struct {
	value ssa.Value
	index int
}

func (s *solver) newFrame(c context) *frame {
	f := &frame{
		graph:   newGraph(s.objects, c.phase),
		solver:  s,
		bodies:  []*ssa.Function{c.fn},
		entry:   c.entry,
		points:  make(map[slot]*set),
		results: make(map[int]*set),
	}
	for i, param := range c.fn.Params {
		id := world
		if c.tracked&(1<<i) != 0 {
			id = s.objects.id(object{kind: parameter, index: i})
		}
		f.flow(param, single(id))
	}
	for _, captured := range c.fn.FreeVars {
		f.flow(captured, single(world))
	}
	s.frames[c] = f
	return f
}

// pointees returns the objects that the pointers inside v point to.
func (f *frame) pointees(v ssa.Value) *set {
	if s := f.points[slot{value: v}]; s != nil {
		return s
	}
	g, ok := v.(*ssa.Global)
	switch {
	case !ok:
		return new(set)
	case g.Pkg == f.solver.pkg:
		return single(f.objects.id(object{kind: variable, global: g}))
	case f.phase == afterInit:
		return single(world)
	}
	return single(f.objects.id(object{kind: imported, global: g}))
}

func (f *frame) flow(v ssa.Value, objects *set) { f.flowTo(slot{value: v}, objects) }

func (f *frame) flowTo(s slot, objects *set) {
	if !objects.IsEmpty() && f.solver.hasPointers(s.value.Type()) {
		f.grow(entry(f.points, s), objects)
	}
}

func (f *frame) allocate(site ssa.Value) {
	f.flow(site, single(f.objects.id(object{kind: fresh, site: site})))
}

func (f *frame) loadInto(v, from ssa.Value) {
	if f.solver.hasPointers(v.Type()) {
		f.flow(v, f.load(f.pointees(from)))
	}
}

func (f *frame) assign(target ssa.Value, values ...ssa.Value) {
	f.write(f.pointees(target))
	for _, v := range values {
		if _, constant := v.(*ssa.Const); !constant {
			f.store(f.pointees(target), f.pointees(v))
		}
	}
}

func (f *frame) step(instr ssa.Instruction) {
	switch in := instr.(type) {
	case *ssa.BinOp, *ssa.If, *ssa.Jump, *ssa.RunDefers, *ssa.DebugRef:
	case *ssa.Alloc, *ssa.MakeSlice, *ssa.MakeMap:
		f.allocate(in.(ssa.Value))
	case *ssa.Phi, *ssa.Field, *ssa.FieldAddr, *ssa.Range, *ssa.SliceToArrayPointer,
		*ssa.ChangeType, *ssa.ChangeInterface, *ssa.MakeInterface, *ssa.TypeAssert:
		var space [4]*ssa.Value
		for _, operand := range in.Operands(space[:0]) {
			f.flow(in.(ssa.Value), f.pointees(*operand))
		}
	case *ssa.Index:
		f.element(in, in.X)
	case *ssa.IndexAddr:
		f.element(in, in.X)
	case *ssa.Slice:
		f.element(in, in.X)
	case *ssa.Extract:
		f.extract(in)
	case *ssa.Lookup:
		f.loadInto(in, in.X)
	case *ssa.Next:
		f.loadInto(in, in.Iter)
	case *ssa.UnOp:
		if in.Op == token.MUL {
			f.loadInto(in, in.X)
		} else {
			f.opaque(in)
		}
	case *ssa.Convert:
		f.convert(in)
	case *ssa.Store:
		f.assign(in.Addr, in.Val)
	case *ssa.MapUpdate:
		f.assign(in.Map, in.Key, in.Value)
	case *ssa.Return:
		f.leave(in)
	case *ssa.Call, *ssa.Defer:
		f.call(in.(ssa.CallInstruction))
	default: // closures, channels, go, panic, and whatever go/ssa adds
		f.opaque(in)
	}
}

// opaque hands the operands to unknown code, and takes the result from it.
func (f *frame) opaque(instr ssa.Instruction) {
	for _, operand := range instr.Operands(nil) {
		if *operand != nil {
			f.leak(*operand)
		}
	}
	v, ok := instr.(ssa.Value)
	if !ok {
		return
	}
	f.flow(v, single(world))
	if results, ok := v.Type().(*types.Tuple); ok {
		for i := 1; i < results.Len(); i++ {
			f.flowTo(slot{v, i}, single(world))
		}
	}
}

func (f *frame) leak(v ssa.Value) {
	// What a closure captures escaped when it was made. The objects that a func
	// seems to point to are those of the fields next to it.
	if _, isFunc := v.Type().Underlying().(*types.Signature); !isFunc {
		f.escape(f.pointees(v))
	}
}

// element handles indexing and slicing. A type parameter may stand for both
// arrays and slices, whose elements are one load further away.
func (f *frame) element(v, x ssa.Value) {
	f.flow(v, f.pointees(x))
	t := x.Type()
	if _, isValue := v.(*ssa.Index); !isValue {
		pointer, ok := t.Underlying().(*types.Pointer)
		if !ok {
			return
		}
		t = pointer.Elem()
	}
	if query.IsTypeParam(t) {
		f.loadInto(v, x)
	}
}

func (f *frame) extract(in *ssa.Extract) {
	from := slot{value: in.Tuple}
	if _, ok := in.Tuple.(*ssa.Call); ok {
		from.index = in.Index
	}
	if objects := f.points[from]; objects != nil {
		f.flow(in, objects)
	}
}

// convert trusts only the conversions to and from strings, which copy.
func (f *frame) convert(in *ssa.Convert) {
	if query.Is(in.X.Type(), types.IsString) || query.Is(in.Type(), types.IsString) {
		f.allocate(in)
	} else {
		f.opaque(in)
	}
}

func (f *frame) leave(in *ssa.Return) {
	for i, v := range in.Results {
		if f.entry {
			f.leak(v)
		} else {
			f.grow(entry(f.results, i), f.pointees(v))
		}
	}
}
