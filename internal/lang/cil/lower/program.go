package lower

import (
	"fmt"
	"os"
	"path/filepath"
	"sort"
	"strings"
	"sync"

	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
)

// Program is an assembly as the engine sees it. Its methods need Exclusively, unless they say otherwise.
type Program struct {
	*types.Universe
	Layouts *layout.Table
	// Goal, if not nil, is the start of a statement at which the program fails.
	Goal *ir.Position

	runtime     string // tells one class library from another
	mutex       sync.Mutex
	funcs       map[string]*ir.Func
	methods     map[*ir.Func]*types.Method
	dynamic     map[string]*ir.Type
	typeOf      map[*ir.Type]*types.Type
	virtuals    map[string]*types.Method
	symbols     map[*types.Module]*md.Symbols
	surveys     map[*types.Module]*survey
	concrete    []*types.Type
	made        []*types.Type
	constructed []*types.Type // those of made that its own code constructs
	extensible  []*types.Type
	subtypes    map[*types.Type]subtypes
	classes     map[string]*types.Type // those that have been announced
	uses        map[string][]use       // nil until a class is described
	blocks      map[*types.Type]*block
	carriers    map[*types.Type]bool
	turns       map[string]input.Turn
	// handlers has, by the name that an Invoke gives, what hands out an object of a type.
	handlers map[string]func(*types.Type) *ir.Func

	// These are read on the engine's hot paths, and need no lock.
	funcByID, typeByID, constants, blockAt sync.Map
	// imaging is held while static constructors run, which may need the mutex.
	imaging sync.Mutex
}

// New prepares a program. The text must change with the class library.
func New(u *types.Universe, runtime string) *Program {
	return &Program{
		Universe: u, Layouts: layout.NewTable(), runtime: runtime, funcs: map[string]*ir.Func{}, methods: map[*ir.Func]*types.Method{},
		dynamic: map[string]*ir.Type{}, typeOf: map[*ir.Type]*types.Type{}, virtuals: map[string]*types.Method{},
		symbols: map[*types.Module]*md.Symbols{}, surveys: map[*types.Module]*survey{}, blocks: map[*types.Type]*block{},
		classes: map[string]*types.Type{}, subtypes: map[*types.Type]subtypes{},
		carriers: map[*types.Type]bool{}, turns: map[string]input.Turn{},
		handlers: map[string]func(*types.Type) *ir.Func{},
	}
}

// Exclusively runs work that uses the types or the layouts, and returns what was missing or damaged, if anything.
func (p *Program) Exclusively(work func()) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return md.Try(work)
}

// FuncByID implements ir.Program, and needs no lock.
func (p *Program) FuncByID(id uint64) *ir.Func {
	found, _ := p.funcByID.Load(id)
	f, _ := found.(*ir.Func)
	return f
}

// TypeByID implements ir.Program, and needs no lock.
func (p *Program) TypeByID(id uint64) *ir.Type {
	found, _ := p.typeByID.Load(id)
	t, _ := found.(*ir.Type)
	return t
}

// TypeOf is the type that a dynamic type or a class stands for, or nil.
func (p *Program) TypeOf(t *ir.Type) *types.Type { return p.typeOf[t] }

// MethodOf is the method that a function was lowered from, or nil.
func (p *Program) MethodOf(f *ir.Func) *types.Method { return p.methods[f] }

// Virtual is the method that an Invoke or a Hole names, or nil.
func (p *Program) Virtual(name string) *types.Method { return p.virtuals[name] }

// register gives a function its ID and its code. If that cannot be built, the function is an Opaque.
func (p *Program) register(key string, f *ir.Func, build func(b *builder)) *ir.Func {
	f.ID = ir.Hash([]byte(key))
	f.Lower = func() *ir.Body {
		b := p.newBuilder(f)
		if err := p.Exclusively(func() { build(b) }); err != nil {
			b = p.newBuilder(f)
			b.loseRest(err.Error())
			b.Return(b.opaque(err.Error(), f.Results, b.Params)...)
		}
		return b.Finish()
	}
	p.funcs[key] = f
	p.funcByID.Store(f.ID, f)
	return f
}

// helper returns the generated function with a name. The key tells it from its namesakes.
func (p *Program) helper(name, key string, params, results []*ir.Region, build func(b *builder)) *ir.Func {
	if f := p.funcs[name+key]; f != nil {
		return f
	}
	return p.register(name+key, &ir.Func{Name: name, Hidden: true, Params: params, Results: results}, build)
}

// helperLike is a helper that takes and gives the words that m does.
func (p *Program) helperLike(m *types.Method, name, key string, build func(b *builder)) *ir.Func {
	return p.helper(name, key, p.Layouts.Regions(m.Params()...), p.Layouts.Regions(m.Result()), build)
}

func (p *Program) newFunc(key string, m *types.Method, build func(b *builder)) *ir.Func {
	f := &ir.Func{
		Name: m.String(), Unit: m.Module.Name, Hidden: m.Library && m.Module != p.Target,
		Params: p.Layouts.Regions(m.Params()...), Results: p.Layouts.Regions(m.Result()),
	}
	if !f.Hidden {
		f.Position = p.Places(m.MethodDef)(0)
	}
	p.methods[f] = m
	return p.register(key, f, build)
}

// Func is what a call of m runs.
func (p *Program) Func(m *types.Method) *ir.Func {
	if f := p.funcs[m.Key]; f != nil {
		return f
	}
	f := p.newFunc(m.Key, m, func(b *builder) {
		if result, ok := b.intrinsic(m, b.items(m.Params(), b.Params)); ok {
			b.Return(b.wordsOf(result, m.Result())...)
		} else {
			b.lowerBody(m, m.Modelled(), false)
		}
	})
	if model := m.Modelled(); model.Module == p.Models {
		if contract := model.Sibling(m.Name + "Contract"); contract != nil {
			f.Contract = p.Func(m.Owner.Method(contract, m.Args...))
		}
	}
	return f
}

// Entry is m as the first call of a run.
func (p *Program) Entry(m *types.Method) *ir.Func {
	if f := p.funcs["entry "+m.Key]; f != nil {
		return f
	}
	return p.newFunc("entry "+m.Key, m, func(b *builder) {
		if m.IsInitialiser() {
			b.startRun()
			b.initialiseType(m.Owner)
			b.Return()
		} else {
			b.lowerBody(m, m.MethodDef, true)
		}
	})
}

func (p *Program) onMono() bool { return p.Primitive(md.Object).Def.Module.Name == "mscorlib" }

// Points lists the sequence points of a method, if its assembly has a portable PDB.
func (p *Program) Points(d *types.MethodDef) []md.Point {
	symbols, known := p.symbols[d.Module]
	if !known && !d.Library {
		beside, _ := os.ReadFile(strings.TrimSuffix(d.Path, filepath.Ext(d.Path)) + ".pdb")
		symbols = d.Symbols(beside)
		p.symbols[d.Module] = symbols
	}
	return symbols.Points(d.Row)
}

// Places gives the position of each offset in a method's code.
func (p *Program) Places(d *types.MethodDef) func(offset int) ir.Position {
	var points []md.Point
	for _, point := range p.Points(d) {
		if point.Line != 0 {
			points = append(points, point)
		}
	}
	binary := fmt.Sprintf("%s!%s.%s+IL", d.Path, d.Def.Name, d.Name)
	return func(offset int) ir.Position {
		if len(points) == 0 {
			return ir.Position{File: binary, Line: offset + 1, Column: ir.InBinary}
		}
		at := points[max(sort.Search(len(points), func(i int) bool { return points[i].Offset > offset })-1, 0)]
		return ir.Position{File: at.File, Line: at.Line, Column: at.Column}
	}
}

// Constants are placed by hashes, so that addresses do not depend on the order of work.
const firstConstant heap.ObjectID = 1 << 44

type constant struct {
	key    string
	object *heap.Object
}

// constant is the address of an object that is there before any run, and never changes. With no fill, nothing is known of it.
func (p *Program) constant(key string, fill func(h *heap.Heap, address ir.Value)) ir.Value {
	for hash := ir.Hash([]byte(key)); ; hash++ {
		id := firstConstant + heap.ObjectID(hash)%firstConstant
		if known, ok := p.constants.Load(id); !ok {
			p.constants.Store(id, constant{key, makeObject(id, fill)})
		} else if known.(constant).key != key {
			continue
		}
		return ir.Constant(id.Address())
	}
}
