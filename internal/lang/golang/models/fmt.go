package models

import (
	"fmt"
	"io"
)

// A concrete run affords the real package fmt. In the others, formatting gives any text.

// format may call the operands' methods, whose panics fmt catches, but whose writes stay.
func format(operands []any) string {
	for _, operand := range operands {
		if operand != nil && !isPlain(operand) {
			tryMethods(operand)
			clobber(operand)
		}
	}
	return anyString()
}

// runMethods stands for one of the calls that fmt makes, after any number of others.
func runMethods(value any) {
	clobber(value)
	defer func() {
		failure := recover()
		if _, ofRuntime := failure.(interface{ RuntimeError() }); failure != nil && !ofRuntime && !isPlain(failure) && !runMethod(failure) {
			unmodelled("a panic with a compound value inside fmt")
		}
	}()
	runMethod(value)
}

// runMethod calls one of the methods that some verb selects, and reports whether there is any.
func runMethod(value any) bool {
	if _, ok := value.(fmt.Formatter); ok {
		unmodelled("a Format method that unlocks, panics or makes indirect calls")
	}
	v, forSyntax := value.(fmt.GoStringer)
	if forSyntax && anyBool() {
		_ = v.GoString()
		return true
	}
	switch v := value.(type) {
	case error:
		_ = v.Error()
	case fmt.Stringer:
		_ = v.String()
	default:
		return forSyntax
	}
	return true
}

func printed(operands []any) (int, error) {
	format(operands)
	return anyLength(), libraryError()
}

//cosym:model fmt.Sprint
func fmtSprint(operands ...any) string {
	if concrete() {
		return fmt.Sprint(operands...)
	}
	return format(operands)
}

//cosym:model fmt.Sprintf
func fmtSprintf(pattern string, operands ...any) string {
	if concrete() {
		return fmt.Sprintf(pattern, operands...)
	}
	return format(operands)
}

//cosym:model fmt.Sprintln
func fmtSprintln(operands ...any) string {
	if concrete() {
		return fmt.Sprintln(operands...)
	}
	return format(operands)
}

//cosym:model fmt.Append
func fmtAppend(b []byte, operands ...any) []byte {
	if concrete() {
		return fmt.Append(b, operands...)
	}
	return append(b, format(operands)...)
}

//cosym:model fmt.Appendf
func fmtAppendf(b []byte, pattern string, operands ...any) []byte {
	if concrete() {
		return fmt.Appendf(b, pattern, operands...)
	}
	return append(b, format(operands)...)
}

//cosym:model fmt.Appendln
func fmtAppendln(b []byte, operands ...any) []byte {
	if concrete() {
		return fmt.Appendln(b, operands...)
	}
	return append(b, format(operands)...)
}

//cosym:model fmt.Fprint
func fmtFprint(w io.Writer, operands ...any) (int, error) {
	return w.Write([]byte(fmtSprint(operands...)))
}

//cosym:model fmt.Fprintf
func fmtFprintf(w io.Writer, pattern string, operands ...any) (int, error) {
	return w.Write([]byte(fmtSprintf(pattern, operands...)))
}

//cosym:model fmt.Fprintln
func fmtFprintln(w io.Writer, operands ...any) (int, error) {
	return w.Write([]byte(fmtSprintln(operands...)))
}

//cosym:model fmt.Print
func fmtPrint(operands ...any) (int, error) {
	if concrete() {
		return fmt.Print(operands...)
	}
	return printed(operands)
}

//cosym:model fmt.Printf
func fmtPrintf(pattern string, operands ...any) (int, error) {
	if concrete() {
		return fmt.Printf(pattern, operands...)
	}
	return printed(operands)
}

//cosym:model fmt.Println
func fmtPrintln(operands ...any) (int, error) {
	if concrete() {
		return fmt.Println(operands...)
	}
	return printed(operands)
}
