package project

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Fate is what became of a file that cosym was to write.
type Fate string

// The fates.
const (
	Written   Fate = "wrote"
	Unchanged Fate = "unchanged"
	Edited    Fate = "it has been edited"
	Foreign   Fate = "cosym did not write it"
)

const (
	notice = " Written by cosym test, which replaces this file until you edit it.\n"
	seal   = " cosym:sum "
)

// WriteGenerated writes a file, with a checksum in a line comment. It replaces only a file whose own checksum still holds.
// With no way to start a comment, a file is written once, and is the user's from then on.
func WriteGenerated(path string, content []byte, comment string) (Fate, error) {
	if comment != "" {
		content = fmt.Appendf(nil, "%s%s%[1]s%[3]s%[4]s\n\n%[5]s", comment, notice, seal, checksum([]byte(comment+notice), []byte("\n"), content), content)
	}
	old, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Written, errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), create(path, content))
	} else if err != nil {
		return "", err
	}
	// Checking a file out may have changed these.
	old = bytes.ReplaceAll(bytes.TrimPrefix(old, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	before, rest, sealed := bytes.Cut(old, []byte(comment+seal))
	sum, after, _ := bytes.Cut(rest, []byte("\n"))
	switch {
	case comment == "" || bytes.Equal(old, content):
		return Unchanged, nil
	case !sealed || isLink(path): // what a link leads to was written for another place
		return Foreign, nil
	case string(sum) != checksum(before, after):
		return Edited, nil
	}
	return Written, os.WriteFile(path, content, 0o666)
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// create follows no link, and replaces nothing that has appeared meanwhile.
func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}

func checksum(parts ...[]byte) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(bytes.Join(parts, nil)))
}
