package lower

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// The methods of the models' classes Engine and Big, where each has its comment.
func init() {
	effect := func(do func(c callSite)) func(callSite) item {
		return func(c callSite) item {
			do(c)
			return item{}
		}
	}
	for name, op := range map[string]term.Op{
		"op_Addition": term.OpAdd, "op_Subtraction": term.OpSub, "op_Multiply": term.OpMul, "op_Division": term.OpFloorDiv,
		"op_Modulus": term.OpFloorMod, "op_LessThan": term.OpSLt, "Same": term.OpEq,
	} {
		define("Cosym.Big", map[string]func(callSite) item{name: func(c callSite) item { return c.result(c.Compute(op, c.arg(0), c.arg(1))) }})
	}
	define("Cosym.Big", map[string]func(callSite) item{
		"op_Implicit": func(c callSite) item { return c.result(c.Convert(term.OpToInteger, term.Integer, c.index(0))) },
		"LowBits":     func(c callSite) item { return c.result(c.Convert(term.OpWrap, term.I64, c.arg(0))) },
	})
	define("Cosym.Engine", map[string]func(callSite) item{
		"Assume":     effect(func(c callSite) { c.Assume(c.isTrue(c.args[0])) }),
		"Unmodelled": effect(func(c callSite) { c.opaque(c.args[0].token.text, nil, nil) }),
		"AnyString":  func(c callSite) item { return c.anyString() },
		"Any": func(c callSite) item {
			return c.result(c.guess(c.Layouts.Regions(c.m.Result())[0], c.wordsOf(c.args[0], c.m.Result())[0]))
		},
		"get_Concrete": func(c callSite) item { return c.boolean(c.Concrete()) },
		"get_Trying":   func(c callSite) item { return c.boolean(c.ask(ir.IfTrying)) },
		"Print": effect(func(c callSite) {
			c.Emit(ir.Instr{Kind: ir.Print, Region: layout.Text, Args: words{c.index(0), c.elements(c.arg(1)), zero, c.wide(c.length(c.arg(1)))}})
		}),
		"As":                func(c callSite) item { return made(c.m.Result(), c.arg(0)) },
		"SameType":          func(c callSite) item { return c.boolean(c.eq(c.tagOf(c.arg(0)), c.tagOf(c.arg(1)))) },
		"IsExactly":         func(c callSite) item { return c.boolean(c.isExactly(c.m.Args[0], c.tagOf(c.arg(0)))) },
		"IsSealed":          func(c callSite) item { return c.boolean(fixed(c.m.Args[0].IsExact())) },
		"get_OnMono":        func(c callSite) item { return c.boolean(fixed(c.onMono())) },
		"HashesPlainly":     func(c callSite) item { return c.boolean(fixed(c.hashesPlainly(c.m.Args[0]))) },
		"FieldsHashPlainly": func(c callSite) item { return c.result(c.operate(opPlainFields, c.arg(0))...) },
		"FormatsItself":     func(c callSite) item { return c.result(c.operate(opFormats, c.arg(0))...) },
		"IsOwn":             func(c callSite) item { return c.result(c.operate(opOwn, c.arg(0))...) },
		"Remade": func(c callSite) item {
			c.Store(modelMade, c.arg(0), zero, yes)
			return c.args[0]
		},
		"IsValue":   func(c callSite) item { return c.boolean(c.isValueType(c.m.Args[0])) },
		"SameValue": func(c callSite) item { return c.result(c.operate(opEquals, c.arg(0), c.arg(1))...) },
		"Construct": func(c callSite) item { return c.construct(c.m.Result().Find(".ctor", 0), nil) },
		"At":        func(c callSite) item { return c.result(c.elements(c.arg(0)), c.index(1)) },
		"Move":      moveValues,
		"Zero":      effect(zeroValues),
		"Release": effect(func(c callSite) {
			if slices.Contains(c.Layouts.Regions(c.m.Args[0]), layout.Reference) {
				zeroValues(c)
			}
		}),
		"First": func(c callSite) item {
			return c.result(c.span(c.m.Params()[0], c.args[0].words, c.args[0].words[2]).words[:2]...)
		},
		"CharAt": func(c callSite) item { return c.result(c.Load(layout.Text, c.elements(c.arg(0)), c.index(1))) },
		"Join": func(c callSite) item {
			text := c.newString(c.add(c.arg(2), c.arg(5))).word()
			c.copyRows(layout.Text, layout.Text, words{c.elements(text), zero}, words{c.elements(c.arg(0)), c.index(1)}, c.index(2))
			c.copyRows(layout.Text, layout.Text, words{c.elements(text), c.index(2)}, words{c.elements(c.arg(3)), c.index(4)}, c.index(5))
			return made(c.m.Result(), text)
		},
		"Freeze": func(c callSite) item {
			text := c.newString(c.arg(1))
			c.copyRows(layout.Text, layout.Numbers[2], words{c.elements(text.word()), zero}, c.managedTo(c.args[0], c.Primitive(md.Char)), c.index(1))
			return text
		},
		"Thaw": effect(func(c callSite) {
			c.copyRows(layout.Numbers[2], layout.Text, c.managedTo(c.args[0], c.Primitive(md.Char)), words{c.elements(c.arg(1)), c.index(2)}, c.index(3))
		}),
		"Mismatch": func(c callSite) item {
			at := words{c.elements(c.arg(0)), c.index(1), c.elements(c.arg(2)), c.index(3), c.index(4)}
			return scalar(int64s, c.Emit(ir.Instr{Kind: ir.Mismatch, Region: layout.Text, Args: at}, long)[0])
		},
		"Combine":    func(c callSite) item { return c.combine(c.arg(0), c.arg(1)) },
		"IsCombined": func(c callSite) item { return c.boolean(c.Load(combined, c.arg(0), zero)) },
		"Target":     func(c callSite) item { return c.result(c.Load(layout.Target, c.arg(0), zero)) },
		"SameMethod": func(c callSite) item { return c.boolean(c.sameMethod(c.arg(0), c.arg(1))) },
		"Equal":      func(c callSite) item { return c.byInterface("System.IEquatable`1", "Equals", "System.Object") },
		"EqualAt":    equalAt,
		"Compare":    func(c callSite) item { return c.byInterface("System.IComparable`1", "CompareTo", "System.IComparable") },
	})
}

func zeroValues(c callSite) {
	c.eachColumn(c.m.Args[0], c.index(1), func(cell layout.Cell, rows ir.Value) {
		column, row := c.cell(cell, c.managedTo(c.args[0], c.m.Args[0]))
		c.Emit(ir.Instr{Kind: ir.Clear, Region: cell.Region, Args: words{column, row, rows}})
	})
}

// hashesPlainly reports whether the hash codes of a type run none of the program's code, and agree with its Equals.
func (p *Program) hashesPlainly(t *types.Type) bool {
	if t.IsScalar() || t.Is("System.String") || t.Is("System.Decimal") {
		return true
	} else if !t.IsExact() || t.AssignableTo(p.Library("System.IEquatable`1", t)) {
		return false
	}
	for params, name := range []string{"GetHashCode", "Equals"} {
		if owner := p.implementation(t, p.Primitive(md.Object).Find(name, params)).Owner; !owner.Is("System.Object") && !owner.Is("System.ValueType") {
			return false
		}
	}
	return !t.IsValue() || p.fieldsHashPlainly(t)
}

func (p *Program) fieldsHashPlainly(t *types.Type) bool {
	return !slices.ContainsFunc(t.InstanceFields(), func(f *types.Field) bool {
		return p.Layouts.SlotOf(f).Repeat != 1 || !p.hashesPlainly(f.Type())
	})
}

func equalAt(c callSite) item {
	t := c.m.Args[0]
	x := c.loadFrom(c.args[0], t)
	if x.kind != structure || t.IsNullable() || t.Kind == md.Var {
		return c.call(c.m.Owner.Find("Equal", 2, t), []item{x, c.args[1]})
	} else if typed := c.Library("System.IEquatable`1", t); t.AssignableTo(typed) {
		return c.callConstrained(t, typed.Find("Equals", 1), c.args)
	}
	return c.callConstrained(t, c.Primitive(md.Object).Find("Equals", 1), []item{c.args[0], c.box(t, c.args[1])})
}

// byInterface compares two values as the default comparers do: by a generic interface if their type has it, and else as objects.
func (c callSite) byInterface(generic, name, plain string) item {
	t := c.m.Args[0]
	if x, y := c.args[0], c.args[1]; t.IsNullable() {
		return callSite{c.builder, c.m.Owner.Method(c.m.MethodDef, t.Args[0]), []item{c.loadField(x, t.Field("value")), c.loadField(y, t.Field("value"))}}.byInterface(generic, name, plain)
	}
	t = t.Underlying()
	if typed := c.Library(generic, t); t.AssignableTo(typed) {
		return c.callConstrained(t, typed.Find(name, 1), []item{c.temporary(c.args[0], t), c.args[1]})
	} else if t.Kind == md.Var { // whichever it is, it is the caller's code
		if name == "CompareTo" && !t.AssignableTo(c.Library(plain)) {
			c.assuming(ordersItself)
		}
		return c.callConstrained(t, c.Library(plain).Find(name, 1), []item{c.temporary(c.args[0], t), c.args[1]})
	} else if !t.AssignableTo(c.Library(plain)) {
		md.Fail("the default order of %s", t)
	}
	ask := func() item {
		return c.callConstrained(t, c.Library(plain).Find(name, 1), []item{c.temporary(c.args[0], t), c.box(t, c.args[1])})
	}
	if name != "CompareTo" || t.IsValue() {
		return ask()
	}
	// The comparer of objects does not ask one about itself.
	return c.result(c.either(c.identical(c.args[0], c.args[1]), c.Layouts.Regions(c.m.Result()),
		func() words { return words{number(term.I32, 0)} }, func() words { return words{ask().word()} })...)
}
