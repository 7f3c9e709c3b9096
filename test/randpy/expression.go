package randpy

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) literal(typ string) string {
	switch {
	case typ == "bool":
		return g.pick("True", "False")
	case typ == "int" && g.IntN(25) == 0:
		return g.pick("9223372036854775807", "-9223372036854775808", "0x1_0000_0000_0000_0001", "0b101", "0o17", "1_000")
	case typ == "int":
		return fmt.Sprint(g.IntN(11) - 4)
	}
	var items strings.Builder
	for range g.IntN(7) {
		items.WriteString(g.literal("int") + ", ")
	}
	return "(" + items.String() + ")"
}

func (g *generator) condition() string {
	return g.expression(g.pick("bool", "bool", "bool", "int", "tuple"), 2)
}

// forms has the expressions of each type. I, B and T are operands; N is an int or a bool; C is a comparison.
var forms = map[string][]string{
	"int": {
		"(N + N)", "(N - N)", "(I - I * N)", "(N // (I or 2))", "(N % (I or -3))", "(I * I)", "(I // N)", "(-N // 3)", "(+N % -5)", "(I + I % 4 - I)",
		"len(T)", "T[N]", "(T + (I, I, I))[I % 6 - 3]", "(I % N)", "(T + (I,))[-1]", "T.count(N)", "abs(N)", "min(I, I)", "max(I, I, I)",
	},
	"bool": {
		"(N C N)", "(I C I C N)", "(T == T)", "(T != T)", "(not I)", "(not T)", "(not I C I)", "(N in T)", "(I not in T)", "(B or B and B)",
	},
	"tuple": {"(T + T)", "(I,)", "(I, I)", "tuple()", "T[N:]", "T[:N]", "T[I:I]", "T[:]"},
}

func (g *generator) expression(typ string, depth int) string {
	form := g.pick(forms[typ]...)
	if slices.Contains([]string{"T[N]", "(I // N)", "(I % N)"}, form) { // or most programs would end in an exception
		form = g.pick(append(forms[typ], form, form, form)...)
	}
	switch own, choice := strings.ToUpper(typ[:1]), g.IntN(16); {
	case depth == 0 && choice < 5:
		return "(" + g.literal(typ) + ")"
	case depth == 0 || choice < 2:
		return g.pick(g.variables[typ]...)
	case choice == 2:
		form = "(" + own + g.pick(" and ", " or ", " if B else ", " if I else ") + own + ")"
	case choice == 3 && typ == g.callee && !g.inLoop:
		form = "helper(I, I, B, T)"
	case choice < 7 && typ == "bool":
		return g.quantifier(depth)
	}
	var text strings.Builder
	for _, r := range form {
		if operand := map[rune]string{'I': "int", 'B': "bool", 'T': "tuple", 'N': g.pick("int", "int", "int", "int", "bool")}[r]; operand != "" {
			text.WriteString(g.expression(operand, depth-1))
		} else if r == 'C' {
			text.WriteString(g.pick("==", "!=", "<", "<=", ">", ">="))
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (g *generator) quantifier(depth int) string {
	defer func(outer []string) { g.variables["int"] = outer }(g.variables["int"])
	var clauses string
	for range 1 + g.IntN(2) {
		over, bound := g.expression("tuple", depth-1), g.fresh("k")
		if g.IntN(2) == 0 {
			over = "range(" + g.pick("", g.expression("int", 0)+" % 5 - 2, ") + g.expression("int", depth-1) + " % 5)"
		}
		clauses += " for " + bound + " in " + over
		if g.variables["int"] = append(slices.Clip(g.variables["int"]), bound, bound); g.IntN(4) == 0 {
			clauses += " if " + g.expression("bool", 1)
		}
	}
	return g.pick("all(", "any(") + g.expression(g.pick("bool", "bool", "int"), depth-1) + clauses + ")"
}
