package models

// span has the words of a slice of scalars.
type span struct {
	array            word
	start, length, _ int
	_                bool
}

//cosym:model crypto/internal/fips140/alias.AnyOverlap
func overlap(x, y []byte) bool {
	a, b := recast[span](x), recast[span](y)
	return a.length > 0 && b.length > 0 && a.array == b.array && a.start < b.start+b.length && b.start < a.start+a.length
}

// xorBytes is assembly, whose caller has checked the lengths.
//
//cosym:model crypto/internal/fips140/subtle.xorBytes
func xorBytes(dst, x, y *byte, n int) {
	run := func(start *byte) []byte {
		first := recast[struct {
			array word
			start int
		}](start)
		return recast[[]byte](span{array: first.array, start: first.start, length: n})
	}
	for i, c := range run(x) {
		run(dst)[i] = c ^ run(y)[i]
	}
}
