package load

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// ExternalSuffix ends the path of a package of external tests.
const ExternalSuffix = "_test"

// fuzzHeading may match too much, which only costs time.
var fuzzHeading = regexp.MustCompile(`func\s+(Fuzz[\pL\pN_]*)\s*\(`)

// hasFuzzTarget leaves out downloaded modules, whose tests need modules that the user may not have.
func (g *graph) hasFuzzTarget(meta *listed, n *node, selected func(name string) bool) bool {
	if meta.DepOnly || meta.Error != nil || n.InModuleCache || !n.Standard && n.ModuleDir == "" {
		return false
	}
	for path, files := range map[string][]string{meta.ImportPath: meta.TestGoFiles, meta.ImportPath + ExternalSuffix: meta.XTestGoFiles} {
		for _, file := range meta.absolute(files) {
			source, _ := g.overlay.ReadFile(file) // go list has just read it
			if slices.ContainsFunc(fuzzHeading.FindAllSubmatch(source, -1), func(match [][]byte) bool { return selected(path + "." + string(match[1])) }) {
				return true
			}
		}
	}
	return false
}

// listTests gives the targets that have selected fuzz targets, and all that their tests import.
func (g *graph) listTests(ctx context.Context, selected func(name string) bool) (fuzzed []*node, all []*listed, err error) {
	var patterns []string
	for i, meta := range g.listed {
		if selected != nil && g.hasFuzzTarget(meta, g.nodes[i], selected) {
			fuzzed, patterns = append(fuzzed, g.nodes[i]), slices.Concat(patterns, []string{meta.ImportPath}, meta.TestImports, meta.XTestImports)
		}
	}
	if fuzzed != nil {
		all, err = listAll(ctx, g.dir, patterns, false)
	}
	return fuzzed, all, err
}

// loadTests loads the tests of those that compile, in as few programs as it can.
func (g *graph) loadTests(ctx context.Context, o Options, fuzzed []*node, all []*listed) (programs []*Program, err error) {
	var paths []string
	for _, n := range fuzzed {
		if n.cause == nil {
			paths = append(paths, n.Path)
		}
	}
	known := listing{}
	for _, meta := range all {
		known[meta.ImportPath] = meta
	}
	for _, group := range known.independent(slices.Sorted(slices.Values(paths))) {
		tests, err := newGraph(g.dir, g.env, known.withTests(group))
		if err != nil {
			return nil, err
		}
		tests.share(g)
		p, err := tests.load(ctx, o, true)
		if err != nil {
			return nil, err
		}
		programs = append(programs, p)
	}
	return programs, nil
}

// share gives a graph of tests the packages that it has in common with the main one, which are then not parsed or checked again.
func (g *graph) share(main *graph) {
	g.fset = main.fset
	loaded := map[string]*node{}
	for _, n := range main.nodes {
		loaded[n.Path] = n
	}
	for _, n := range g.nodes {
		twin := loaded[n.Path]
		n.shared = twin != nil && twin.cause == nil && !n.target && !n.editable() && len(n.messages) == 0 &&
			twin.Stripped == n.Stripped && twin.Contracts == nil && slices.Equal(twin.sources, n.sources)
		for _, dep := range n.imports {
			n.shared = n.shared && dep.shared
		}
		if n.shared {
			n.Files, n.Types, n.Info, n.Bulky = twin.Files, twin.Types, twin.Info, twin.Bulky
			n.sources = nil
		}
	}
}

// listing has packages by their paths.
type listing map[string]*listed

// independent groups packages so that the tests of none import another of its group, which they would see without its tests.
func (l listing) independent(paths []string) (groups [][]string) {
	linked := map[string][]*listed{}
	links := func(from, to string) bool {
		return slices.ContainsFunc(linked[from], func(meta *listed) bool { return meta.ImportPath == to })
	}
	for _, path := range paths {
		linked[path] = l.withTests([]string{path})
		i := slices.IndexFunc(groups, func(group []string) bool {
			return !slices.ContainsFunc(group, func(other string) bool { return links(path, other) || links(other, path) })
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], path)
	}
	return groups
}

// withTests lists some packages as their tests see them, their external tests, and all that they import, each after its imports.
func (l listing) withTests(paths []string) (ordered []*listed) {
	l = maps.Clone(l)
	var roots []string
	for _, path := range paths {
		plain := l[path]
		internal := plain.variant(plain.TestGoFiles, plain.TestImports)
		l[path], roots = internal, append(roots, path)
		if len(plain.XTestGoFiles) > 0 {
			empty := listed{ImportPath: path + ExternalSuffix, Name: plain.Name + ExternalSuffix, Dir: plain.Dir, Standard: plain.Standard, Module: plain.Module}
			// The test binary initialises the package even if its external tests do not import it.
			l[empty.ImportPath], roots = empty.variant(plain.XTestGoFiles, append([]string{path}, plain.XTestImports...)), append(roots, empty.ImportPath)
		}
	}
	var visit func(path string)
	visit = func(path string) {
		if l[path] == nil {
			return
		}
		meta := *l[path]
		delete(l, path)
		for _, imported := range meta.Imports {
			visit(imported)
		}
		meta.DepOnly, meta.forTests = !meta.withTests, true
		ordered = append(ordered, &meta)
	}
	for _, root := range roots {
		visit(root)
	}
	return ordered
}

func (meta listed) variant(files, imports []string) *listed {
	meta.withTests, meta.GoFiles, meta.Imports = true, slices.Concat(meta.GoFiles, files), slices.Concat(meta.Imports, imports)
	if meta.CompiledGoFiles != nil {
		meta.CompiledGoFiles = slices.Concat(meta.CompiledGoFiles, files)
	}
	written := map[string]string{}
	maps.Copy(written, meta.ImportMap)
	for _, path := range imports {
		if short, vendored := strings.CutPrefix(path, "vendor/"); vendored {
			written[short] = path
		}
	}
	meta.ImportMap = written
	return &meta
}
