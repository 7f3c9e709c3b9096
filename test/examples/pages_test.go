package examples

import (
	"flag"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the sessions on the pages with what the commands print")

var (
	fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	// What depends on the machine, on how far a search gets, or on which of several inputs the solver picks.
	varying = regexp.MustCompile(`\([\d.]+ s\)|within \d+ pass(es)?|\(.*\) +confirmed by running it`)
)

// follow runs each block of a page that is one command and its output. It gives the other blocks to edit.
func follow(t *testing.T, page, dir string, edit func(language, text string)) {
	commands := 0
	updated := fenced.ReplaceAllStringFunc(read(t, page), func(block string) string {
		parts := fenced.FindStringSubmatch(block)
		command, want, _ := strings.Cut(parts[2], "\n")
		args, isCommand := strings.CutPrefix(command, "$ cosym ")
		if !isCommand {
			edit(parts[1], parts[2])
			return block
		}
		if commands++; strings.HasPrefix(args, "check") && !strings.Contains(want, ": unknown:") {
			args += " --timeout=30s" // or a busy machine would end a proof by the clock
		}
		got, err := cosym.Command(t.Context(), dir, strings.Fields(args)...).Output()
		if *update {
			return "```" + parts[1] + "\n" + command + "\n" + string(got) + "```"
		} else if varying.ReplaceAllString(string(got), "*") != varying.ReplaceAllString(want, "*") {
			t.Errorf("%s: %v: the page has\n%s\nbut it prints\n%s", command, err, want, got)
		}
		return block
	})
	if commands == 0 {
		t.Errorf("%s has no commands", page)
	} else if *update {
		write(t, root, page, updated)
	}
}

func TestReadme(t *testing.T) {
	follow(t, "README.md", filepath.Join(root, "examples"), func(string, string) {})
}

func TestTutorial(t *testing.T) {
	dir, source := t.TempDir(), ""
	write(t, dir, "go.mod", "module demo\n\ngo 1.26\n")
	follow(t, "docs/tutorial.md", dir, func(language, text string) {
		if language == "diff" {
			text = patched(t, source, text)
		}
		source = text
		write(t, dir, "sort.go", source)
	})
}

func patched(t *testing.T, source, diff string) string {
	var before, after string
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	if strings.Count(source, before) != 1 {
		t.Fatalf("the file does not have these lines once:\n%s", before)
	}
	return strings.Replace(source, before, after, 1)
}
