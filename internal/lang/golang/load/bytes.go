package load

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"
)

// Generated code embeds whole files as []byte{0x1f, 0x8b, ...}. Each element costs go/types and go/ssa a kilobyte and
// some microseconds, in work that nothing can interrupt. So a long list is blanked before the file is parsed, and
// then becomes []byte("\x1f\x8b...")[:n:n], which means the same.

// leastPacked is the fewest elements for which that is done.
const leastPacked = 1 << 14

// longByteList finds the files that are worth scanning.
var longByteList = regexp.MustCompile(`\[\](?:byte|uint8)\{\s*\d`)

// A byteList is the elements of a literal, and the offsets of its braces.
type byteList struct {
	left, right int
	elements    []byte
}

// parsePackingBytes parses a file, whose source it overwrites, and returns how many bytes of it were packed.
func parsePackingBytes(fset *token.FileSet, name string, src []byte, mode parser.Mode) (*ast.File, int, error) {
	lists, packed := map[int]byteList{}, 0
	for _, list := range findByteLists(src) {
		lists[list.left] = list
		packed += list.right - list.left
		for i := list.left + 1; i < list.right; i++ {
			if src[i] != '\n' {
				src[i] = ' '
			}
		}
	}
	file, err := parser.ParseFile(fset, name, src, mode)
	if err != nil || packed == 0 {
		return file, 0, err
	}
	astutil.Apply(file, nil, func(c *astutil.Cursor) bool {
		if literal, ok := c.Node().(*ast.CompositeLit); ok {
			if list, ok := lists[fset.File(file.Package).Offset(literal.Lbrace)]; ok {
				c.Replace(list.conversion(literal))
			}
		}
		return true
	})
	return file, packed, nil
}

func (l byteList) conversion(literal *ast.CompositeLit) ast.Expr {
	constant := func(kind token.Token, value string) ast.Expr {
		return &ast.BasicLit{ValuePos: literal.Lbrace, ValueEnd: literal.Rbrace, Kind: kind, Value: value}
	}
	text, length := constant(token.STRING, strconv.Quote(string(l.elements))), strconv.Itoa(len(l.elements))
	call := &ast.CallExpr{Fun: literal.Type, Lparen: literal.Lbrace, Args: []ast.Expr{text}, Rparen: literal.Rbrace}
	return &ast.SliceExpr{
		X:      call,
		Lbrack: literal.Rbrace, Rbrack: literal.Rbrace,
		High: constant(token.INT, length), Max: constant(token.INT, length), Slice3: true,
	}
}

// findByteLists gives the long literals of type []byte that hold only numbers, and whose address is not taken.
func findByteLists(src []byte) (lists []byteList) {
	if len(src) < 2*leastPacked || !longByteList.Match(src) {
		return nil
	}
	file := token.NewFileSet().AddFile("", -1, len(src))
	var s scanner.Scanner
	s.Init(file, src, nil, scanner.ScanComments)
	var before [5]token.Token // the latest last
	var name string
	for pos, tok, text := s.Scan(); tok != token.EOF; pos, tok, text = s.Scan() {
		if tok == token.LBRACE && (name == "byte" || name == "uint8") && endsInSliceType(before) {
			if elements, end := scanBytes(&s); len(elements) >= leastPacked {
				lists = append(lists, byteList{file.Offset(pos), file.Offset(end), elements})
			}
		}
		copy(before[:], before[1:])
		before[len(before)-1], name = tok, text
	}
	return lists
}

// endsInSliceType reports whether some tokens end in []T, at a place where any expression may stand.
func endsInSliceType(tokens [5]token.Token) bool {
	if [3]token.Token(tokens[2:]) != [3]token.Token{token.LBRACK, token.RBRACK, token.IDENT} {
		return false
	}
	switch tokens[1] {
	case token.ASSIGN, token.DEFINE, token.COLON, token.COMMA, token.RETURN:
		return true
	}
	return tokens[1] == token.LPAREN && tokens[0] == token.IDENT
}

// scanBytes reads up to a closing brace. It returns nothing if it meets more than numbers, commas and comments.
func scanBytes(s *scanner.Scanner) (elements []byte, end token.Pos) {
	for wantsNumber := true; ; {
		switch pos, tok, text := s.Scan(); {
		case tok == token.RBRACE:
			return elements, pos
		case tok == token.COMMENT && !isDirective(text):
		case tok == token.COMMA && !wantsNumber:
			wantsNumber = true
		case tok == token.INT && wantsNumber:
			number, err := strconv.ParseUint(text, 0, 8)
			if err != nil {
				return nil, token.NoPos
			}
			elements, wantsNumber = append(elements, byte(number)), false
		default:
			return nil, token.NoPos
		}
	}
}

var directive = regexp.MustCompile(`^/[/*](line |[a-z]+:)`)

func isDirective(comment string) bool { return directive.MatchString(comment) }

// redefinesElements reports whether a package gives its own meaning to a name that packing relies on.
func redefinesElements(info *types.Info) bool {
	for id, object := range info.Defs {
		if _, isType := object.(*types.TypeName); elementBytes[id.Name] > 0 && (isType || object != nil && object.Parent() == object.Pkg().Scope()) {
			return true
		}
	}
	return false
}

// checkUnpacked parses and checks the files of a node again, as they are written.
func (g *graph) checkUnpacked(n *node) (messages []string) {
	n.packed = false
	n.literal = true
	for i, name := range n.sources {
		parsed := g.parseFile(n, name)
		if parsed.err != nil {
			return syntaxMessages(g.dir, parsed.err)
		}
		n.Files[i] = parsed.syntax
	}
	return g.checkNode(n)
}
