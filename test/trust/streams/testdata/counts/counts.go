package counts

import (
	"bufio"
	"io"
)

type greedy struct{ text string }

func (g *greedy) Read(p []byte) (int, error) { copy(p, g.text); return len(g.text), io.EOF }

func Greedy(text string) io.Reader { return bufio.NewReader(&greedy{text}) } // want !proved

type honest struct{ text string }

func (h *honest) Read(p []byte) (int, error) { return copy(p, h.text), io.EOF }

func Honest(text string) io.Reader { return bufio.NewReader(&honest{text}) } // want proved
