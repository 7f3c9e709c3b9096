package seeds

import (
	"go/ast"
	"math/rand/v2"
	"regexp/syntax"
	"strings"
)

const matchesPerPattern = 8

// matches makes up texts that a file's constant regular expressions match.
func matches(file *ast.File) (texts []string) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range ast.Preorder(file) {
		call, ok := n.(*ast.CallExpr)
		if !ok || len(call.Args) != 1 {
			continue
		}
		if name, ok := call.Fun.(*ast.SelectorExpr); !ok || !strings.HasSuffix(name.Sel.Name, "Compile") {
			continue
		}
		if pattern, err := syntax.Parse(strings.Join(literals(call.Args[0]), ""), syntax.Perl); err == nil {
			for i := range matchesPerPattern {
				m := matcher{Rand: random, repeats: [...]int{1, 2, 3, 24}[i%4]}
				m.write(pattern)
				texts = append(texts, m.text.String())
			}
		}
	}
	return texts
}

type matcher struct {
	*rand.Rand
	repeats int // of what may repeat without bound
	text    strings.Builder
}

func (m *matcher) write(re *syntax.Regexp) {
	times := 1
	switch re.Op {
	case syntax.OpLiteral:
		m.text.WriteString(string(re.Rune))
	case syntax.OpCharClass:
		if len(re.Rune) > 0 {
			bounds := re.Rune[2*m.IntN(len(re.Rune)/2):]
			m.text.WriteRune(min(max('a', bounds[0]), bounds[1]))
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		m.text.WriteByte('a')
	case syntax.OpAlternate:
		m.write(re.Sub[m.IntN(len(re.Sub))])
		return
	case syntax.OpQuest:
		times = m.IntN(2)
	case syntax.OpStar:
		times = m.IntN(2) * m.repeats
	case syntax.OpPlus:
		times = m.repeats
	case syntax.OpRepeat:
		times = re.Min + m.IntN(max(re.Max-re.Min, 0)+1)
	}
	for ; times > 0 && m.text.Len() < maxText; times-- {
		for _, part := range re.Sub {
			m.write(part)
		}
	}
}
