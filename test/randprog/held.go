package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// held is goods in variables.
type held struct {
	*goods
	names []string
	// sure says that it has its property, unless something has slipped. Nothing takes that away again.
	sure   bool
	global bool
}

func (v held) String() string { return strings.Join(v.names, ", ") }

// fill puts the variables into a text of the goods.
func (v held) fill(text string) string {
	for i, name := range v.names {
		text = strings.ReplaceAll(text, fmt.Sprint("$", i), name)
	}
	return text
}

// declared is the variables with their types, as in a list of parameters.
func (v held) declared() string {
	return list(len(v.names), func(i int) string { return v.names[i] + " " + v.types[i] })
}

func (w *weaver) name(g *goods, sure bool) held {
	v := held{goods: g, sure: sure}
	for range g.types {
		v.names = append(v.names, w.fresh("v"))
	}
	return v
}

// read gives the text of a value, and notes that the compiler will find it used.
func (w *weaver) read(v held) string {
	w.used[v.names[0]] = true
	return v.String()
}

// build makes a new value. One that is not sure is hollow on some inputs.
func (w *weaver) build(g *goods, sure bool) held {
	v := w.name(g, sure)
	switch {
	case g == callbacks:
		w.emit("%s := func(n int) int {", v)
		w.closure("return n", func() {
			w.useAny()
			w.emit("return n + %d", w.between(1, 9))
		})
		w.emit("}")
	case len(g.types) == 1:
		w.emit("var %s = %s", v.declared(), oneOf(w.dice, g.sound...))
	default:
		w.emit("%s := %s", v, oneOf(w.dice, g.sound...))
	}
	if !sure {
		w.emit("if %s {\n%s = %s\n}", w.sometimes(), v, g.hollow)
	}
	return v
}

// obtain prefers the latest value in scope, so that values travel through many calls.
func (w *weaver) obtain(g *goods, sure bool) held {
	for i, v := range slices.Backward(w.scope) {
		if v.goods != g || w.chance(15) || sure && !v.sure && v.global {
			continue
		}
		if sure && !v.sure {
			w.ensure(v)
			w.scope[i].sure = true
		}
		return w.scope[i]
	}
	return w.build(g, sure)
}

// handOver gives the text of a value for code that relies on it, if it is to be sure.
func (w *weaver) handOver(g *goods, sure bool) string {
	v := w.obtain(g, sure)
	if sure {
		w.spoil(v)
	}
	return w.read(v)
}

// ensure leaves the function, or replaces the value, unless it has its property.
func (w *weaver) ensure(v held) {
	w.emit("if !(%s) {", w.test(v))
	if w.chance(50) {
		w.leave()
	} else {
		w.emit("%s = %s", v, w.build(v.goods, true))
	}
	w.emit("}")
}

// test is the condition that a value has its property.
func (w *weaver) test(v held) string {
	loose := append([]string{v.holds + " || " + w.rarely()}, v.nearly...)
	return v.fill("«" + v.holds + "¦" + oneOf(w.dice, loose...) + "»")
}

// spoil marks a place where a value may lose its property.
func (w *weaver) spoil(v held) {
	spoilt := v.fill(oneOf(w.dice, append([]string{v.hollow}, v.spoilt...)...))
	w.emit("«¦if %s {\n%s\n}»", w.rarely(), w.assignment(v, spoilt))
}

// assignment sets the variables of a value: in place, in a closure, or in a function that gets their addresses.
func (w *weaver) assignment(v held, value string) string {
	switch {
	case w.chance(50):
		return fmt.Sprintf("%s = %s", v, value)
	case len(v.names) > 1 || w.chance(40):
		return fmt.Sprintf("func() { %s = %s }()", v, value)
	}
	setter := w.fresh("set") + "#"
	if v.global {
		w.decls = append(w.decls, fmt.Sprintf("func %s(v %s) { %s = v }", setter, v.types[0], v))
		return fmt.Sprintf("%s(%s)", setter, value)
	}
	w.decls = append(w.decls, fmt.Sprintf("func %s(p *%s, v %[2]s) { *p = v }", setter, v.types[0]))
	return fmt.Sprintf("%s(&%s, %s)", setter, v, value)
}

// use does something that fails unless the value has its property.
func (w *weaver) use(v held) {
	w.read(v)
	statement := v.fill(oneOf(w.dice, v.uses...))
	if v.sure {
		w.emit("%s", statement)
		return
	}
	w.emit("if %s {", w.test(v))
	w.spoil(v)
	w.emit("%s\n}", statement)
}

func (w *weaver) useAny() {
	if len(w.scope) > 0 {
		w.use(oneOf(w.dice, w.scope...))
	}
}

// replaceAny gives another value to a variable, which may be captured or a package's.
func (w *weaver) replaceAny() {
	if len(w.scope) == 0 {
		return
	}
	v := oneOf(w.dice, w.scope...)
	w.emit("%s", w.assignment(v, w.build(v.goods, v.sure || !v.global).String()))
	if v.sure {
		w.spoil(v)
	}
}
