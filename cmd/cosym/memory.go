package main

import (
	"errors"
	"math"
	"runtime/debug"

	"github.com/dustin/go-humanize"
	"github.com/spf13/pflag"
)

// size is a flag such as 512MiB.
type size uint64

const leastMemory = 64 << 20

func (s *size) String() string { return humanize.IBytes(uint64(*s)) }

func (*size) Type() string { return "size" }

func (s *size) Set(text string) error {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes < leastMemory || bytes > math.MaxInt64/8 {
		return errors.New("want a size of at least 64MiB, such as 2GiB")
	}
	*s = size(bytes)
	return nil
}

func memoryFlag(set *pflag.FlagSet, bytes *uint64) {
	*bytes = 4 << 30
	set.Var((*size)(bytes), "memory", "what cosym itself may take; a function that needs more is unknown")
}

// limitMemory tells the collector. The program's code, and what the runtime has not yet given back, need some room too.
func limitMemory(bytes uint64) { debug.SetMemoryLimit(int64(bytes - max(bytes/10, 24<<20))) }
