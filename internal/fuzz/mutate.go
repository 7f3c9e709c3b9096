package fuzz

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

var (
	edgeNumbers = []uint64{
		0, 1, 2, 3, 4, 7, 8, 16, 32, 64, 127, 128, 255, 256, 1 << 15, 1<<16 - 1, 1<<31 - 1, 1 << 31, 1<<32 - 1,
		math.MaxInt64, 1 << 63, math.MaxUint64 - 1, math.MaxUint64,
		math.Float64bits(1), math.Float64bits(-1), math.Float64bits(math.Inf(1)), math.Float64bits(math.NaN()),
	}
	edgeWords = []string{
		"0", "1", "-1", "00", "99", "256", "65536", "2147483648", "9223372036854775807", "99999999999999999999", "1e9", "0x",
		"\n", "\r\n", " ", "\t", "\x00", "\xff", "é", "\u212a", "\u023a", "\u2028", "\U0001F600", `\`, `""`, "[]", "{}", "()", "<>", "null",
	}
)

const punctuation = " \n\t\"'\\,.:;=-+*/%#&|<>()[]{}_@$!?~^`"

// mutate makes a few random edits.
func (s *Search) mutate(in Input) Input {
	in = in.clone()
	for range 1 << s.random.IntN(3) {
		if n := len(in.Numbers); n > 0 && (len(in.Texts) == 0 || s.random.IntN(4) == 0) {
			i := s.random.IntN(n)
			in.Numbers[i] = s.mutateNumber(in, i)
		} else if len(in.Texts) > 0 {
			i := s.random.IntN(len(in.Texts))
			in.setText(i, s.mutateText(in.Texts[i], i))
		}
	}
	return in
}

func (s *Search) mutateNumber(in Input, index int) uint64 {
	v := in.Numbers[index]
	switch s.random.IntN(4) {
	case 0:
		v = oneOf(s, edgeNumbers)
	case 1:
		v ^= 1 << s.random.IntN(int(s.Numbers[index].Sort.Width()))
	case 2:
		v = uint64(in.Size())
		fallthrough
	default:
		v += uint64(s.random.IntN(9) - 4)
	}
	values := s.Numbers[index]
	if v &= values.Sort.Mask(); !values.Contains(v) {
		v = (values.Lo + v%(values.Span+1)) & values.Sort.Mask()
	}
	return v
}

func oneOf[T any](s *Search, list []T) T { return list[s.random.IntN(len(list))] }

// span picks a part of a text: mostly a short one, and often a whole word or line.
func (s *Search) span(text string) (from, to int) {
	from = s.random.IntN(len(text) + 1)
	switch s.random.IntN(4) {
	case 0:
		for from > 0 && isAlphanumeric(text[from-1]) {
			from--
		}
		return from, endOfWord(text, from)
	case 1:
		from = strings.LastIndexByte(text[:from], '\n') + 1
		if end := strings.IndexByte(text[from:], '\n'); end >= 0 {
			return from, from + end + 1
		}
		return from, len(text)
	}
	return from, min(len(text), from+1+s.random.IntN(1<<s.random.IntN(5)))
}

func endOfWord(text string, at int) int {
	for at < len(text) && isAlphanumeric(text[at]) {
		at++
	}
	return at
}

// piece is something to put into a text.
func (s *Search) piece(index int) string {
	switch kind := s.random.IntN(8); {
	case kind < 2 && len(s.Words) > 0:
		return oneOf(s, s.Words)
	case kind < 3:
		return oneOf(s, edgeWords)
	case kind < 4:
		return string(oneOf(s, []byte(punctuation)))
	case kind < 5:
		return string([]byte{byte(s.random.Uint32()) >> s.random.IntN(2)})
	}
	other := s.pick().Texts[index]
	from, to := s.span(other)
	return other[from:to]
}

func (s *Search) mutateText(text string, index int) string {
	from, to := s.span(text)
	switch s.random.IntN(16) {
	case 0:
		return text[:from]
	case 1, 2:
		return text[:from] + text[to:]
	case 3, 4, 5:
		return text[:from] + s.piece(index) + text[from:]
	case 6, 7:
		return text[:from] + s.piece(index) + text[to:]
	case 8:
		return text + s.piece(index)
	case 9:
		return text[:from] + strings.Repeat(text[from:to], 2+s.random.IntN(1<<s.random.IntN(7))/max(1, (to-from)/4)) + text[to:]
	case 10:
		other := s.pick().Texts[index]
		return text[:from] + other[s.random.IntN(len(other)+1):]
	case 11, 12:
		other, glue := s.pick().Texts[index], oneOf(s, []string{"", "", "\n", "\n", " ", ","})
		return oneOf(s, []string{text + glue + other, other + glue + text})
	case 13:
		number := binary.LittleEndian.AppendUint64(nil, oneOf(s, edgeNumbers))[:1<<s.random.IntN(4)]
		if s.random.IntN(2) == 0 {
			slices.Reverse(number)
		}
		return text[:from] + string(number) + text[min(len(text), from+len(number)):]
	}
	if from == len(text) {
		return text + s.piece(index)
	}
	near := [...]byte{text[from] + 1, text[from] - 1, text[from] ^ 1<<s.random.IntN(8)}
	return text[:from] + string(near[s.random.IntN(3):][:1]) + text[from+1:]
}
