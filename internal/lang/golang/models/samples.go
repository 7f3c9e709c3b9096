package models

// Sample is a type of the library, or a model of one, that may be behind an interface and rejects some calls.
type Sample struct {
	// Type is a name in this package, or PATH.NAME. With a star before it, it is the pointer.
	Type string
	// Source is a real value that acts as the zero of the Type does. A path in braces stands for the name of its import.
	// It is empty if an input can spell the values of the Type.
	Source string
}

const aesBlock = "b, _ := {crypto/aes}.NewCipher(make([]byte, 16))"

// Samples has one for each demand of the library's interfaces. A call must meet those of the methods that its Type
// declares. A model's other methods are promoted from a field, and serve only concrete runs.
var Samples = []Sample{
	{"encoding/binary.bigEndian", "{encoding/binary}.BigEndian"},
	{"sort.IntSlice", ""},
	{"*sync.Mutex", ""},
	{"someResponseWriter", "{net/http/httptest}.NewRecorder()"},
	{"someType", "{reflect}.TypeOf(false)"},
	{"someBlock", "func() {crypto/cipher}.Block { " + aesBlock + "; return b }()"},
	{"someAEAD", "func() {crypto/cipher}.AEAD { " + aesBlock + "; a, _ := {crypto/cipher}.NewGCM(b); return a }()"},
	{"someBlockMode", "func() {crypto/cipher}.BlockMode { " + aesBlock + "; return {crypto/cipher}.NewCBCDecrypter(b, make([]byte, 16)) }()"},
	{"someStream", "func() {crypto/cipher}.Stream { " + aesBlock + "; return {crypto/cipher}.NewCTR(b, make([]byte, 16)) }()"},
}

// SampleFunc starts the name of a function with no body, by which an input gives the engine the zero of a model.
const SampleFunc = "cosymSample_"

// Undemanding are the packages whose interfaces take any number, text or list, apart from what the Samples demand.
var Undemanding = []string{
	"container/heap", "context", "crypto/cipher", "crypto/tls", "database/sql/driver", "encoding/binary", "flag", "fmt", "hash",
	"image", "image/draw", "io", "log/slog", "math/rand", "math/rand/v2", "net/http", "reflect", "sort", "testing",
}
