package metadata

// Op is an operation. The short forms of an opcode, and its forms for each type, are one Op.
type Op uint8

// The operations, named as in partition III.
const (
	invalid Op = iota
	Nop        // and the prefixes that only advise
	Ldarg
	Ldarga
	Starg
	Ldloc
	Ldloca
	Stloc
	Ldnull
	Ldc
	Ldstr
	Ldtoken
	Dup
	Pop
	Jmp
	Call
	Calli
	Callvirt
	Newobj
	Ldftn
	Ldvirtftn
	Constrained
	Readonly
	Ret
	Br
	Brfalse
	Brtrue
	Beq
	Bge
	Bgt
	Ble
	Blt
	Bne
	Leave
	Switch
	Add
	Sub
	Mul
	Div
	Rem
	And
	Or
	Xor
	Shl
	Shr
	Neg
	Not
	Conv
	Ckfinite
	Ceq
	Cgt
	Clt
	Ldobj // and ldind
	Stobj // and stind
	Cpobj
	Initobj
	Castclass
	Isinst
	Box
	Unbox
	UnboxAny
	Ldfld
	Ldflda
	Stfld
	Ldsfld
	Ldsflda
	Stsfld
	Newarr
	Ldlen
	Ldelema
	Ldelem
	Stelem
	Throw
	Rethrow
	Endfinally
	Endfilter
	Localloc
	Cpblk
	Initblk
	Sizeof
	TypedReference // arglist, mkrefany, refanyval and refanytype
)

// Branches reports whether the operation has Targets.
func (op Op) Branches() bool { return Br <= op && op <= Switch }

// NamesMethod reports whether its token is a method's. That of calli is a signature's.
func (op Op) NamesMethod() bool { return Jmp <= op && op <= Ldvirtftn && op != Calli }

// NamesField reports whether its token is a field's.
func (op Op) NamesField() bool { return Ldfld <= op && op <= Stsfld }

// NamesStatic reports whether it is one of the operations on a static field.
func (op Op) NamesStatic() bool { return Ldsfld <= op && op <= Stsfld }

// Instruction is one instruction of a body.
type Instruction struct {
	Offset int
	Op     Op
	// Element is the type that the opcode itself names, if any.
	Element Element
	// Unsigned is the suffix .un, which for floats means unordered. Checked is .ovf.
	Unsigned, Checked bool
	// Operand is a token, the number of a variable, or the bits of a constant.
	Operand int64
	Targets []int
}

// Token is the operand as a token.
func (in *Instruction) Token() Token { return Token(in.Operand) }

// encoding is an opcode. Its operand has that many bytes, and is signed if the count is negative.
type encoding struct {
	Instruction
	operand int
}

// twoBytes is where the opcodes that start with 0xfe are in the table.
const twoBytes = 0x100

var encodings = func() (table [2 * twoBytes]encoding) {
	ops := func(code, operand int, ops ...Op) {
		for i, op := range ops {
			table[code+i] = encoding{Instruction{Op: op}, operand}
		}
	}
	typed := func(code int, like Instruction, elements ...Element) {
		for i, element := range elements {
			like.Element = element
			table[code+i].Instruction = like
		}
	}
	ops(0x00, 0, Nop, Nop)
	for i := range 16 {
		table[0x02+i].Instruction = Instruction{Op: []Op{Ldarg, Ldloc, Stloc, invalid}[i/4], Operand: int64(i % 4)}
	}
	ops(0x0e, 1, Ldarg, Ldarga, Starg, Ldloc, Ldloca, Stloc)
	ops(0x14, 0, Ldnull)
	for i := range 10 {
		table[0x15+i].Instruction = Instruction{Op: Ldc, Element: I4, Operand: int64(i - 1)}
	}
	typed(0x1f, Instruction{Op: Ldc}, I4, I4, I8, R4, R8)
	for i, operand := range []int{-1, -4, 8, 4, 8} {
		table[0x1f+i].operand = operand
	}
	ops(0x25, 0, Dup, Pop)
	ops(0x27, 4, Jmp, Call, Calli)
	ops(0x2a, 0, Ret)
	for code, operand := range map[int]int{0x2b: -1, 0x38: -4} {
		ops(code, operand, Br, Brfalse, Brtrue, Beq, Bge, Bgt, Ble, Blt, Bne, Bge, Bgt, Ble, Blt)
		for i := 8; i < 13; i++ {
			table[code+i].Unsigned = true
		}
	}
	ops(0x45, 4, Switch)
	loaded := []Element{I1, U1, I2, U2, I4, U4, I8, I, R4, R8, Object}
	typed(0x46, Instruction{Op: Ldobj}, loaded...)
	typed(0x51, Instruction{Op: Stobj}, Object, I1, I2, I4, I8, R4, R8)
	ops(0x58, 0, Add, Sub, Mul, Div, Div, Rem, Rem, And, Or, Xor, Shl, Shr, Shr, Neg, Not)
	typed(0x67, Instruction{Op: Conv}, I1, I2, I4, I8, R4, R8, U4, U8)
	ops(0x6f, 4, Callvirt, Cpobj, Ldobj, Ldstr, Newobj, Castclass, Isinst)
	typed(0x76, Instruction{Op: Conv, Unsigned: true}, R8)
	ops(0x79, 4, Unbox, Throw, Ldfld, Ldflda, Stfld, Ldsfld, Ldsflda, Stsfld, Stobj)
	ops(0x7a, 0, Throw)
	typed(0x82, Instruction{Op: Conv, Checked: true, Unsigned: true}, I1, I2, I4, I8, U1, U2, U4, U8, I, U)
	ops(0x8c, 4, Box, Newarr, Ldlen, Ldelema)
	ops(0x8e, 0, Ldlen)
	typed(0x90, Instruction{Op: Ldelem}, loaded...)
	typed(0x9b, Instruction{Op: Stelem}, I, I1, I2, I4, I8, R4, R8, Object)
	ops(0xa3, 4, Ldelem, Stelem, UnboxAny)
	typed(0xb3, Instruction{Op: Conv, Checked: true}, I1, U1, I2, U2, I4, U4, I8, U8)
	ops(0xc2, 4, TypedReference)
	ops(0xc3, 0, Ckfinite)
	ops(0xc6, 4, TypedReference)
	ops(0xd0, 4, Ldtoken)
	typed(0xd1, Instruction{Op: Conv}, U2, U1, I)
	typed(0xd4, Instruction{Op: Conv, Checked: true}, I, U)
	for i := range 6 {
		table[0xd6+i].Instruction = Instruction{Op: []Op{Add, Mul, Sub}[i/2], Checked: true, Unsigned: i%2 == 1}
	}
	ops(0xdc, 0, Endfinally)
	ops(0xdd, -4, Leave)
	ops(0xde, -1, Leave)
	typed(0xdf, Instruction{Op: Stobj}, I)
	typed(0xe0, Instruction{Op: Conv}, U)
	ops(twoBytes, 0, TypedReference, Ceq, Cgt, Cgt, Clt, Clt)
	ops(twoBytes+0x06, 4, Ldftn, Ldvirtftn)
	ops(twoBytes+0x09, 2, Ldarg, Ldarga, Starg, Ldloc, Ldloca, Stloc)
	ops(twoBytes+0x0f, 0, Localloc, invalid, Endfilter, Nop, Nop, Nop)
	ops(twoBytes+0x12, 1, Nop)
	ops(twoBytes+0x15, 4, Initobj, Constrained)
	ops(twoBytes+0x17, 0, Cpblk, Initblk, Nop, Rethrow, invalid, Sizeof, TypedReference, Readonly)
	ops(twoBytes+0x19, 1, Nop)
	ops(twoBytes+0x1c, 4, Sizeof)
	for _, code := range []int{0x5c, 0x5e, 0x64, twoBytes + 3, twoBytes + 5} {
		table[code].Unsigned = true
	}
	return table
}()
