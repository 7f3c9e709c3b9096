package lower

import (
	"fmt"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/lang/golang/globals"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// Limits on an initialiser. Past them, the package's variables are unknown.
const (
	initEffort = 5_000_000
	initDepth  = 4
)

// image is a package's objects after its initialiser, which runs once, when one of them is first needed.
type image struct {
	objects     map[heap.ObjectID]*heap.Object
	returns     bool   // on every path
	interrupted bool   // nothing is known
	obstacle    string // why there are no objects, if the initialiser was run
	// read has the objects that the run looked up, and overridden those of them that other initialisers had changed.
	read, overridden map[heap.ObjectID]*heap.Object
}

func (p *Program) classOf(g *ssa.Global) (class globals.Class) {
	p.Exclusively(func() { class = p.globals.Class(g) })
	return class
}

func (p *Program) exposed(g *ssa.Global) (exposed bool) {
	p.Exclusively(func() { exposed = p.globals.Exposed(g) })
	return exposed
}

func (p *Program) pinned(u *unit, g *ssa.Global) (pinned bool) {
	p.Exclusively(func() { pinned = !u.pkg.Stripped && p.globals.Pinned(g) })
	return pinned
}

func (p *Program) keepsValue(g *ssa.Global) bool { return p.classOf(g) != globals.Mutable }

func (p *Program) imageOf(u *unit, concrete bool) *image {
	lazy := &u.proof
	if concrete {
		lazy = &u.concrete
	}
	return lazy.get(p, func() image {
		if u.pkg.Bulky {
			return image{obstacle: "is mostly tables of a dependency"}
		}
		made := p.initialise(u, p.Statics(concrete))
		if !concrete {
			made.objects = p.unchanging(u, made.objects)
		}
		return made
	})
}

func (p *Program) initialise(u *unit, statics *Statics) image {
	init := u.pkg.SSA.Func("init")
	if model := p.directives.models[init.String()]; model != nil {
		init = model
	} else if u.pkg.Stripped {
		return image{}
	}
	statics.fresh[u] = true
	space := heap.NewSpace(term.NewTable(), statics)
	space.AllocateFrom(u.base + variableRoom)
	budget := &smt.Budget{Left: initEffort, Clock: p.clock()}
	machine := &exec.Machine{Program: p, Space: space, Budget: budget, Uses: new(exec.Uses)}
	policy := exec.Policy{Mode: exec.Initialise, Depth: initDepth, StopAtGap: true}
	outcome := machine.Run(p.Func(init), &exec.State{Heap: heap.New(space)}, policy)
	if obstacle := p.obstacleTo(outcome, machine.Uses, statics.concrete); obstacle != "" {
		return image{obstacle: obstacle, read: statics.known}
	}
	objects := outcome.Returns[0].Heap.Image()
	for _, g := range u.variables {
		if _, touched := objects[u.index[g]]; !touched && (u.pkg.Stripped || p.pinned(u, g)) {
			objects[u.index[g]] = nil
		} else if !touched {
			objects[u.index[g]] = heap.Zeros
		}
	}
	return image{objects: objects, read: statics.known, returns: len(outcome.Failures) == 0 && !outcome.Status.Valid()}
}

// obstacleTo says why the run of an initialiser gives no image, or is empty.
func (p *Program) obstacleTo(outcome *exec.Outcome, uses *exec.Uses, concrete bool) string {
	switch {
	case p.enteredOversize(uses):
		return fmt.Sprintf("has a function of over %d instructions", maxInstructions)
	case outcome.Unfinished || len(outcome.Gaps) > 0:
		return "takes too long, or loops on something that is unknown"
	case len(outcome.Returns) == 0:
		return "does not return"
	case outcome.TookOneOrder && !concrete:
		return "depends on an order that is left open"
	}
	return ""
}

// unchanging keeps the objects that no later code can write.
func (p *Program) unchanging(u *unit, all map[heap.ObjectID]*heap.Object) map[heap.ObjectID]*heap.Object {
	kept, visited := map[heap.ObjectID]*heap.Object{}, map[heap.ObjectID]bool{}
	var freeze func(id heap.ObjectID)
	freeze = func(id heap.ObjectID) {
		if g := u.variable[id]; all[id] == nil || visited[id] || g != nil && !p.keepsValue(g) {
			return
		}
		kept[id], visited[id] = all[id], true
		for _, next := range all[id].References() {
			freeze(next)
		}
	}
	for id, o := range all {
		switch g := u.variable[id]; {
		case g != nil && p.classOf(g) == globals.Frozen:
			freeze(id)
		case g != nil && p.keepsValue(g), o != nil && g == nil && o.Immutable():
			kept[id] = o
		}
	}
	return kept
}

// Global finds an exported variable of the type whose value is the given one and never changes, such
// as io.EOF. It must be called inside Exclusively, which it leaves while the variable's package is initialised.
func (p *Program) Global(t types.Type, words []term.Term) *ssa.Global {
	u := p.unitOf(heap.ObjectOf(words[len(words)-2])) // a pointer and an interface both end in a column and a row
	if u == nil {
		return nil
	}
	initialised := func() *image {
		p.mutex.Unlock()
		defer p.mutex.Lock()
		return p.imageOf(u, false)
	}()
	memory := heap.New(heap.NewSpace(term.NewTable(), initialised))
	for _, g := range u.variables {
		same := g.Object() != nil && g.Object().Exported() && types.AssignableTo(pointee(g), t)
		for i, r := range p.Layouts.Regions(pointee(g)) {
			same = same && i < len(words) && memory.Read(r, u.index[g].Address(), term.Int(0)) == words[i]
		}
		if same {
			return g
		}
	}
	return nil
}

// Object implements heap.Statics.
func (i *image) Object(id heap.ObjectID) *heap.Object { return i.objects[id] }
