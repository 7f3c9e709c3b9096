package minipy

import (
	"math/big"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

func (l *lowering) less(a, b ir.Value) ir.Value { return l.Compute(term.OpSLt, a, b) }

func (l *lowering) least(a, b ir.Value) ir.Value { return l.Compute(term.OpIte, l.less(b, a), b, a) }

func (l *lowering) greatest(a, b ir.Value) ir.Value { return l.Compute(term.OpIte, l.less(a, b), b, a) }

func (v value) expect(t typ, at ir.Position) []ir.Value {
	if v.typ != t {
		lang.Reject(at, "expected %s here, found %s", t, v.typ)
	}
	return v.words
}

func (l *lowering) typed(e *expression, t typ) []ir.Value { return l.value(e).expect(t, e.at) }

// asNumber lets a bool stand for 0 or 1.
func (l *lowering) asNumber(v value, at ir.Position) ir.Value {
	if v.typ == boolean {
		return l.Compute(term.OpIte, v.words[0], constant(1), constant(0))
	}
	return v.expect(whole, at)[0]
}

func (l *lowering) number(e *expression) ir.Value { return l.asNumber(l.value(e), e.at) }

func (l *lowering) asTruth(v value, at ir.Position) ir.Value {
	if v.typ == whole || v.typ == tuple {
		return l.Not(l.IsZero(v.words[len(v.words)-1]))
	}
	return v.expect(boolean, at)[0]
}

// branch tests an expression. Only its truth matters, so the operands of "and" and "or" may differ in type.
func (l *lowering) branch(e *expression, then, otherwise *ir.Block) {
	lang.Branch(l.Builder, e, then, otherwise, func(e *expression, then, otherwise *ir.Block, negated bool) {
		l.SourceBranch(l.truth(e), then, otherwise, &ir.Condition{Position: e.at, Text: e.String(), Negated: negated})
	})
}

func (l *lowering) truth(e *expression) ir.Value {
	if e.kind != "and" && e.kind != "or" {
		return l.asTruth(l.value(e), e.at)
	}
	answer := func(v ir.Value) func() value { return func() value { return truthValue(v) } }
	return l.either(e.at, func(then, otherwise *ir.Block) { l.branch(e, then, otherwise) }, answer(yes), answer(no)).words[0]
}

// either evaluates one of two values.
func (l *lowering) either(at ir.Position, test func(then, otherwise *ir.Block), first, second func() value) value {
	then, otherwise, done := l.NewBlock(), l.NewBlock(), l.NewBlock()
	test(then, otherwise)
	l.Block = then
	v := first()
	result := l.newValue(v.typ)
	l.Set(result.words, v.words...)
	l.Jump(done)
	l.Block = otherwise
	if v = second(); v.typ != result.typ {
		outside(at, "a choice between "+string(result.typ)+" and "+string(v.typ))
	}
	l.Set(result.words, v.words...)
	l.Jump(done)
	l.Block = done
	return result
}

func (l *lowering) value(e *expression) value {
	operand := func(i int) func() value { return func() value { return l.value(e.operands[i]) } }
	switch e.kind {
	case name:
		return l.read(e)
	case number:
		v, _ := new(big.Int).SetString(e.text, 0)
		return wholeValue(ir.Constant(term.FromBig(term.Integer, v)))
	case "True", "False":
		return truthValue(ir.Constant(term.Truth(e.kind == "True")))
	case "not":
		return truthValue(l.Not(l.truth(e.operands[0])))
	case "and", "or":
		left := l.value(e.operands[0])
		return l.either(e.at, func(decided, goOn *ir.Block) {
			if e.kind == "and" {
				decided, goOn = goOn, decided
			}
			l.SourceBranch(l.asTruth(left, e.at), decided, goOn, &ir.Condition{Position: e.operands[0].at, Text: e.operands[0].String()})
		}, func() value { return left }, operand(1))
	case "if":
		return l.either(e.at, func(then, otherwise *ir.Block) { l.branch(e.operands[0], then, otherwise) }, operand(1), operand(2))
	case chain:
		return truthValue(l.chain(e))
	case call:
		return l.call(e)
	case generator:
		outside(e.at, "a generator outside all and any")
	case display, index, slice, counting:
		return l.tupleOperation(e)
	}
	return l.arithmetic(e)
}

var operations = map[kind]term.Op{"+": term.OpAdd, "-": term.OpSub, "*": term.OpMul, "//": term.OpFloorDiv, "%": term.OpFloorMod}

func (l *lowering) arithmetic(e *expression) value {
	left, last := wholeValue(constant(0)), e.operands[len(e.operands)-1]
	if len(e.operands) == 2 {
		left = l.value(e.operands[0])
	}
	right := l.value(last)
	if e.kind == "+" && left.typ == tuple {
		return l.concatenation(left.words, right.expect(tuple, last.at))
	} else if e.kind == "*" && (left.typ == tuple) != (right.typ == tuple) {
		outside(e.at, "repeating a tuple")
	}
	x, y := l.asNumber(left, e.operands[0].at), l.asNumber(right, last.at)
	if e.kind == "//" || e.kind == "%" {
		l.check(l.Not(l.IsZero(y)), ir.DivideByZero, e.at, "ZeroDivisionError: integer division or modulo by zero", y)
	}
	return wholeValue(l.Compute(operations[e.kind], x, y))
}

// chain evaluates each operand once, and none after a comparison that is false.
func (l *lowering) chain(e *expression) ir.Value {
	left := l.value(e.operands[0])
	if len(e.operators) == 1 {
		return l.compare(e.operators[0], left, l.value(e.operands[1]))
	}
	result, done := l.NewRegs(truths), l.NewBlock()
	for i, operator := range e.operators {
		right := l.value(e.operands[i+1])
		if l.Set(result, l.compare(operator, left, right)); i+1 < len(e.operators) {
			next := l.NewBlock()
			l.SourceBranch(result[0], next, done, &ir.Condition{Position: operator.at, Text: e.operands[i].String() + " " + string(operator.kind) + " " + e.operands[i+1].String()})
			l.Block, left = next, right
		}
	}
	l.Jump(done)
	l.Block = done
	return result[0]
}

func (l *lowering) compare(operator token, left, right value) (holds ir.Value) {
	switch k, at := operator.kind, operator.at; {
	case k == "in" || k == notIn:
		holds = l.contains(right.expect(tuple, at), l.asNumber(left, at))
	case left.typ == tuple && (k == "==" || k == "!="):
		holds = l.sameTuple(left.words, right.expect(tuple, at))
	case left.typ == tuple && right.typ == tuple:
		outside(at, "ordering tuples")
	case left.typ == boolean && right.typ == boolean && (k == "==" || k == "!="):
		holds = l.Compute(term.OpEq, left.words[0], right.words[0])
	case k == "==" || k == "!=":
		holds = l.Compute(term.OpEq, l.asNumber(left, at), l.asNumber(right, at))
	case k == "<" || k == ">=":
		holds = l.less(l.asNumber(left, at), l.asNumber(right, at))
	default:
		holds = l.less(l.asNumber(right, at), l.asNumber(left, at))
	}
	if k := operator.kind; k == "!=" || k == "<=" || k == ">=" || k == notIn {
		return l.Not(holds)
	}
	return holds
}
