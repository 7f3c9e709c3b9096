package good

import (
	"errors"
	"regexp"
	"strings"
)

var (
	ErrEmpty = errors.New("empty")
	word     = regexp.MustCompile(`^\w+$`)
	ranks    = map[string]int{}
	squares  [16]int
)

func init() { // want proved
	for i, name := range strings.Fields("low high") {
		ranks[name] = i
	}
	for i := range squares {
		squares[i] = i * i
	}
}

func Rank(name string) (int, bool) { return ranks[name] + squares[3], word.MatchString(name) } // want proved
