package analyzer

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// writtenFiles lists those in the package's directory that a pass has, but for tests.
func writtenFiles(pass *analysis.Pass) (paths []string) {
	for _, f := range pass.Files {
		path := pass.Fset.File(f.Package).Name()
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, ".cgo1.go") { // cgo has made it, and a line directive says of what
			path = pass.Fset.Position(f.Package).Filename
		}
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") && !strings.HasPrefix(filepath.Base(path), "_cgo_") {
			paths = append(paths, path)
		}
	}
	return paths
}

// checkSameBuild refuses to judge other code than the driver has, as its build tags would bring about.
func checkSameBuild(ctx context.Context, dir string, paths []string) error {
	list := exec.CommandContext(ctx, "go", "list", "-e", "-find", "-buildvcs=false", "-f", `{{join .GoFiles "/"}}/{{join .CgoFiles "/"}}/`, ".")
	list.Dir = dir
	out, err := list.Output()
	if err != nil {
		return fmt.Errorf("listing the files in %s: %w", dir, err)
	}
	var driver []string
	for _, path := range paths {
		driver = append(driver, filepath.Base(path))
	}
	own := strings.FieldsFunc(strings.TrimSpace(string(out)), func(r rune) bool { return r == '/' })
	for _, name := range slices.Concat(driver, own) {
		if slices.Contains(driver, name) != slices.Contains(own, name) {
			return fmt.Errorf("cosym and its driver disagree on whether %s is built; name whole packages, and repeat any build tags in -cosym.build-tags", name)
		}
	}
	return nil
}
