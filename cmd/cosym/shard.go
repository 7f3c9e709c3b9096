package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cosym"
)

// shard is the value of --shard.
type shard cosym.Shard

func (s *shard) Set(text string) error {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.ParseUint(before, 10, 32)
	count, countErr := strconv.ParseUint(after, 10, 32)
	if indexErr != nil || countErr != nil || index < 1 || index > count {
		return errors.New("want I/N with 1 <= I <= N, such as 2/4")
	}
	*s = shard{Index: int(index), Count: int(count)}
	return nil
}

func (s *shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

func (*shard) Type() string { return "I/N" }
