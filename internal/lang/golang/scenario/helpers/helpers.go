// Package helpers is code that the tests which cosym writes may need. They get a copy of what they use.
package helpers

import (
	"errors"
	"io"
)

// cosymMessage is the text of an error, or "" for none.
func cosymMessage(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// cosymPanics reports whether a call does.
func cosymPanics(call func()) (panicked bool) {
	returned := false
	defer func() { _, panicked = recover(), !returned }()
	call()
	returned = true
	return false
}

// cosymTake collects a sequence, and stops after limit values unless that is 0.
func cosymTake[T any](seq func(func(T) bool), limit int) (values []T) {
	seq(func(value T) bool {
		values = append(values, value)
		return len(values) != limit
	})
	return values
}

// cosymBrokenReader gives its data a byte at a time, and then an error.
type cosymBrokenReader struct{ data []byte }

func (r *cosymBrokenReader) Read(p []byte) (int, error) {
	if len(r.data) == 0 {
		return 0, errors.New("broken reader")
	}
	n := copy(p, r.data[:1])
	r.data = r.data[n:]
	return n, nil
}

// cosymFullWriter takes only so many bytes.
type cosymFullWriter struct {
	room uint8
	data []byte
}

func (w *cosymFullWriter) Write(p []byte) (int, error) {
	if free := int(w.room) - len(w.data); len(p) > free {
		w.data = append(w.data, p[:free]...)
		return free, io.ErrShortWrite
	}
	w.data = append(w.data, p...)
	return len(p), nil
}

func (w *cosymFullWriter) String() string { return string(w.data) }

// cosymInts can be sorted, and be a heap.
type cosymInts []int

func (s *cosymInts) Len() int { return len(*s) }

func (s *cosymInts) Less(i, j int) bool { return (*s)[i] < (*s)[j] }

func (s *cosymInts) Swap(i, j int) { (*s)[i], (*s)[j] = (*s)[j], (*s)[i] }

func (s *cosymInts) Push(x any) { *s = append(*s, x.(int)) }

func (s *cosymInts) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}

// cosymNumbers has a field of each kind whose size is fixed.
type cosymNumbers struct {
	Bool       bool
	Int8       int8
	Int16      int16
	Int32      int32
	Int64      int64
	Uint8      uint8
	Uint16     uint16
	Uint32     uint32
	Uint64     uint64
	Float32    float32
	Float64    float64
	Complex64  complex64
	Complex128 complex128
	Array      [2]uint16
	_          [1]byte
}

// cosymRecord has fields of the other common kinds.
type cosymRecord struct {
	Name  string
	Count int
	Tags  []string
}
