package input

import (
	"math/big"
	"strings"

	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

const maxScale = 28

// decimal is made from the three words of its magnitude, its sign and its scale.
func decimal(t *types.Type, parts ...uint64) *Value {
	v := &Value{Type: t, Constructor: t.Find(".ctor", 5)}
	for i, param := range Params(v.Constructor) {
		v.Args = append(v.Args, &Value{Type: param, Bits: parts[i]})
	}
	return v
}

func decimalLiteral(v *Value) string {
	magnitude := new(big.Int)
	for i := 2; i >= 0; i-- {
		magnitude.Lsh(magnitude, 32).Or(magnitude, new(big.Int).SetUint64(v.Args[i].Bits))
	}
	digits, scale := magnitude.String(), int(v.Args[4].Bits)
	if digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits; scale > 0 {
		digits = digits[:len(digits)-scale] + "." + digits[len(digits)-scale:]
	}
	return strings.Repeat("-", int(v.Args[3].Bits)) + digits + "m"
}

// parseDecimal returns nil for a word that no decimal is exactly.
func parseDecimal(t *types.Type, word string) *Value {
	whole, fraction, _ := strings.Cut(strings.TrimRight(word, "mM"), ".")
	n, ok := new(big.Int).SetString(whole+fraction, 10)
	if !ok || n.BitLen() > 96 || len(fraction) > maxScale {
		return nil
	}
	part := func(i uint) uint64 { return new(big.Int).Rsh(new(big.Int).Abs(n), 32*i).Uint64() & term.I32.Mask() }
	return decimal(t, part(0), part(1), part(2), term.Truth(n.Sign() < 0).Uint(), uint64(len(fraction)))
}
