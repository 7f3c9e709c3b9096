package inits

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"cosym/internal/lang/golang/load"
)

// startupHint matches the ways for C to run code before main, by itself or
// through a library that it links.
var startupHint = regexp.MustCompile(`\bconstructor\b|__constructor__|init_array|#cgo .*(LDFLAGS|pkg-config)`)

// cgoStartup says why pkg's foreign code may run without being called, if it may.
func cgoStartup(pkg *load.Package) (reason string) {
	if !pkg.Cgo {
		return ""
	}
	files, err := os.ReadDir(pkg.Dir)
	if err != nil {
		return fmt.Sprintf("%s uses cgo, and its files cannot be read: %v", pkg.Path, err)
	}
	for _, file := range files {
		if path := filepath.Join(pkg.Dir, file.Name()); mayStart(path) {
			return fmt.Sprintf("%s uses cgo, and %s may run foreign code when the program starts", pkg.Path, path)
		}
	}
	return ""
}

func mayStart(path string) bool {
	ext := filepath.Ext(path)
	if slices.Contains([]string{".go", ".c", ".h", ".s", ".S"}, ext) {
		text, err := os.ReadFile(path)
		return err != nil || startupHint.Match(text)
	}
	// C++ and Objective-C have static initialisers, and an object file may have anything.
	return slices.Contains([]string{".cc", ".cpp", ".cxx", ".m", ".swig", ".swigcxx", ".syso"}, ext)
}
