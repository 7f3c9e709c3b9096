package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"cosym/internal/ir"
)

// View is one thing that explain shows.
type View struct {
	Title, Text string
	// Root is set if the view is a tree, Blocks if it is a control-flow graph.
	Root    *Node
	Caption string
	Blocks  []*ir.Block
}

// Node is a choice in a tree, and what follows it up to the next.
type Node struct {
	Label    string
	Note     string   `json:",omitempty"`
	Rows     []Row    `json:",omitempty"`
	End      []string `json:",omitempty"` // of a leaf
	Fails    bool     `json:",omitempty"`
	Children []*Node  `json:",omitempty"`
}

// Row is a statement, and what it changes.
type Row struct{ Text, Note string }

func (r Row) String() string { return strings.TrimSpace(r.Text + "    " + r.Note) }

func (n *Node) lines() (lines []string) {
	for _, row := range n.Rows {
		lines = append(lines, row.String())
	}
	return append(lines, n.End...)
}

// IR shows the code of a function.
func IR(f *ir.Func) View { return View{Text: f.Text(), Blocks: f.Body().Blocks} }

//go:embed view.html
var pageSource string

// HTML writes one page that needs no other file.
func HTML(out io.Writer, views []View) error {
	return template.Must(template.New("").Parse(pageSource)).Execute(out, views)
}

// Dot writes a Graphviz graph for each view. One that is neither a tree nor a graph is a single box.
func Dot(out io.Writer, views []View) error {
	var g graph
	for _, v := range views {
		fmt.Fprintf(&g, "digraph {\n\tlabel=%s; labelloc=t\n\tnode [shape=box, fontname=monospace]; edge [fontname=monospace]\n", quoted(v.Title, v.Caption))
		switch {
		case v.Root != nil:
			g.tree(v.Root)
		case v.Blocks != nil:
			g.blocks(v.Blocks)
		default:
			fmt.Fprintf(&g, "\ttext [label=%s]\n", quoted(strings.Split(v.Text, "\n")...))
		}
		g.WriteString("}\n")
	}
	_, err := io.WriteString(out, g.String())
	return err
}

type graph struct {
	strings.Builder
	nodes int
}

func (g *graph) tree(n *Node) (id int) {
	id, style := g.nodes, ""
	if g.nodes++; n.Fails {
		style = ", color=red, penwidth=2"
	}
	fmt.Fprintf(g, "\tn%d [label=%s%s]\n", id, quoted(append([]string{n.Label, n.Note}, n.lines()...)...), style)
	for _, child := range n.Children {
		fmt.Fprintf(g, "\tn%d -> n%d\n", id, g.tree(child))
	}
	return id
}

func (g *graph) blocks(blocks []*ir.Block) {
	for _, b := range blocks {
		lines := []string{b.String() + ":"}
		for i := range b.Instrs {
			lines = append(lines, clip(b.Instrs[i].String()))
		}
		fmt.Fprintf(g, "\t%s [label=%s]\n", b, quoted(lines...))
		for i, next := range b.Next {
			if fmt.Fprintf(g, "\t%s -> %s", b, next); len(b.Next) == 2 {
				fmt.Fprintf(g, " [label=%t]", i == 0)
			}
			g.WriteByte('\n')
		}
		if b.Handler != nil {
			fmt.Fprintf(g, "\t%s -> %s [style=dashed]\n", b, b.Handler)
		}
	}
}

// Graphviz reads escapes and character entities in a label.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\t", "    ", "\n", " ", "\r", "", "\x00", "")

// quoted is a label of left-aligned lines.
func quoted(lines ...string) string {
	var text strings.Builder
	for _, line := range lines {
		if line != "" {
			text.WriteString(dotEscapes.Replace(strings.ToValidUTF8(line, "\ufffd")) + `\l`)
		}
	}
	return `"` + text.String() + `"`
}
