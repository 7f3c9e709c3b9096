package wrapped

import (
	"encoding/hex"
	"io"
	"net/http"
	"os"
)

func extra(verbose bool) (w io.Writer) {
	if verbose {
		w = os.Stderr
	}
	return w
}

type Log struct{ w io.Writer }

func NewLog(verbose bool) *Log { return &Log{io.MultiWriter(io.Discard, extra(verbose))} }

func (l *Log) Say(p []byte) { l.w.Write(p) } // want open

type Dump struct{ W io.Writer }

func NewDump(verbose bool) *Dump { return &Dump{hex.NewEncoder(extra(verbose))} } // want !proved

type Site struct{ h http.Handler }

func NewSite() *Site { return &Site{http.StripPrefix("/", nil)} }

func (s *Site) Serve(w http.ResponseWriter, r *http.Request) { s.h.ServeHTTP(w, r) } // want !proved

func Given(w io.Writer, p []byte) { // want proved
	if w != nil {
		w.Write(p)
	}
}
