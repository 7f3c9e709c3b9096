package facts

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

func (a number) String() string {
	high := new(big.Int).Lsh(big.NewInt(a.Hi), 64)
	return high.Add(high, new(big.Int).SetUint64(a.Lo)).String()
}

// String spells a value so that inputs of one function which are spelled alike are equal.
func (v *value) String() string {
	switch v.kind {
	case constant:
		return v.k.String()
	case parameter:
		return "p" + v.k.String()
	case unknown, object:
		return fmt.Sprint("v", v.id)
	case sum:
		return "(" + v.linear.String() + ")"
	case nonPositive:
		return v.linear.String() + " <= 0"
	case part:
		return fmt.Sprintf("%s.%s@%p", v.args[0], v.slot.Field.Name, v.slot.Field.selector)
	}
	words := []string{[...]string{loaded: "load", applied: v.op.String(), keyOf: "key", member: "is", supplied: "supplied", negation: "not", both: "and", either: "or"}[v.kind]}
	switch v.kind {
	case applied:
		words = append(words, v.sort.String(), v.of.String())
	case supplied:
		words = append(words, v.k.String())
	case member:
		words = append(words, fmt.Sprintf("%p", v.class))
	}
	if v.slot.Region != nil {
		words = append(words, v.slot.Region.String())
	}
	for _, arg := range v.args {
		if arg != nil {
			words = append(words, arg.String())
		}
	}
	return "(" + strings.Join(words, " ") + ")"
}

func (l *linear) String() string {
	var terms []string
	for i, atom := range l.atoms[:l.count] {
		terms = append(terms, fmt.Sprintf("%d*%s", l.coefs[i], atom))
	}
	slices.Sort(terms)
	return strings.Join(append(terms, l.k.String()), " + ")
}

// spell writes a word that is reached from an argument as the source would, or gives "" if it has no short form.
func spell(v *value, params []Param) string {
	switch {
	case v.kind == parameter && int(v.k.Lo) < len(params):
		return params[v.k.Lo].Name
	case v.kind == loaded && v.args[0].kind == part:
		return spell(v.args[0], params)
	case v.kind != part && v.kind != loaded:
		return ""
	}
	whole := spell(v.args[0], params)
	switch {
	case whole == "" || v.kind == part && (v.slot.Field == element || strings.HasPrefix(v.slot.Field.Name, "#")):
		return ""
	case v.kind == loaded:
		return "(*" + whole + ")"
	}
	return whole + "." + v.slot.Field.Name
}
