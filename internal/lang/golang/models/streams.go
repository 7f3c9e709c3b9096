package models

import "io"

// A promise for a function that reads or writes a stream makes its calls, since the stream may be the program's own.

// drain stands for any number of reads.
func drain(r io.Reader) {
	if isInert(r) {
		_, _ = r.Read(nil) // which fails for a zero File
		return
	}
	for anyBool() {
		stale := []byte(anyString())
		assume(len(stale) > 0)
		n, _ := r.Read(stale)
		checkCount(n, len(stale))
	}
}

// checkCount gives up on a stream of the program's own that breaks its contract, which may make the library panic.
func checkCount(n, length int) {
	if n < 0 || n > length {
		unmodelled("a stream that gives a count beyond its buffer")
	}
}

// isInert reports whether a stream is a file, whose reads change nothing in memory.
func isInert(stream any) bool {
	return stream != nil && known(tagOf(stream)) && typeName(tagOf(stream)) == "*os.File"
}

//cosym:promise io.ReadAll
func readsAll(r io.Reader, content []byte) (bool, []byte, error) {
	drain(r)
	return true, content, anyError()
}

// held is the stream inside a wrapper. One that comes from outside the run was given a stream when it was made, unless the program made it with none.
func held[Wrapper, Stream any](w *Wrapper, stream Stream) Stream {
	if isAsMade(w, stream) {
		assume(any(stream) != nil)
	}
	return stream
}

// isAsMade reports whether a part of an object from outside the run is not one that the run has put there, as Reset does.
func isAsMade[Object, Part any](object *Object, part Part) bool {
	return !known(object) && supplied(object) && !known(part) && !handed(part) && !mayBeEmpty(object)
}

// mayBeEmpty reports whether a wrapper from outside the run may be one that the program has made with no stream.
func mayBeEmpty[Wrapper any](w *Wrapper) bool { return !known(w) && !handed(w) && mayWrapNil(w) }

// mayWrapNil reports whether code outside the standard library may make such an object around a nil stream, or as a zero value.
func mayWrapNil[Wrapper any](*Wrapper) bool { return false }
