package native

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
)

// withContracts lists the packages with contracts among some targets and all that they import.
func withContracts(targets ...*load.Package) (found []*load.Package) {
	seen := map[*load.Package]bool{}
	for work := slices.Clone(targets); len(work) > 0; work = work[1:] {
		if pkg := work[0]; !seen[pkg] && !pkg.Standard {
			if seen[pkg], work = true, append(work, pkg.Imports...); pkg.Contracts != nil {
				found = append(found, pkg)
			}
		}
	}
	return found
}

// copyModules copies the modules whose files the batch changes and that are in the cache, where the go
// command refuses overlays. It overlays the user's go.work or go.mod with one that replaces them by the copies.
func (b *batch) copyModules(ctx context.Context) error {
	changed := withContracts(b.target)
	if b.inside || isInternal(b.target) {
		changed = append(changed, b.target)
	}
	b.copies = map[string]string{}
	var replacements []string
	for _, pkg := range changed {
		if pkg.InModuleCache && pkg.ModuleDir != "" && b.copies[pkg.ModuleDir] == "" {
			dir := filepath.Join(b.temp, fmt.Sprint("module", len(b.copies)))
			if err := copyModule(pkg, dir); err != nil {
				return err
			}
			b.copies[pkg.ModuleDir], replacements = dir, append(replacements, "-replace="+pkg.ModulePath+"="+dir)
		}
	}
	if replacements == nil {
		return nil
	}
	out, err := b.goCommand(ctx, "env", "-json", "GOMOD", "GOWORK")
	if err != nil {
		return err
	}
	var env struct{ GOMOD, GOWORK string }
	if err := json.Unmarshal(out, &env); err != nil {
		return err
	}
	kind, original := "mod", env.GOMOD
	if env.GOWORK != "" && env.GOWORK != "off" {
		kind, original = "work", env.GOWORK
	}
	text, err := b.goCommand(ctx, slices.Concat([]string{kind, "edit", "-print"}, replacements, []string{original})...)
	if err != nil {
		return err
	}
	b.overlay = map[string]string{original: string(text)}
	return nil
}

func copyModule(pkg *load.Package, dir string) error {
	if err := os.CopyFS(dir, os.DirFS(pkg.ModuleDir)); err != nil {
		return err
	}
	goMod := filepath.Join(dir, "go.mod")
	if _, err := os.Stat(goMod); errors.Is(err, fs.ErrNotExist) {
		return os.WriteFile(goMod, fmt.Appendf(nil, "module %q\n", pkg.ModulePath), 0o600)
	}
	return nil
}

// relocate maps a path to the copy of its module, if there is one.
func (b *batch) relocate(path string) string {
	for original, copied := range b.copies {
		path = moved(path, original, copied)
	}
	return path
}

// restorePaths undoes relocate.
func (b *batch) restorePaths(stack []Frame) {
	for original, copied := range b.copies {
		for i := range stack {
			stack[i].File = moved(stack[i].File, copied, original)
		}
	}
}

func moved(path, from, to string) string {
	if rest, ok := strings.CutPrefix(path, from); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		return to + rest
	}
	return path
}
