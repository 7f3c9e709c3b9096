package randprog

import (
	"fmt"
	"os"
)

// linkedList builds a list whose length depends on the input, rearranges it, and digests its keys.
func (g *generator) linkedList() {
	node := g.global("node")
	g.decls = append(g.decls, fmt.Sprintf("type %s struct {\nkey %s\nnext *%[1]s\n}", node, g.elem))
	head, key := g.bind("(*"+node+")(nil)"), g.bind(g.scalarAs(g.elem))
	p, q := g.fresh("p"), g.fresh("q")
	write := func(code string) {
		g.emit("%s", os.Expand(code, func(name string) string {
			return map[string]string{"node": node, "head": head, "key": key, "p": p, "q": q, "elem": g.elem.name}[name]
		}))
	}
	g.emit("for %s := range %s {", q, g.small())
	write("$head = &$node{$key + $elem($q), $head}\n}")
	for range g.between(1, 2) {
		write(oneOf(g.dice,
			"for $p := $head; $p != nil; $p = $p.next {\n$p.key = $key\n}",
			"for $p := $head; $p != nil; $p = $p.next {\nfor $p.next != nil && $p.next.key&1 == 0 {\n$p.next = $p.next.next\n}\n}",
			"for $p := $head; $p != nil; $p = $p.next.next {\n$p.next = &$node{$p.key + 1, $p.next}\n}",
			"for $p, $q := $head, (*$node)(nil); $p != nil; {\n$head, $p = $p, $p.next\n$head.next, $q = $q, $head\n}",
			"for $p := &$head; ; $p = &(*$p).next {\nif *$p == nil || (*$p).key > $key {\n*$p = &$node{$key, *$p}\nbreak\n}\n}",
		))
	}
	write("for $p := $head; $p != nil; $p = $p.next {")
	g.statement(func() {
		if g.chance(50) {
			g.require(p + ".next != nil")
			g.collect(p+".next.key", g.elem)
		}
	})
	g.collect(p+".key", g.elem)
	g.emit("}")
}
