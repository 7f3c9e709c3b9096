package globals

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A summary is the part of a frame that a caller can observe. What a function
// does to variables after initialisation is left out, because the final heap
// takes that from every frame directly.
type summary struct {
	holds   map[int]*set
	results map[int]*set
	written set
	escaped set
}

// summarise brings f's summary up to date and reports whether it grew.
func (f *frame) summarise() bool {
	s := &f.summary
	if s.holds == nil {
		s.holds, s.results = make(map[int]*set), make(map[int]*set)
	}
	f.changed = false
	f.grow(&s.written, f.inputs(&f.written))
	f.grow(&s.escaped, f.inputs(&f.escaped))

	holders := new(set)
	for id := range f.holds {
		holders.Insert(id)
	}
	visible := f.inputs(holders)
	for _, i := range sortedKeys(f.results) {
		visible.UnionWith(f.results[i])
		f.grow(entry(s.results, i), f.export(f.results[i]))
	}
	for id := range f.objects.members(f.reach(visible)) {
		if held := f.holds[id]; held != nil && !f.escaped.Has(id) {
			f.grow(entry(s.holds, f.exportOne(id)), f.export(held))
		}
	}
	return f.changed
}

// inputs picks the objects that the caller must be told about.
func (f *frame) inputs(objects *set) *set {
	picked := new(set)
	for id, o := range f.objects.members(objects) {
		if o.kind == parameter || f.phase != afterInit && (o.kind == variable || o.kind == imported) {
			picked.Insert(id)
		}
	}
	return picked
}

func (f *frame) export(objects *set) *set {
	exported := new(set)
	for id := range f.objects.members(objects) {
		exported.Insert(f.exportOne(id))
	}
	return exported
}

// exportOne names a fresh object by its site alone, which keeps summaries small
// and recursion finite.
func (f *frame) exportOne(id int) int {
	o := f.objects.byID[id]
	switch {
	case o.kind != fresh:
		return id
	case f.escaped.Has(id):
		return world
	}
	return f.objects.id(object{kind: fresh, site: o.site})
}

// compose applies a callee's summary at a call. Arguments that alias need no
// special care, as the call is applied again until nothing changes.
func (f *frame) compose(s *summary, site ssa.CallInstruction) {
	f.write(f.refine(&s.written, site))
	f.escape(f.refine(&s.escaped, site))
	for _, id := range sortedKeys(s.holds) {
		f.store(f.refine(single(id), site), f.refine(s.holds[id], site))
	}
	if call := site.Value(); call != nil {
		for _, i := range sortedKeys(s.results) {
			f.flowTo(slot{call, i}, f.refine(s.results[i], site))
		}
	}
}

// refine returns the caller's objects that those of a summary stand for.
func (f *frame) refine(objects *set, site ssa.CallInstruction) *set {
	refined := new(set)
	for id, o := range f.objects.members(objects) {
		switch o.kind {
		case parameter:
			refined.UnionWith(f.descend(f.pointees(site.Common().Args[o.index]), o.depth))
		case variable:
			refined.UnionWith(f.variableAt(o))
		case fresh:
			o.call = site
			refined.Insert(f.objects.id(o))
		default:
			refined.Insert(id)
		}
	}
	return refined
}

func sortedKeys(m map[int]*set) []int {
	if len(m) == 0 {
		return nil
	}
	return slices.Sorted(maps.Keys(m))
}
