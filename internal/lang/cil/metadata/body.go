package metadata

import "slices"

// Body is the code of a method. Targets and the bounds of clauses are indices of instructions.
type Body struct {
	Code       []Instruction
	Locals     []Type
	Clauses    []Clause // inner ones first
	ZeroLocals bool
}

// ClauseKind says when the handler of a clause runs.
type ClauseKind uint32

// The kinds of clause.
const (
	Catches ClauseKind = 0
	Filter  ClauseKind = 1
	Finally ClauseKind = 2
	Fault   ClauseKind = 4
)

// Range is the instructions from Start up to End.
type Range struct{ Start, End int }

// Contains reports whether an instruction is in the range.
func (r Range) Contains(index int) bool { return r.Start <= index && index < r.End }

// Clause is a protected block and one of its handlers.
type Clause struct {
	Kind         ClauseKind
	Try, Handler Range
	Class        Token // that it Catches
	Filter       int   // where that starts
}

// HasBody reports whether a method is written in CIL.
func (m *Image) HasBody(method Token) bool {
	const codeType, internalCall = 3, 0x1000
	return m.Number(method, MethodRVA) != 0 && m.Number(method, MethodImplFlags)&(codeType|internalCall) == 0
}

// Body decodes a method that HasBody.
func (m *Image) Body(method Token) *Body {
	const tiny, moreSections, zeroLocals = 2, 8, 0x10
	r, body := m.at(m.Number(method, MethodRVA), "a method body"), &Body{}
	flags := r.u8()
	if flags&3 == tiny {
		body.ZeroLocals = true
		body.decode(r.take(int(flags >> 2)))
		return body
	}
	r.take(3)
	size, locals := int(r.u32()), Token(r.u32())
	if body.ZeroLocals = flags&zeroLocals != 0; locals != 0 {
		body.Locals = TypesOf(m.Blob(locals, StandAloneSignature))
	}
	if body.decode(r.take(size)); flags&moreSections != 0 {
		r.take(-size & 3)
		for more := true; more; {
			more = body.readSection(r, size)
		}
	}
	return body
}

func (b *Body) decode(code []byte) {
	r := &reader{code, "an instruction"}
	for len(r.data) > 0 {
		offset, opcode := len(code)-len(r.data), r.u8()
		if opcode == 0xfe {
			opcode = twoBytes + r.u8()
		}
		in := encodings[opcode].Instruction
		if in.Offset = offset; in.Op == invalid {
			Fail("the opcode at IL_%04x is unknown", offset)
		} else if size := encodings[opcode].operand; size != 0 {
			in.Operand = r.operand(size)
		}
		if in.Op == Switch {
			for table := (reader{data: r.take(4 * int(in.Operand))}); len(table.data) > 0; {
				in.Targets = append(in.Targets, len(code)-len(r.data)+int(table.operand(-4)))
			}
		} else if in.Op.Branches() {
			in.Targets = []int{len(code) - len(r.data) + int(in.Operand)}
		}
		b.Code = append(b.Code, in)
	}
	if len(b.Code) == 0 {
		Fail("a method body is empty")
	}
	for _, in := range b.Code {
		for i, target := range in.Targets {
			in.Targets[i] = b.indexOf(target)
		}
	}
}

func (r *reader) operand(size int) int64 {
	switch size {
	case -1:
		return int64(int8(r.u8()))
	case -4:
		return int64(int32(r.u32()))
	case 1:
		return int64(r.u8())
	case 2:
		return int64(r.u16())
	case 4:
		return int64(r.u32())
	}
	return int64(r.u64())
}

func (b *Body) indexOf(offset int) int {
	i, found := slices.BinarySearchFunc(b.Code, offset, func(in Instruction, offset int) int { return in.Offset - offset })
	if !found {
		Fail("no instruction starts at IL_%04x", offset)
	}
	return i
}

// readSection reads exception clauses, and reports whether another section follows.
func (b *Body) readSection(r *reader, codeSize int) bool {
	const fat, more = 0x40, 0x80
	header := r.u32()
	size, each, number, length := int(header>>8&0xff), 12, r.u16, r.u8
	if header&fat != 0 {
		size, each, number, length = int(header>>8), 24, r.u32, r.u32
	}
	span := func() Range {
		start := int(number())
		if end := start + int(length()); end != codeSize {
			return Range{b.indexOf(start), b.indexOf(end)}
		}
		return Range{b.indexOf(start), len(b.Code)}
	}
	for range size / each {
		c := Clause{Kind: ClauseKind(number()), Try: span(), Handler: span(), Class: Token(r.u32())}
		if c.Kind == Filter {
			c.Filter = b.indexOf(int(c.Class))
		} else if c.Kind != Catches && c.Kind != Finally && c.Kind != Fault {
			Fail("an exception clause is of an unknown kind")
		}
		b.Clauses = append(b.Clauses, c)
	}
	return header&more != 0
}
