package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// subject is a program of numbered parts in some language. Each part has a loop and then a check, which fails in the first alone.
type subject struct {
	language, file, target string
	// head takes one line, and part, whose arguments are its number and the least divisor, may take several.
	head, part, tail string
	// call is the first part and its arguments, and line is that of its division, or 0 if reach does not read the language.
	call []string
	line int
}

var subjects = []subject{
	{
		language: "Go", file: "a.go", target: ".", head: "package wide\n", call: []string{"F0", "[]int{1, 2}", "3"}, line: 10,
		part: "func F%d(a []int, k int) (sum int) {\n\tfor i := 0; i < len(a); i++ {\n\t\tsum += a[i]\n\t}\n\tif k < %d {\n\t\treturn 0\n\t}\n\tk--\n\treturn sum / k\n}\n",
	},
	{
		language: ".NET", file: "A.cs", target: "A.dll", head: "public static class A {\n", tail: "}\n", call: []string{"A.F0", "2", "3"},
		part: "public static int F%d(int n, int k) {\n  int sum = 0;\n  for (int i = 0; i < n; i++) sum += i;\n  return k < %d ? 0 : sum / (k - 1);\n}\n",
	},
	{
		language: "minipy", file: "a.minipy", target: "a.minipy", head: "\n", call: []string{"f0", "(1, 2)", "3"},
		part: "def f%d(a: tuple, k: int) -> int:\n    s = 0\n    i = 0\n    while i < len(a):\n        s = s + a[i]\n        i = i + 1\n    if k < %d:\n        return 0\n    return s // (k - 1)\n",
	},
	{
		language: "heap", file: "a.heap", target: "a.heap", head: "\n", tail: "halt\n", call: []string{"a", "k := 3"},
		part: "i := 0\nL%d: i := i + 1\ngoto {i < k -> L%[1]d}\ngoto {i + %[2]d > 2 -> E%[1]d}\nfail\nE%[1]d:\n",
	},
}

func (s subject) write(ctx context.Context, dir string, parts int) error {
	source := s.head
	for i := range parts {
		source += fmt.Sprintf(s.part, i, min(i+1, 2))
	}
	err := errors.Join(
		os.Mkdir(dir, 0o777), os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module wide\n\ngo 1.26\n"), 0o666),
		os.WriteFile(filepath.Join(dir, s.file), []byte(source+s.tail), 0o666),
	)
	if err == nil && s.target == "A.dll" {
		err = exec.CommandContext(ctx, "mcs", "-target:library", filepath.Join(dir, s.file)).Run()
	}
	return err
}

// commands prints the time of each command, as a whole process with no cache, in each language at two sizes.
func (b bench) commands(ctx context.Context) error {
	return b.inTemp("commands", func(temp string) error {
		fmt.Println("| language | parts | `check` | with reports | `run` | `explain` | `reach` | `go vet` | `test` |\n|---|" + strings.Repeat("--:|", 8))
		for _, s := range subjects {
			for _, parts := range []int{20, 200} {
				dir := filepath.Join(temp, fmt.Sprint("in", s.language, parts))
				if err := s.write(ctx, dir, parts); err != nil {
					return err
				}
				fmt.Printf("| %s | %d |", s.language, parts)
				for _, cmd := range b.commandsFor(ctx, s, dir) {
					if cmd == nil {
						fmt.Print(" |")
						continue
					}
					began := time.Now()
					if out, err := cmd.CombinedOutput(); err != nil && cmd.ProcessState.ExitCode() != 1 {
						return fmt.Errorf("%s: %w\n%s", cmd, err, out)
					}
					fmt.Printf(" %.2f |", time.Since(began).Seconds())
				}
				fmt.Println()
			}
		}
		return nil
	})
}

// commandsFor has nil for one that does not read the language.
func (b bench) commandsFor(ctx context.Context, s subject, dir string) []*exec.Cmd {
	cosym := func(args ...string) *exec.Cmd { return b.cosym.Command(ctx, dir, args...) }
	var reach, vet, test *exec.Cmd
	if s.line > 0 {
		reach = cosym("reach", fmt.Sprint(s.file, ":", s.line))
	}
	if s.language == "Go" {
		vet = exec.CommandContext(ctx, "go", "vet", "-vettool="+cosym().Path, ".")
		vet.Dir, vet.Env = dir, cosym().Env
	}
	if s.language != "heap" {
		test = cosym("test", s.target)
	}
	return []*exec.Cmd{
		cosym("check", s.target), cosym("check", "--html", "a.html", "--sarif", "a.sarif", s.target), cosym(append([]string{"run", s.target}, s.call...)...),
		cosym("explain", s.target, s.call[0], "--show", "summary,tree,invariants"), reach, vet, test,
	}
}
