package models

import (
	"errors"
	"fmt"
)

type wrapsOne struct {
	text    string
	wrapped error
}

func (e *wrapsOne) Error() string { return e.text }
func (e *wrapsOne) Unwrap() error { return e.wrapped }

type wrapsSeveral struct {
	text    string
	wrapped []error
}

func (e *wrapsSeveral) Error() string   { return e.text }
func (e *wrapsSeveral) Unwrap() []error { return e.wrapped }

// errorf knows nothing of the format, so any of the operands may be wrapped.
//
//cosym:model fmt.Errorf
func errorf(pattern string, operands ...any) error {
	if concrete() {
		return fmt.Errorf(pattern, operands...)
	}
	return wrapping(operands, func(int) bool { return anyBool() }, anyBool())
}

// errorfWrapping is Errorf where the lowering has read the format: the mask has a bit for each operand of a %w.
func errorfWrapping(pattern string, operands []any, mask uint64, several bool) error {
	if concrete() && !observed() {
		return errorf(pattern, operands...)
	}
	return wrapping(operands, func(i int) bool { return mask>>uint(i)&1 != 0 }, several)
}

func wrapping(operands []any, wraps func(i int) bool, several bool) error {
	text := "error"
	if !concrete() {
		text = format(operands)
	}
	var wrapped []error
	for i, operand := range operands {
		if !wraps(i) {
			continue
		}
		err, _ := operand.(error)
		if !several {
			return &wrapsOne{text, err}
		} else if err != nil {
			wrapped = append(wrapped, err)
		}
	}
	if several {
		return &wrapsSeveral{text, wrapped}
	}
	return errors.New(text)
}
