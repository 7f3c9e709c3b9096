package driver

// StandardPackages are the twenty that the figures are about.
var StandardPackages = []string{
	"bytes", "container/heap", "container/list", "container/ring", "encoding/ascii85",
	"encoding/base64", "encoding/binary", "encoding/hex", "encoding/pem", "hash/adler32",
	"html", "image/color", "math/bits", "net/netip", "net/url",
	"path", "strconv", "strings", "unicode/utf16", "unicode/utf8",
}
