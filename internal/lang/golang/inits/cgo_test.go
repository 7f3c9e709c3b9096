package inits

import (
	"testing"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/load/loadtest"
)

func TestCgoStartup(t *testing.T) {
	for archive, unsafe := range map[string]bool{
		"-- a.c --\nint twice(int x) { return 2*x; }":                 false,
		"-- a.c --\n__attribute__((constructor)) void early(void) {}": true,
		"-- a.go --\n// #cgo LDFLAGS: -lfoo":                          true,
		"-- a.cc --\n":                                                true,
	} {
		if got := cgoStartup(&load.Package{Cgo: true, Dir: loadtest.Write(t, archive)}); (got != "") != unsafe {
			t.Errorf("%q: got %q", archive, got)
		}
	}
}
