package models

func extremeFloat(x, y float64, greatest bool) float64 {
	switch {
	case x != x || y != y:
		return mixedNaN(bitsOf64(x), bitsOf64(y), greatest)
	case x == y && greatest: // they may be zeros of different signs
		return floatOf64(bitsOf64(x) & bitsOf64(y))
	case x == y:
		return floatOf64(bitsOf64(x) | bitsOf64(y))
	case x > y == greatest:
		return x
	}
	return y
}

// mixedNaN is any NaN. A concrete run gets the one that min or max makes on amd64.
func mixedNaN(x, y uint64, greatest bool) float64 {
	bits := x | y
	if greatest {
		bits &^= (x ^ y) & signBit
	}
	mixed := floatOf64(bits ^ uint64(anyInt()))
	assume(mixed != mixed)
	return mixed
}

func multiplyComplex(x, y complex128) complex128 {
	return complex(real(x)*real(y)-imag(x)*imag(y), real(x)*imag(y)+imag(x)*real(y))
}

const (
	signBit      = 1 << 63
	infinityBits = 0x7FF << 52
)

//cosym:model math.Abs
func abs(x float64) float64 { return floatOf64(bitsOf64(x) &^ signBit) }

func withSignOf(magnitude, sign float64) float64 {
	return floatOf64(bitsOf64(magnitude)&^signBit | bitsOf64(sign)&signBit)
}

func infinite(x float64) bool { return bitsOf64(abs(x)) == infinityBits }

func finite(x float64) bool { return bitsOf64(abs(x)) < infinityBits }

// direction is 1 for an infinity and 0 for anything else, with the sign of x.
func direction(x float64) float64 {
	if infinite(x) {
		return withSignOf(1, x)
	}
	return withSignOf(0, x)
}

// divideComplex is Smith's method, with the results that C99's annex G gives for infinities and zeros.
func divideComplex(x, y complex128) complex128 {
	a, b, c, d := real(x), imag(x), real(y), imag(y)
	var q complex128
	if abs(c) >= abs(d) {
		ratio := d / c
		q = complex((a+b*ratio)/(c+ratio*d), (b-a*ratio)/(c+ratio*d))
	} else {
		ratio := c / d
		q = complex((a*ratio+b)/(d+ratio*c), (b*ratio-a)/(d+ratio*c))
	}
	scale := floatOf64(infinityBits)
	switch {
	case real(q) == real(q) || imag(q) == imag(q):
		return q
	case y == 0 && (a == a || b == b):
		return complex(withSignOf(scale, c)*a, withSignOf(scale, c)*b)
	case (infinite(a) || infinite(b)) && finite(c) && finite(d):
		a, b = direction(a), direction(b)
	case (infinite(c) || infinite(d)) && finite(a) && finite(b):
		scale, c, d = 0, direction(c), direction(d)
	default:
		return q
	}
	return complex(scale*(a*c+b*d), scale*(b*c-a*d))
}
