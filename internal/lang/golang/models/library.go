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

//cosym:model internal/godebug.New
func newSetting(string) *struct{} { return new(struct{}) }

//cosym:model (*internal/godebug.Setting).Value
func settingValue(*struct{}) string {
	if concrete() && onUnknownMachine {
		unmodelled("a GODEBUG setting")
	}
	return anyString()
}

//cosym:model (*internal/godebug.Setting).IncNonDefault
func countSetting(*struct{}) {}

//cosym:model crypto/md5.block
//cosym:link crypto/md5.blockGeneric
func md5Block(*struct{}, []byte) {}

// boolToByte is an intrinsic of the compiler's, whose body only panics.
//
//cosym:model crypto/internal/constanttime.boolToUint8
func boolToByte(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

//cosym:model math/rand.runtime_rand math/rand/v2.runtime_rand
func drawRandom() uint64 {
	if !trying() {
		unmodelled("a random number")
	}
	return unknownBits()
}
