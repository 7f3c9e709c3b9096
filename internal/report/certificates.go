package report

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"cosym/internal/verdict"
)

// WriteCertificates puts a function's obligations in a folder of its own, in place of those of an earlier run.
func WriteCertificates(dir string, r verdict.Result) error {
	dir = filepath.Join(dir, url.QueryEscape(r.Function))
	name := func(i int) string { return filepath.Join(dir, fmt.Sprintf("%04d.smt2", i+1)) }
	for i := 0; os.Remove(name(i)) == nil; i++ {
	}
	for i, c := range r.Certificates {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name(i), []byte(c.Script), 0o666); err != nil {
			return err
		}
	}
	return nil
}
