package values

import (
	"errors"
	"sync/atomic"
)

type tally struct{ n int }

func (t *tally) Add() { t.n++ }

type Optional struct{ *tally }

func NewOptional(on bool) *Optional { // want !proved
	if !on {
		return &Optional{}
	}
	return &Optional{&tally{}}
}

type Always struct{ *tally }

func NewAlways(name string) (Always, error) { // want proved
	if name == "" {
		return Always{}, errors.New("no name")
	}
	return Always{&tally{}}, nil
}

func TwoTypes() { // want bug
	var v atomic.Value
	v.Store(1)
	v.Store("one")
}
