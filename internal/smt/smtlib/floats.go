package smtlib

import "cosym/internal/term"

var floatFunctions = map[term.Op]string{
	term.OpFEq: "fp.eq", term.OpFLt: "fp.lt", term.OpFLe: "fp.leq",
	term.OpFAdd: "fp.add RNE", term.OpFSub: "fp.sub RNE", term.OpFMul: "fp.mul RNE", term.OpFDiv: "fp.div RNE",
	term.OpFMulAdd: "fp.fma RNE", term.OpFSqrt: "fp.sqrt RNE",
	term.OpFFloor: "fp.roundToIntegral RTN", term.OpFCeil: "fp.roundToIntegral RTP", term.OpFTrunc: "fp.roundToIntegral RTZ",
	term.OpFToS: "(_ fp.to_sbv 64) RTZ", term.OpFToU: "(_ fp.to_ubv 64) RTZ",
}

func precision(s term.Sort) string {
	if s == term.I32 {
		return "8 24)"
	}
	return "11 53)"
}

// float reads the bits of t as a floating-point number.
func (e *bitEncoder) float(t term.Term) string {
	if _, ok := e.floats[t]; !ok {
		e.floats[t] = e.let(call("(_ to_fp "+precision(t.Sort()), e.of(t)))
	}
	return e.floats[t]
}

func (e *bitEncoder) encodeFloat(t term.Term) string {
	var value string
	switch to := precision(t.Sort()); t.Op() {
	case term.OpSToF:
		value = call("(_ to_fp "+to+" RNE", e.of(t.Arg(0)))
	case term.OpUToF:
		value = call("(_ to_fp_unsigned "+to+" RNE", e.of(t.Arg(0)))
	case term.OpFToF:
		value = call("(_ to_fp "+to+" RNE", e.float(t.Arg(0)))
	default:
		args := make([]string, len(t.Args()))
		for i, arg := range t.Args() {
			args[i] = e.float(arg)
		}
		value = call(floatFunctions[t.Op()], args...)
	}
	if value = e.let(value); t.Op().Compares() || t.Op() == term.OpFToS || t.Op() == term.OpFToU {
		return value
	}
	// The bits are any that encode the value, since hardware may give a NaN any payload.
	encoding := e.variable(bitSort(t.Sort()))
	e.require(call("=", call("(_ to_fp "+precision(t.Sort()), encoding), value))
	e.floats[t] = value
	return encoding
}
