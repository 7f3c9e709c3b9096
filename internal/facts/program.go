package facts

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"cosym/internal/heap"
	"cosym/internal/ir"
)

// World is a program as its front end presents it to the stage.
type World interface {
	ir.Program
	// IsChecked reports whether a function belongs to the code that the user asked about, and not to a dependency.
	IsChecked(fn *ir.Func) bool
	// IsOpaque reports whether a function of a dependency is not worth following.
	IsOpaque(fn *ir.Func) bool
	// Targets lists what an indirect call in the checked code may run.
	Targets(call *ir.Instr) Targets
	// Statics is a new view of the objects that hold the same whenever a function runs.
	Statics(fn *ir.Func) Statics
}

// Statics gives objects that never change, and what relying on them took for granted.
type Statics interface {
	heap.Statics
	// IsNeverNil reports whether an object is a variable that holds no nil, though it may not be known what it holds.
	IsNeverNil(heap.ObjectID) bool
	Assumed() []string
}

// Targets are the selectors of an indirect call that the checked code makes into values.
type Targets struct {
	IDs []uint64
	// Receivers has, for the ID of a type, the place that all its values in interfaces come from.
	Receivers map[uint64]*ir.Place
	// NeverNil are the IDs of pointer types whose receivers are taken not to be nil.
	NeverNil []uint64
	// Stored are those that the checked code may have put into a hidden field of an importer's object.
	Stored []uint64
	// Given are those that an importer may pass, and that are run for it all the same.
	Given []uint64
	// Complete says that any other callee is an importer's or a dependency's.
	Complete bool
	// OnlyHanded says that a selector from an importer may be one of the IDs too, if it is in a hidden field.
	OnlyHanded bool
	// Sealed says that any selector from an importer may be, since it cannot write such a method itself.
	Sealed bool
	// Embedded says that an importer's type may have the method of one of the IDs, and call it on a part of itself.
	Embedded bool
}

// Program has the contracts of the functions of a World, each found when it is first needed. It serves one goroutine.
type Program struct {
	ctx   context.Context
	world World
	nodes map[*ir.Func]*node
	// checked has the nodes of the checked functions, in the order in which they were met. Analysed has their variants too.
	checked, analysed []*node
	stack             []*node // of Tarjan's algorithm
	// exposed are the functions that are called in ways which the stage does not see.
	exposed []*ir.Func
	// distrusted are the places that are stored to in such ways. With distrustsAll, it is not even known which.
	distrusted   []*ir.Place
	distrustsAll bool
	scanned      map[*ir.Func]bool
	assumed      []string
	// These are as in Whole.
	strict, complete bool
}

// node is a function in the call graph.
type node struct {
	fn       *ir.Func
	checked  bool
	contract *Contract
	callees  []*ir.Func // that are checked
	issues   map[Issue]*Issue
	// unknown says that its body was not followed, and err is why if that is a defect.
	unknown bool
	err     error
	hasBody bool
	// resumes says that it may go on after a failure.
	resumes bool
	// later is the worst of its issues.
	later ir.Handing
	// unwinding is what its deferred calls may run into during a panic.
	unwinding   []link
	standIn     *ir.Func
	makeStandIn sync.Once
	// index and low are those of Tarjan's algorithm. The index is 0 once the node's component is done.
	index, low int
	recursive  bool
	// provisional is what the members of its component are told, and unlisted has the hazards which that lacks.
	provisional *Contract
	unlisted    [2]*hazard
	// A variant has the node that it is one of, and the targets and the premises that it knows, which its key spells.
	variants []*node
	general  *node
	known    []binder
	premises []*value
	key      string
}

func newProgram(ctx context.Context, world World) *Program {
	return &Program{ctx: ctx, world: world, nodes: map[*ir.Func]*node{}, scanned: map[*ir.Func]bool{}, assumed: make([]string, ownAssumptions)}
}

// contractFor gives a caller, which may be nil, the contract of a function.
func (p *Program) contractFor(caller *node, fn *ir.Func) *Contract {
	n := p.nodes[fn]
	if n == nil {
		n = &node{fn: fn, checked: p.world.IsChecked(fn), issues: map[Issue]*Issue{}}
		if p.nodes[fn] = n; n.checked {
			p.checked = append(p.checked, n)
		}
		p.add(n)
	}
	return p.contractAt(caller, n)
}

func (p *Program) add(n *node) {
	if n.checked {
		p.analysed = append(p.analysed, n)
	}
	p.visit(n)
}

// contractAt gives the contract of a node that has been added, or a provisional one if it is still on the stack.
func (p *Program) contractAt(caller, n *node) *Contract {
	if n.index == 0 {
		return n.contract
	}
	caller.low, n.recursive = min(caller.low, n.low), true
	if n.provisional == nil {
		n.startProvisional(anything)
	}
	return n.provisional
}

func (p *Program) visit(n *node) {
	p.stack = append(p.stack, n)
	n.index = len(p.stack)
	n.low = n.index
	n.contract = p.analyse(n)
	if n.low < n.index {
		return
	}
	first := n.index - 1
	if n.recursive && n.checked {
		p.refine(first)
		// With more precise contracts, a member may have come to call a function that is further up the stack.
		for _, member := range p.stack[first:] {
			n.low = min(n.low, member.low)
		}
		if n.low < n.index {
			return
		}
	}
	component := p.stack[first:]
	var assumes assumptions
	for _, member := range component {
		assumes |= member.contract.assumes
	}
	for _, member := range component {
		member.closeRecursion()
		member.contract.assumes, member.index = assumes, 0
		if !member.checked {
			member.issues = nil
		}
	}
	p.stack = p.stack[:first]
}

// expose notes that a function may be called with any arguments, and that what it stores is not seen unless it is checked.
func (p *Program) expose(fn *ir.Func) {
	if p.world.IsChecked(fn) {
		p.exposed = append(p.exposed, fn)
	} else if fn.Hidden {
		p.distrust(fn)
	}
}

// distrust accounts for a body that is not followed.
func (p *Program) distrust(fn *ir.Func) {
	if p.scanned[fn] {
		return
	}
	p.scanned[fn] = true
	defer func() { p.distrustsAll = recover() != nil || p.distrustsAll }()
	if p.ctx.Err() != nil {
		p.distrustsAll = true
		return
	}
	for _, block := range fn.Body().Blocks {
		for i := range block.Instrs {
			in := &block.Instrs[i]
			if in.Place != nil && (in.Kind == ir.Store || in.Kind == ir.Keep) {
				p.distrusted = append(p.distrusted, in.Place)
			}
			if in.Text == ir.Defers || in.Text == ir.DefersElsewhere {
				p.expose(p.world.FuncByID(in.Args[len(in.Args)-2].Const.Uint()))
			} else if in.Func != nil && (in.Kind == ir.Call || !in.Kind.Calls()) {
				p.expose(in.Func)
			}
		}
	}
}

func (p *Program) noteError(n *node, cause any) { n.err = fmt.Errorf("%v", cause) }

// assumptions is a set of indices into Program.assumed.
type assumptions uint64

// The assumptions that are the stage's own. The others are those of the static objects.
const (
	callbacksBehave assumptions = 1 << iota
	hugeIsOutOfMemory
	ownAssumptions = iota
)

func (p *Program) assumptionsOf(texts []string) (set assumptions) {
	for _, text := range texts {
		if !slices.Contains(p.assumed, text) {
			p.assumed = append(p.assumed, text)
		}
		set |= 1 << slices.Index(p.assumed, text)
	}
	return set
}

func byName(a, b *node) int {
	return cmp.Or(cmp.Compare(a.fn.Name, b.fn.Name), cmp.Compare(a.key, b.key))
}
