package cil

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEmbeddedAssembliesAreCurrent(t *testing.T) {
	recorded, err := os.ReadFile("compiled.sha256")
	if err != nil {
		t.Fatal(err)
	}
	sources, _ := filepath.Glob("*/*.cs")
	for _, path := range sources {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		// A checkout may have changed the line ends.
		sum := sha256.Sum256([]byte(strings.ReplaceAll(string(source), "\r\n", "\n")))
		if !strings.Contains(string(recorded), fmt.Sprintf("%x  %s", sum, filepath.ToSlash(path))) {
			t.Errorf("%s has changed since it was compiled: run make dotnet-models", path)
		}
	}
}
