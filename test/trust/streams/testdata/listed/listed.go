package listed

import (
	"bufio"
	"io"
	"os"
	"strings"
)

type Log struct{ w io.Writer }

func NewLog(verbose bool) *Log {
	all := []io.Writer{io.Discard, nil}
	if verbose {
		all[1] = os.Stderr
	}
	return &Log{io.MultiWriter(all...)}
}

func (l *Log) Say(p []byte) { l.w.Write(p) } // want !proved

func Join(parts []string) io.Reader { // want !proved
	all := make([]io.Reader, len(parts))
	for i, part := range parts {
		if part != "" {
			all[i] = strings.NewReader(part)
		}
	}
	return io.MultiReader(all...)
}

func Buffered(verbose bool) *bufio.Writer { // want !proved
	var w io.Writer
	if verbose {
		w = os.Stderr
	}
	return bufio.NewWriter(w)
}
