package native

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"cosym/internal/lang/golang/load"
)

// pinned is what it takes for a build to see the sources as they were analysed. Most runs need no file replaced, and
// writing them all out would cost more than looking at them before the build and after it.
type pinned struct {
	// overlay restores the files that have changed, and hides those that were not analysed.
	overlay load.Overlay
	// trusted has the files that the build reads from the disk, with the times of their last changes.
	trusted map[string]int64
}

const maxBuilds = 4

// whilePinned builds until no source has changed under the build.
func whilePinned(roots []*load.Package, build func(restored load.Overlay) error) error {
	before := pin(roots)
	for range maxBuilds {
		err := build(before.overlay)
		after := pin(roots)
		if maps.Equal(before.trusted, after.trusted) && maps.EqualFunc(before.overlay, after.overlay, bytes.Equal) {
			return err
		}
		before = after
	}
	return errors.New("its source files keep changing")
}

func pin(roots []*load.Package) pinned {
	p := pinned{overlay: load.Overlay{}, trusted: map[string]int64{}}
	packages := closure(roots)
	for _, pkg := range packages {
		for path, analysed := range pkg.Snapshot {
			if !p.has(path) {
				p.restore(path, analysed)
			}
		}
	}
	for _, pkg := range packages {
		if pkg.Snapshot != nil {
			p.hideOthers(pkg)
		}
	}
	return p
}

func (p pinned) has(path string) bool {
	_, replaced := p.overlay[path]
	_, trusted := p.trusted[path]
	return replaced || trusted
}

func (p pinned) restore(path string, analysed []byte) {
	info, statErr := os.Stat(path)
	now, readErr := os.ReadFile(path)
	if statErr == nil && readErr == nil && bytes.Equal(now, analysed) {
		p.trusted[path] = info.ModTime().UnixNano()
	} else {
		p.overlay[path] = analysed
	}
}

func (p pinned) hideOthers(pkg *load.Package) {
	entries, _ := os.ReadDir(pkg.Dir) // if it has gone, the overlay has all its files
	for _, entry := range entries {
		path := filepath.Join(pkg.Dir, entry.Name())
		_, replaced := pkg.Overlay[path]
		mayBeBuilt := load.IsSource(path) && !entry.IsDir() && (pkg.WithTests || !strings.HasSuffix(path, "_test.go"))
		if mayBeBuilt && !replaced && !p.has(path) {
			p.overlay[path] = nil
		}
	}
}

// closure lists some packages and all that they import.
func closure(roots []*load.Package) (all []*load.Package) {
	seen := map[*load.Package]bool{}
	var visit func(packages []*load.Package)
	visit = func(packages []*load.Package) {
		for _, pkg := range packages {
			if !seen[pkg] {
				seen[pkg] = true
				all = append(all, pkg)
				visit(pkg.Imports)
			}
		}
	}
	visit(roots)
	return all
}
