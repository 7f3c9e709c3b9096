// Package randpy makes random minipy programs that are Python too, and that end soon.
package randpy

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Program is two functions, of which the second, Entry, may call the first.
type Program struct {
	Source string
	Args   []string
	Result string // its type
}

// The function to call, and its parameters.
const (
	Entry  = "main"
	Params = "a: int, b: int, p: bool, t: tuple"
)

type generator struct {
	*rand.Rand
	out       strings.Builder
	variables map[string][]string // by type
	callee    string              // the type of the function that may be called, if any
	result    string
	names     int
	inLoop    bool
}

var types = []string{"int", "int", "bool", "tuple"}

// Generate gives the same program for the same seed.
func Generate(seed uint64) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.function("helper")
	g.callee = g.result
	g.function(Entry)
	return Program{g.out.String(), []string{g.literal("int"), g.literal("int"), g.literal("bool"), g.literal("tuple")}, g.result}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) line(depth int, parts ...string) {
	g.out.WriteString(strings.Repeat("    ", depth) + strings.Join(parts, " ") + "\n")
}

func (g *generator) fresh(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) function(name string) {
	g.result, g.variables = g.pick(types...), map[string][]string{"int": {"a", "b"}, "bool": {"p"}, "tuple": {"t"}}
	g.line(0, "def "+name+"("+Params+") ->", g.result+":")
	g.block(1)
	g.line(1, "return", g.expression(g.result, 3))
}

func (g *generator) block(depth int) {
	for range 1 + g.IntN(4-depth/2) {
		g.statement(depth)
	}
}

func (g *generator) statement(depth int) {
	switch choice := g.IntN(20); {
	case choice < 3 && depth < 3:
		g.line(depth, "if", g.condition()+":")
		if g.block(depth + 1); g.IntN(3) == 0 {
			g.line(depth, "elif", g.condition()+":")
			g.block(depth + 1)
		}
		g.otherwise(depth)
	case choice < 6 && depth < 3:
		fuel, outer := g.fresh("n"), g.inLoop
		g.line(depth, fuel, "= 0")
		g.line(depth, "while", fuel, "<", fmt.Sprint(1+g.IntN(3)), "and ("+g.condition()+"):")
		g.line(depth+1, fuel, "+= 1")
		g.inLoop = true
		g.block(depth + 1)
		g.inLoop = outer
		g.otherwise(depth)
	case choice < 9 && g.inLoop:
		g.line(depth, "if", g.condition()+":", g.pick("break", "continue"))
	case choice == 9 && depth > 1:
		g.line(depth, "return", g.expression(g.result, 2))
	case choice == 10:
		g.line(depth, "assert", g.condition(), "or", g.condition())
	case choice == 11:
		g.line(depth, g.pick(g.variables["int"]...), g.pick("+=", "-=", "*=", "//=", "%="), g.expression("int", 1))
	default:
		typ := g.pick(types...)
		target, value := g.pick(g.variables[typ]...), g.expression(typ, 3)
		if g.IntN(3) == 0 && (depth == 1 || g.IntN(4) == 0) { // further in, it may be read without a value
			target = g.fresh("v")
			g.variables[typ] = append(g.variables[typ], target)
		}
		g.line(depth, target, "=", value)
	}
}

func (g *generator) otherwise(depth int) {
	if g.IntN(2) == 0 {
		g.line(depth, "else:")
		g.block(depth + 1)
	}
}
