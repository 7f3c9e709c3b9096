package load

import (
	"cmp"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

// maxMessages is where the compiler gives up too.
const maxMessages = 10

func (n *node) problem() Problem {
	messages := slices.Clone(n.cause.messages)
	if len(messages) > maxMessages {
		messages = append(messages[:maxMessages], "too many errors")
	}
	if n.cause != n {
		messages = slices.Insert(messages, 0, fmt.Sprintf("depends on %s, which does not compile", n.cause.Path))
	}
	return Problem{Package: n.Path, Messages: messages}
}

func syntaxMessages(dir string, err error) []string {
	list, ok := errors.AsType[scanner.ErrorList](err)
	if !ok {
		return []string{err.Error()}
	}
	list.RemoveMultiples()
	var messages []string
	for _, e := range list {
		messages = append(messages, message(dir, e.Pos, "syntax error: "+e.Msg))
	}
	return messages
}

// typeMessages puts errors in source order, each with its continuation lines.
func typeMessages(dir string, errs []types.Error) []string {
	type entry struct {
		at   token.Position
		text string
	}
	var entries []entry
	for _, e := range errs {
		at := e.Fset.Position(e.Pos)
		if more, ok := strings.CutPrefix(e.Msg, "\t"); ok && len(entries) > 0 {
			entries[len(entries)-1].text += "\n\t" + message(dir, at, more)
		} else {
			entries = append(entries, entry{at, message(dir, at, e.Msg)})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.at.Filename, b.at.Filename), cmp.Compare(a.at.Offset, b.at.Offset))
	})
	var messages []string
	for _, e := range entries {
		messages = append(messages, e.text)
	}
	return messages
}

func message(dir string, at token.Position, text string) string {
	if !at.IsValid() {
		return text
	}
	return shorten(dir, at.String()) + ": " + text
}

// shorten makes a position relative to dir if it lies below it.
func shorten(dir, position string) string {
	if dir == "" {
		return position
	}
	return strings.TrimPrefix(position, dir+string(filepath.Separator))
}
