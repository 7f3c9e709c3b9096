// Package ocaml translates equations into pure second-order functions.
//
// A context heap is a function tau from locations to values, and each generalised
// heap H becomes find_H: heap -> location -> value. Composition is then partial application.
// A find reads what it needs of tau before it takes the location, or a run would take exponential time.
package ocaml

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cosym/internal/equations"
	"cosym/internal/ir"
)

// The parts of the program that are always the same.
var (
	//go:embed heap.ml
	heapLibrary string
	//go:embed word.ml
	wordLibrary string
	//go:embed input.ml
	inputLibrary string
)

const usage = `(* Run it as: ocaml FILE NAME=VALUE... ADDRESS.REGION=VALUE... ADDRESS[ROW].REGION=VALUE...
   It raises Failure on the inputs on which the original fails. What is not given is 0, false or null.
   The lists inputs and regions, near the end, have the names. *)
`

type translator struct {
	*equations.System
	names     map[*equations.Symbol]string
	definites strings.Builder
	count     int
	regions   map[string]bool
	usesWords bool
}

// Translate writes a program that fails on exactly the inputs on which the function does.
func Translate(system *equations.System) (string, error) {
	takesCode := slices.ContainsFunc(system.Func.Params, func(r *ir.Region) bool { return r.Role == ir.Code || r.Role == ir.Tag })
	for _, u := range system.Unmodelled {
		if takesCode || !u.Supplied {
			return "", refusal(system, "the equations do not cover "+u.String())
		}
	}
	t := &translator{System: system, names: map[*equations.Symbol]string{}, regions: map[string]bool{}}
	for i, symbol := range system.Symbols {
		t.names[symbol] = fmt.Sprintf("find%d_%s", i, identifier(symbol.Name))
	}
	var symbols, inputs, results []string
	for _, symbol := range system.Symbols {
		symbols = append(symbols, fmt.Sprintf("%s (tau : heap) : heap =\n%s", t.names[symbol], t.body(symbol.Body)))
	}
	for _, v := range system.Params {
		inputs = append(inputs, v.Name)
	}
	for _, v := range system.Results {
		results = append(results, t.variable(v))
	}
	data, err := t.staticData()
	if err != nil {
		return "", err
	}
	library := heapLibrary
	if t.usesWords {
		library += wordLibrary
	}
	return fmt.Sprintf("%s%s\n(* The equations. *)\n%s\nlet rec %s\nlet main = %s\nlet results = [%s]\nlet inputs = %s\nlet regions = %s\nlet statics = [%s]\n%s",
		usage, library, &t.definites, strings.Join(symbols, "\nand "), t.names[system.Symbols[0]],
		strings.Join(results, "; "), list(inputs), list(slices.Sorted(maps.Keys(t.regions))), data, inputLibrary), nil
}

func refusal(system *equations.System, why string) error {
	return fmt.Errorf("%s has no translation to OCaml: %s", system.Func.Short(), why)
}

func (t *translator) body(h equations.Heap) string {
	merge, ok := h.(*equations.Merge)
	if !ok {
		return "  " + t.find(h, "tau") + "\n"
	}
	guards, otherwise := merge.Guards(), "raise Stop"
	complete := !merge.Partial && len(guards) > 0
	if complete {
		guards = guards[:len(guards)-1]
	}
	s := t.newScope(guards, merge.Names)
	text := s.bindings + "  "
	for i, guard := range guards {
		text += fmt.Sprintf("if %s then %s\n  else ", s.expression(guard), t.find(merge.Cases[i].Heap, "tau"))
	}
	if complete {
		otherwise = t.find(merge.Cases[len(guards)].Heap, "tau")
	}
	return text + otherwise + "\n"
}

// find is the heap that comes of applying h after a context.
func (t *translator) find(h equations.Heap, context string) string {
	switch h := h.(type) {
	case *equations.Definite:
		return call(t.definite(h), context)
	case *equations.Symbol:
		return call(t.names[h], context)
	case equations.Composition:
		for _, part := range h {
			context = t.find(part, context)
		}
		return context
	case *equations.Write:
		if len(h.Kept) == 0 {
			return t.find(h.Heap, context)
		}
		text := t.find(h.Heap, "tau")
		for _, v := range h.Kept {
			text = call("write", text, t.variable(v), call("tau", t.variable(v)))
		}
		return "(let tau = " + context + " in " + text + ")"
	case *equations.Failure:
		return call("failwith", quote(h.String()))
	case *equations.Unmodelled:
		return call("raise", call("Unmodelled", quote(h.String())))
	}
	panic(fmt.Sprintf("a %T inside a body", h))
}

// variable numbers the names outside the entry point, which two functions may share.
func (t *translator) variable(v *equations.Variable) string {
	if v.Func == t.Func {
		return call("Var", quote(v.Name))
	}
	return call("Var", quote(fmt.Sprint(v.Name, "/", v.Cell.Symbol().Index)))
}

func call(function string, args ...string) string {
	return "(" + function + " " + strings.Join(args, " ") + ")"
}

func identifier(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
}

func quote(text string) string {
	var out strings.Builder
	for _, b := range []byte(text) {
		if b < ' ' || b == '"' || b == '\\' {
			fmt.Fprintf(&out, "\\%03d", b)
		} else {
			out.WriteByte(b)
		}
	}
	return `"` + out.String() + `"`
}

func list(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, "; ") + "]"
}
