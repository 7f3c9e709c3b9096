package globals

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/query"
)

// Standard packages that are large and put whatever they are given behind an
// interface or a lock, so that following calls into them would gain nothing.
var notFollowed = []string{
	"encoding/json", "encoding/xml", "expvar", "flag", "fmt", "html/template", "log", "log/slog",
	"net/http", "regexp", "sync", "testing", "text/template",
}

func (f *frame) call(site ssa.CallInstruction) {
	common := site.Common()
	if name := query.Builtin(common); name != "" {
		f.builtin(site, name, common.Args)
		return
	}
	fn := common.StaticCallee()
	if fn == nil {
		f.opaque(site)
		return
	}
	if f.phase == initRoot && slices.Contains(f.bodies, fn) || harmless(fn) {
		return
	}
	c := context{fn: fn, phase: min(f.phase, duringInit)}
	own := home(fn) == f.solver.pkg.Pkg
	for i, arg := range common.Args {
		if f.solver.hasPointers(arg.Type()) && f.worthTracking(f.pointees(arg), own) {
			c.tracked |= 1 << i
		}
	}
	if !own && !f.solver.follows(c) || len(fn.Blocks) == 0 {
		f.opaque(site)
		return
	}
	for i, arg := range common.Args {
		if c.tracked&(1<<i) == 0 {
			f.leak(arg)
		}
	}
	callee := f.solver.frameFor(c)
	if !slices.Contains(callee.callers, f) {
		callee.callers = append(callee.callers, f)
	}
	f.compose(&callee.summary, site)
}

// worthTracking reports whether it can matter what a callee does with the objects.
// A local object matters if the callee may put a variable's contents into it, or
// if it may end up in a variable.
func (f *frame) worthTracking(objects *set, ownCallee bool) bool {
	if objects.IsEmpty() {
		// Untracked, a nil or a plain function would count as pointing to the world.
		return f.phase != afterInit
	}
	if ownCallee || f.phase != afterInit {
		return objects.Max() != world
	}
	for _, o := range f.objects.members(f.reach(objects)) {
		if o.kind == variable || o.kind == parameter {
			return true
		}
	}
	return false
}

// follows decides whether to look into a function of another package, and builds it if so.
func (s *solver) follows(c context) bool {
	if s.frames[c] != nil {
		return true
	}
	pkg := home(c.fn)
	if pkg == nil || s.budget <= 0 || slices.Contains(notFollowed, pkg.Path()) {
		return false
	}
	if c.tracked == 0 && (c.phase == afterInit || !s.hasPointers(c.fn.Signature.Results())) {
		return false
	}
	if declaring := s.pkg.Prog.Package(pkg); declaring != nil {
		declaring.Build()
	}
	for _, block := range c.fn.Blocks {
		s.budget -= len(block.Instrs)
	}
	return true
}

// home returns the package that declares fn, or what fn wraps or instantiates.
func home(fn *ssa.Function) *types.Package {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if fn.Pkg != nil {
		return fn.Pkg.Pkg
	}
	if obj := fn.Object(); obj != nil {
		return obj.Pkg()
	}
	return nil
}

// harmless reports whether fn is known to write nothing, keep nothing and return
// nothing that could be written.
func harmless(fn *ssa.Function) bool {
	if fn.Pkg == nil {
		return false
	}
	switch fn.Pkg.Pkg.Path() {
	case "errors":
		return fn.Name() == "New" // no code can name the type that it allocates
	case "internal/bytealg":
		return slices.Contains([]string{"Compare", "Count", "Equal", "Index", "IndexByte"}, fn.Name())
	}
	return false
}

func (f *frame) builtin(site ssa.CallInstruction, name string, args []ssa.Value) {
	switch name {
	case "len", "cap", "min", "max", "real", "imag", "complex", "print", "println":
	case "clear", "delete":
		f.write(f.pointees(args[0]))
	case "copy":
		f.write(f.pointees(args[0]))
		f.copyElements(f.pointees(args[0]), args[1])
	case "append":
		result := site.Value() // append cannot be deferred
		f.write(f.pointees(args[0]))
		f.allocate(result)
		f.flow(result, f.pointees(args[0]))
		for _, arg := range args {
			f.copyElements(f.pointees(result), arg)
		}
	case "ssa:wrapnilchk":
		f.flow(site.Value(), f.pointees(args[0]))
	default:
		f.opaque(site)
	}
}

func (f *frame) copyElements(targets *set, from ssa.Value) {
	if slice, ok := from.Type().Underlying().(*types.Slice); !ok || f.solver.hasPointers(slice.Elem()) {
		f.store(targets, f.load(f.pointees(from)))
	}
}
