package lower

import (
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/effects"
	"cosym/internal/lang/golang/fatal"
	"cosym/internal/lang/golang/globals"
	"cosym/internal/lang/golang/handout"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/objects"
	"cosym/internal/lang/golang/query"
)

// Program is a Go program as the engine sees it. Its exported methods may be called from any goroutine.
type Program struct {
	Source *load.Program
	// Layouts may be used only inside Exclusively.
	Layouts *layout.Table
	// NamesConditions gives the branches of the targets their ir.Condition. It is set before any is lowered.
	NamesConditions bool

	// ZeroIsValid reports whether importers may use the zero value of a type. It is set before any function is lowered.
	ZeroIsValid func(*types.Named) bool

	// mutex guards go/ssa, which builds lazily, and all the tables below.
	mutex        sync.Mutex
	globals      *globals.Analysis
	objects      *objects.Index
	directives   directives
	funcs        map[*ssa.Function]*ir.Func
	sources      map[*ir.Func]*ssa.Function
	indirect     map[*ir.Func]indirectCallee // by the stand-in
	effects      func() *effects.Analysis
	handouts     func() *handout.Analysis
	fatals       func() *fatal.Analysis
	declarers    func() map[string][]types.Type // see findDeclarers
	entries      map[*ir.Func]*ir.Func
	clauses      map[*ssa.Call]ir.Clause
	helpers      map[string]*typeutil.Map
	dynamic      typeutil.Map
	signatures   typeutil.Map // their IDs
	classes      typeutil.Map
	uncomparable *ir.Type
	named        map[string]int
	units        map[*ssa.Package]*unit
	twins        map[*load.Package]map[ast.Node]*ssa.Function
	anyHazard    func() bool
	sharesDigits func() bool
	plainBoxes   map[string]bool    // the answers of boxesPlainly, by the first of the methods
	values       func() *madeValues // nil if there is too much code to list them
	methodNames  map[string]bool    // outside the standard library; nil until it is needed

	// These are read on the engine's hot paths, and need no lock.
	funcByID, typeByID, goTypes, literals sync.Map
	unitAt                                map[heap.ObjectID]*unit

	oversize sync.Map // the set of the *ir.Func that were too large to lower
	stop     atomic.Pointer[context.Context]
}

// New prepares a loaded program, which must include the models.
func New(source *load.Program) *Program {
	p := &Program{
		Source: source, Layouts: layout.NewTable(source.Sizes), globals: globals.New(source),
		funcs: map[*ssa.Function]*ir.Func{}, helpers: map[string]*typeutil.Map{}, named: map[string]int{},
		entries: map[*ir.Func]*ir.Func{}, clauses: map[*ssa.Call]ir.Clause{}, twins: map[*load.Package]map[ast.Node]*ssa.Function{},
	}
	p.objects = objects.NewIndex(source, isTame, p.evaluated)
	p.directives = readDirectives(source.Models)
	p.anyHazard, p.values = sync.OnceValue(p.declaresHazard), sync.OnceValue(p.scanValues)
	p.sharesDigits, p.plainBoxes = sync.OnceValue(p.findsSharedDigits), map[string]bool{}
	p.sources, p.indirect = map[*ir.Func]*ssa.Function{}, map[*ir.Func]indirectCallee{}
	p.effects = sync.OnceValue(func() *effects.Analysis {
		return effects.Analyse(source, effects.Options{ZeroIsValid: p.ZeroIsValid, Pinned: p.globals.Pinned})
	})
	p.handouts = sync.OnceValue(func() *handout.Analysis { return handout.New(p.effects()) })
	p.fatals = sync.OnceValue(func() *fatal.Analysis { return fatal.New(p.effects().Functions) })
	p.declarers = sync.OnceValue(p.findDeclarers)
	p.placeUnits()
	return p
}

// Exclusively runs work that uses go/ssa, the loader or the layouts. The lock is not reentrant: work may call
// TypeByID, GoType, PositionOf and the methods that ask for it, but no other.
func (p *Program) Exclusively(work func()) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	work()
}

// FuncByID implements ir.Program.
func (p *Program) FuncByID(id uint64) *ir.Func {
	found, _ := p.funcByID.Load(id)
	f, _ := found.(*ir.Func)
	return f
}

// Func returns the lowering of fn's own body, even if calls of it go to a model.
func (p *Program) Func(fn *ssa.Function) (f *ir.Func) {
	p.Exclusively(func() { f = p.funcOf(fn) })
	return f
}

// Model returns a function of package models.
func (p *Program) Model(name string) (f *ir.Func) {
	p.Exclusively(func() { f = p.model(name) })
	return f
}

func (p *Program) model(name string) *ir.Func {
	fn := p.Source.Models.SSA.Func(name)
	if fn == nil {
		panic("no model named " + name)
	}
	return p.funcOf(fn)
}

// uniqueID hashes a name. Names rarely repeat: those of local types may, and then their IDs depend on the order of work.
func (p *Program) uniqueID(name string) uint64 {
	p.named[name]++
	return ir.Hash(fmt.Append(nil, name, p.named[name]))
}

// identity qualifies names so that those of one snippet differ from those of another.
func (p *Program) identity(pkg *types.Package) string {
	if loaded := p.Source.PackageOf(pkg); loaded != nil {
		return pkg.Path() + loaded.Snippet
	}
	return pkg.Path()
}

// register gives f its ID and its code. The scope tells it from its namesakes.
func (p *Program) register(f *ir.Func, scope string, build func(b *builder)) *ir.Func {
	f.ID = p.uniqueID(scope + f.Name)
	f.Lower = func() (body *ir.Body) {
		p.Exclusively(func() {
			b := &builder{Builder: ir.NewBuilder(f), Program: p, fn: f}
			build(b)
			body = b.Finish()
		})
		return body
	}
	p.funcByID.Store(f.ID, f)
	return f
}

// helper returns the generated function of some purpose for a type.
func (p *Program) helper(purpose string, t types.Type, params, results []*ir.Region, build func(b *builder)) *ir.Func {
	if p.helpers[purpose] == nil {
		p.helpers[purpose] = new(typeutil.Map)
	}
	f, ok := p.helpers[purpose].At(t).(*ir.Func)
	if !ok {
		f = p.register(&ir.Func{Name: purpose + "[" + t.String() + "]", Hidden: true, Params: params, Results: results}, "", build)
		p.helpers[purpose].Set(t, f)
	}
	return f
}

func (p *Program) funcOf(fn *ssa.Function) *ir.Func {
	if f := p.funcs[fn]; f != nil {
		return f
	}
	f := &ir.Func{
		Name: fn.String(), Position: p.PositionOf(fn.Pos()), Closure: len(fn.FreeVars) > 0,
		Hidden: forwards(fn), Results: p.Layouts.Regions(fn.Signature.Results()),
	}
	var scope string
	if pkg := packageOf(fn); pkg != nil {
		f.Unit, scope = pkg.Pkg.Path(), p.identity(pkg.Pkg)
		f.Hidden = f.Hidden || pkg == p.Source.Models.SSA || p.isGeneratedLoop(fn)
	}
	if f.Closure {
		f.Params = p.Layouts.Regions(fn.Signature)[1:]
	}
	for _, word := range p.wordsOf(parameterTypes(fn.Signature)) {
		if word.Hidden {
			f.HiddenParams = append(f.HiddenParams, len(f.Params))
		}
		f.Params = append(f.Params, word.Mutable)
	}
	f.Unroll = p.directives.unroll[fn]
	p.funcs[fn] = p.register(f, scope, func(b *builder) { lowerFunction(b, fn) })
	p.sources[f] = fn
	if contract := p.directives.contracts[f.Name]; contract != nil {
		f.Contract = p.funcOf(contract)
	} else if promised := p.promised(fn, f); promised != nil {
		f.Contract, f.Hidden = promised, p.homeOf(fn).Stripped
	} else if p.contractsOf(fn) != nil {
		if f.Name = p.nameOf(fn); p.hasStandIn(fn) {
			f.Contract = p.standIn(fn, f)
		}
	}
	f.Promised = f.Contract != nil && f.Contract.Premise == nil && p.homeOf(fn) != p.Source.Models
	return f
}

// callee is what a reference to fn, made in from, runs. A model may call the function that it replaces.
func (p *Program) callee(fn, from *ssa.Function) *ir.Func {
	if model := p.directives.models[fn.String()]; model != nil && model != from && !p.isTestOf(from, fn) {
		fn = model
	} else if model := p.directives.concrete[fn.String()]; model != nil {
		return p.concreteModel(fn, p.funcOf(model))
	}
	if fn.Name() == "cosymShow" && len(fn.Blocks) == 0 { // declared by the snippet of cosym run
		return p.model("show")
	}
	if maker := p.sampleMaker(fn); maker != nil {
		return maker
	}
	if linked := p.linked(fn); linked != nil {
		return p.funcOf(linked)
	}
	return p.funcOf(fn)
}

// Replaced reports whether a model, or a contract that is taken on trust, may stand for the calls of a function.
func (p *Program) Replaced(fn *ssa.Function) (replaced bool) {
	p.Exclusively(func() {
		own := p.funcOf(fn)
		replaced = p.callee(fn, nil) != own || own.Contract != nil && own.Contract.Premise == nil
	})
	return replaced
}

// isTestOf reports whether a caller is a test that cosym writes for fn, whose own code it is to cover.
func (p *Program) isTestOf(caller, fn *ssa.Function) bool {
	if caller == nil || caller.Pkg == nil || fn.Pkg == nil || len(fn.Blocks) == 0 {
		return false
	}
	from := p.Source.PackageOf(caller.Pkg.Pkg)
	return from.Snippet != "" && from.Path == fn.Pkg.Pkg.Path()+load.ExternalSuffix
}

// concreteModel runs a model of fn in concrete runs, and leaves fn unmodelled in the others.
func (p *Program) concreteModel(fn *ssa.Function, model *ir.Func) *ir.Func {
	original := p.funcOf(fn)
	return p.helper("concrete "+original.Name, anyType, original.Params, original.Results, func(b *builder) {
		b.Return(b.onlyConcretely("a call of "+original.Name, original.Results, b.Params, func() words { return b.Call(model, b.Params...) })...)
	})
}

// forwards reports whether go/ssa made fn only to pass a call on.
func forwards(fn *ssa.Function) bool {
	return strings.HasPrefix(fn.Synthetic, "wrapper") || strings.HasPrefix(fn.Synthetic, "bound") ||
		strings.HasPrefix(fn.Synthetic, "thunk") || strings.HasPrefix(fn.Synthetic, "instantiation wrapper")
}

func packageOf(fn *ssa.Function) *ssa.Package {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	return query.Origin(fn).Pkg
}

// homeOf is the package that declares fn. It is nil for a wrapper that go/ssa has made.
func (p *Program) homeOf(fn *ssa.Function) *load.Package {
	if pkg := packageOf(fn); pkg != nil {
		return p.Source.PackageOf(pkg.Pkg)
	}
	return nil
}

// ensureBuilt gives fn its blocks, which go/ssa makes for a package at a time.
func ensureBuilt(fn *ssa.Function) {
	if pkg := packageOf(fn); pkg != nil {
		pkg.Build()
	}
}

// PositionOf converts a position.
func (p *Program) PositionOf(pos token.Pos) ir.Position {
	at := p.Source.Fset.Position(pos)
	return ir.Position{File: at.Filename, Line: at.Line, Column: at.Column}
}
