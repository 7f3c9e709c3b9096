package report

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/term"

	"cosym/internal/ir"
	"cosym/internal/verdict"
)

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("x", 100)
	for _, c := range []struct {
		file, source string
		line, column int
		want, caret  string
	}{
		{"tabs.go", "\t\ta :=\tb[i]\n", 1, 9, "a := b[i]", "      ^"},
		{"wide.go", "価格[i]", 1, 7, "価格[i]", "    ^"},
		{"wide.minipy", "x\r価格[i]", 2, 3, "価格[i]", "    ^"},
		{"crlf.go", "\ufeffpackage p\r\nb[i]\r\n", 2, 2, "b[i]", " ^"},
		{"utf16.cs", "\xff\xfeb\x00[\x00", 1, 2, "b[", " ^"},
		{"control.go", "/*\x1b[2J\r\u202e\u009b*/b[i]", 1, 16, "/* [2J   */b[i]", "            ^"},
		{"long.go", long + "[" + long, 1, 101, "..." + long[:72] + "[" + long[:71] + "...", strings.Repeat(" ", 75) + "^"},
		{"short.go", "a\n", 2, 1, "", ""},
	} {
		at := ir.Position{File: filepath.Join(t.TempDir(), c.file), Line: c.line, Column: c.column}
		if err := os.WriteFile(at.File, []byte(c.source), 0o666); err != nil {
			t.Fatal(err)
		}
		got := regexp.MustCompile(`(?m)^[ \d]+\| `).ReplaceAllString(Text{Sources: Sources{}}.excerpt(at, at, red), "")
		if want := strings.TrimLeft(c.want+"\n"+c.caret+"\n", "\n"); got != want {
			t.Errorf("%s: got\n%swant\n%s", c.file, got, want)
		}
	}
}

func TestColourAddsOnlyEscapes(t *testing.T) {
	at := ir.Position{File: "text_test.go", Line: 1, Column: 1}
	result := verdict.Result{Function: "F", Verdict: verdict.Bug, Findings: []verdict.Finding{{Position: at, Root: at, Confirmed: true, Via: []verdict.Step{{Position: at}}}}}
	write := func(colour bool) string {
		var out strings.Builder
		text := Text{Out: &out, Totals: &Totals{}, Sources: Sources{}, Colour: colour}
		if text.Totals.Add(result); text.Write(result) != nil || text.Close(*text.Totals) != nil {
			t.Fatal("it cannot write")
		}
		return out.String()
	}
	if plain, coloured := write(false), write(true); plain == coloured || regexp.MustCompile("\x1b.*?m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("%q is not %q in colour", coloured, plain)
	}
}

func TestWantsColour(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Skip(err)
	}
	defer terminal.Close()
	if !term.IsTerminal(int(terminal.Fd())) {
		t.Skip("a pseudo-terminal needs more setting up here")
	}
	for env, want := range map[[2]string]bool{{"", "xterm"}: true, {"1", "xterm"}: false, {"", "dumb"}: false} {
		t.Setenv("NO_COLOR", env[0])
		if t.Setenv("TERM", env[1]); WantsColour(terminal) != want {
			t.Errorf("with NO_COLOR and TERM as %q it is not %t", env, want)
		}
	}
}

func TestMessageIsNoMarkup(t *testing.T) {
	if got, want := *message("F[T](x{0})").Text, `F\[T\](x{{0}})`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
