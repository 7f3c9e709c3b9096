package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Dir is the place of a cache.
type Dir string

// DefaultDir is $COSYM_CACHE, or else in the user's cache folder.
func DefaultDir() (Dir, error) {
	dir := os.Getenv("COSYM_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("there is no place for the cache; set COSYM_CACHE: %w", err)
		}
		dir = filepath.Join(base, "cosym")
	}
	dir, err := filepath.Abs(dir)
	return Dir(dir), err
}

func (d Dir) entries() string { return filepath.Join(string(d), "entries") }

// files lists only what a Store writes, in case the directory is also used for something else.
func (d Dir) files() (paths []string) {
	names, _ := fs.Glob(os.DirFS(d.entries()), "[0-9a-f][0-9a-f]/*-[ad]") // the pattern is valid
	for _, name := range names {
		paths = append(paths, filepath.Join(d.entries(), name))
	}
	return paths
}

// Size counts the entries and their bytes.
func (d Dir) Size() (entries int, bytes int64) {
	for _, path := range d.files() {
		if info, err := os.Stat(path); err == nil {
			if bytes += info.Size(); strings.HasSuffix(path, "-a") {
				entries++
			}
		}
	}
	return entries, bytes
}

// Clear removes every entry. Runs in progress are not disturbed.
func (d Dir) Clear() error {
	for _, path := range d.files() {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
