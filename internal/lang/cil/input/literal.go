package input

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// literal writes a primitive or an enum so that it has that type wherever it stands.
func literal(t *types.Type, bits uint64) string {
	kind := t.Underlying().Kind
	digits := strconv.FormatUint(bits, 10)
	if kind.Signed() {
		digits = strconv.FormatInt(term.Sort(8*kind.Size()).Signed(bits), 10)
	}
	for _, f := range t.Fields() {
		if t.IsEnum() && f.IsConstant() && f.Value() == bits {
			return t.String() + "." + f.Name
		}
	}
	switch t.Kind {
	case md.Boolean:
		return strconv.FormatBool(bits != 0)
	case md.Char:
		return "'" + escape(uint16(bits), '\'') + "'"
	case md.R4:
		return float("float", "f", float64(math.Float32frombits(uint32(bits))), 32)
	case md.R8:
		return float("double", "d", math.Float64frombits(bits), 64)
	case md.I4, md.U4, md.I8, md.U8:
		return digits + map[md.Element]string{md.U4: "U", md.I8: "L", md.U8: "UL"}[t.Kind]
	}
	if digits[0] == '-' {
		digits = "(" + digits + ")"
	}
	return "(" + t.String() + ")" + digits
}

func float(keyword, suffix string, v float64, size int) string {
	switch {
	case math.IsNaN(v):
		return keyword + ".NaN"
	case math.IsInf(v, 1):
		return keyword + ".PositiveInfinity"
	case math.IsInf(v, -1):
		return keyword + ".NegativeInfinity"
	}
	return strconv.FormatFloat(v, 'g', -1, size) + suffix
}

func escape(c, quote uint16) string {
	if i := strings.IndexRune("\x00\t\n\r\\", rune(c)); i >= 0 {
		return `\` + `0tnr\`[i:i+1]
	} else if c == quote {
		return `\` + string(rune(c))
	} else if c < ' ' || c > '~' {
		return fmt.Sprintf(`\u%04x`, c)
	}
	return string(rune(c))
}

func text(chars []uint16) string {
	if len(chars) > maxListed && !slices.ContainsFunc(chars, func(c uint16) bool { return c != chars[0] }) {
		return fmt.Sprintf("new string('%s', %d)", escape(chars[0], '\''), len(chars))
	}
	var quoted strings.Builder
	for _, c := range chars {
		quoted.WriteString(escape(c, '"'))
	}
	return `"` + quoted.String() + `"`
}
