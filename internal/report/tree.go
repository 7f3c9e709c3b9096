package report

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/check"
)

// Tree draws a memoization tree as text.
func Tree(t *check.Tree) string {
	if t.Unfinished {
		return "unfinished: the function has too many paths for this --timeout\n"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s over %s; %s, %d when expanded", plural(t.Paths, "path"), plural(t.Shapes, "input shape"), plural(t.Nodes, "node"), t.Expanded)
	if t.Depth > 0 {
		fmt.Fprintf(&out, "; bounded at depth %d", t.Depth)
	}
	fmt.Fprintf(&out, "\n%s\n", t.Root.Label)
	drawBelow(&out, t.Root, "")
	return out.String()
}

func drawBelow(out *strings.Builder, b *check.Branch, indent string) {
	if b.End != "" {
		fmt.Fprintf(out, "%s%s\n", indent, b.End)
	}
	for _, pair := range b.Pairs {
		fmt.Fprintf(out, "%s  when %s", indent, conjunction(pair.Path))
		if len(pair.Heap) > 0 {
			fmt.Fprintf(out, "; heap %s", conjunction(pair.Heap))
		}
		out.WriteByte('\n')
	}
	if b.MorePairs {
		fmt.Fprintf(out, "%s  and in more shapes\n", indent)
	}
	for i, child := range b.Children {
		joint, below := "├─ ", "│  "
		if i == len(b.Children)-1 {
			joint, below = "└─ ", "   "
		}
		if len(indent) > maxText {
			below = "" // a long run of choices would march off the screen
		}
		fmt.Fprintf(out, "%s%s%s\n", indent, joint, clip(child.Label))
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
