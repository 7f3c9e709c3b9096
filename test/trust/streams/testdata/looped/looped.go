package looped

import "io"

func Read(limits []int64) ([]byte, error) { // want !proved
	var r io.Reader
	for _, n := range limits {
		r = io.LimitReader(r, n)
	}
	if r == nil {
		return nil, nil
	}
	return io.ReadAll(r)
}
