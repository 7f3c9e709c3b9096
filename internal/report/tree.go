package report

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/explain"
	"cosym/internal/ir"
)

// Tree draws an execution tree.
func (s Sources) Tree(t *explain.Tree) View {
	if t.Unfinished {
		return View{Text: "unfinished: the function has too many paths for this --timeout\n"}
	}
	caption := fmt.Sprintf("%s over %s; %s, %d when expanded", plural(t.Paths, "path"), plural(t.Shapes, "input shape"), plural(t.Nodes, "node"), t.Expanded)
	if t.Depth > 0 {
		caption += fmt.Sprintf("; bounded at depth %d", t.Depth)
	}
	root := s.node(t.Root)
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n", caption, root.Label)
	drawBelow(&out, root, "")
	return View{Text: out.String(), Caption: caption, Root: root}
}

func (s Sources) line(at ir.Position) string {
	if before, after, ok := s.Split(at); ok {
		return fmt.Sprintf("%d: %s", at.Line, clip(oneLine(strings.Join(strings.Fields(before+after), " "))))
	}
	return at.Short()
}

func (s Sources) node(b *explain.Branch) *Node {
	n := &Node{Label: clip(b.Label), Note: changeText(b.Change), Fails: b.Fails}
	for _, statement := range b.Statements {
		n.Rows = append(n.Rows, Row{s.line(statement.Position), changeText(statement.Change)})
	}
	if b.End != "" {
		n.End = append(n.End, clip(strings.TrimSpace(b.End+" "+strings.Join(b.Results, ", "))))
	}
	for _, pair := range b.Pairs {
		text := "  when " + conjunction(pair.Path)
		if len(pair.Heap) > 0 {
			text += "; heap " + conjunction(pair.Heap)
		}
		n.End = append(n.End, text)
	}
	if b.MorePairs {
		n.End = append(n.End, "  and in more shapes")
	}
	if len(b.Final) > 0 {
		n.End = append(n.End, "  store "+storeText(b.Final))
	}
	for _, child := range b.Children {
		n.Children = append(n.Children, s.node(child))
	}
	return n
}

func changeText(c explain.Change) string {
	var parts []string
	if len(c.Conditions) > 0 {
		parts = append(parts, "["+conjunction(c.Conditions)+"]")
	}
	if len(c.Store) > 0 {
		parts = append(parts, storeText(c.Store))
	}
	return strings.Join(parts, " ")
}

func storeText(store []explain.Binding) string {
	var parts []string
	for _, b := range store {
		parts = append(parts, b.Name+" ↦ "+b.Value)
	}
	return "{" + clip(strings.Join(parts, ", ")) + "}"
}

func drawBelow(out *strings.Builder, n *Node, indent string) {
	for _, line := range n.lines() {
		fmt.Fprintf(out, "%s%s\n", indent, line)
	}
	for i, child := range n.Children {
		joint, below := "├─ ", "│  "
		if i == len(n.Children)-1 {
			joint, below = "└─ ", "   "
		}
		if len(indent) > maxText {
			below = "" // a long run of choices would march off the screen
		}
		fmt.Fprintf(out, "%s%s%s\n", indent, joint, Row{child.Label, child.Note})
		drawBelow(out, child, indent+below)
	}
}

func conjunction(conditions []string) string {
	if len(conditions) == 0 {
		return "true"
	}
	parts := slices.Clone(conditions)
	for i, part := range parts {
		if len(parts) > 1 && strings.Contains(part, " || ") {
			parts[i] = "(" + part + ")"
		}
	}
	return clip(strings.Join(parts, " && "))
}
