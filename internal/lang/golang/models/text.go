package models

const (
	replacement = '\uFFFD'
	maxRune     = '\U0010FFFF'
)

func textLess(a, b string) bool {
	shared := min(len(a), len(b))
	if i := mismatch(a, b, shared); i < shared {
		return a[i] < b[i]
	}
	return len(a) < len(b)
}

// decodeRune tests ranges where package utf8 looks up tables, which solvers find harder.
//
//cosym:model unicode/utf8.DecodeRuneInString
func decodeRune(s string) (rune, int) { return decode(s) }

//cosym:model unicode/utf8.DecodeRune
func decodeRuneOfBytes(b []byte) (rune, int) { return decode(b) }

func decode[T string | []byte](s T) (rune, int) {
	if len(s) == 0 {
		return replacement, 0
	}
	lead := rune(s[0])
	if lead < 0x80 {
		return lead, 1
	}
	if lead < 0xC2 || len(s) < 2 || s[1] < 0x80 || s[1] > 0xBF {
		return replacement, 1
	}
	r := lead*64 + rune(s[1]) - 0x80
	if lead < 0xE0 {
		return r - 0xC0<<6, 2
	}
	if len(s) < 3 || s[2] < 0x80 || s[2] > 0xBF {
		return replacement, 1
	}
	r = r*64 + rune(s[2]) - 0x80
	if lead < 0xF0 {
		if r -= 0xE0 << 12; r < 0x800 || 0xD800 <= r && r <= 0xDFFF {
			return replacement, 1
		}
		return r, 3
	}
	if len(s) < 4 || s[3] < 0x80 || s[3] > 0xBF {
		return replacement, 1
	}
	if r = r*64 + rune(s[3]) - 0x80 - 0xF0<<18; r < 0x10000 || r > maxRune {
		return replacement, 1
	}
	return r, 4
}

//cosym:contract cosym/models.decodeRune
func decodeRuneContract(s string) (rune, int) { return someRune(s) }

//cosym:contract cosym/models.decodeRuneOfBytes
func decodeRuneOfBytesContract(b []byte) (rune, int) { return someRune(b) }

// someRune is a rune that s may start with, and its length. It looks only at the first byte.
func someRune[T string | []byte](s T) (rune, int) {
	if len(s) == 0 {
		return replacement, 0
	} else if s[0] < 0x80 {
		return rune(s[0]), 1
	} else if anyBool() {
		return replacement, 1
	}
	r, size := anyRune(), 4
	assume(0x80 <= r && r <= maxRune && (r < 0xD800 || r > 0xDFFF))
	if r < 0x800 {
		size = 2
	} else if r < 0x10000 {
		size = 3
	}
	assume(size <= len(s))
	return r, size
}

// encodeRune writes at the start of b, which has room, and returns the length.
func encodeRune(b []byte, r int) int {
	if r < 0 || r > maxRune || 0xD800 <= r && r <= 0xDFFF {
		r = replacement
	}
	switch {
	case r < 0x80:
		b[0] = byte(r)
		return 1
	case r < 0x800:
		b[0], b[1] = 0xC0+byte(r>>6), 0x80+byte(r&63)
		return 2
	case r < 0x10000:
		b[0], b[1], b[2] = 0xE0+byte(r>>12), 0x80+byte(r>>6&63), 0x80+byte(r&63)
		return 3
	}
	b[0], b[1], b[2], b[3] = 0xF0+byte(r>>18), 0x80+byte(r>>12&63), 0x80+byte(r>>6&63), 0x80+byte(r&63)
	return 4
}

func textOfRune(r int) string {
	var b [4]byte
	return string(b[:encodeRune(b[:], r)])
}

func textOfRunes(runes []rune) string {
	assume(len(runes) <= 1<<46)
	b, n := make([]byte, 4*len(runes)), 0
	for _, r := range runes {
		n += encodeRune(b[n:], int(r))
	}
	return string(b[:n])
}

//cosym:contract cosym/models.textOfRunes
func textOfRunesContract(runes []rune) string {
	s := anyString()
	assume(len(runes) <= len(s) && len(s) <= 4*len(runes))
	return s
}

func runesOfText(s string) []rune {
	assume(len(s) <= 1<<46)
	runes, n := make([]rune, len(s)), 0
	for _, r := range s {
		runes[n] = r
		n++
	}
	// What lies beyond the length is zero, however much of it there is.
	return withSpare(runes[:n], anyLength())
}

// spareAfterGrowth is the capacity beyond its length that the runtime gives a
// grown slice. Any would be right, and that is what a symbolic run allows for.
func spareAfterGrowth(oldCapacity, length, size int) int {
	if concrete() && length < 0 { // only elements of no size can be so many
		panic(runtimeError("growslice: len out of range"))
	} else if !concrete() || size == 0 {
		return 0
	}
	capacity := 2 * oldCapacity
	if length > capacity {
		capacity = length
	} else if oldCapacity >= 256 {
		for capacity = oldCapacity; capacity < length; {
			capacity += capacity/4 + 192
		}
	}
	return allocationSize(capacity*size)/size - length
}

// allocationSize follows the allocator's size classes up to 512 bytes, and its pages from 32 KiB.
func allocationSize(bytes int) int {
	step := 8192
	switch {
	case bytes <= 32:
		step = 8
	case bytes <= 256:
		step = 16
	case bytes <= 512:
		step = 32
	case bytes <= 32768:
		step = 128
	}
	return (bytes + step - 1) / step * step
}
