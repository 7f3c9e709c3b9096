package metadata

// Element is the first byte of a type in a signature (II.23.1.16).
type Element uint8

// The elements.
const (
	Void Element = iota + 1
	Boolean
	Char
	I1
	U1
	I2
	U2
	I4
	U4
	I8
	U8
	R4
	R8
	String
	Pointer
	ByRef
	ValueType
	Class
	Var
	Array
	Instance
	TypedByRef
	_
	I
	U
	_
	FnPtr
	Object
	Vector
	MethodVar
	requiredModifier
	optionalModifier
	sentinel Element = 0x41
	pinned   Element = 0x45
)

// Size is the bytes in a primitive on a 64-bit machine, and 0 for any other element.
func (e Element) Size() int {
	switch e {
	case Boolean, I1, U1:
		return 1
	case Char, I2, U2:
		return 2
	case I4, U4, R4:
		return 4
	case I8, U8, R8, I, U:
		return 8
	}
	return 0
}

// Signed reports whether the element is a signed integer.
func (e Element) Signed() bool { return e == I1 || e == I2 || e == I4 || e == I8 || e == I }

// Float reports whether the element is a floating-point number.
func (e Element) Float() bool { return e == R4 || e == R8 }

// Type is a type as a signature spells it.
type Type struct {
	Element Element
	Token   Token  // of a Class, a ValueType or an Instance
	Number  int    // of a variable; the rank of an Array
	Args    []Type // of an Instance; else the type that it is made from, if any
}

// Signature is that of a method.
type Signature struct {
	HasThis, VarArgs bool
	Generics         int
	Result           Type
	Params           []Type
}

const maxTypeDepth = 64

func signatureReader(blob []byte) *reader { return &reader{blob, "a signature"} }

// MethodSignatureOf decodes the signature of a method.
func MethodSignatureOf(blob []byte) Signature { return signatureReader(blob).method(0) }

// IsFieldSignature tells the signature of a field from that of a method.
func IsFieldSignature(blob []byte) bool { return len(blob) > 0 && blob[0] == 6 }

// FieldTypeOf decodes the signature of a field.
func FieldTypeOf(blob []byte) Type { return from(blob, 1, "a signature").typ(0) }

// TypeOf decodes a TypeSpec.
func TypeOf(blob []byte) Type { return signatureReader(blob).typ(0) }

// TypesOf decodes the locals of a body, or the arguments of a MethodSpec.
func TypesOf(blob []byte) []Type {
	r := from(blob, 1, "a signature")
	return r.types(r.count(), 0)
}

func (r *reader) method(depth int) Signature {
	convention := r.u8()
	s := Signature{HasThis: convention&0x20 != 0, VarArgs: convention&0xf == 5}
	if convention&0x10 != 0 {
		s.Generics = r.unsigned()
	}
	count := r.count()
	s.Result = r.typ(depth)
	s.Params = r.types(count, depth)
	return s
}

func (r *reader) types(count, depth int) (types []Type) {
	for range count {
		types = append(types, r.typ(depth))
	}
	return types
}

func (r *reader) typeToken() Token {
	return schema[TypeDef][TypeBase.index].decode(uint32(r.unsigned()))
}

func (r *reader) typ(depth int) Type {
	if depth++; depth > maxTypeDepth {
		Fail("a signature nests too deeply")
	}
	t := Type{Element: Element(r.u8())}
	switch t.Element {
	case requiredModifier, optionalModifier:
		r.typeToken()
		return r.typ(depth)
	case sentinel, pinned:
		return r.typ(depth)
	case Class, ValueType:
		t.Token = r.typeToken()
	case Var, MethodVar:
		t.Number = r.unsigned()
	case Pointer, ByRef, Vector:
		t.Args = r.types(1, depth)
	case Array:
		t.Args = r.types(1, depth)
		if t.Number = r.unsigned(); t.Number < 1 || t.Number > 32 {
			Fail("a signature has an array of rank %d", t.Number)
		}
		for range 2 { // the sizes, then the lower bounds
			for range r.count() {
				r.packed()
			}
		}
	case Instance:
		r.u8()
		t.Token = r.typeToken()
		t.Args = r.types(r.count(), depth)
	case FnPtr:
		r.method(depth)
	case Void, String, Object, TypedByRef:
	default:
		if t.Element.Size() == 0 {
			Fail("a signature has the unknown element %#x", uint8(t.Element))
		}
	}
	return t
}
