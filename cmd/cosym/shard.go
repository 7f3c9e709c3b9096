package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cosym/internal/ir"
)

// shard is the value of --shard. The zero shard is the whole run.
type shard struct{ index, count uint64 }

// has goes by the name alone, so that a function stays with the job whose cache has it.
func (s *shard) has(function string) bool {
	return s.count == 0 || ir.Hash([]byte(function))%s.count == s.index-1
}

func (s *shard) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.ParseUint(before, 10, 32)
	count, countErr := strconv.ParseUint(after, 10, 32)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("want I/N with 1 <= I <= N, such as 2/4")
	}
	*s = shard{index, count}
	return nil
}

func (s *shard) String() string {
	if s.count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.count)
}

func (*shard) Type() string { return "I/N" }
