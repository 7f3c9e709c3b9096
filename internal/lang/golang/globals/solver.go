package globals

import (
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// foreignBudget bounds the instructions of other packages that are followed on
// behalf of one package. Past it, their functions count as body-less.
const foreignBudget = 50_000

// A solver analyses one package.
type solver struct {
	pkg     *ssa.Package
	objects *objectTable
	frames  map[context]*frame
	stale   []*frame // a callee's summary has grown since these were solved
	budget  int
	pointerTypes
}

// A context is one way to call a function. Tracking only the parameters that
// matter keeps the analysis out of most callees.
type context struct {
	fn      *ssa.Function
	phase   phase
	tracked uint64 // a bit for each parameter; the others point to the world
	entry   bool   // the caller is unknown
}

func newSolver(pkg *ssa.Package) *solver {
	return &solver{
		pkg:          pkg,
		objects:      newObjectTable(),
		frames:       make(map[context]*frame),
		budget:       foreignBudget,
		pointerTypes: pointerTypes{},
	}
}

// initialise returns the heap that the initialisers build. They share one frame,
// since a summary would merge objects that come from one allocation site.
func (s *solver) initialise() *graph {
	f := s.newFrame(context{fn: s.pkg.Func("init"), phase: initRoot})
	for i := 1; ; i++ {
		declared := s.pkg.Func("init#" + strconv.Itoa(i))
		if declared == nil {
			break
		}
		f.bodies = append(f.bodies, declared)
	}
	s.solve(f)
	s.settle()
	return f.graph
}

// enter analyses fn as called after initialisation by anyone.
func (s *solver) enter(fn *ssa.Function) {
	s.frameFor(context{fn: fn, phase: afterInit, entry: true})
	s.settle()
}

// frameFor returns the frame of c. Within a recursion its summary is still
// growing, and its callers are solved again when it does.
func (s *solver) frameFor(c context) *frame {
	f := s.frames[c]
	if f == nil {
		f = s.newFrame(c)
		s.solve(f)
	}
	return f
}

func (s *solver) solve(f *frame) {
	for f.changed = true; f.changed; {
		f.changed = false
		for _, fn := range f.bodies {
			for instr := range query.Instructions(fn) {
				f.step(instr)
			}
		}
	}
	if f.phase == initRoot || f.entry || !f.summarise() {
		return
	}
	for _, caller := range f.callers {
		if !slices.Contains(s.stale, caller) {
			s.stale = append(s.stale, caller)
		}
	}
}

func (s *solver) settle() {
	for len(s.stale) > 0 {
		f := s.stale[0]
		s.stale = s.stale[1:]
		s.solve(f)
	}
}

// pointerTypes remembers the answers of hasPointers.
type pointerTypes map[types.Type]bool

// hasPointers reports whether a value of type t can lead to memory that can be
// written. Strings cannot.
func (known pointerTypes) hasPointers(t types.Type) bool {
	if basic, ok := t.(*types.Basic); ok {
		return basic.Kind() == types.UnsafePointer
	}
	has, ok := known[t]
	if ok {
		return has
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		has = known.hasPointers(u)
	case *types.Array:
		has = known.hasPointers(u.Elem())
	case *types.Struct:
		for field := range u.Fields() {
			has = has || known.hasPointers(field.Type())
		}
	case *types.Tuple:
		for v := range u.Variables() {
			has = has || known.hasPointers(v.Type())
		}
	default:
		has = true
	}
	known[t] = has
	return has
}
