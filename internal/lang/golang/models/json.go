package models

import (
	"encoding/json"
	"io"
)

// The promises for package json hold for values that have none of the program's own methods for it.

func isDecodable(into any) bool { return into == nil || known(tagOf(into)) && decodesPlainly(into) }

func decodes(into any) {
	if into != nil && !decodeInto(into) {
		clobber(into)
	}
}

//cosym:promise encoding/json.Unmarshal!
func unmarshals(data []byte, into any) bool {
	if !isDecodable(into) {
		return false
	} else if into == nil || len(data) == 0 || !leadsToBytes(into) {
		decodes(into)
		return true
	}
	// The decoder panics if the text changes after it has been checked.
	at := anyLength()
	assume(at < len(data))
	before := data[at]
	if decodes(into); data[at] != before {
		unmodelled("decoding JSON into bytes that may be its own text")
	}
	return true
}

// decodesStream reads first, since the stream may change the target.
//
//cosym:promise (*encoding/json.Decoder).Decode
func decodesStream(d *json.Decoder, into any) (bool, error) {
	if !isDecodable(into) {
		return false, nil
	}
	drain(held(d, *inner[io.Reader](d, "r")))
	decodes(into)
	forgetPrivate(d)
	return true, anyError()
}

//cosym:promise encoding/json: Marshal! MarshalIndent!
func marshals(value any) bool { return value == nil || encodesPlainly(value) }

//cosym:promise (*encoding/json.Encoder).Encode
func encodesStream(e *json.Encoder, value any) (bool, error) {
	if !marshals(value) {
		return false, nil
	}
	if w := held(e, *inner[io.Writer](e, "w")); anyBool() {
		_, _ = w.Write([]byte(anyString()))
	}
	forgetPrivate(e)
	return true, anyError()
}
