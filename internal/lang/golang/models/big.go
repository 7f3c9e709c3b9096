package models

import "math/big"

//cosym:promise readonly (*math/big.Int): String! Cmp CmpAbs BitLen Bytes IsInt64 IsUint64 Int64 Uint64 Float64 MarshalText!
//cosym:promise readonly (*math/big.Rat): String RatString Cmp Float64 FloatString

// computes gives the receiver any value. Its old digits, which only Bits shows, may be overwritten.
//
//cosym:promise nonnil (*math/big.Int): Add Sub Mul Neg Abs Set SetBytes
func computes(z *big.Int) (bool, *big.Int) {
	forgetPrivate(z)
	return true, z
}

//cosym:promise nonnil (*math/big.Int): Not Rsh
func movesBits(z, x *big.Int) (bool, *big.Int) { return joinsBits(z, x, x) }

//cosym:promise nonnil (*math/big.Int): And Or Xor AndNot
func joinsBits(z, x, y *big.Int) (bool, *big.Int) {
	if maySignZero() && (isMinusZero(x) || isMinusZero(y)) {
		return false, nil
	}
	return computes(z)
}

func isMinusZero(x *big.Int) bool { return *inner[bool](x, "neg") && x.Sign() == 0 }

// maySignZero reports whether a decoder may leave the program a zero with a sign, which has no two's complement.
func maySignZero() bool { return false }

//cosym:promise nonnil (*math/big.Int).SetString
func parsesBig(z *big.Int, _ string, base int) (bool, *big.Int, bool) {
	if base != 0 && (base < 2 || base > big.MaxBase) {
		return false, nil, false
	} else if forgetPrivate(z); anyBool() {
		return true, nil, false
	}
	return true, z, true
}

//cosym:promise (*math/big.Int).Text!
func formatsBig(_ *big.Int, base int, text string) bool {
	assume(text != "")
	return 2 <= base && base <= big.MaxBase
}

//cosym:promise nonnil (*math/big.Int): Quo Rem Div Mod
func divides(z, _, divisor *big.Int) (bool, *big.Int) {
	if divisor.Sign() == 0 {
		return false, nil
	}
	return computes(z)
}

//cosym:promise nonnil (*math/big.Int): QuoRem DivMod
func dividesWithRest(z, _, divisor, rest *big.Int) (bool, *big.Int, *big.Int) {
	if divisor.Sign() == 0 {
		return false, nil, nil
	}
	forgetPrivate(z)
	forgetPrivate(rest)
	return true, z, rest
}

// raises knows that, with no modulus, a power of a number other than zero is not zero.
//
//cosym:promise nonnil (*math/big.Int).Exp!
func raises(z, base, power, modulus *big.Int) (bool, *big.Int) {
	if z == nil || base == nil || power == nil || modulus != nil {
		return false, nil
	}
	zero := base.Sign() == 0
	forgetPrivate(z)
	assume(zero || z.Sign() != 0)
	return true, z
}
