package lang

import "cosym/internal/ir"

// Expression is a node of a syntax tree whose connectives are spelled "not", "and" and "or".
type Expression[E any] interface {
	Operation() (operator string, operands []E)
}

// Branch lowers the connectives of a condition to jumps, which skip the operands that do not matter. It leaves all else to test.
func Branch[E Expression[E]](b *ir.Builder, e E, yes, no *ir.Block, test func(e E, yes, no *ir.Block)) {
	switch operator, operands := e.Operation(); operator {
	case "not":
		Branch(b, operands[0], no, yes, test)
	case "and", "or":
		second := b.NewBlock()
		if operator == "and" {
			Branch(b, operands[0], second, no, test)
		} else {
			Branch(b, operands[0], yes, second, test)
		}
		b.Block = second
		Branch(b, operands[1], yes, no, test)
	default:
		test(e, yes, no)
	}
}
