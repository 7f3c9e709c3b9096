package native

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// needsCopy reports whether the batch must add files to a module in the cache,
// where the go command refuses overlays.
func (b *batch) needsCopy() bool {
	return b.target.InModuleCache && b.target.ModuleDir != "" && (b.inside || isInternal(b.target))
}

// copyModule copies the target's module, and overlays the user's go.work or go.mod
// with one that replaces the module by the copy.
func (b *batch) copyModule(ctx context.Context) error {
	b.moduleDir = filepath.Join(b.temp, "module")
	if err := os.CopyFS(b.moduleDir, os.DirFS(b.target.ModuleDir)); err != nil {
		return err
	}
	goMod := filepath.Join(b.moduleDir, "go.mod")
	if _, err := os.Stat(goMod); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(goMod, fmt.Appendf(nil, "module %q\n", b.target.ModulePath), 0o600); err != nil {
			return err
		}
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
	text, err := b.goCommand(ctx, kind, "edit", "-print", "-replace="+b.target.ModulePath+"="+b.moduleDir, original)
	if err != nil {
		return err
	}
	b.overlay = map[string]string{original: string(text)}
	return nil
}

// relocate maps a path in the target's module to the copy, if there is one.
func (b *batch) relocate(path string) string {
	if b.moduleDir == "" {
		return path
	}
	return b.moduleDir + strings.TrimPrefix(path, b.target.ModuleDir)
}

// restorePaths undoes relocate.
func (b *batch) restorePaths(stack []Frame) {
	for i, frame := range stack {
		if rest, ok := strings.CutPrefix(frame.File, b.moduleDir); ok && b.moduleDir != "" {
			stack[i].File = b.target.ModuleDir + rest
		}
	}
}
