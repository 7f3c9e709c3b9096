package load

import (
	"bytes"
	"context"
	"go/ast"
	"go/parser"
	"runtime"

	"golang.org/x/sync/errgroup"

	"cosym/internal/lang/golang/contract"
)

type parsedFile struct {
	syntax    *ast.File
	size      int
	err       error
	annotated bool // it may have contracts
}

// parse fills in the files of every node.
func (g *graph) parse(ctx context.Context) {
	parsed := make([][]parsedFile, len(g.nodes))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, n := range g.nodes {
		parsed[i] = make([]parsedFile, len(n.sources))
		for j, name := range n.sources {
			workers.Go(func() error {
				if parsed[i][j].err = ctx.Err(); parsed[i][j].err == nil {
					parsed[i][j] = g.parseFile(n, name)
				}
				return nil
			})
		}
	}
	_ = workers.Wait() // errors are kept by file

	for i, n := range g.nodes {
		var messages []string
		for _, file := range parsed[i] {
			if file.err != nil {
				messages = append(messages, syntaxMessages(g.dir, file.err)...)
				continue
			}
			n.Files = append(n.Files, file.syntax)
			n.size, n.annotated = n.size+file.size, n.annotated || file.annotated
		}
		if messages != nil {
			n.messages = messages // the go command reports only the first of these
		}
	}
}

func (g *graph) parseFile(n *node, name string) parsedFile {
	src, err := g.overlay.ReadFile(name)
	if err != nil {
		return parsedFile{err: err}
	}
	mode := parser.SkipObjectResolution
	annotated := g.contracts && !n.Standard && contract.Mentioned(src)
	switch {
	case n.Stripped:
		src = dropBodies(src)
	case n.target || annotated || bytes.Contains(src, []byte("//go:linkname")) || bytes.Contains(src, []byte("//go:embed")):
		mode |= parser.ParseComments
	}
	syntax, err := parser.ParseFile(g.fset, name, src, mode)
	return parsedFile{syntax, len(src), err, annotated}
}

// importPath relies on the parser, which accepts only a string literal here.
func importPath(spec *ast.ImportSpec) string { return spec.Path.Value[1 : len(spec.Path.Value)-1] }
