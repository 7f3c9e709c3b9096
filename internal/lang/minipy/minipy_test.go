package minipy

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cosym/internal/ir"
	"cosym/internal/lang"
)

const header = "def f(x: int, t: tuple) -> int:\n"

var mistakes = map[string]string{
	header + " return x +\n":                               "2:12: expected an expression, found the end of the line",
	header + " return (x\n":                                `2:9: "(" is never closed`,
	header + " return y\n":                                 "2:9: y is not defined",
	header + " return t\n":                                 "2:2: this returns tuple",
	header + " return x + t\n":                             "2:13: expected int here, found tuple",
	header + " return f(x)\n":                              "2:9: f takes 2 argument(s), not 1",
	header + " return x / 2\n":                             "2:11: true division (// rounds down): that is Python, but not minipy",
	header + " return 1.5\n":                               "2:9: a number that is not an integer: that is Python",
	header + " return 012\n":                               "2:9: 012 is not a valid number",
	header + " return [x][0]\n":                            "2:9: a list: that is Python",
	header + " return sum(t)\n":                            "2:9: this use of sum: that is Python",
	header + " return t[::2][0]\n":                         "2:12: a slice with a step: that is Python",
	header + " for v in t: pass\n":                         "2:2: a for loop: that is Python",
	header + " x, y = 1, 2\n":                              "2:7: an assignment to anything but one plain name: that is Python",
	header + " x = t\n":                                    "2:2: a variable that holds both int and tuple: that is Python",
	header + " break\n":                                    "2:2: 'break' is outside a loop",
	header + " x = 1\n requires x\n":                       "3:2: 'requires' belongs at the top of a function",
	header + " invariant x\n":                              "2:2: 'invariant' belongs at the top of the body of a loop",
	header + " requires result\n":                          "2:11: result is not defined",
	header + "    x = 1\n  x = 2\n":                        "3:3: the indentation matches no enclosing block",
	header + "\tx = 1\n        x = 2\n":                    "3:9: tabs and spaces are mixed",
	header + " я = $\n":                                    "2:6: unexpected character '$'",
	header + " # \xff\n":                                   "2:4: the file is not text in UTF-8",
	header + " return " + strings.Repeat("-", 200) + "x\n": "this is nested more than 100 deep",
	header + " return " + strings.Repeat("1", 5000) + "\n": "2:9: the number has more than 4300 digits",
	header + strings.Repeat(" pass\n", maxBytes):           "1:1: the file is larger than 256 KiB",
	"import os\n":                                          "1:1: 'import': that is Python",
	"x = 1\n":                                              "1:1: a statement outside a function: that is Python",
	"def f(x): pass\n":                                     "1:7: x needs a type",
	header + " return 0\n" + header + " return 1\n":        "3:5: defining f twice",
}

func TestMistakes(t *testing.T) {
	for source, want := range mistakes {
		if _, err := Compile("m", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %s", source, err, want)
		}
	}
}

func TestSpellings(t *testing.T) {
	for _, source := range []string{
		"\ufeffdef f(x: int) -> int:\r\n\tif x:\r\n\t\treturn x + 1\r\n\treturn 0",
		"def f(число: int) -> int:\n  '''Doc\n  string.'''\n  ﬁ = число; 变量 = fi + 1\n  return 变量\n",
		"def f(x: int,) -> int:\n  assume = x \\\n + 1\n\n# comment\n  return (assume  # another\n)\n  ",
		"def f(x: int) -> int:\n  k = 0\n  while k < 2:\n    if k: return last[0] + 1\n    last = x,\n    k += 1\n",
	} {
		p, err := Compile("m", source)
		if err != nil {
			t.Errorf("%q: %v", source, err)
			continue
		}
		var out strings.Builder
		if _, err := p.Interpret(t.Context(), "f", []string{"41"}, &out, &out); err != nil || out.String() != "42\n" {
			t.Errorf("%q: got %q, %v", source, out.String(), err)
		}
	}
}

// Any text is either a mistake with a position, or valid code.
func FuzzCompile(f *testing.F) {
	files, _ := filepath.Glob("../../../test/corpus/testdata/*/*.minipy")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for definition := range strings.SplitSeq(string(source), "\n\n\n") {
			f.Add(definition)
		}
	}
	for source := range mistakes {
		f.Add(source[:min(len(source), 300)])
	}
	f.Fuzz(func(t *testing.T, source string) {
		p, err := Compile("m", source)
		if mistake := new(lang.Error); err != nil {
			if !errors.As(err, &mistake) || mistake.Position.Line < 1 || mistake.Position.Column < 1 {
				t.Fatalf("an error with no position: %v", err)
			}
			return
		}
		for _, d := range p.definitions {
			validate(d.called, map[*ir.Func]bool{})
			if _, err := p.Contracts(d.name); err != nil {
				t.Fatal(err)
			}
		}
	})
}

// validate panics if a function leads to invalid code.
func validate(f *ir.Func, seen map[*ir.Func]bool) {
	if f == nil || seen[f] {
		return
	}
	seen[f] = true
	validate(f.Contract, seen)
	validate(f.Premise, seen)
	for _, block := range f.Body().Blocks {
		for _, in := range block.Instrs {
			validate(in.Func, seen)
		}
	}
}
