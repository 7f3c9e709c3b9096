package models

import "unsafe"

//cosym:model internal/abi.NoEscape
func noEscape(p unsafe.Pointer) unsafe.Pointer { return p }

// promiseCount is what io.Reader promises about its result.
func promiseCount(length, n int, _ error) { assume(0 <= n && n <= length) }

// promiseWholeCount is what io.Writer and io.ReaderAt do.
func promiseWholeCount(length, n int, err error) {
	assume(0 <= n && n <= length && (n == length || err != nil))
}

//cosym:model errors.Is
func errorIs(err, target error) bool {
	if err == nil || target == nil {
		return err == target
	}
	return errorIsIn(err, target, isComparable(target))
}

//cosym:link errors.is
func errorIsIn(err, target error, targetComparable bool) bool { return false }
