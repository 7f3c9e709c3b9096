package fuzz

import (
	"strings"

	"cosym/internal/exec"
	"cosym/internal/smt"
	"cosym/internal/term"
)

// shrinkEffort bounds the runs that only make an input easier to read.
const shrinkEffort = 120_000

// Shrink makes an input short and plain, as far as the outcomes of its runs will still do.
func (s *Search) Shrink(in Input, effort smt.Effort, willDo func(*exec.Outcome) bool) Input {
	budget := s.machine.Budget
	attempt := func(smaller Input) bool {
		if budget.Left <= 0 || !willDo(s.run(smaller)) {
			return false
		}
		in = smaller
		return true
	}
	budget.Borrow(effort, func() {
		for i, values := range s.Numbers {
			for _, v := range []uint64{values.NearestZero(), 1, values.Sort.Mask(), 2, 3} {
				smaller := in.clone()
				if smaller.Numbers[i] = v; v == in.Numbers[i] || values.Contains(v) && (v < 2 || values.Sort != term.Bool) && attempt(smaller) {
					break
				}
			}
			for bits := values.Sort.Width() / 2; bits >= 4 && in.Numbers[i]>>bits != 0 && in.Numbers[i] != values.Sort.Mask(); bits /= 2 {
				smaller := in.clone()
				if smaller.Numbers[i] &= 1<<bits - 1; !values.Contains(smaller.Numbers[i]) || !attempt(smaller) {
					break
				}
			}
		}
		for i := range in.Texts {
			for size := len(in.Texts[i]); size > 0; size /= 2 {
				for end := len(in.Texts[i]); end >= size; {
					if text := in.Texts[i]; attempt(in.withText(i, text[:end-size]+text[end:])) || size > 2 {
						end -= size
					} else {
						end--
					}
				}
			}
			plain := string(filler(in.Texts[i]))
			for at := range len(in.Texts[i]) {
				if text := in.Texts[i]; !isAlphanumeric(text[at]) && !strings.HasPrefix(text[at:], plain) || plain == "\x00" && text[at] != 0 {
					attempt(in.withText(i, text[:at]+plain+text[at+1:]))
				}
			}
		}
	})
	return in
}

func isAlphanumeric(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }

// filler is a byte that looks at home in a text.
func filler(text string) byte {
	if 4*strings.Count(text, "\x00") > len(text)+4 {
		return 0
	}
	return 'a'
}
