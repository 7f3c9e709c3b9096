// Package startup has variables that init functions set, and some that may be read before that.
package startup

import (
	"os"
	"regexp"
)

type counter struct{ n int }

var (
	word                               *regexp.Regexp
	always, late, perhaps, early, lent *counter
)

type reader struct{}

func (reader) read() *counter { return lent }

var source interface{ read() *counter } = reader{}

func peek() *counter { return early }

func init() {
	word = regexp.MustCompile(`\w+`)
	if len(os.Args) > 1 {
		perhaps = new(counter)
	}
	always = new(counter)
	peek()
	early = new(counter)
	source.read()
	lent = new(counter)
}

func init() { late = new(counter) }

func IsWord(s string) bool { return word.MatchString(s) } // want proved

func Always() int { return always.n } // want proved

func Late() int { return late.n } // want proved

func Perhaps() int { return perhaps.n } // want open

func Early() int { return peek().n } // want open

func Lent() int { return lent.n } // want open
