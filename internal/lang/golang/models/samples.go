package models

import "slices"

// Sample is a type of the library, or a model of one, that may be behind an interface and rejects some calls.
type Sample struct {
	// Type is a name in this package, or PATH.NAME. With a star before it, it is the pointer.
	Type string
	// Source is a real value that acts as the zero of the Type does. A path in braces stands for the name of its import.
	// It is empty if an input can spell the values of the Type.
	Source string
	// Only, if not nil, names the methods that demand anything.
	Only []string
}

// Demands reports whether a call of a method must be tried on the sample.
func (s Sample) Demands(method string) bool { return s.Only == nil || slices.Contains(s.Only, method) }

const aesBlock = "b, _ := {crypto/aes}.NewCipher(make([]byte, 16))"

// Samples has one for each demand of the library's interfaces. A call must meet those of the methods that its Type
// declares. A model's other methods are promoted from a field, and serve only concrete runs.
var Samples = []Sample{
	{Type: "encoding/binary.bigEndian", Source: "{encoding/binary}.BigEndian"},
	{Type: "*bytes.Buffer", Only: []string{"Grow", "Next", "Truncate"}},
	{Type: "sort.IntSlice"},
	{Type: "*sync.Mutex"},
	{Type: "someResponseWriter", Source: "{net/http/httptest}.NewRecorder()"},
	{Type: "someType", Source: "{reflect}.TypeOf(false)"},
	{Type: "someBlock", Source: "func() {crypto/cipher}.Block { " + aesBlock + "; return b }()"},
	{Type: "someAEAD", Source: "func() {crypto/cipher}.AEAD { " + aesBlock + "; a, _ := {crypto/cipher}.NewGCM(b); return a }()"},
	{Type: "someBlockMode", Source: "func() {crypto/cipher}.BlockMode { " + aesBlock + "; return {crypto/cipher}.NewCBCDecrypter(b, make([]byte, 16)) }()"},
	{Type: "someStream", Source: "func() {crypto/cipher}.Stream { " + aesBlock + "; return {crypto/cipher}.NewCTR(b, make([]byte, 16)) }()"},
}

// SampleFunc starts the name of a function with no body, by which an input gives the engine the zero of a model.
const SampleFunc = "cosymSample_"

// Undemanding are the packages whose interfaces take any number, text or list, apart from what the Samples demand.
var Undemanding = []string{
	"container/heap", "context", "crypto/cipher", "crypto/tls", "database/sql/driver", "encoding/binary", "flag", "fmt", "hash",
	"image", "image/draw", "io", "log/slog", "math/rand", "math/rand/v2", "net/http", "reflect", "sort", "testing",
}
