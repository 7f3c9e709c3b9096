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

//cosym:model crypto/internal/fips140/subtle.XORBytes
func xorBytes(dst, x, y []byte) int {
	n := min(len(x), len(y))
	if n == 0 {
		return 0
	} else if n > len(dst) || overlap(dst[:n], x[:n]) && &dst[0] != &x[0] || overlap(dst[:n], y[:n]) && &dst[0] != &y[0] {
		unmodelled("a call that XORBytes rejects")
	}
	for i := range n {
		dst[i] = x[i] ^ y[i]
	}
	return n
}
