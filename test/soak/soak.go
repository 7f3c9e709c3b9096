// Package soak repeats a test of random programs on fresh seeds until a time is up.
//
//	go test ./test/randheap -v -timeout 0 -run Soak -soak 1h
//	go test ./test/randheap -v -run Soak -soak 1ns -from 1000500
//
// A round is named by its first seed, so the second command repeats one.
package soak

import (
	"flag"
	"fmt"
	"testing"
	"time"
)

var (
	duration = flag.Duration("soak", 0, "how long to try random programs; without it the soak test is skipped")
	from     = flag.Uint64("from", 5_000_000, "the first seed of the soak test")
)

// Run calls round for successive ranges of so many seeds.
func Run(t *testing.T, size uint64, round func(t *testing.T, first, count uint64)) {
	if *duration == 0 {
		t.Skip("needs -soak")
	}
	start, next := time.Now(), *from
	for ; next == *from || time.Since(start) < *duration; next += size {
		t.Run(fmt.Sprint(next), func(t *testing.T) { round(t, next, size) })
	}
	t.Logf("%d programs in %s", next-*from, time.Since(start).Round(time.Second))
}
