package soundness

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cosym/test/driver"
)

const relinkingPrelude = `package main

type node struct {
	key, id uint8
	next    *node
}

func (n *node) self() *node { return n }

type pair struct {
	n *node
	k int
}

var global *node

func swap(p *node) {
	if a, b := p.next, p.next.next; a.key > b.key {
		p.next, a.next, b.next = b, b.next, a
	}
}

func pass(head *node) {
	for p := head; p.next.next != nil; p = p.next {
		swap(p)
	}
}

func insert(p *node, key uint8) {
	for p.next != nil && p.next.key < key {
		p = p.next
	}
	p.next = &node{key, 4, p.next}
}

func apply(change func(*node), head *node) *node {
	first := head.next
	change(head)
	return first
}

func thrown(head *node) (first *node) {
	defer func() { swap(head); first = recover().(*node) }()
	pass(head)
	panic(head.next)
}

func deferred(head *node) (id uint8) {
	defer func(first *node) { id = first.id }(head.next)
	pass(head)
	return 0
}

func order(head *node) (ids int) {
	for p := head.next; p != nil; p = p.next {
		ids = ids*5 + int(p.id)
	}
	return ids
}
`

// keepers put the address of a node where a renaming might miss it, and tell later which node that is.
var keepers = []struct{ keep, read string }{
	{"v := head.next", "v.id"},
	{"v := &head.next.id", "*v"},
	{"var v interface{ self() *node } = head.next", "v.self().id"},
	{"var v interface{} = pair{head.next, 1}", "v.(pair).n.id"},
	{"v := head.next.self", "v().id"},
	{"v := map[int]*node{1: head.next}", "v[1].id"},
	{"v := map[pair]uint8{{head.next, 1}: 3}", "v[pair{head.next, 1}]"},
	{"v := append([]*node{head}, head.next)", "v[1].id"},
	{"var v [40]*node; v[x&31] = head.next", "v[x&31].id"},
	{"global = head.next", "global.id"},
	{"v := head.next; if x&4 > 0 { v = v.next }", "v.id"},
	{"v := apply(pass, head)", "v.id"},
	{"v := thrown(head)", "v.id"},
	{"v := deferred(head)", "v"},
}

var relinkings = []string{
	"swap(head)", "swap(head.next)", "pass(head)", "insert(head, x&3)", "func() { pass(head) }()",
	"for p := head; p.next.next != nil; p = p.next { swap(p) }",
}

// relinking is a function that digests where the nodes of a list end up. Successive seeds try each keeper.
func relinking(seed uint64) string {
	random, keeper := rand.New(rand.NewPCG(seed, 0)), keepers[seed%uint64(len(keepers))]
	relink := func(times int) (code string) {
		for range times {
			code += relinkings[random.IntN(len(relinkings))] + "\n"
		}
		return code
	}
	return fmt.Sprintf("func digest%d(x uint8) int {\nhead := &node{next: &node{x & 3, 1, &node{x >> 2 & 3, 2, &node{x >> 4 & 3, 3, nil}}}}\n"+
		"%s%s\n%sreturn order(head)*5 + int(%s)\n}\n", seed, relink(random.IntN(2)), keeper.keep, relink(1+random.IntN(2)), keeper.read)
}

// Each digest is asserted to have its native value on every input, so any other value in the engine is a contradicted input.
func TestRelinkedListsAgreeWithNativeRuns(t *testing.T) {
	first, count := *seed, uint64(2*len(keepers))
	dir, source, calls := t.TempDir(), relinkingPrelude, ""
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for seed := first; seed < first+count; seed++ {
		source += relinking(seed)
		calls += fmt.Sprintf("for x := range uint8(64) { fmt.Print(digest%d(x), \",\") }\nfmt.Println()\n", seed)
	}
	write("go.mod", "module m\n\ngo 1.26\n")
	write("lists.go", source)
	write("main.go", "package main\nimport \"fmt\"\nfunc main() {\n"+calls+"}\n")
	tables, err := driver.Go(t.Context(), dir, "run", ".")
	if err != nil {
		t.Fatal(err)
	}
	source = "package main\nfunc main() {}\n"
	for i, table := range strings.Fields(tables) {
		source += fmt.Sprintf("func Agrees%d(x uint8) { if digest%[1]d(x) != [64]int{%s}[x&63] { panic(x) } }\n", first+uint64(i), table)
	}
	write("main.go", source)
	report, err := build(t).CheckStrict(t.Context(), dir, *effort, "--no-clock", "--calls", "inline", "--run", "Agrees", ".")
	if err != nil {
		t.Fatal(err)
	}
	for seed := first; seed < first+count; seed++ {
		if result, found := report.Lookup(fmt.Sprint("m.Agrees", seed)); !found || result.Verdict != driver.Proved {
			t.Errorf("%s\n\n%s", result, relinking(seed))
		}
	}
	t.Logf("checked in %.1f s", report.Wall.Seconds())
}
