// Package wire encodes and decodes the records that sensors send.
//
// A record is a header and a payload, with numbers in little-endian order:
//
//	magic [4]byte   "\x7fREC"
//	size  uint16    of the whole record
//	kind  uint8
//	sum   uint8     of the payload
package wire

import (
	"encoding/binary"
	"errors"
)

const (
	magic      = "\x7fREC"
	headerSize = 8
	maxSize    = 1<<16 - 1
)

// The ways in which a record can be malformed.
var (
	ErrTruncated = errors.New("wire: truncated record")
	ErrMagic     = errors.New("wire: not a record")
	ErrChecksum  = errors.New("wire: wrong checksum")
	ErrTooLarge  = errors.New("wire: too large")
)

// Record is one message from a sensor.
type Record struct {
	Kind    uint8
	Payload []byte
}

// Decode reads the record at the start of data, and returns what follows it.
func Decode(data []byte) (record Record, rest []byte, err error) {
	if len(data) < headerSize {
		return Record{}, nil, ErrTruncated
	}
	if string(data[:len(magic)]) != magic {
		return Record{}, nil, ErrMagic
	}
	size := int(binary.LittleEndian.Uint16(data[4:]))
	if size > len(data) {
		return Record{}, nil, ErrTruncated
	}
	payload := data[headerSize:size]
	if Checksum(payload) != data[7] {
		return Record{}, nil, ErrChecksum
	}
	return Record{Kind: data[6], Payload: payload}, data[size:], nil
}

// Append adds the encoding of record to out.
func Append(out []byte, record Record) ([]byte, error) {
	size := headerSize + len(record.Payload)
	if size > maxSize {
		return out, ErrTooLarge
	}
	out = append(out, magic...)
	out = binary.LittleEndian.AppendUint16(out, uint16(size))
	out = append(out, record.Kind, Checksum(record.Payload))
	return append(out, record.Payload...), nil
}

// Checksum returns the sum of the bytes of payload.
func Checksum(payload []byte) uint8 {
	var sum uint8
	for _, b := range payload {
		sum += b
	}
	return sum
}

// Resync drops the noise before the next record, after a damaged one.
func Resync(data []byte) []byte {
	for i := 0; i <= len(data)-len(magic); i++ {
		if string(data[i:i+len(magic)]) == magic {
			return data[i:]
		}
	}
	return nil
}
