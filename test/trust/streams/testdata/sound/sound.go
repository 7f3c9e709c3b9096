package sound

import (
	"io"
	"os"
)

type Log struct{ w io.Writer }

func NewLog(verbose bool) *Log {
	var extra io.Writer
	if verbose {
		extra = os.Stderr
	}
	if extra != nil {
		return &Log{io.MultiWriter(io.Discard, extra)}
	}
	return &Log{io.MultiWriter(io.Discard)}
}

func (l *Log) Say(p []byte) { // want proved
	if l.w != nil {
		l.w.Write(p)
	}
}
