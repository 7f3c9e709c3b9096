package ir

import (
	"fmt"
	"strconv"
	"strings"
)

func (v Value) String() string {
	if v.IsConst() {
		return v.Const.String()
	}
	return v.Reg.String()
}

func (r Reg) String() string { return "r" + strconv.Itoa(int(r)) }

func (b *Block) String() string { return "b" + strconv.Itoa(b.Index) }

func (r *Region) String() string { return "<" + r.Name + ">" }

func list[T fmt.Stringer](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

func (in *Instr) String() string {
	var words []string
	add := func(present bool, word func() string) {
		if present {
			words = append(words, word())
		}
	}
	add(len(in.Dst) > 0, func() string { return list(in.Dst) + " =" })
	add(in.Kind == Compute, in.Op.String)
	add(in.Kind != Compute, in.Kind.String)
	add(in.Region != nil, in.Region.String)
	add(in.Source != nil, in.Source.String)
	add(in.Field != nil, func() string { return in.Field.Name })
	add(in.Func != nil, func() string { return in.Func.Name })
	add(in.Type != nil, func() string { return in.Type.Name })
	add(in.Site != nil, func() string { return fmt.Sprintf("%s@%d", in.Site.Failure, in.Site.Position.Line) })
	add(in.Kind == Keep, func() string { return in.Place.Name })
	add(in.Text != "", func() string { return strconv.Quote(in.Text) })
	add(len(in.Args) > 0, func() string { return list(in.Args) })
	add(in.WithContext, func() string { return "as context" })
	return strings.Join(words, " ")
}

// Text prints the function and its body.
func (f *Func) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "func %s(%s) (%s)\n", f.Name, list(f.Params), list(f.Results))
	for _, b := range f.Body().Blocks {
		fmt.Fprintf(&out, "%s:", b)
		if b.IsHead() {
			fmt.Fprintf(&out, " loop to b%d", b.Loop.End-1)
		}
		if b.Handler != nil {
			fmt.Fprintf(&out, " unwinds to %s", b.Handler)
		}
		for i := range b.Instrs {
			fmt.Fprintf(&out, "\n    %s", &b.Instrs[i])
		}
		if len(b.Next) > 0 {
			fmt.Fprintf(&out, " -> %s", list(b.Next))
		}
		out.WriteByte('\n')
	}
	return out.String()
}
