package library

import (
	"encoding/base64"
	"slices"
)

type session struct{ hits int }

var hooks = []func(*session){func(s *session) { s.hits++ }}

func Notify() { // want dependency
	for _, hook := range hooks {
		if hook != nil {
			hook(&session{})
		}
	}
}

type ticket struct{ uses int }

var stamps = []func(*ticket){func(t *ticket) { t.uses++ }}

func Stamp(t *ticket) { // want open
	for _, stamp := range stamps {
		if stamp != nil {
			defer stamp(nil)
		}
	}
}

type counter interface{ count() int }

type tally struct{ n int }

func (t *tally) count() int { return t.n }

func Count(some bool) int { // want open
	var t *tally
	if some {
		t = &tally{}
	}
	return sum([]counter{t})
}

func sum(all []counter) (total int) {
	for _, c := range all {
		if c != nil {
			total += c.count()
		}
	}
	return total
}

func Largest(s []int) (largest int) { // want dependency
	for v := range slices.Values(s) {
		largest = max(largest, v)
	}
	return largest
}

func Padded() bool { return *base64.StdEncoding == *base64.URLEncoding } // want proved

func Fill() (a [40]int) { // want proved
	for i := 0; ; i++ {
		if i >= 40 {
			return a
		}
		a[i] = i
	}
}
