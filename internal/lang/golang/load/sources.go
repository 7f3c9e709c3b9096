package load

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Sources is all that a load is about to read.
type Sources struct {
	// Module is the path of the main go.mod, if there is one.
	Module string

	graph *graph
	tests []*listed
}

// maxRead is the size above which a file that is no Go source counts by its size and time.
const maxRead = 1 << 20

// Digest changes with what the go command has listed, and with the files as they are now.
func (s Sources) Digest() string {
	packages := slices.Concat(s.graph.listed, s.tests)
	parts := make([][]byte, len(packages))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, meta := range packages {
		workers.Go(func() error {
			parts[i] = s.digestOf(meta)
			return nil
		})
	}
	_ = workers.Wait() // a file that cannot be read counts by its error
	whole := sha256.New()
	_ = json.NewEncoder(whole).Encode(struct {
		Dir      string
		Env      goEnv
		Packages []*listed
		Overlay  Overlay
		Files    [][]byte
	}{s.graph.dir, s.graph.env, packages, s.graph.overlay, parts}) // plain data, to a writer that never fails
	return string(whole.Sum(nil))
}

// digestOf covers a package's directory, and the seeds under a target's. The user's own
// files count by their contents, since some tools restore the time of a file that they change.
func (s Sources) digestOf(meta *listed) []byte {
	sum, installed := sha256.New(), meta.Standard && meta.DepOnly || within(s.graph.env.GOMODCACHE, meta.Dir)
	entries, _ := os.ReadDir(meta.Dir)
	for _, entry := range entries {
		path := filepath.Join(meta.Dir, entry.Name())
		if entry.Name() == "testdata" && !meta.DepOnly {
			addTestData(sum, path)
		} else if !entry.IsDir() && (!meta.DepOnly || !strings.HasSuffix(path, "_test.go")) {
			addFile(sum, path, !installed)
		}
	}
	if meta.Module != nil && !meta.DepOnly {
		addFile(sum, filepath.Join(meta.Module.Dir, "go.mod"), true)
	}
	return sum.Sum(nil)
}

// addTestData lists the seeds of fuzz targets by their paths, since a walk does not follow a link to a shared corpus.
func addTestData(sum hash.Hash, dir string) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		addFile(sum, filepath.Join(dir, name), false)
		return nil
	})
	seeds, _ := fs.Glob(os.DirFS(dir), "fuzz/*/*") // the pattern is valid
	for _, name := range seeds {
		addFile(sum, filepath.Join(dir, name), true)
	}
}

func addFile(sum hash.Hash, path string, byContents bool) {
	switch info, err := os.Stat(path); {
	case err != nil || !info.Mode().IsRegular():
		fmt.Fprintf(sum, "%q %v\n", path, err)
	case byContents && (info.Size() <= maxRead || filepath.Ext(path) == ".go"):
		contents, err := os.ReadFile(path)
		fmt.Fprintf(sum, "%q %v %x\n", path, err, sha256.Sum256(contents))
	default:
		fmt.Fprintf(sum, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
	}
}
