// Package models has a function for each promise of the symbolic models. Its name starts with its
// verdict, or with Fallible if that may be bug or unknown.
package models

import (
	"errors"
	"fmt"
	"io"
	"log"
	"math/bits"
	"net/netip"
	"reflect"
	"unique"
)

func must(condition bool) {
	if !condition {
		panic("broken")
	}
}

func ProvedWrapsByIndex(n int) {
	a, b := errors.New("a"), errors.New("b")
	err := fmt.Errorf("%[3]w %[1]v %[2]d", a, n, b)
	must(errors.Is(err, b) && !errors.Is(err, a))
}

func ProvedWrapsSeveral() {
	a, b := errors.New("a"), errors.New("b")
	err := fmt.Errorf("%w %w", a, b)
	must(errors.Is(err, a) && errors.Is(err, b) && errors.Unwrap(err) == nil)
}

func FallibleWrapsWithAnyFormat(format string) {
	a := errors.New("a")
	must(!errors.Is(fmt.Errorf(format, a), a))
}

type codeError struct{ code int }

func (*codeError) Error() string { return "code" }

func ProvedAs() {
	var found *codeError
	want := &codeError{}
	must(errors.As(fmt.Errorf("%w", want), &found) && found == want)
}

func ProvedPlainOperands(s []int, names map[string]int) {
	if len(s) > 0 && s[0] == 1 {
		fmt.Println(s, names, errors.New("a"), fmt.Errorf("%w", errors.New("b")))
		must(s[0] == 1)
	}
}

type counter struct{ calls int }

func (c *counter) String() string {
	c.calls++
	return ""
}

func BugNestedMethod() {
	c := &counter{}
	_ = fmt.Sprint([]struct{ C *counter }{{c}})
	must(c.calls == 0)
}

type tally struct{ writes int }

func (t *tally) Write(b []byte) (int, error) {
	t.writes++
	return len(b), nil
}

func ProvedOneWrite(n int) {
	t := &tally{}
	fmt.Fprintf(t, "%d", n)
	must(t.writes == 1)
}

func BugNilWriter() { fmt.Fprintln(io.Writer(nil)) }

func BugAfterFormatting(n int) {
	if n == 3 {
		panic(fmt.Errorf("bad %v", []int{n}))
	}
}

func ProvedFatal(n int) int {
	if n == 0 {
		log.Fatalf("bad %d", n)
	}
	return 1 / n
}

func BugOverflow(high uint64) { bits.Div64(high, 0, 9) }

func ProvedHandles(a, b int) { must((unique.Make(a) == unique.Make(b)) == (a == b)) }

func ProvedAddress(b [4]byte) { must(netip.AddrFrom4(b).Is4() && !netip.AddrFrom4(b).Is6()) }

func ProvedReflection() int { return reflect.ValueOf("a").Len() }

func UnknownReflection(v any) int { return reflect.ValueOf(v).Len() }

func ProvedDeepEqual(a, b any) bool { return reflect.DeepEqual(a, b) }

func ProvedTypeOf(v any) string {
	if t := reflect.TypeOf(v); t != nil && t.Kind() != reflect.Pointer {
		return t.String()
	}
	return ""
}

func BugTypeOfNil(v any) string { return reflect.TypeOf(v).String() }

func UnknownChannel() { make(chan int, 1) <- 1 }
