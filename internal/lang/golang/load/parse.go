package load

import (
	"bytes"
	"context"
	"go/ast"
	"go/parser"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"cosym/internal/lang/golang/contract"
)

type parsedFile struct {
	syntax    *ast.File
	size      int
	err       error
	annotated bool // it may have contracts
	packed    bool // a long list of numbers in it has become a string
}

// startParsing goes through the files in the order of the nodes, so that checking can follow close behind.
func (g *graph) startParsing(ctx context.Context) {
	for _, n := range g.nodes {
		n.parsed = make([]parsedFile, len(n.sources))
		n.parsing.Add(len(n.sources))
	}
	go func() {
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for _, n := range g.nodes {
			if n.editable() && len(n.sources) > 0 {
				g.takeSnapshot(n)
			}
			for i, name := range n.sources {
				workers.Go(func() error {
					defer n.parsing.Done()
					if n.parsed[i].err = ctx.Err(); n.parsed[i].err == nil {
						n.parsed[i] = g.parseFile(n, name)
					}
					return nil
				})
			}
		}
	}()
}

// awaitFiles fills in the files of a node, or its syntax errors.
func (g *graph) awaitFiles(n *node) {
	n.parsing.Wait()
	var messages []string
	for _, file := range n.parsed {
		if file.err != nil {
			messages = append(messages, syntaxMessages(g.dir, file.err)...)
			continue
		}
		n.Files = append(n.Files, file.syntax)
		n.size, n.annotated = n.size+file.size, n.annotated || file.annotated
		n.packed = n.packed || file.packed
	}
	if n.parsed = nil; messages != nil {
		n.messages = messages // the go command reports only the first of these
	}
}

func (g *graph) parseFile(n *node, name string) parsedFile {
	src, err := n.ReadFile(name)
	if err != nil {
		return parsedFile{err: err}
	} else if n.hasRangeTables(name) {
		return g.parsePacked(name, src)
	}
	mode := parser.SkipObjectResolution
	annotated := g.contracts && !n.Standard && contract.Mentioned(src)
	switch {
	case n.Stripped:
		src = dropBodies(src)
	case n.target || annotated || bytes.Contains(src, []byte("//go:linkname")) || bytes.Contains(src, []byte("//go:embed")):
		mode |= parser.ParseComments
	}
	if n.literal || n.Stripped {
		syntax, err := parser.ParseFile(g.fset, name, src, mode)
		return parsedFile{syntax: syntax, size: len(src), err: err, annotated: annotated}
	}
	size, tables := len(src), 0
	if !n.target && !annotated {
		src, tables = packTables(n.Path+"/"+filepath.Base(name), src)
	}
	syntax, lists, err := parsePackingBytes(g.fset, name, src, mode)
	return parsedFile{syntax: syntax, size: size - tables - lists, err: err, annotated: annotated, packed: tables+lists > 0}
}

// importPath relies on the parser, which accepts only a string literal here.
func importPath(spec *ast.ImportSpec) string { return spec.Path.Value[1 : len(spec.Path.Value)-1] }
