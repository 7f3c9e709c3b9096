package boxed

import (
	"compress/gzip"
	"io"
	"strings"
)

type Input struct{ r io.Reader }

func Plain(text string) *Input { return &Input{strings.NewReader(text)} }

func Packed(text string) *Input {
	z, _ := gzip.NewReader(strings.NewReader(text))
	return &Input{z}
}

func (in *Input) Some(p []byte) { in.r.Read(p) } // want !proved
