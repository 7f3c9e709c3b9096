package heaplang

import (
	"math/big"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// lowering writes the body of one function. A variable is a register, and a field is row 0 of a region.
type lowering struct {
	*ir.Builder
	fields    map[string]*ir.Region
	variables map[string]ir.Value
	labels    map[string]*ir.Block
	results   []ir.Value
}

// newLowering starts a function whose parameters are the named variables.
func (p *Program) newLowering(f *ir.Func, variables *scope, params []string) *lowering {
	l := &lowering{Builder: ir.NewBuilder(f), fields: p.fields, variables: map[string]ir.Value{}, labels: map[string]*ir.Block{}}
	for i, name := range params {
		l.variables[name] = l.Params[i]
	}
	for _, name := range variables.names {
		if _, ok := l.variables[name]; !ok {
			l.variables[name] = l.NewRegs(ir.Plain(variables.sort(name)))[0]
		}
		l.Body.Regs[l.variables[name].Reg].Variable = name
		l.Body.Variables = append(l.Body.Variables, p.variable(name, l.variables[name]))
	}
	return l
}

func (l *lowering) values(names []string) (values []ir.Value) {
	for _, name := range names {
		values = append(values, l.variables[name])
	}
	return values
}

func (l *lowering) label(name string) *ir.Block {
	if l.labels[name] == nil {
		l.labels[name] = l.NewBlock()
		l.labels[name].Label = name
	}
	return l.labels[name]
}

func (l *lowering) statements(all []statement) {
	for _, s := range all {
		switch l.Position = &s.at; s.kind {
		case ":":
			l.Jump(l.label(s.text))
			l.Block = l.label(s.text)
		case ":=":
			l.assign(s.target, s.value)
		case "goto":
			for _, c := range s.cases {
				otherwise := l.NewBlock()
				l.branch(c.condition, l.label(c.label.text), otherwise)
				l.Block = otherwise
			}
		case "fail":
			l.End(ir.Instr{Kind: ir.Throw, Site: &ir.Site{Failure: ir.Fail, Position: s.at, Message: "fail is reached"}})
		case "halt":
			l.Return(l.results...)
		}
	}
}

func (l *lowering) assign(target, value *expression) {
	if target.kind == name {
		l.Set(l.values([]string{target.text}), l.value(value))
		return
	}
	object, word := l.value(target.operands[0]), l.value(value)
	l.checkNotNull(object, target)
	l.Store(l.fields[target.text], object, ir.Int(0), word)
}

func (l *lowering) checkNotNull(object ir.Value, access *expression) {
	defer func(outer *ir.Position) { l.Position = outer }(l.Position)
	l.Position = &access.at
	site := &ir.Site{Failure: ir.NilDereference, Position: access.at, Message: access.operands[0].path() + " is null, and has no field " + access.text}
	l.Emit(ir.Instr{Kind: ir.Check, Site: site, Args: []ir.Value{l.Not(l.IsZero(object)), object}})
}

func (l *lowering) branch(e *expression, yes, no *ir.Block) {
	lang.Branch(l.Builder, e, yes, no, func(e *expression, yes, no *ir.Block, negated bool) {
		switch e.kind {
		case "true":
			l.Jump(yes)
		case "false":
			l.Jump(no)
		default:
			l.SourceBranch(l.value(e), yes, no, &ir.Condition{Position: e.at, Negated: negated})
		}
	})
}

func (l *lowering) shortCircuit(e *expression) ir.Value {
	result := l.NewRegs(ir.Plain(term.Bool))
	yes, no, done := l.NewBlock(), l.NewBlock(), l.NewBlock()
	l.branch(e, yes, no)
	for _, block := range []*ir.Block{yes, no} {
		l.Block = block
		l.Set(result, ir.Constant(term.Truth(block == yes)))
		l.Jump(done)
	}
	l.Block = done
	return result[0]
}

func (l *lowering) value(e *expression) ir.Value {
	if e.kind == "and" || e.kind == "or" {
		return l.shortCircuit(e)
	}
	args := make([]ir.Value, len(e.operands))
	for i, operand := range e.operands {
		args[i] = l.value(operand)
	}
	switch e.kind {
	case name:
		return l.variables[e.text]
	case number:
		v, _ := new(big.Int).SetString(e.text, 10)
		return ir.Constant(term.FromBig(term.Integer, v))
	case "null":
		return ir.Constant(term.Nil)
	case "true", "false":
		return ir.Constant(term.Truth(e.kind == "true"))
	case ".":
		l.checkNotNull(args[0], e)
		return l.Load(l.fields[e.text], args[0], ir.Int(0))
	case "new":
		object := l.Alloc()
		for i, field := range e.fields {
			l.Store(l.fields[field.text], object, ir.Int(0), args[i])
		}
		return object
	case "-":
		if len(args) == 1 {
			args = slices.Insert(args, 0, ir.Constant(term.Whole(0)))
		}
	case ">", "<=":
		slices.Reverse(args)
	}
	result := l.Compute(operations[e.kind], args...)
	if e.kind == "!=" || e.kind == "<=" || e.kind == ">=" {
		return l.Not(result)
	}
	return result
}

var operations = map[kind]term.Op{
	"+": term.OpAdd, "-": term.OpSub, "*": term.OpMul, "not": term.OpNot,
	"=": term.OpEq, "!=": term.OpEq, "<": term.OpSLt, "<=": term.OpSLt, ">": term.OpSLt, ">=": term.OpSLt,
}
