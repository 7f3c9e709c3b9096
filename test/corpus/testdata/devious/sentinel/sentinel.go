package sentinel

import (
	"io"
)

func EndOfInput(r io.ByteReader) bool {
	if r == nil {
		return false
	}
	for i := 0; i < 10; i++ {
		if _, err := r.ReadByte(); err != nil {
			return i > 0 && err == io.EOF
		}
	}
	return false
}
