package loadtest

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"cosym/internal/lang/golang/load"
)

// Write unpacks an archive into a temporary directory and returns the directory.
func Write(t testing.TB, archive string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Load loads the patterns from dir. Every target must compile.
func Load(t testing.TB, dir string, patterns ...string) *load.Program {
	t.Helper()
	p, err := load.Load(t.Context(), load.Options{Dir: dir, Patterns: patterns})
	if err != nil {
		t.Fatal(err)
	}
	if len(p.Broken) > 0 {
		t.Fatalf("broken packages: %v", p.Broken)
	}
	return p
}
