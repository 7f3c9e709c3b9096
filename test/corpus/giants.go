package corpus

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Giant is a Go package that is large in one way. Its function Top cannot fail.
type Giant struct {
	Name string
	// Size is one that generated code may really have.
	Size   int
	source func(n int) string
}

func repeat(n int, part func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(part(i))
	}
	return text.String()
}

// Giants are the ways.
var Giants = []Giant{
	{"functions", 500, func(n int) string {
		return "func Top() {}\n" + repeat(n, func(i int) string {
			return fmt.Sprintf("func F%d(b []byte) byte {\n\tif len(b) > %[1]d {\n\t\treturn b[%[1]d]\n\t}\n\treturn 0\n}\n", i)
		})
	}},
	{"branches", 500, func(n int) string {
		return "func Top(b []byte) (sum int) {\n" + repeat(n, func(i int) string {
			return fmt.Sprintf("\tif len(b) > %d && b[%[1]d] > 9 {\n\t\tsum += int(b[%[1]d])\n\t}\n", i)
		}) + "\treturn sum\n}\n"
	}},
	{"cases", 500, func(n int) string {
		return fmt.Sprintf("var table [%d]int\n\nfunc Top(k int) int {\n\ti := 0\n\tswitch k {\n", n) +
			repeat(n, func(i int) string { return fmt.Sprintf("\tcase %d:\n\t\ti = %d\n", 3*i, n-1-i) }) + "\t}\n\treturn table[i]\n}\n"
	}},
	{"table", 10_000, func(n int) string {
		return "var table = [...]byte{" + repeat(n, func(i int) string { return fmt.Sprint(i*i%199, ",") }) +
			"}\n\nfunc Top(i uint) int { return [199]int{}[table[i%uint(len(table))]] }\n"
	}},
	{"text", 100_000, func(n int) string {
		return `const text = "` + repeat(n, func(i int) string { return string(rune('a' + i*i%26)) }) + "\"\n\nfunc Top(i uint) int { return [128]int{}[text[i%uint(len(text))]] }\n"
	}},
	{"calls", 400, func(n int) string {
		return "func Top(b []byte) byte { return f0(append(b, 1)) }\n" +
			repeat(n, func(i int) string { return fmt.Sprintf("func f%d(b []byte) byte { return f%d(b) + b[0] }\n", i, i+1) }) + fmt.Sprintf("func f%d([]byte) byte { return 0 }\n", n)
	}},
	{"nested ifs", 50, func(n int) string {
		return "func Top(b []byte) {\n" + repeat(n, func(i int) string { return fmt.Sprintf("if len(b) > %d && b[%[1]d] != 0 {\n", i) }) + strings.Repeat("}\n", n+1)
	}},
	{"nested loops", 3, func(n int) string {
		return "func Top(b []byte) {\n" + repeat(n, func(i int) string { return fmt.Sprintf("for i%d := 0; i%[1]d < len(b); i%[1]d++ {\nb[i%[1]d]++\n", i) }) + strings.Repeat("}\n", n+1)
	}},
	{"expression", 1000, func(n int) string {
		return "func Top(x uint) uint { return 1 / (1 | " + strings.Repeat("(x ^ 3*", n) + "x" + strings.Repeat(")", n) + ") }\n"
	}},
	{"array", 100_000_000, func(n int) string {
		return fmt.Sprintf("var all [%d]byte\n\nfunc Top(i uint) byte { copied := all; all[1] = 1; return copied[i%%uint(len(copied))] }\n", n)
	}},
}

// Write makes a module of the package, at a size.
func (g Giant) Write(dir string, size int) error {
	return errors.Join(
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module giant\n\ngo 1.26\n"), 0o666),
		os.WriteFile(filepath.Join(dir, "giant.go"), []byte("package giant\n\n"+g.source(size)), 0o666),
	)
}
