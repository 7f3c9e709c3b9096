package randprog

import (
	"fmt"
	"regexp"
	"strings"

	"cosym/test/randprog/harness"
)

// slipMark is a place where a program may go wrong: «sound¦slipped» is a condition, and «¦slipped» a line that is otherwise left out.
var slipMark = regexp.MustCompile(`«([^¦]*)¦([^»]*)»\n?`)

// noSlip is the number that no slip has.
const noSlip = 0

// resolve replaces each mark. They are numbered from 1.
func resolve(source string, replace func(number int, sound, slipped string) string) string {
	number := noSlip
	return slipMark.ReplaceAllStringFunc(source, func(mark string) string {
		number++
		parts := slipMark.FindStringSubmatch(mark)
		text := replace(number, parts[1], parts[2])
		if text != "" && strings.HasSuffix(mark, "\n") {
			text += "\n"
		}
		return text
	})
}

// switchable lets the variable slip choose which one slips, so that one build can try them all.
func (d draft) switchable() draft {
	d.source = resolve(d.source, func(number int, sound, slipped string) string {
		d.slips = number
		if sound == "" {
			return fmt.Sprintf("if slip == %d {\n%s\n}", number, slipped)
		}
		return fmt.Sprintf("(slip != %d && (%s) || slip == %[1]d && (%[3]s))", number, sound, slipped)
	})
	return d
}

// withOneSlip gives the final source, from the outcome of each slip. Half of the programs get one that makes them
// fail. Some of the others get one that is harmless, which only their callers or callees can show.
func (d draft) withOneSlip(outcomes []harness.Outcome) string {
	var harmful, harmless []int
	for number := noSlip + 1; number < len(outcomes); number++ {
		if o := outcomes[number]; o.Panics == 0 {
			harmless = append(harmless, number)
		} else if o.Panics < o.Inputs {
			harmful = append(harmful, number)
		}
	}
	chosen := noSlip
	if len(harmful) > 0 && d.chance(50) {
		chosen = oneOf(d.dice, harmful...)
	} else if len(harmless) > 0 && d.chance(30) {
		chosen = oneOf(d.dice, harmless...)
	}
	return resolve(d.source, func(number int, sound, slipped string) string {
		if number == chosen {
			return slipped
		}
		return sound
	})
}
