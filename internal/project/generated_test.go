package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAnUneditedFileIsReplaced(t *testing.T) {
	for name, test := range map[string]struct {
		change func(string) string
		want   Fate
	}{
		"untouched":          {strings.Clone, Written},
		"saved on Windows":   {func(s string) string { return "\ufeff" + strings.ReplaceAll(s, "\n", "\r\n") }, Written},
		"with a line before": {func(s string) string { return "// Mine.\n" + s }, Edited},
		"with a line after":  {func(s string) string { return s + "// Mine.\n" }, Edited},
		"without its sum":    {func(s string) string { return strings.Replace(s, "cosym:sum", "", 1) }, Foreign},
		"emptied":            {func(string) string { return "" }, Foreign},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "new", "a_test.go")
			if _, err := WriteGenerated(path, []byte("package old\n"), "//"); err != nil {
				t.Fatal(err)
			}
			first, _ := os.ReadFile(path)
			changed := test.change(string(first))
			if err := os.WriteFile(path, []byte(changed), 0o666); err != nil {
				t.Fatal(err)
			}
			fate, err := WriteGenerated(path, []byte("package fresh\n"), "//")
			if now, _ := os.ReadFile(path); err != nil || fate != test.want || (string(now) == changed) == (fate == Written) {
				t.Errorf("got %q, %v, and the file has:\n%s", fate, err, now)
			}
		})
	}
}

func TestALinkIsNotWrittenThrough(t *testing.T) {
	first, link := filepath.Join(t.TempDir(), "a_test.go"), filepath.Join(t.TempDir(), "a_test.go")
	if _, err := WriteGenerated(first, []byte("package a\n"), "//"); err != nil {
		t.Fatal(err)
	} else if err := os.Symlink(first, link); err != nil {
		t.Skip(err)
	}
	if fate, err := WriteGenerated(link, []byte("package b\n"), "//"); fate != Foreign || err != nil {
		t.Errorf("got %q, %v", fate, err)
	}
}
