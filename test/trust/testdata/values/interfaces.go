package values

import (
	"io"
	"net/http"
	"os"
	"strings"
)

type Getter interface{ Get() int }

func TypedNil(name string) Getter { return counters[name] } // want bug

func Checked(name string) Getter { // want proved
	if c := counters[name]; c != nil {
		return c
	}
	return nil
}

func Listed(name string) []Getter { return []Getter{counters[name]} } // want !proved

func Open(name string) (io.ReadCloser, error) { return os.Open(name) } // want proved

func Output() io.Writer { return os.Stdout } // want proved

func NoHandler() http.Handler { return http.HandlerFunc(nil) } // want bug

type closer struct{ io.Closer }

func NoCloser() io.Closer { return closer{} } // want !proved

func Closer() io.Closer { return &closer{io.NopCloser(strings.NewReader(""))} } // want proved

func NoStream() io.Reader { return io.LimitReader(nil, 3) } // want bug

func Stream() io.Reader { return io.LimitReader(strings.NewReader("text"), 3) } // want proved

func NoStatus() http.Handler { return http.RedirectHandler("/a", 30) } // want !proved

func Moved() http.Handler { return http.RedirectHandler("/a", http.StatusFound) } // want proved
