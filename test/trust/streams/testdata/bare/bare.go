package bare

import (
	"io"
	"io/fs"
	"strings"
)

type Input struct{ r io.Reader }

func Plain(text string) *Input { return &Input{strings.NewReader(text)} }

func Limited(n int64) *Input { return &Input{&io.LimitedReader{N: n}} }

func (in *Input) Some(p []byte) { in.r.Read(p) } // want !proved

func NoCause(path string) error { return &fs.PathError{Op: "open", Path: path} } // want !proved

func Cause(path string) error { return &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist} } // want proved
