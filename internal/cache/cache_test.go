package cache

import (
	"reflect"
	"testing"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// A field that the hashes leave out would make wrong hits. Only the facts stage, which is not stored, reads Place, Later and HiddenParams.
func TestHashesKnowEveryField(t *testing.T) {
	for typ, fields := range map[reflect.Type]int{
		reflect.TypeFor[ir.Func](): 20, reflect.TypeFor[ir.Body](): 4, reflect.TypeFor[ir.Block](): 8,
		reflect.TypeFor[ir.Instr](): 17, reflect.TypeFor[ir.Value](): 2, reflect.TypeFor[ir.Register](): 4,
		reflect.TypeFor[ir.Site](): 8, reflect.TypeFor[ir.Region](): 10, reflect.TypeFor[ir.Type](): 5,
		reflect.TypeFor[term.Field](): 3, reflect.TypeFor[exec.Use](): 8,
	} {
		if typ.NumField() != fields {
			t.Errorf("%s has %d fields, and this package hashes it as if it had %d", typ, typ.NumField(), fields)
		}
	}
}

func function(name string, at ir.Position, build func(b *ir.Builder)) *ir.Func {
	f := &ir.Func{Name: name, Position: at}
	f.Lower = func() *ir.Body {
		b := ir.NewBuilder(f)
		build(b)
		b.Return()
		return b.Finish()
	}
	return f
}

// program is a root that calls a function, which assumes a constant.
func program(rootAt, calleeAt ir.Position, assumed term.Term) (root *ir.Func, uses *exec.Uses) {
	callee := function("callee", calleeAt, func(b *ir.Builder) { b.Emit(ir.Instr{Kind: ir.Assume, Args: []ir.Value{ir.Constant(assumed)}}) })
	root, uses = function("root", rootAt, func(b *ir.Builder) { b.Call(callee) }), new(exec.Uses)
	uses.Note(exec.Use{Kind: exec.Entered, Func: root})
	uses.Note(exec.Use{Kind: exec.Entered, Func: callee})
	return root, uses
}

func open(t *testing.T, dir, solver string) *View {
	store, err := Open(Dir(dir), solver)
	if err != nil {
		t.Fatal(err)
	}
	return store.View(World{})
}

func at(file string, line int) ir.Position { return ir.Position{File: file, Line: line, Column: 1} }

func TestHitsAndMisses(t *testing.T) {
	dir := t.TempDir()
	Put(open(t, dir, "z3").Trace(program(at("a", 1), at("a", 5), term.True)), "settings", 42)
	for _, c := range []struct {
		name, solver, settings string
		calleeAt               ir.Position
		assumed                term.Term
		hit                    bool
	}{
		{"moved", "z3", "settings", at("a", 30), term.True, true},
		{"reordered", "z3", "settings", at("a", 2), term.True, false},
		{"callee edited", "z3", "settings", at("a", 30), term.False, false},
		{"other settings", "z3", "others", at("a", 30), term.True, false},
		{"other solver", "z4", "settings", at("a", 30), term.True, false},
	} {
		root, uses := program(at("a", 10), c.calleeAt, c.assumed)
		payload, trace := Get[int](open(t, dir, c.solver), root, c.settings)
		if (trace != nil) != c.hit {
			t.Errorf("%s: hit is %v", c.name, !c.hit)
		} else if c.hit && (payload != 42 || !reflect.DeepEqual(trace.Uses.List, uses.List) || trace.bodies[1] != uses.List[1].Func) {
			t.Errorf("%s: got %d and %v, want 42 and %v", c.name, payload, trace.Uses.List, uses.List)
		}
	}
}

func TestNoTraceForAFunctionFromNowhere(t *testing.T) {
	root, uses := program(at("a", 1), at("a", 5), term.True)
	uses.Note(exec.Use{Kind: exec.Entered, Func: function("stray", at("a", 9), func(*ir.Builder) {})})
	if open(t, t.TempDir(), "").Trace(root, uses) != nil {
		t.Error("got a trace that cannot be replayed")
	}
}

func TestRelocatingText(t *testing.T) {
	before := &Trace{positions: []ir.Position{at("/x/a.go", 1), at("/x/a.go", 2), at("/x/b.go", 7), at("/y/b.go", 7)}}
	after := &Trace{positions: []ir.Position{at("/x/a.go", 2), at("/x/a.go", 10), at("/x/b.go", 7), at("/y/b.go", 8)}}
	for text, want := range map[string]string{
		"a.go:1 and (a.go:2): done":       "a.go:2 and (a.go:10): done",
		"not data.go:1, a.go:12 a.go:1:5": "not data.go:1, a.go:12 a.go:1:5",
		"either b.go:7":                   "",
	} {
		got, anchoring := text, before.Anchor()
		anchoring.Text(&got)
		moving := after.Relocate(anchoring.Anchors)
		if moving.Text(&got); moving.Lost {
			got = ""
		}
		if got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestPartsAreVerifiedAndReferredTo(t *testing.T) {
	// The root includes the runs of its callee twice, and then those of a function that only the callee names.
	build := func(assumed term.Term) (root, leaf *ir.Func, uses *exec.Uses) {
		middle, inner := program(at("a", 5), at("a", 9), assumed)
		root, leaf, uses = function("top", at("a", 1), func(b *ir.Builder) { b.Call(middle) }), inner.List[1].Func, new(exec.Uses)
		again, alone := new(exec.Uses), new(exec.Uses)
		again.Add(inner)
		alone.Note(inner.List[1])
		uses.Note(exec.Use{Kind: exec.Entered, Func: root})
		uses.Note(exec.Use{Kind: exec.Included, Func: middle, Part: inner})
		uses.Note(exec.Use{Kind: exec.Included, Func: middle, Part: again})
		uses.Note(exec.Use{Kind: exec.Included, Func: leaf, Part: alone})
		return root, leaf, uses
	}
	dir := t.TempDir()
	root, _, uses := build(term.True)
	trace := open(t, dir, "").Trace(root, uses)
	Put(trace, "", Ref{Part: 2})
	root, leaf, _ := build(term.True)
	if ref, hit := Get[Ref](open(t, dir, ""), root, ""); hit == nil || Funcs.At(hit, ref) != leaf || Funcs.At(trace, ref).Name != leaf.Name {
		t.Error("a reference into a part does not give today's function")
	}
	root, _, _ = build(term.False)
	if _, hit := Get[Ref](open(t, dir, ""), root, ""); hit != nil {
		t.Error("an edit inside a part is a hit")
	}
}
