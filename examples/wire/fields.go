package wire

// Field returns the value with the given tag from a payload made of
// fields: a byte of tag, a byte of length, and that many bytes of value.
func Field(payload []byte, tag uint8) (value []byte, ok bool) {
	for len(payload) >= 2 {
		end := 2 + int(payload[1])
		if end > len(payload) {
			break
		}
		if payload[0] == tag {
			return payload[2:end], true
		}
		payload = payload[end:]
	}
	return nil, false
}

// Varint reads a number stored seven bits to a byte, and returns what follows it.
func Varint(value []byte) (n uint64, rest []byte, err error) {
	for i, b := range value {
		if i > 9 || i == 9 && b > 1 {
			return 0, nil, ErrTooLarge
		}
		n |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			return n, value[i+1:], nil
		}
	}
	return 0, nil, ErrTruncated
}
