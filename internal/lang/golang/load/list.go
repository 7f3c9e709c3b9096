package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// list asks the go command for the import graph.
func list(ctx context.Context, dir string, patterns []string, streams bool) (*graph, error) {
	var env goEnv
	var asking errgroup.Group
	asking.Go(func() (err error) {
		env, err = readEnv(ctx, dir)
		return err
	})
	all, err := listAll(ctx, dir, patterns, streams)
	if err := cmp.Or(err, asking.Wait()); err != nil {
		return nil, err
	}
	g, err := newGraph(dir, env, all)
	if err == nil && !slices.ContainsFunc(g.nodes, func(n *node) bool { return n.target && len(n.GoFiles) > 0 }) {
		return nil, g.noMatch(patterns)
	}
	return g, err
}

func listAll(ctx context.Context, dir string, patterns []string, streams bool) ([]*listed, error) {
	all, err := goList(ctx, dir, patterns, false)
	if err == nil && slices.ContainsFunc(all, (*listed).needsCgo) {
		all, err = goList(ctx, dir, patterns, true)
	} else {
		all = onlyImported(all)
	}
	if err != nil {
		return nil, err
	}
	return withStreams(ctx, dir, all, streams)
}

// onlyImported leaves out what the linker alone adds to a main package: the runtime, which takes longer to load than a small program to run.
func onlyImported(all []*listed) []*listed {
	imported := map[string]bool{"internal/strconv": true} // which println needs for floats
	unused := func(meta *listed) bool { return meta.DepOnly && !imported[meta.ImportPath] }
	for _, meta := range slices.Backward(all) {
		if !unused(meta) {
			for _, path := range meta.Imports {
				imported[path] = true
			}
		}
	}
	return slices.DeleteFunc(all, unused)
}

func newGraph(dir string, env goEnv, all []*listed) (g *graph, err error) {
	g = &graph{dir: dir, env: env, listed: all, fset: token.NewFileSet(), sizes: types.SizesFor("gc", env.GOARCH)}
	if g.sizes == nil {
		return nil, fmt.Errorf("unknown GOARCH %q", env.GOARCH)
	}
	if g.overlay, err = readOverlay(dir, env.GOFLAGS); err != nil {
		return nil, err
	}
	g.build = env.build()
	byPath := make(map[string]*node, len(all))
	for _, meta := range all {
		n := g.newNode(meta, env)
		n.link(meta, byPath)
		byPath[n.Path] = n
		g.nodes = append(g.nodes, n)
	}
	return g, nil
}

// withStreams adds package bytes to a program that has package io, since the input for an io.Reader is a bytes.Reader.
func withStreams(ctx context.Context, dir string, all []*listed, always bool) ([]*listed, error) {
	has := func(path string) bool {
		return slices.ContainsFunc(all, func(meta *listed) bool { return meta.ImportPath == path })
	}
	importsIO := func(meta *listed) bool { return !meta.DepOnly && slices.Contains(meta.Imports, "io") }
	if has("bytes") || !always && !slices.ContainsFunc(all, importsIO) {
		return all, nil
	}
	more, err := goList(ctx, dir, []string{"bytes"}, false)
	for _, meta := range more {
		if meta.DepOnly = true; !has(meta.ImportPath) {
			all = append(all, meta)
		}
	}
	return all, err
}

func (meta *listed) stripped() bool {
	return meta.Standard && meta.DepOnly && (neverInterpreted(meta.ImportPath) || meta.forTests && meta.ImportPath == "testing")
}

func (meta *listed) needsCgo() bool { return len(meta.CgoFiles) > 0 && !meta.stripped() }

func (meta *listed) absolute(names []string) []string {
	paths := slices.Clone(names)
	for i, name := range names {
		paths[i] = absolute(meta.Dir, name)
	}
	return paths
}

func (g *graph) newNode(meta *listed, env goEnv) *node {
	pkg := &Package{
		Path: meta.ImportPath, Name: meta.Name, Dir: meta.Dir,
		Standard:      meta.Standard,
		InModuleCache: within(env.GOMODCACHE, meta.Dir),
		Stripped:      meta.stripped(),
		WithTests:     meta.withTests,
		Cgo:           len(meta.CgoFiles) > 0,
		GoFiles:       meta.absolute(slices.Concat(meta.GoFiles, meta.CgoFiles)),
		Overlay:       g.overlay,
		Build:         g.build,
		AsmFiles:      meta.absolute(meta.SFiles),
	}
	if m := meta.Module; m != nil {
		pkg.ModulePath, pkg.ModuleDir = m.Path, m.Dir
		// The go command reads a go.mod without a go line as Go 1.16.
		pkg.GoVersion = "go" + cmp.Or(m.GoVersion, "1.16")
	}
	n := &node{Package: pkg, sources: pkg.GoFiles, checked: make(chan struct{})}
	// A directory that holds only tests matches "./...", but has nothing to load.
	n.target = !meta.DepOnly && (len(pkg.GoFiles) > 0 || meta.Error != nil)
	if pkg.Path == "unsafe" {
		n.sources = nil // its file is only documentation
	} else if meta.needsCgo() && len(meta.CompiledGoFiles) > 0 {
		n.sources = meta.absolute(meta.CompiledGoFiles)
	}
	if e := meta.Error; e != nil {
		text := strings.TrimSpace(e.Err)
		if e.Pos != "" {
			text = shorten(g.dir, e.Pos) + ": " + text
		}
		n.messages = []string{text}
	}
	return n
}

// link connects n to the imports listed before it. That leaves out only "C" and
// the edge that closes an import cycle, which the go command reports itself.
func (n *node) link(meta *listed, byPath map[string]*node) {
	written := make(map[string]string, len(meta.ImportMap))
	for path, resolved := range meta.ImportMap {
		written[resolved] = path
	}
	n.imports = make(map[string]*node, len(meta.Imports))
	for _, resolved := range meta.Imports {
		if dep := byPath[resolved]; dep != nil {
			n.imports[cmp.Or(written[resolved], resolved)] = dep
		}
	}
	for _, path := range slices.Sorted(maps.Keys(n.imports)) {
		n.Imports = append(n.Imports, n.imports[path].Package)
	}
}

func (g *graph) noMatch(patterns []string) error {
	var messages []string
	for _, n := range g.nodes {
		messages = append(messages, n.messages...)
	}
	if len(messages) == 0 {
		return fmt.Errorf("no Go packages match %s", cmp.Or(strings.Join(patterns, " "), "."))
	}
	return errors.New(strings.Join(messages, "\n"))
}

func within(root, path string) bool {
	rel, err := filepath.Rel(root, path)
	return root != "" && path != "" && err == nil && filepath.IsLocal(rel)
}
