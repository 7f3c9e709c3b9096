package corpus

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Chain is a correct program in which each function branches, and calls the next in two places.
// In its texts THIS, NEXT and FIRST are functions, and INDEX is the number of this one.
type Chain struct{ Name, link, last, top string }

const (
	lastNumber = "func THIS(x int) int {\n\tif x < 0 {\n\t\treturn 1\n\t}\n\treturn x % 100\n}\n"
	topNumber  = "func Top(x int) (seen [100]bool) { seen[FIRST(x)] = true; return }\n"
)

// Chains are the shapes that tests and benchmarks use.
var Chains = []Chain{
	{"either", "func THIS(x int) int {\n\tif x%7 > INDEX%5 {\n\t\treturn NEXT(x + INDEX)\n\t}\n\treturn NEXT(x ^ 3)\n}\n", lastNumber, topNumber},
	{"nested", "func THIS(x int) int {\n\tif x > INDEX {\n\t\tx -= 3\n\t}\n\treturn NEXT(NEXT(x) + x)\n}\n", lastNumber, topNumber},
	{
		"writing", "func THIS(s []int, i int) int {\n\tif i < 0 || i >= len(s) {\n\t\treturn 0\n\t}\n\ts[i]++\n\treturn NEXT(s, i+1) + NEXT(s[1:], s[0])\n}\n",
		"func THIS(s []int, i int) int { return len(s) }\n", "func Top(s []int) int { return FIRST(s, 0) }\n",
	},
}

// Write adds the chain as a package to a module in dir. Top is exported, and the other functions if so asked.
func (c Chain) Write(dir string, length int, exported bool) error {
	prefix := "f"
	if exported {
		prefix = "F"
	}
	var source strings.Builder
	add := func(text string, i int) {
		index, next := strconv.Itoa(i), strconv.Itoa(i+1)
		source.WriteString("\n" + strings.NewReplacer("THIS", prefix+index, "NEXT", prefix+next, "FIRST", prefix+"0", "INDEX", index).Replace(text))
	}
	for i := range length {
		add(c.link, i)
	}
	add(c.last, length)
	add(c.top, 0)
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, c.Name), 0o777),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module chain\n\ngo 1.26\n"), 0o666),
		os.WriteFile(filepath.Join(dir, c.Name, "chain.go"), []byte("package "+c.Name+"\n"+source.String()), 0o666),
	)
}
