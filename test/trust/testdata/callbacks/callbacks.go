package callbacks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sort"
)

type codeError struct{ codes []int }

func (e *codeError) Error() string { return "code" }

// Is has a precondition.
func (e *codeError) Is(target error) bool { return target.(*codeError).codes == nil }

func IsEnd(err error) bool { return errors.Is(err, io.EOF) } // want !proved

func Failed() bool { return errors.Is(&codeError{}, io.EOF) } // want bug

func Wrapped() bool { return errors.Is(fmt.Errorf("wrapped: %w", &codeError{}), io.EOF) } // want !proved

func Fail() error { return &codeError{} }

type chain struct{ causes []error }

func (c chain) Error() string { return "chain" }
func (c chain) Unwrap() error { return c.causes[0] }

var last error

func Remember() { last = chain{} }

func WasEnd() bool { return errors.Is(last, io.EOF) } // want !proved

func Joined() bool { return errors.Is(errors.Join(io.ErrClosedPipe, chain{}), io.EOF) } // want !proved

func AsCode() bool { // want !proved
	var code *codeError
	return errors.As(fmt.Errorf("%w", chain{}), &code)
}

func Unwrapped() error { return errors.Unwrap(chain{}) } // want bug

type first []string

func (f first) MarshalJSON() ([]byte, error) { return []byte(f[0]), nil }

func Encode(names []string) ([]byte, error) { return json.Marshal(first(names)) } // want !proved

func EncodeInside(names []string) ([]byte, error) { // want !proved
	return json.Marshal(map[string]any{"names": first(names)})
}

func EncodeTo(w io.Writer, names []string) error { // want !proved
	if w == nil {
		return nil
	}
	return json.NewEncoder(w).Encode(struct{ Names first }{names})
}

type initial byte

func (i *initial) UnmarshalText(text []byte) error { *i = initial(text[0]); return nil }

func Decode(data []byte) error { // want !proved
	var into struct{ Initial initial }
	return json.Unmarshal(data, &into)
}

type overlong []int

func (o overlong) Len() int           { return len(o) + 1 }
func (o overlong) Less(i, j int) bool { return o[i] < o[j] }
func (o overlong) Swap(i, j int)      { o[i], o[j] = o[j], o[i] }

func Sort(s []int) { sort.Sort(overlong(s)) } // want bug

type greedy struct{ left []byte }

func (g *greedy) Read(p []byte) (int, error) { p[0] = g.left[0]; return 1, io.EOF }

func ReadAll() ([]byte, error) { return io.ReadAll(&greedy{}) } // want !proved
