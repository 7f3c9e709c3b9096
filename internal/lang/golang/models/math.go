package models

// Assembly in math and math/big has portable Go beside it.

//cosym:model math.archMax
//cosym:link math.max
func archMax(x, y float64) float64 { return 0 }

//cosym:model math.archMin
//cosym:link math.min
func archMin(x, y float64) float64 { return 0 }

// roughly is for assembly that may round otherwise than the portable code, so that no proof may rely on the result.
func roughly(portable func(x, y float64) float64, x, y float64) float64 {
	if !concrete() {
		return anyFloat()
	} else if onUnknownMachine {
		unmodelled("assembly in package math")
	}
	return portable(x, y)
}

//cosym:link math.exp
func portableExp(x float64) float64 { return 0 }

//cosym:link math.exp2
func portableExp2(x float64) float64 { return 0 }

//cosym:link math.log
func portableLog(x float64) float64 { return 0 }

//cosym:link math.hypot
func portableHypot(x, y float64) float64 { return 0 }

//cosym:model math.archExp
func archExp(x float64) float64 {
	return roughly(func(x, _ float64) float64 { return portableExp(x) }, x, 0)
}

//cosym:model math.archExp2
func archExp2(x float64) float64 {
	return roughly(func(x, _ float64) float64 { return portableExp2(x) }, x, 0)
}

//cosym:model math.archLog
func archLog(x float64) float64 {
	return roughly(func(x, _ float64) float64 { return portableLog(x) }, x, 0)
}

//cosym:model math.archHypot
func archHypot(x, y float64) float64 { return roughly(portableHypot, x, y) }

//cosym:model math/bits.overflowError
func overflowError() error { return runtimeError("integer overflow") }

//cosym:model math/bits.divideError
func divideError() error { return runtimeError("integer divide by zero") }

//cosym:model math/big.addVV
//cosym:link math/big.addVV_g
func addVectors(z, x, y []uint) uint { return 0 }

//cosym:model math/big.subVV
//cosym:link math/big.subVV_g
func subtractVectors(z, x, y []uint) uint { return 0 }

//cosym:model math/big.lshVU
//cosym:link math/big.lshVU_g
func shiftVectorLeft(z, x []uint, count uint) uint { return 0 }

//cosym:model math/big.rshVU
//cosym:link math/big.rshVU_g
func shiftVectorRight(z, x []uint, count uint) uint { return 0 }

//cosym:model math/big.mulAddVWW
//cosym:link math/big.mulAddVWW_g
func scaleVector(z, x []uint, factor, carry uint) uint { return 0 }

//cosym:model math/big.addMulVVWW
//cosym:link math/big.addMulVVWW_g
func addScaledVector(z, x, y []uint, factor, carry uint) uint { return 0 }
