package models

import "strconv"

func numberError(text string) error {
	err := libraryError()
	if err == nil {
		assume(text != "")
		return nil
	}
	return &strconv.NumError{Func: anyString(), Num: text, Err: err}
}

// withinDigits bounds a number of base 10 by the length of its text, which is often short and fixed.
func withinDigits(text string, n int64) {
	if known(len(text)) && len(text) < 10 {
		limit := int64(1)
		for range len(text) {
			limit *= 10
		}
		assume(-limit/10 <= n && n < limit)
	}
}

//cosym:promise strconv.Atoi
func parsesDecimal(text string, n int) (bool, int, error) {
	withinDigits(text, int64(n))
	return true, n, numberError(text)
}

//cosym:promise strconv.ParseInt
func parsesSigned(text string, base, bits int, n int64) (bool, int64, error) {
	if 0 < bits && bits < 64 {
		assume(-1<<(bits-1) <= n && n < 1<<(bits-1))
	}
	if base == 10 {
		withinDigits(text, n)
	}
	return true, n, numberError(text)
}

//cosym:promise strconv.ParseUint
func parsesUnsigned(text string, _, bits int, n uint64) (bool, uint64, error) {
	if 0 < bits && bits < 64 {
		assume(n < 1<<bits)
	}
	return true, n, numberError(text)
}

//cosym:promise strconv.ParseFloat
func parsesFloat(text string, _ int, x float64) (bool, float64, error) {
	return true, x, numberError(text)
}

//cosym:promise strconv.Itoa
func formatsDecimal(_ int, text string) { assume(0 < len(text) && len(text) <= maxDigits) }

//cosym:promise strconv: FormatInt FormatUint
func formatsInteger(_ int64, base int, text string) bool {
	assume(0 < len(text) && len(text) <= 65 && (base < 10 || len(text) <= maxDigits))
	return 2 <= base && base <= 36
}

//cosym:promise strconv.FormatFloat
func formatsFloat(_ float64, _ byte, precision, bits int, text string) bool {
	assume(text != "")
	return (bits == 32 || bits == 64) && precision < 1<<32
}

//cosym:promise strconv: AppendInt AppendUint
func appendsInteger(b []byte, n int64, base int) (bool, []byte) {
	text := anyString()
	if !formatsInteger(n, base, text) {
		return false, nil
	}
	return true, appendInSteps(b, text)
}

// appendInSteps may fill the spare capacity before it finds that too small.
func appendInSteps(b []byte, text string) []byte {
	copy(b[len(b):cap(b)], anyString())
	return append(b, text...)
}

//cosym:promise strconv.AppendFloat
func appendsFloat(b []byte, x float64, form byte, precision, bits int) (bool, []byte) {
	text := anyString()
	if !formatsFloat(x, form, precision, bits, text) {
		return false, nil
	}
	return true, appendInSteps(b, text)
}

//cosym:promise strconv: AppendQuote AppendQuoteToASCII
func appendsQuoted(b []byte, s string) (bool, []byte) {
	text := anyString()
	assume(len(text) >= len(s)+2)
	return true, appendInSteps(b, text)
}
