package randprog

import (
	"fmt"
	"slices"
	"strings"
)

// newCallee writes a helper and all below it.
func (w *weaver) newCallee(level int) *callee {
	c := &callee{expr: w.fresh("helper") + "#", level: level}
	c.protocol = draw(w.dice, []weighted[protocol]{{2, onlyNumber}, {3, alwaysSure}, {2, mayBeHollow}, {3, withError}, {2, withOK}})
	c.result = w.name(oneOf(w.dice, w.theme...), true)
	if c.protocol == withError {
		w.needs["error"] = true
	}
	for range oneOf(w.dice, 0, 1, 1, 1, 2) {
		c.params = append(c.params, w.name(oneOf(w.dice, w.theme...), w.chance(65)))
	}
	draw(w.dice, []stmtRule{
		{12, func() { w.function(c, c.expr, true, nil) }},
		{2, func() { w.methods(c) }},
		{when(w.repeats > 0, 2), func() {
			w.repeats--
			c.recursive = true
			w.function(c, c.expr, true, c)
		}},
		{when(w.repeats > 0, 2), func() {
			w.repeats--
			c.recursive = true
			partner := *c
			partner.expr = w.fresh("partner") + "#"
			w.function(c, c.expr, true, &partner)
			w.function(&partner, partner.expr, false, c)
		}},
	})()
	w.callees = append(w.callees, c)
	return c
}

// methods makes the callee a method of an interface, whose implementation depends on n.
func (w *weaver) methods(c *callee) {
	face, choose := w.fresh("stepper")+"#", w.fresh("choose")+"#"
	var cases strings.Builder
	for i := range w.between(2, 3) {
		name := w.fresh("impl") + "#"
		w.decls = append(w.decls, "type "+name+" struct{}")
		receiver, value := name, name+"{}"
		if w.chance(50) {
			receiver, value = "*"+receiver, "&"+value
		}
		w.function(c, "("+receiver+") step", i == 0, nil)
		label := fmt.Sprint("case ", i)
		if i == 0 {
			label = "default"
		}
		fmt.Fprintf(&cases, "%s:\nreturn %s\n", label, value)
	}
	w.decls = append(w.decls,
		fmt.Sprintf("type %s interface {\nstep%s\n}", face, c.signature()),
		fmt.Sprintf("func %s(n int) %s {\nswitch n >> 1 & 3 {\n%s}\n}", choose, face, &cases))
	c.expr = choose + "(n).step"
}

func (c *callee) signature() string {
	params := []string{"n int"}
	if c.recursive {
		params = append(params, "depth int")
	}
	for _, p := range c.params {
		params = append(params, p.declared())
	}
	results := c.result.declared()
	switch c.protocol {
	case onlyNumber:
		results = "_ int"
	case withError:
		results += ", err error"
	case withOK:
		results += ", ok bool"
	}
	return fmt.Sprintf("(%s) (%s)", strings.Join(params, ", "), results)
}

// function writes one body for a callee. While its depth lasts it calls next, unless that is nil.
func (w *weaver) function(c *callee, name string, descend bool, next *callee) {
	outer := w.body
	w.body = &body{scope: slices.Concat(w.globals, c.params), level: c.level, leave: func() { w.giveUp(c) }}
	for _, p := range c.params {
		delete(w.used, p.names[0]) // another body may have read it
	}
	w.emit("func %s%s {", name, c.signature())
	if w.chance(8) {
		w.recovering(c)
	}
	if c.protocol != onlyNumber && c.protocol != mayBeHollow && w.chance(20) {
		w.emit("«¦defer func() {\nif %s {\n%s = %s\n}\n}()»", w.rarely(), c.result, c.result.hollow)
	}
	if next != nil {
		w.emit("if depth > 0 {")
		scope := w.scope
		w.scope = slices.Clone(scope)
		w.call(next, "depth-1")
		w.finish(c, len(scope))
		w.scope = scope
		w.emit("}")
	}
	w.statements(descend)
	if c.protocol >= mayBeHollow && w.chance(70) {
		w.emit("if %s {", w.sometimes())
		w.giveUp(c)
		w.emit("}")
	}
	w.finish(c, 0)
	w.emit("}")
	w.decls = append(w.decls, strings.Join(w.lines, "\n"))
	w.body = outer
}

// finish writes the return of a function that has succeeded. It first uses the values from an index of the scope on.
func (w *weaver) finish(c *callee, first int) {
	if c.protocol == onlyNumber {
		w.useFrom(first)
		w.emit("return n")
		return
	}
	result := w.handOver(c.result.goods, c.protocol != mayBeHollow)
	w.useFrom(first)
	switch c.protocol {
	case withError:
		result += ", nil"
	case withOK:
		result += ", true"
	}
	w.emit("return %s", result)
}

// giveUp writes the return of a function that has no result of its own to give.
func (w *weaver) giveUp(c *callee) {
	hollow := c.result.hollow
	switch c.protocol {
	case onlyNumber:
		w.emit("return n")
	case alwaysSure:
		w.emit("return %s", w.build(c.result.goods, true))
	case mayBeHollow:
		w.emit("return %s", hollow)
	case withError:
		w.emit("«¦if %s {\nreturn %s, nil\n}»", w.rarely(), hollow)
		w.emit("return %s, %s", hollow, oneOf(w.dice, "errFailed#", "failure#{n}"))
	case withOK:
		w.emit("«¦if %s {\nreturn %s, true\n}»", w.rarely(), hollow)
		w.emit("return %s, false", hollow)
	}
}

// recovering makes the function panic on some inputs, and mend its results in a deferred call.
func (w *weaver) recovering(c *callee) {
	w.emit("defer func() {\nif «recover() != nil¦recover() != nil && !(%s)» {", w.rarely())
	switch c.protocol {
	case alwaysSure:
		w.closure("return", func() { w.emit("%s = %s", c.result, w.build(c.result.goods, true)) })
	case withError:
		w.emit("err = errFailed#")
	default:
		w.emit("n = 0") // zero results keep the protocol
	}
	w.emit("}\n}()\nif %s {\npanic(\"given up\")\n}", w.sometimes())
}
