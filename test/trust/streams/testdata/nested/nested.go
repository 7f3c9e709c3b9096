package nested

import (
	"io"
	"io/fs"
	"net/http"
)

func Static() http.Handler { // want !proved
	var files fs.FS
	return http.FileServer(http.FS(files))
}

type counting struct {
	io.Writer
	n int
}

func Lend(use func(io.Writer)) { // want !proved
	if use != nil {
		use(&counting{})
	}
}
