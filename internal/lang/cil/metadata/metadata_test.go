package metadata

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

func sample(t testing.TB) []byte {
	data, err := os.ReadFile("../native/Harness.exe")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// decodeAll reads all that the other packages would, and counts the bodies. Only an *Error may come of it.
func decodeAll(data []byte) (bodies int, err error) {
	image, err := Read(data)
	if err != nil {
		return 0, err
	}
	symbols := image.Symbols(data)
	each := func(table Table, read func(row Token)) {
		for i := range image.Rows(table) {
			if failure := Try(func() { read(table.Row(i + 1)) }); failure != nil {
				err = failure
			}
		}
	}
	each(TypeDef, func(row Token) {
		image.Text(row, TypeName)
		image.List(row, TypeFields)
		image.Attribute(row, "ModelAttribute")
	})
	each(Field, func(row Token) { FieldTypeOf(image.Blob(row, FieldSignature)) })
	each(FieldRVA, func(row Token) { image.Data(image.Ref(row, DataField), 4) })
	each(TypeSpec, func(row Token) { TypeOf(image.Blob(row, TypeSpecSignature)) })
	each(MethodDef, func(row Token) {
		MethodSignatureOf(image.Blob(row, MethodSignature))
		image.Lister(TypeMethods, row)
		if symbols.Points(row); image.HasBody(row) {
			for _, in := range image.Body(row).Code {
				if in.Op == Ldstr {
					image.Literal(in.Token())
				}
			}
			bodies++
		}
	})
	return bodies, err
}

func FuzzAssembly(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(_ *testing.T, data []byte) { _, _ = decodeAll(data) })
}

func FuzzCode(f *testing.F) {
	f.Add([]byte{0x02, 0x45, 1, 0, 0, 0, 1, 0, 0, 0, 0x2a, 0xfe, 0x1a})
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = Try(func() { MethodSignatureOf(data) })
		var body Body
		if Try(func() { body.decode(data) }) != nil {
			return
		}
		for _, in := range body.Code {
			if slices.ContainsFunc(in.Targets, func(i int) bool { return i < 0 || i >= len(body.Code) }) {
				t.Errorf("IL_%04x branches out of the code", in.Offset)
			}
		}
	})
}

func TestDamageIsAnError(t *testing.T) {
	whole, random := sample(t), rand.New(rand.NewPCG(1, 2))
	if bodies, err := decodeAll(whole); err != nil || bodies < 20 {
		t.Fatalf("%d bodies of the undamaged file: %v", bodies, err)
	}
	for size := 0; size < len(whole); size += 37 {
		if _, err := decodeAll(whole[:size]); err == nil {
			t.Errorf("the first %d of %d bytes pass for an assembly", size, len(whole))
		}
	}
	for range 2000 {
		data := slices.Clone(whole)
		for range 1 + random.IntN(20) {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		_, _ = decodeAll(data)
	}
}

// The examples are those of II.23.2.
func TestCompressedNumbers(t *testing.T) {
	for want, data := range map[int][]byte{3: {0x06}, -3: {0x7b}, 64: {0x80, 0x80}, -64: {0x01}, 8192: {0xc0, 0, 0x40, 0}, -8192: {0x80, 0x01}, -268435456: {0xc0, 0, 0, 1}} {
		if got := signatureReader(data).signed(); got != want {
			t.Errorf("%x is %d, want %d", data, got, want)
		}
	}
}
