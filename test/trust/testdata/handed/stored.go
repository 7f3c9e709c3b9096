package handed

import (
	"slices"
	"sort"
)

func half(n int) int    { return n / 2 }
func inverse(n int) int { return 100 / (n - 1) }

func Operations() map[string]func(int) int { // want bug
	return map[string]func(int) int{"half": half, "inverse": inverse}
}

func SafeOperations() []func(int) int { return []func(int) int{half} } // want proved

type Command struct{ Run func(args []string) error }

func NewCommand() *Command { // want bug
	return &Command{Run: func(args []string) error { println(args[0]); return nil }}
}

func Attach(c *Command) { // want unknown
	if c != nil {
		c.Run = func(args []string) error { println(args[1]); return nil }
	}
}

type Codec struct{ decode func(string) byte }

func NewCodec() *Codec { return &Codec{func(s string) byte { return s[0] }} } // want unknown

func (c *Codec) Decoder() func(string) byte { return c.decode }

// The closures from here on are safe where they are called, and go nowhere else.

type Lexer struct {
	state func(text string, at int) byte
}

func NewLexer() *Lexer { return &Lexer{func(text string, at int) byte { return text[at] }} } // want proved

func Order(s []int) { // want proved
	sort.Slice(s, func(i, j int) bool { return s[i] < s[j] })
}

func HasLong(words []string) bool { // want proved
	limit := 3
	return slices.ContainsFunc(words, func(w string) bool { return len(w)/limit > 0 })
}

func Apply(x int8) (sum int) { // want proved
	for _, f := range []func(int8) int{func(d int8) int { return 100 / int(d) }} {
		sum += f(x | 1)
	}
	return sum
}
