package globals

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
)

// A Class says how much of a variable keeps the value that initialisation gave it.
type Class uint8

const (
	// Mutable promises nothing.
	Mutable Class = iota
	// Shallow promises the variable's own storage, fields and array elements
	// included, but not what it points to.
	Shallow
	// Frozen promises the variable and everything that it reaches.
	Frozen
)

func (c Class) String() string { return [...]string{"mutable", "shallow", "frozen"}[c] }

// An Analysis classifies the variables of one program. It builds SSA packages, so
// its calls must be serialised with each other and with all else that does.
type Analysis struct {
	program *load.Program
	heaps   map[*ssa.Package]*finalHeap // nil for a package without source
	pinned  map[*load.Package]func(name string) bool
	foreign map[string]bool // see foreignNames; nil until needed

	meddled map[types.Object]meddling // see byImporters; nil until needed
}

// New returns an analysis of p. A package is analysed when it is first asked about.
func New(p *load.Program) *Analysis {
	return &Analysis{program: p, heaps: make(map[*ssa.Package]*finalHeap), pinned: make(map[*load.Package]func(string) bool)}
}

// Class classifies g. The answer does not depend on what was asked before.
func (a *Analysis) Class(g *ssa.Global) Class {
	h := a.heapOf(g.Pkg)
	if h == nil {
		return Mutable
	}

	storage := h.objects.id(object{kind: variable, global: g})
	if h.changeable.Has(storage) {
		return Mutable
	}
	reached := h.reach(single(storage))
	if reached.Intersects(&h.changeable) {
		return Shallow
	}
	for _, o := range h.objects.members(reached) {
		if o.kind == imported && a.Class(o.global) != Frozen {
			return Shallow
		}
	}
	return Frozen
}

// Exposed reports whether an importer can get at unchanging memory that g is or leads to, through any exported variable.
func (a *Analysis) Exposed(g *ssa.Global) bool {
	h := a.heapOf(g.Pkg)
	if h == nil {
		return token.IsExported(g.Name())
	}
	reached := h.reach(single(h.objects.id(object{kind: variable, global: g})))
	for id, o := range h.objects.members(reached) {
		if !h.changeable.Has(id) && (h.exposed.Has(id) || o.kind == imported && a.Exposed(o.global)) {
			return true
		}
	}
	return false
}

func (a *Analysis) heapOf(p *ssa.Package) *finalHeap {
	h, ok := a.heaps[p]
	if !ok {
		if pkg := a.program.PackageOf(p.Pkg); pkg != nil && !pkg.Stripped {
			h = analyse(pkg, a.pinnedIn(pkg), a.byImporters)
		}
		a.heaps[p] = h
	}
	return h
}

// Pinned reports whether the linker or assembly code may give g a value that no initialiser shows.
func (a *Analysis) Pinned(g *ssa.Global) bool {
	return a.pinnedIn(a.program.PackageOf(g.Pkg.Pkg))(g.Name())
}

// IsPinned reports whether the linker or assembly code may use a name of a package.
func (a *Analysis) IsPinned(pkg *load.Package, name string) bool { return a.pinnedIn(pkg)(name) }

func (a *Analysis) pinnedIn(pkg *load.Package) func(name string) bool {
	if a.pinned[pkg] == nil {
		a.pinned[pkg] = a.pinnedNames(pkg)
	}
	return a.pinned[pkg]
}

// A finalHeap is the heap that a package's initialisers leave behind.
type finalHeap struct {
	*graph
	changeable set
	exposed    set // what the exported variables are and reach
}

func analyse(pkg *load.Package, pinned func(name string) bool, byImporters func(types.Object) meddling) *finalHeap {
	pkg.SSA.Build()
	s := newSolver(pkg.SSA)
	initial := s.initialise()
	for _, fn := range entries(pkg, pinned) {
		s.enter(fn)
	}

	h := &finalHeap{graph: initial}
	for name, member := range pkg.SSA.Members {
		g, ok := member.(*ssa.Global)
		if !ok {
			continue
		}
		storage := single(h.objects.id(object{kind: variable, global: g}))
		if by := byImporters(g.Object()); pinned(name) || by.written {
			h.escape(storage)
		} else if by.shared {
			h.escape(h.load(storage))
		}
		if token.IsExported(name) {
			h.exposed.UnionWith(h.reach(storage))
		}
	}
	for _, f := range s.frames {
		if f.phase != afterInit {
			continue
		}
		for _, o := range h.objects.members(&f.written) {
			if o.kind == variable {
				h.changeable.UnionWith(h.variableAt(o))
			}
		}
		for _, o := range h.objects.members(&f.escaped) {
			if o.kind == variable {
				h.changeable.UnionWith(h.reach(h.variableAt(o)))
			}
		}
	}
	h.changeable.UnionWith(&h.escaped)
	return h
}
