package load

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Overlay has the contents that stand in for files, by absolute path. Nil contents say that there is no such file.
type Overlay map[string][]byte

// ReadFile is os.ReadFile as the overlay makes it appear.
func (o Overlay) ReadFile(path string) ([]byte, error) {
	if contents := o[path]; contents != nil {
		return bytes.Clone(contents), nil // the caller may change it
	}
	return os.ReadFile(path)
}

// readOverlay reads the overlay that GOFLAGS names. Its paths are relative to where the go command runs.
func readOverlay(dir, goflags string) (Overlay, error) {
	var index string
	for flag := range strings.FieldsSeq(goflags) {
		if name, ok := strings.CutPrefix(strings.TrimLeft(strings.Trim(flag, `'"`), "-"), "overlay="); ok {
			index = name
		}
	}
	overlay := Overlay{}
	if index == "" {
		return overlay, nil
	}
	data, err := os.ReadFile(absolute(dir, index))
	if err != nil {
		return nil, err
	}
	var files struct{ Replace map[string]string }
	if err := json.Unmarshal(data, &files); err != nil {
		return nil, fmt.Errorf("%s: %w", index, err)
	}
	for path, replacement := range files.Replace {
		if overlay[absolute(dir, path)] = nil; replacement != "" {
			if overlay[absolute(dir, path)], err = os.ReadFile(absolute(dir, replacement)); err != nil {
				return nil, err
			}
		}
	}
	return overlay, nil
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Edit rewrites one file for a load, and for the builds that follow. It must keep the file's imports and build constraints.
type Edit struct {
	File    string
	Rewrite func(path string, source []byte) ([]byte, error)
}

// apply finds the file among the sources, where it may be spelled otherwise.
func (e *Edit) apply(g *graph) error {
	file := absolute(g.dir, e.File)
	wanted, missing := os.Stat(file)
	for _, n := range g.nodes {
		for _, path := range n.GoFiles {
			if path != file && !isFile(path, wanted) {
				continue
			} else if n.Cgo || n.Stripped {
				return fmt.Errorf("%s is in package %s, whose source cosym does not read as it is written", e.File, n.Path)
			}
			source, err := g.overlay.ReadFile(path)
			if err == nil {
				g.overlay[path], err = e.Rewrite(path, source)
			}
			return err
		}
	}
	if missing != nil {
		return missing
	}
	return fmt.Errorf("%s is not built into these packages or their dependencies; it may be a test, or be for another system", e.File)
}

func isFile(path string, wanted os.FileInfo) bool {
	if wanted == nil || filepath.Base(path) != wanted.Name() {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, wanted)
}
