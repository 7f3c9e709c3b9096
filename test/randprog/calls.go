package randprog

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// weaver writes one program for GenerateCalls, from its entry point down.
// Every function has a number n, which decides its branches and digests what it reads.
type weaver struct {
	dice
	*body // of the function being written

	theme   []*goods // few, so that one hard construct does not hide the verdict on the others
	globals []held
	levels  int
	callees []*callee // only finished ones, so that no cycle forms by accident
	decls   []string
	needs   map[string]bool // of the declarations
	used    map[string]bool // the variables that are read
	names   int
	repeats int // how many more calls may be in a loop or a recursion
}

// body is the state of one function.
type body struct {
	lines []string
	scope []held
	level int
	leave func() // writes an early return
}

// protocol is how a function tells whether its result can be used.
type protocol int

const (
	onlyNumber protocol = iota // it returns n
	alwaysSure
	mayBeHollow
	withError
	withOK
)

// callee is a helper, or a method with several implementations.
type callee struct {
	expr      string // what stands before the arguments of a call
	level     int
	params    []held
	result    held
	protocol  protocol
	recursive bool // it takes a depth after n
}

func newCallsDraft(seed uint64) draft {
	w := &weaver{dice: newDice(seed), body: &body{}, needs: map[string]bool{}, used: map[string]bool{}}
	w.levels = w.between(3, 6)
	w.repeats = w.between(0, 2)
	for range w.between(1, 2) {
		g := draw(w.dice, allGoods)
		w.theme = append(w.theme, g)
		for _, name := range g.needs {
			w.needs[name] = true
		}
	}
	inputs := []variable{{name: "x", typ: oneOf(w.dice, byteTypes...)}, {name: "far", typ: boolType}}
	w.emit("func %s(x %s, far bool) int {\nn := int(x)\nif far {\nn = 3*n + 1000\n}", functionName(seed), inputs[0].typ)
	w.leave = func() { w.emit("return n") }
	if g := oneOf(w.dice, w.theme...); g != callbacks && w.chance(35) {
		w.addGlobal(g)
	}
	w.block(func() { w.statements(true) })
	w.emit("return n\n}")
	slices.Reverse(w.decls) // callers first
	for _, name := range slices.Sorted(maps.Keys(w.needs)) {
		w.decls = append(w.decls, w.rareSlips(declarations[name]))
	}
	source := strings.Join(w.lines, "\n") + "\n\n" + strings.Join(w.decls, "\n\n")
	return draft{dice: w.dice, seed: seed, inputs: inputs, source: strings.ReplaceAll(source, "#", fmt.Sprint("_", seed))}
}

// addGlobal declares a package variable. The entry point sets it first, so that no run depends on the one before.
func (w *weaver) addGlobal(g *goods) {
	v := w.name(g, w.chance(60))
	v.global = true
	for i := range v.names {
		v.names[i] += "#"
		w.decls = append(w.decls, fmt.Sprintf("var %s %s", v.names[i], g.types[i]))
	}
	w.emit("%s = %s", v, w.build(g, v.sure))
	w.globals = append(w.globals, v)
	w.scope = append(w.scope, v)
}

// rareSlips puts the statements that may slip into a declaration under a condition.
func (w *weaver) rareSlips(declaration string) string {
	return resolve(declaration, func(_ int, sound, slipped string) string {
		if sound == "" {
			slipped = fmt.Sprintf("if %s {\n%s\n}", w.rarely(), slipped)
		}
		return "«" + sound + "¦" + slipped + "»"
	})
}

func (w *weaver) emit(format string, args ...any) {
	w.lines = append(w.lines, fmt.Sprintf(format, args...))
}

func (w *weaver) fresh(prefix string) string {
	w.names++
	return fmt.Sprint(prefix, w.names)
}

func (w *weaver) sometimes() string {
	return oneOf(w.dice, fmt.Sprintf("n&3 == %d", w.IntN(4)), fmt.Sprintf("n&%d != 0 && n&1 == 0", 2<<w.IntN(4)), fmt.Sprintf("n < %d", w.IntN(60)))
}

func (w *weaver) rarely() string {
	mask := oneOf(w.dice, 7, 15, 63)
	return fmt.Sprintf("n&%d == %d", mask, w.IntN(mask+1))
}

// block writes code whose values, and what it learns of others, are forgotten at its end.
func (w *weaver) block(write func()) {
	outer := w.scope
	w.scope = slices.Clone(outer)
	write()
	w.useFrom(len(outer))
	w.scope = outer
}

// useFrom uses some of the values from an index of the scope on, and all that nothing has read.
func (w *weaver) useFrom(first int) {
	for _, v := range w.scope[first:] {
		if !w.used[v.names[0]] || w.chance(40) {
			w.use(v)
		}
	}
}

// closure writes the body of a function literal. It captures no callback, which might come to call itself.
func (w *weaver) closure(leave string, write func()) {
	scope, outerLeave := w.scope, w.leave
	w.scope = slices.DeleteFunc(slices.Clone(scope), func(v held) bool { return v.goods == callbacks })
	w.leave = func() { w.emit("%s", leave) }
	write()
	w.scope, w.leave = scope, outerLeave
}

// statements writes the middle of a function. With descend, it calls a new helper of the next level, if there is one.
func (w *weaver) statements(descend bool) {
	w.aside()
	if descend && w.level < w.levels {
		w.nested(w.newCallee(w.level + 1))
		w.aside()
	}
}

// aside may write a statement that does not lead further down.
func (w *weaver) aside() {
	deeper := slices.DeleteFunc(slices.Clone(w.callees), func(c *callee) bool { return c.level <= w.level || c.level < w.levels-1 })
	draw(w.dice, []stmtRule{
		{8, func() {}},
		{2, func() { w.emit("n += %d", w.between(1, 9)) }},
		{2, w.useAny},
		{2, w.replaceAny},
		{when(len(deeper) > 0, 4), func() { w.call(oneOf(w.dice, deeper...), "n&1") }},
		{1, func() {
			w.emit("for range n & 3 {")
			w.useAny()
			w.replaceAny()
			w.emit("n++\n}")
		}},
		{1, func() {
			w.emit("defer func() {")
			w.closure("return", w.useAny)
			w.emit("}()")
			w.replaceAny()
		}},
	})()
}

// nested writes a call: plainly, or in a branch, a loop, a closure or a deferred function.
func (w *weaver) nested(c *callee) {
	call := func() { w.block(func() { w.call(c, "n&3") }) }
	draw(w.dice, []stmtRule{
		{14, func() { w.call(c, "n&3") }},
		{1, func() {
			w.emit("if !(%s) {", w.sometimes())
			call()
			w.emit("}")
		}},
		{when(w.repeats > 0, 4), func() {
			w.repeats--
			w.emit("for range n&1 + 1 {")
			call()
			w.emit("n++\n}")
		}},
		{2, func() {
			name := w.fresh("run")
			w.emit("%s := func() {", name)
			w.closure("return", call)
			w.emit("}")
			w.replaceAny()
			w.emit("%s()", name)
		}},
		{1, func() {
			w.emit("defer func() {")
			w.closure("return", call)
			w.emit("}()")
		}},
	})()
}

// call passes what the callee needs, and takes its result as the protocol says.
func (w *weaver) call(c *callee, depth string) {
	args := []string{oneOf(w.dice, "n", "n", "n+1", "n>>1")}
	if c.recursive {
		args = append(args, depth)
	}
	for _, p := range c.params {
		args = append(args, w.handOver(p.goods, p.sure))
	}
	call := fmt.Sprintf("%s(%s)", c.expr, strings.Join(args, ", "))
	if c.protocol == onlyNumber {
		w.emit("n = %s", call)
		return
	}
	v := w.name(c.result.goods, c.protocol != mayBeHollow)
	if c.protocol == withError || c.protocol == withOK {
		status := w.fresh("err")
		failed := status + " != nil"
		if c.protocol == withOK {
			status = w.fresh("ok")
			failed = "!" + status
		}
		w.emit("%s, %s := %s", v, status, call)
		w.emit("if «%s¦%[1]s && !(%s)» {", failed, w.sometimes())
		w.leave()
		w.emit("}")
	} else {
		w.emit("%s := %s", v, call)
	}
	w.scope = append(w.scope, v)
}
