package models

func unsignedDecimal(n uint64) string {
	if !concrete() {
		return anyString()
	}
	var digits [20]byte
	i := len(digits)
	for first := true; first || n > 0; first, n = false, n/10 {
		i--
		digits[i] = '0' + byte(n%10)
	}
	return string(digits[i:])
}

func decimal(n int64) string {
	if n < 0 {
		return "-" + unsignedDecimal(-uint64(n))
	}
	return unsignedDecimal(uint64(n))
}

//cosym:link internal/strconv.FormatFloat
func formatFloat(f float64, format byte, precision, bits int) string {
	unmodelled("printing a float in a program that imports nothing")
	return ""
}

//cosym:link internal/strconv.FormatComplex
func formatComplex(c complex128, format byte, precision, bits int) string {
	unmodelled("printing a complex number in a program that imports nothing")
	return ""
}

// basicText is how print shows a value of a basic type.
func basicText(value any) string {
	switch v := value.(type) {
	case string:
		return v
	case bool:
		if v {
			return "true"
		}
		return "false"
	case int:
		return decimal(int64(v))
	case int8:
		return decimal(int64(v))
	case int16:
		return decimal(int64(v))
	case int32:
		return decimal(int64(v))
	case int64:
		return decimal(v)
	case uint:
		return unsignedDecimal(uint64(v))
	case uint8:
		return unsignedDecimal(uint64(v))
	case uint16:
		return unsignedDecimal(uint64(v))
	case uint32:
		return unsignedDecimal(uint64(v))
	case uint64:
		return unsignedDecimal(v)
	case uintptr:
		return unsignedDecimal(uint64(v))
	case float32:
		return formatFloat(float64(v), 'g', -1, 32)
	case float64:
		return formatFloat(v, 'g', -1, 64)
	case complex64:
		return formatComplex(complex128(v), 'g', -1, 64)
	case complex128:
		return formatComplex(v, 'g', -1, 128)
	}
	unmodelled("printing an address")
	return ""
}

func printText(text string) { write(2, text) }

func printBasic(value any) { printText(basicText(value)) }

// printAddress can print only nil: other addresses differ from run to run.
func printAddress(isNil bool) {
	if !isNil {
		unmodelled("printing an address")
	}
	printText("0x0")
}

func printSlice(length, capacity int, isNil bool) {
	printText("[" + decimal(int64(length)) + "/" + decimal(int64(capacity)) + "]")
	printAddress(isNil)
}

func printInterface(isNil bool) {
	printText("(")
	printAddress(isNil)
	printText(",0x0)")
}

// printPanic shows the value of a panic as the runtime does.
func printPanic(value any) {
	switch v := value.(type) {
	case error:
		printText(v.Error())
		return
	case interface{ String() string }:
		printText(v.String())
		return
	}
	name := typeName(tagOf(value))
	switch basic := underlyingBasic(value); {
	case basic == nil:
		printText("(" + name + ")")
	case tagOf(basic) == tagOf(value):
		printBasic(basic)
	case tagOf(basic) == tagOf(""):
		printText(name + `("` + basicText(basic) + `")`)
	default:
		printText(name + "(" + basicText(basic) + ")")
	}
}
