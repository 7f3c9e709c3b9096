package operands

import (
	"fmt"
	"sync"
)

type safe struct {
	mu sync.Mutex
	s  string
}

func (s *safe) String() string { s.mu.Lock(); defer s.mu.Unlock(); return s.s }

func FmtLocked() string { return fmt.Sprint(&safe{}) }

type bad struct{ mu sync.Mutex }

func (b *bad) Error() string { b.mu.Unlock(); return "" }

type wraps struct{ err error }

func (w wraps) Error() string { return w.err.Error() }

func FmtWrapped() string { return fmt.Sprint(wraps{&bad{}}) }

func FmtMap() string { return fmt.Sprint(map[int]*bad{1: {}}) }

func FmtField() string { return fmt.Sprint(&struct{ B [2]*bad }{[2]*bad{nil, {}}}) }

type fn func() string

func (f fn) String() string { return f() }

func FmtFunc() string { return fmt.Sprint(fn(func() string { new(sync.Mutex).Unlock(); return "" })) }

func FmtSupplied(e error, v any) error { return fmt.Errorf("%v: %w", v, wraps{e}) }
