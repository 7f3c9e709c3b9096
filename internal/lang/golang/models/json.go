package models

import (
	"encoding/json"
	"io"
)

// The promises for package json hold for values that have none of the program's own methods for it.

func decodes(into any) bool {
	if into == nil {
		return true
	} else if !known(tagOf(into)) || !decodesPlainly(into) {
		return false
	} else if !decodeInto(into) {
		clobber(into)
	}
	return true
}

//cosym:promise encoding/json.Unmarshal!
func unmarshals(_ []byte, into any) bool { return decodes(into) }

//cosym:promise (*encoding/json.Decoder).Decode
func decodesStream(d *json.Decoder, into any) (bool, error) {
	if !decodes(into) {
		return false, nil
	}
	drain(held(d, *inner[io.Reader](d, "r")))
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
