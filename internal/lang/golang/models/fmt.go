package models

import "fmt"

// Formatting gives some text. It may call the operands' methods, whose panics
// fmt catches, but whose writes stay.
func format(operands []any) string {
	for _, operand := range operands {
		switch operand.(type) {
		case nil, string, bool, int, int32, int64, uint, uint8, uint16, uint32, uint64, float64, []byte:
		default:
			clobber(operand)
		}
	}
	return anyString()
}

//cosym:model fmt.Sprintf
func sprintf(pattern string, operands ...any) string {
	if concrete() {
		return fmt.Sprintf(pattern, operands...)
	}
	return format(operands)
}

type formattedError struct {
	text    string
	wrapped error
}

func (e *formattedError) Error() string { return e.text }
func (e *formattedError) Unwrap() error { return e.wrapped }

//cosym:model fmt.Errorf
func errorf(pattern string, operands ...any) error {
	if concrete() {
		return fmt.Errorf(pattern, operands...)
	}
	return &formattedError{text: format(operands)}
}
