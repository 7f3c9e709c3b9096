package load

import (
	"bytes"
	"slices"
	"strings"
)

// Standard packages that are made of system calls, assembly and unsafe memory
// access, so that interpreting their bodies would decide nothing.
var (
	strippedTrees = []string{
		"runtime", "os", "syscall",
		"internal/runtime", "internal/syscall", "internal/coverage", "internal/trace",
	}
	strippedPackages = []string{
		"net", "plugin", "reflect",
		"internal/bisect", "internal/fmtsort", "internal/godebug", "internal/godebugs", "internal/poll",
		"internal/reflectlite", "internal/routebsd", "internal/synctest", "internal/testlog",
	}
)

func neverInterpreted(path string) bool {
	return slices.Contains(strippedPackages, path) || slices.ContainsFunc(strippedTrees, func(root string) bool {
		rest, ok := strings.CutPrefix(path, root)
		return ok && (rest == "" || rest[0] == '/')
	})
}

// dropBodies removes function bodies and line comments from gofmt-formatted
// source, in place, and keeps every line number. Skipping them here is several
// times cheaper than parsing them.
func dropBodies(src []byte) []byte {
	out := src[:0]
	depth, inFunc := 0, false
	for i := 0; i < len(src); {
		end := i + 1
		switch src[i] {
		case '/', '"', '\'', '`':
			end = skipOpaque(src, i)
			if bytes.HasPrefix(src[i:], []byte("//")) && !bytes.HasPrefix(src[i:], []byte("//go:build")) {
				i = end
				continue
			}
		case '\n':
			if depth == 0 {
				inFunc = bytes.HasPrefix(src[end:], []byte("func "))
			}
		case '{':
			if inFunc && depth == 0 && !endsInTypeKeyword(out) {
				end = skipBlock(src, i)
				for range bytes.Count(src[i:end], []byte("\n")) {
					out = append(out, '\n')
				}
				i = end
				continue
			}
			depth++
		case '(', '[':
			depth++
		case ')', ']', '}':
			depth--
		}
		out = append(out, src[i:end]...)
		i = end
	}
	return out
}

func endsInTypeKeyword(src []byte) bool {
	src = bytes.TrimRight(src, " ")
	word := src[bytes.LastIndexAny(src, " *])")+1:]
	return string(word) == "struct" || string(word) == "interface"
}

// skipBlock returns the offset after the brace that closes the one at src[i].
func skipBlock(src []byte, i int) int {
	for depth := 0; i < len(src); i++ {
		switch src[i] {
		case '/', '"', '\'', '`':
			i = skipOpaque(src, i) - 1
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(src)
}

// skipOpaque returns the offset after the comment, literal or division sign at
// src[i]. The newline is not part of a line comment.
func skipOpaque(src []byte, i int) int {
	find := func(from int, closer string, keep int) int {
		if n := bytes.Index(src[from:], []byte(closer)); n >= 0 {
			return from + n + keep
		}
		return len(src)
	}
	switch {
	case bytes.HasPrefix(src[i:], []byte("//")):
		return find(i+2, "\n", 0)
	case bytes.HasPrefix(src[i:], []byte("/*")):
		return find(i+2, "*/", 2)
	case src[i] == '/':
		return i + 1
	case src[i] == '`':
		return find(i+1, "`", 1)
	}
	for j := i + 1; j < len(src); j++ {
		switch src[j] {
		case '\\':
			j++
		case src[i]:
			return j + 1
		}
	}
	return len(src)
}
