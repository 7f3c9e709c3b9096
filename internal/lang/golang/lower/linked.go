package lower

import (
	"maps"

	"cosym/internal/heap"
	"cosym/internal/lang/golang/load"
)

// Linked is the view for a concrete run in a program that imports the target. It has
// what initialisers do to other packages, such as registering themselves there.
func (p *Program) Linked(target *load.Package) *Statics {
	s := p.Statics(true)
	s.overrides = func() *image { return p.linkedImage(target) }
	return s
}

// Starts reports whether the engine sees all the initialisers of such a program return.
func (p *Program) Starts(target *load.Package) bool { return p.linkedImage(target).returns }

func (p *Program) linkedImage(target *load.Package) *image {
	return p.units[target.SSA].linked.get(p, func() image {
		linked := image{objects: map[heap.ObjectID]*heap.Object{}, returns: true}
		for _, pkg := range target.InitOrder() {
			linked.returns = p.link(p.units[pkg.SSA], linked.objects) && linked.returns
		}
		return linked
	})
}

// link adds what an initialiser does. Up to the first that writes another package's objects, their own images serve.
func (p *Program) link(u *unit, linked map[heap.ObjectID]*heap.Object) (returns bool) {
	if len(linked) == 0 {
		own := p.imageOf(u, true)
		for id, o := range own.objects {
			if p.unitOf(id) != u {
				linked[id] = o
			}
		}
		return own.returns
	}
	statics := p.Statics(true)
	statics.overrides = func() *image { return &image{objects: linked} }
	made := p.initialise(u, statics)
	maps.Copy(linked, made.objects)
	if made.objects == nil {
		for id := range u.variable {
			linked[id] = nil
		}
	}
	return made.returns
}
