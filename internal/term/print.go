package term

import (
	"fmt"
	"strconv"
	"strings"
)

func (s Sort) String() string {
	switch s {
	case Bool:
		return "bool"
	case Addr:
		return "addr"
	case Integer:
		return "integer"
	}
	return "i" + strconv.Itoa(int(s))
}

// Printer writes terms in infix form.
type Printer struct {
	// Name, if not nil, may give a subterm a text of its own; "" declines.
	Name func(Term) string
	// Limit is the number of subterms after which the rest is "..."; 0 means 200.
	// Terms share subterms, so the whole text could be exponentially long.
	Limit int
}

func (t Term) String() string { return Printer{}.Print(t) }

// Print returns the text of t.
func (p Printer) Print(t Term) string {
	if !t.Valid() {
		return "none"
	}
	if p.Limit == 0 {
		p.Limit = 200
	}
	text, _ := p.text(t)
	return text
}

var infix = map[Op][2]string{ // the operator and its negation
	OpAnd: {"&&"}, OpEq: {"==", "!="}, OpSLt: {"<", ">="}, OpULt: {"<u", ">=u"}, OpMul: {"*"},
	OpUDiv: {"/u"}, OpSDiv: {"/"}, OpURem: {"%u"}, OpSRem: {"%"}, OpBitAnd: {"&"}, OpBitOr: {"|"}, OpBitXor: {"^"},
	OpShl: {"<<"}, OpLShr: {">>u"}, OpAShr: {">>"}, OpAdd: {"+"}, OpFloorDiv: {"div"}, OpFloorMod: {"mod"},
}

func (p *Printer) operand(t Term) string {
	text, compound := p.text(t)
	if compound {
		return "(" + text + ")"
	}
	return text
}

func (p *Printer) text(t Term) (text string, compound bool) {
	if p.Name != nil {
		if name := p.Name(t); name != "" {
			return name, false
		}
	}
	if t.IsConst() {
		return constantText(t), false
	}
	if p.Limit--; p.Limit < 0 {
		return "...", false
	}
	name := t.Op().String()
	switch op := t.Op(); {
	case op == OpSum:
		return p.sumText(t), true
	case op == OpField && t.Field() == Element:
		return p.text(t.Arg(0))
	case op == OpField:
		return p.operand(t.Arg(0)) + "." + t.Field().Name, false
	case op == OpNot:
		return p.negationText(t.Arg(0))
	case infix[op][0] != "":
		return p.infixText(t, infix[op][0]), true
	case op == OpApp:
		if name = t.Symbol().Name; len(t.Args()) == 0 {
			return name, false
		}
	case op.Converts() && op != OpToInteger:
		name += strconv.Itoa(int(t.Sort()))
	}
	args := make([]string, len(t.Args()))
	for i, arg := range t.Args() {
		args[i], _ = p.text(arg)
	}
	return name + "(" + strings.Join(args, ", ") + ")", false
}

func (p *Printer) infixText(t Term, operator string) string {
	side := func(arg Term) string {
		// A byte is otherwise printed unsigned.
		if op := t.Op(); arg.IsConst() && arg.Sort() == I8 && (op == OpSLt || op == OpSDiv || op == OpSRem || op == OpAShr) {
			return strconv.FormatInt(arg.Int(), 10)
		}
		return p.operand(arg)
	}
	return side(t.Arg(0)) + " " + operator + " " + side(t.Arg(1))
}

func (p *Printer) negationText(t Term) (text string, compound bool) {
	if t.Op() == OpAnd {
		return p.operand(Not(t.Arg(0))) + " || " + p.operand(Not(t.Arg(1))), true
	}
	if operator := infix[t.Op()][1]; operator != "" {
		return p.infixText(t, operator), true
	}
	return "!" + p.operand(t), false
}

func constantText(t Term) string {
	switch {
	case t.Sort() == Bool:
		return strconv.FormatBool(t == True)
	case t.IsLarge():
		return t.Big().String()
	case t == Nil:
		return "nil"
	case t.Sort() == Addr:
		return fmt.Sprintf("@%x", t.k)
	case t.Sort() == I8:
		return strconv.FormatUint(t.k, 10)
	}
	return strconv.FormatInt(t.Int(), 10)
}

func (p *Printer) sumText(t Term) string {
	var out strings.Builder
	part := func(coef uint64, atom string) {
		sign := " + "
		if t.Sort().Signed(coef) < 0 {
			sign, coef = " - ", -coef&t.Sort().Mask()
		}
		if out.Len() == 0 {
			sign = strings.Trim(sign, " +")
		}
		switch {
		case atom == "":
			fmt.Fprint(&out, sign, coef)
		case coef == 1:
			fmt.Fprint(&out, sign, atom)
		default:
			fmt.Fprint(&out, sign, coef, "*", atom)
		}
	}
	for i, atom := range t.Args() {
		part(t.n.coefs[i], p.operand(atom))
	}
	if t.n.k != 0 {
		part(t.n.k, "")
	}
	return out.String()
}
