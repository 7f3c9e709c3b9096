package term

import (
	"cmp"
	"fmt"
	"math"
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
	OpAnd: {"&&"}, OpEq: {"==", "!="}, OpSLt: {"<", ">="}, OpULt: {"<", ">="}, OpMul: {"*"},
	OpUDiv: {"/"}, OpSDiv: {"/"}, OpURem: {"%"}, OpSRem: {"%"}, OpBitAnd: {"&"}, OpBitOr: {"|"}, OpBitXor: {"^"},
	OpShl: {"<<"}, OpLShr: {">>"}, OpAShr: {">>"}, OpAdd: {"+"}, OpFloorDiv: {"div"}, OpFloorMod: {"mod"},
	OpFEq: {"==", "!="}, OpFLt: {"<"}, OpFLe: {"<="}, OpFAdd: {"+"}, OpFSub: {"-"}, OpFMul: {"*"}, OpFDiv: {"/"},
}

// conversions are named by the kind of number that they make.
var conversions = map[Op]string{
	OpZExt: "uint", OpSExt: "int", OpTrunc: "uint", OpFToS: "int", OpFToU: "uint", OpFToF: "float", OpSToF: "float", OpUToF: "float",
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
		name = cmp.Or(conversions[op], name) + strconv.Itoa(int(t.Sort()))
	}
	args := make([]string, len(t.Args()))
	for i, arg := range t.Args() {
		args[i], _ = p.text(arg)
	}
	return name + "(" + strings.Join(args, ", ") + ")", false
}

func (p *Printer) infixText(t Term, operator string) string {
	return p.side(t.Op(), t.Arg(0)) + " " + operator + " " + p.side(t.Op(), t.Arg(1))
}

// side writes an operand as the kind of number that the operation takes it for. A byte is unsigned unless it is said not to be.
func (p *Printer) side(op Op, arg Term) string {
	unsigned := op == OpULt || op == OpUDiv || op == OpURem || op == OpLShr
	switch sort := arg.Sort(); {
	case arg.IsConst() && op.IsFloat() && sort == I32:
		return fmt.Sprint(math.Float32frombits(uint32(arg.k)))
	case arg.IsConst() && op.IsFloat():
		return fmt.Sprint(math.Float64frombits(arg.k))
	case arg.IsConst() && unsigned:
		return strconv.FormatUint(arg.k, 10)
	case arg.IsConst() && sort == I8 && (op == OpSLt || op == OpSDiv || op == OpSRem || op == OpAShr):
		return strconv.FormatInt(arg.Int(), 10)
	case unsigned && sort != I8 && !arg.Range().NonNegative():
		text, _ := p.text(arg)
		return fmt.Sprintf("uint%d(%s)", sort.Width(), text)
	case op == OpAnd && (arg.Op() == OpAnd || isComparison(arg)), op.Compares() && arg.Op() == OpSum:
		text, _ := p.text(arg)
		return text
	}
	return p.operand(arg)
}

func isComparison(t Term) bool {
	return t.Op().Compares() || t.Op() == OpNot && t.Arg(0).Op().Compares()
}

func (p *Printer) negationText(t Term) (text string, compound bool) {
	if t.Op() == OpAnd {
		return p.disjunct(Not(t.Arg(0))) + " || " + p.disjunct(Not(t.Arg(1))), true
	}
	if operator := infix[t.Op()][1]; operator != "" {
		return p.infixText(t, operator), true
	}
	return "!" + p.operand(t), false
}

func (p *Printer) disjunct(t Term) string {
	if t.Op() == OpAnd {
		return p.operand(t)
	}
	text, _ := p.text(t)
	return text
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
