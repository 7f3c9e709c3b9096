package lower

import (
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	"cosym/internal/lang/cil/types"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// A type has a block of static objects: whether its static constructor has started, its fields and
// a header for each, and then what the constructor allocates.
const (
	blockSize  heap.ObjectID = 1 << 24
	fieldRoom  heap.ObjectID = 1 << 18
	blockCount               = 1<<20 - 1
	// initialiserEffort bounds the run of a static constructor ahead of time.
	initialiserEffort = 2_000_000
)

type block struct {
	typ    *types.Type
	base   heap.ObjectID
	fields []*types.Field
	// The rest is guarded by Program.imaging. Where the constructor depends on nothing and changes nothing else, it runs ahead of time.
	// Then all has what it leaves, and kept the part of that which never changes. Otherwise it runs when the program needs it.
	imaged    bool
	throws    bool // when it is run ahead of time
	all, kept map[heap.ObjectID]*heap.Object
}

func (p *Program) blockOf(t *types.Type) *block {
	if p.blocks[t] == nil {
		k := &block{typ: t, fields: t.Fields()}
		for hash, taken := ir.Hash([]byte(t.Key)), true; taken; hash++ {
			k.base = heap.ObjectID(1+hash%blockCount) * blockSize
			_, taken = p.blockAt.LoadOrStore(k.base, k)
		}
		p.blocks[t] = k
	}
	return p.blocks[t]
}

func (k *block) variable(f *types.Field) heap.ObjectID {
	return k.base + 1 + 2*heap.ObjectID(slices.Index(k.fields, f))
}

func (k *block) header(f *types.Field) heap.ObjectID { return k.variable(f) + 1 }

// doom is an object that says whether the constructor throws.
func (k *block) doom() heap.ObjectID { return k.base + fieldRoom - 2 }

func (k *block) isHeader(id heap.ObjectID) bool {
	return id > k.base && id < k.base+fieldRoom && id%2 == 0
}

// Statics is one run's view of the objects that exist before it. It needs no lock.
type Statics struct {
	program  *Program
	concrete bool
	running  *block // the one whose constructor the run is, if any
	// Afresh makes a concrete run start the static constructors outside the library itself.
	Afresh bool
	// Own says that the run has used a static field that may change, outside the library.
	Own     bool
	known   map[heap.ObjectID]*heap.Object
	assumed []string
}

// Statics returns a view for proofs, which knows only what never changes, or for a concrete run, which starts a program.
func (p *Program) Statics(concrete bool) *Statics {
	return &Statics{program: p, concrete: concrete, known: map[heap.ObjectID]*heap.Object{}}
}

// Assumed implements check.Statics.
func (s *Statics) Assumed() []string { return s.assumed }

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
	if known, ok := s.program.constants.Load(id); ok {
		if text, is := strings.CutPrefix(known.(constant).key, assumptionKey); is {
			s.assumed = append(s.assumed, text)
		}
		return known.(constant).object
	}
	found, ok := s.program.blockAt.Load(id - id%blockSize)
	if (id == chainID || id == rosterID) && (s.concrete || s.running != nil) || ok && found.(*block) == s.running {
		return heap.Zeros
	} else if !ok {
		return nil
	}
	k := found.(*block)
	if s.running == nil {
		s.program.imaging.Lock()
		defer s.program.imaging.Unlock()
	}
	if !k.imaged {
		k.imaged = true // so that constructors which need each other wait for the program
		s.program.image(k)
	}
	s.Own = s.Own || !k.isHeader(id) && k.kept[id] == nil && (!k.typ.Def.Library || k.typ.Def.Module == s.program.Target)
	switch {
	case id == k.doom() && k.throws:
		return makeObject(id, func(h *heap.Heap, at ir.Value) { h.Write(started, at.Const, zero.Const, term.True) })
	case s.concrete && k.all[id] != nil && (!s.Afresh || k.typ.Def.Library):
		return k.all[id]
	case s.concrete || k.isHeader(id) && k.kept[id] == nil:
		return heap.Zeros
	}
	return k.kept[id]
}

// image tries to run a static constructor ahead of time.
func (p *Program) image(k *block) {
	view := p.Statics(false)
	view.running = k
	space := heap.NewSpace(term.NewTable(), view)
	space.AllocateFrom(k.base + fieldRoom)
	state := &exec.State{Heap: heap.New(space)}
	var constructor *ir.Func
	err := p.Exclusively(func() {
		if k.typ.Initialiser() != nil {
			constructor = p.initialiser(k.typ)
		}
	})
	if constructor != nil {
		machine := &exec.Machine{Program: p, Space: space, Budget: &smt.Budget{Left: initialiserEffort}}
		outcome := machine.Run(constructor, state, exec.Policy{Mode: exec.Concrete})
		k.throws = len(outcome.Failures) > 0
		if len(outcome.Returns) != 1 || outcome.Unfinished || outcome.TookOneOrder {
			return
		}
		state = outcome.Returns[0]
	}
	all := state.Heap.Image()
	for id, o := range all {
		if own := id-id%blockSize == k.base; o == nil || !own && id != chainID && !o.Immutable() {
			return
		} else if !own {
			delete(all, id)
		}
	}
	var kept map[heap.ObjectID]*heap.Object
	if err == nil && p.Exclusively(func() { kept = p.lasting(k, all, state.Heap) }) == nil {
		k.all, k.kept = all, kept
	}
}

// lasting picks from an image what never changes.
func (p *Program) lasting(k *block, all map[heap.ObjectID]*heap.Object, h *heap.Heap) map[heap.ObjectID]*heap.Object {
	kept, first := map[heap.ObjectID]*heap.Object{k.base: all[k.base]}, term.Int(0)
	holders := map[heap.ObjectID]int{}
	for id, o := range all {
		for _, held := range o.References() {
			holders[held]++
		}
		if t := p.typeOf[p.TypeByID(h.Read(layout.Tag, id.Address(), first).Uint())]; t != nil && isFrozen(t, h.Read(layout.Length, id.Address(), first)) {
			kept[id] = o
		}
	}
	for _, f := range k.fields {
		id := k.variable(f)
		if !f.IsStatic() || f.IsConstant() || !p.keepsValue(f) {
			continue
		} else if kept[id] = all[id]; all[id] == nil {
			kept[id] = heap.Zeros
		}
		held := heap.ObjectOf(h.Read(layout.Reference, id.Address(), first))
		if all[held] != nil && holders[held] == 1 && p.keepsElements(f) {
			kept[held] = all[held]
		} else if all[held] != nil && kept[held] == nil {
			kept[k.header(f)] = makeObject(k.header(f), func(header *heap.Heap, at ir.Value) {
				for _, r := range []*ir.Region{layout.Tag, layout.Length} {
					header.Write(r, at.Const, first, h.Read(r, held.Address(), first))
				}
			})
		}
	}
	return kept
}

// isFrozen reports whether nothing can change the objects of a type and a length.
func isFrozen(t *types.Type, length term.Term) bool {
	if t.IsArray() || t.IsValue() {
		return t.IsArray() && length.Uint() == 0 || t.IsScalar()
	}
	for class := range t.Ancestry {
		if !t.Is("System.String") && slices.ContainsFunc(class.InstanceFields(), func(f *types.Field) bool { return !f.IsReadOnly() }) {
			return false
		}
	}
	return true
}

type blank struct{}

func (blank) Object(heap.ObjectID) *heap.Object { return heap.Zeros }

func makeObject(id heap.ObjectID, fill func(h *heap.Heap, address ir.Value)) *heap.Object {
	if fill == nil {
		return nil
	}
	h := heap.New(heap.NewSpace(term.NewTable(), blank{}))
	fill(h, ir.Constant(id.Address()))
	return h.Image()[id]
}
