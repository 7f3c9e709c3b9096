package lower

import (
	"go/types"
	"maps"
	"slices"
	"sync"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/load"
	"cosym/internal/term"
)

// Static objects are placed by hashes of names, so that addresses depend neither on the order of work
// nor on other declarations.
// A package has a block: its variables, then what its initialiser allocates.
const (
	blockSize    heap.ObjectID = 1 << 26
	variableRoom heap.ObjectID = 1 << 20
	blockCount                 = 1 << 17
	firstLiteral heap.ObjectID = 1 << 44
)

// unit is a package's block of static objects.
type unit struct {
	pkg       *load.Package
	base      heap.ObjectID
	variables []*ssa.Global
	index     map[*ssa.Global]heap.ObjectID
	variable  map[heap.ObjectID]*ssa.Global
	linkable  map[*ssa.Global]bool // see setByLinker
	proof     lazyImage            // what never changes
	concrete  lazyImage            // all that the initialiser leaves
	relinked  []*image             // runs of the initialiser amid other packages' changes
	relinking sync.Mutex
	linked    lazyImage // what differs from concrete in a program that imports the package
	start     *ir.Func  // see Start
}

func (p *Program) placeUnits() {
	p.units, p.unitAt = map[*ssa.Package]*unit{}, map[heap.ObjectID]*unit{}
	for _, pkg := range append(slices.Clip(p.Source.Packages), p.Source.Models) {
		u := &unit{pkg: pkg, index: map[*ssa.Global]heap.ObjectID{}, variable: map[heap.ObjectID]*ssa.Global{}}
		u.linkable = setByLinker(pkg)
		for block := ir.Hash([]byte(pkg.Path)); u.base == 0 || p.unitAt[u.base] != nil; block++ {
			u.base = heap.ObjectID(1+block%blockCount) * blockSize
		}
		for _, name := range slices.Sorted(maps.Keys(pkg.SSA.Members)) {
			if g, ok := pkg.SSA.Members[name].(*ssa.Global); ok {
				u.place(g)
			}
		}
		p.units[pkg.SSA], p.unitAt[u.base] = u, u
	}
}

func (p *Program) globalAddress(g *ssa.Global) term.Term { return p.units[g.Pkg].index[g].Address() }

// unitOf is the package in whose block an object lies, or nil.
func (p *Program) unitOf(id heap.ObjectID) *unit { return p.unitAt[id-id%blockSize] }

// Declares reports whether a static object is a variable of the package, or was made by its initialiser.
func (p *Program) Declares(path string, id heap.ObjectID) bool {
	u := p.unitOf(id)
	return u != nil && u.pkg.Path == path
}

func (u *unit) place(g *ssa.Global) {
	for hash := ir.Hash([]byte(g.Name())); ; hash++ {
		if id := u.base + heap.ObjectID(hash)%variableRoom; u.variable[id] == nil {
			u.index[g], u.variable[id], u.variables = id, g, append(u.variables, g)
			return
		}
	}
}

type literal struct {
	text   string
	object *heap.Object
}

func (p *Program) literal(s string) term.Term {
	for hash := ir.Hash([]byte(s)); ; hash++ {
		id := firstLiteral + heap.ObjectID(hash)%firstLiteral
		if known, ok := p.literals.Load(id); !ok {
			p.literals.Store(id, literal{s, heap.Literal(p.Layouts.Text(), s)})
		} else if known.(literal).text != s {
			continue
		}
		return id.Address()
	}
}

// Statics is one run's view of the objects that exist before it. It is not safe for concurrent use.
type Statics struct {
	program  *Program
	concrete bool
	fresh    map[*unit]bool // packages that the run itself initialises
	known    map[heap.ObjectID]*heap.Object
	// overrides, if not nil, gives the objects that differ from their own packages' images.
	overrides func() *image
	missed    string
	// ReadExported says that the run relied on the initial value of an exported variable, or of what one reaches.
	ReadExported bool
	// DoubtsExported has it rely on none of those outside the standard library.
	DoubtsExported bool
	// Settings are the variables among those that importers are meant to set. With AnySettings, it relies on none.
	Settings    []string
	AnySettings bool
	// Initialises makes the Uninitialised packages unknown, for a symbolic run of an initialiser, which zeroes its variables itself.
	Initialises bool
}

// Statics returns a view for proofs, which knows only what never changes, or for
// a concrete run, which starts right after initialisation.
func (p *Program) Statics(concrete bool) *Statics {
	return &Statics{program: p, concrete: concrete, fresh: map[*unit]bool{}, known: map[heap.ObjectID]*heap.Object{}}
}

// Uninitialised makes the variables of a package start as zeros.
func (s *Statics) Uninitialised(pkg *load.Package) { s.fresh[s.program.units[pkg.SSA]] = true }

// Object implements heap.Statics.
func (s *Statics) Object(id heap.ObjectID) *heap.Object {
	o, ok := s.known[id]
	if !ok {
		o = s.find(id)
		s.known[id] = o
	}
	return o
}

func (s *Statics) find(id heap.ObjectID) *heap.Object {
	if known, ok := s.program.literals.Load(id); ok {
		return known.(literal).object
	}
	u := s.program.unitOf(id)
	if u == nil {
		return nil
	}
	switch g := u.variable[id]; {
	case g != nil && describesMachine(g) && s.concrete:
		return heap.Zeros
	case u.linkable[g] && !s.concrete:
		return nil
	case g != nil && describesMachine(g), s.fresh[u] && s.Initialises, s.fresh[u] && g != nil && s.program.pinned(u, g):
		return nil
	case s.fresh[u]:
		return heap.Zeros
	case g != nil && !s.concrete:
		if !s.program.keepsValue(g) || s.DoubtsExported && !u.pkg.Standard && s.program.exposed(g) {
			return nil
		}
		if !s.program.isSetting(g) {
			s.ReadExported = s.ReadExported || s.program.exposed(g)
		} else if s.AnySettings {
			return nil
		} else {
			s.Settings = append(s.Settings, u.pkg.Name+"."+g.Name())
		}
	}
	if s.overrides != nil {
		linked := s.overrides()
		if o, ok := linked.objects[id]; ok || linked.interrupted {
			return o
		}
	}
	own := s.program.imageOf(u, s.concrete)
	if own.obstacle != "" && s.missed == "" {
		s.missed = "the initialiser of " + u.pkg.Path + " was not followed: it " + own.obstacle
	}
	return own.objects[id]
}

// isSetting reports whether importers can assign to a variable of the checked code, and it is no sentinel error.
func (p *Program) isSetting(g *ssa.Global) (is bool) {
	if g.Object() == nil || !g.Object().Exported() || !slices.Contains(p.Source.Targets, p.units[g.Pkg].pkg) {
		return false
	}
	p.Exclusively(func() {
		_, isError := types.LookupSelection(pointee(g), false, nil, "Error")
		is = !isError && !p.effects().IsClosed(g.Pkg.Func("init"))
	})
	return is
}

// Missed names the first initialiser whose objects the run would have known, had the engine got through it.
func (s *Statics) Missed() string { return s.missed }

// describesMachine reports whether a variable says what the program runs on. A concrete
// run has a processor with no optional features, and an empty environment.
func describesMachine(g *ssa.Global) bool {
	return g.Pkg.Pkg.Path() == "internal/cpu" || g.Pkg.Pkg.Path() == "golang.org/x/sys/cpu" || g.String() == load.ModelsPath+".onUnknownMachine"
}
