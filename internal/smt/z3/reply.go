package z3

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// answer matches a whole reply, so that an error anywhere in the script can never pass for unsat.
var answer = regexp.MustCompile(`^\(:rlimit (\d+)\)\s+(sat|unsat|unknown|\(error "[^"]*(?:canceled|resource limit)[^"]*"\))\s+\(:rlimit (\d+)\)\s*$`)

func parseAnswer(text string) (Reply, error) {
	match := answer.FindStringSubmatch(text)
	if match == nil && !strings.Contains(text, "(:rlimit") && !strings.Contains(text, "(error") {
		return Reply{}, fmt.Errorf("%w %.200q", errNonsense, text)
	} else if match == nil {
		return Reply{}, fmt.Errorf("z3 answered %.200q", text)
	}
	before, _ := strconv.ParseInt(match[1], 10, 64)
	after, _ := strconv.ParseInt(match[3], 10, 64)
	return Reply{Status: map[string]Status{"sat": Sat, "unsat": Unsat}[match[2]], Work: max(after-before, 0)}, nil
}

// parseValues reads ((name value) ...), where a value is a Boolean, an integer or a bit-vector.
func parseValues(text string, names []string) ([]*big.Int, error) {
	words := strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r == '(' || r == ')' })
	values := make([]*big.Int, len(names))
	for i, name := range names {
		negative := len(words) > 2 && words[1] == "-"
		if len(words) < 2 || words[0] != name {
			return nil, fmt.Errorf("z3 gave no value for %s in %.200q", name, text)
		} else if negative {
			words = words[1:]
		}
		digits := strings.Replace(words[1], "#", "0", 1)
		if words, values[i] = words[2:], new(big.Int); digits == "true" {
			values[i].SetInt64(1)
		} else if digits != "false" {
			if _, ok := values[i].SetString(digits, 0); !ok {
				return nil, fmt.Errorf("z3 gave %s the value %.200q", name, digits)
			}
		}
		if negative {
			values[i].Neg(values[i])
		}
	}
	return values, nil
}
