package lang

import "cosym/internal/ir"

// Expression is a node of a syntax tree whose connectives are spelled "not", "and" and "or".
type Expression[E any] interface {
	Operation() (operator string, operands []E)
}

// Branch lowers the connectives of a condition to jumps, which skip the operands that do not matter. It leaves all else to test.
func Branch[E Expression[E]](b *ir.Builder, e E, yes, no *ir.Block, test func(e E, yes, no *ir.Block, negated bool)) {
	var lower func(e E, yes, no *ir.Block, negated bool)
	lower = func(e E, yes, no *ir.Block, negated bool) {
		switch operator, operands := e.Operation(); operator {
		case "not":
			lower(operands[0], no, yes, !negated)
		case "and", "or":
			second := b.NewBlock()
			if operator == "and" {
				lower(operands[0], second, no, negated)
			} else {
				lower(operands[0], yes, second, negated)
			}
			b.Block = second
			lower(operands[1], yes, no, negated)
		default:
			test(e, yes, no, negated)
		}
	}
	lower(e, yes, no, false)
}
