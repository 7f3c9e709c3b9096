package lower

import (
	"go/types"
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

// link adds what an initialiser does to the objects that differ from their own packages' images.
func (p *Program) link(u *unit, linked map[heap.ObjectID]*heap.Object) (returns bool) {
	isUnchanged := func(v *types.Var) bool {
		home := p.units[p.Source.PackageOf(v.Pkg()).SSA]
		_, changed := linked[home.index[home.pkg.SSA.Var(v.Name())]]
		return !changed
	}
	if !u.pkg.Stripped && !u.pkg.FirstStep(isUnchanged).IsValid() {
		return true // its own image can wait until it is read
	}
	own := p.imageOf(u, true)
	if own.holdsAmid(linked) {
		for id, o := range own.objects {
			if p.unitOf(id) != u {
				linked[id] = o
			}
		}
		return own.returns
	}
	made := p.imageAmid(u, linked)
	maps.Copy(linked, made.objects)
	if made.objects == nil {
		for id := range u.variable {
			linked[id] = nil
		}
	}
	return made.returns
}

// imageAmid runs an initialiser after others have changed what it reads. Most targets import the same packages, and so share the run.
func (p *Program) imageAmid(u *unit, linked map[heap.ObjectID]*heap.Object) *image {
	u.relinking.Lock()
	defer u.relinking.Unlock()
	for _, made := range u.relinked {
		if made.holdsAmid(linked) {
			return made
		}
	}
	statics := p.Statics(true)
	statics.overrides = func() *image { return &image{objects: linked} }
	made := p.initialise(u, statics)
	made.overridden = map[heap.ObjectID]*heap.Object{}
	for id := range made.read {
		if o, ok := linked[id]; ok {
			made.overridden[id] = o
		}
	}
	if p.clock().Err() == nil {
		u.relinked = append(u.relinked, &made)
	}
	return &made
}

// holdsAmid reports whether the run that made an image would read the same among some linked objects.
func (i *image) holdsAmid(linked map[heap.ObjectID]*heap.Object) bool {
	for id := range i.read {
		then, wasLinked := i.overridden[id]
		if now, isLinked := linked[id]; isLinked != wasLinked || now != then {
			return false
		}
	}
	return true
}
