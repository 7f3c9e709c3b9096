package models

// These functions of the standard library do not fail.

//cosym:promise readonly strings: ToValidUTF8 Replace ReplaceAll Join ToLowerSpecial ToUpperSpecial
//cosym:promise readonly bytes: ToLower ToUpper ToTitle Title ToValidUTF8 Replace ReplaceAll Join EqualFold ContainsAny ContainsRune Runes
//cosym:promise readonly (*strings.Replacer): Replace
//cosym:promise strconv: ParseBool Unquote CanBackquote IsPrint IsGraphic
//cosym:promise readonly unicode: isExcludingLatin! SimpleFold To
//cosym:promise readonly unicode/utf8: Valid ValidString
//cosym:promise readonly unicode/utf16: Encode Decode
//cosym:promise html: EscapeString UnescapeString
//cosym:promise readonly nonnil mime: ParseMediaType FormatMediaType TypeByExtension
//cosym:promise path: Match
//cosym:promise readonly path/filepath: Join Rel Match
//cosym:promise math: Pow Pow10 Exp Exp2 Expm1 Log Log2 Log10 Log1p Mod Remainder Hypot Cbrt Ldexp Frexp Gamma Erf
//cosym:promise math: Sin Cos Tan Sincos Asin Acos Atan Atan2 Sinh Cosh Tanh
//cosym:promise readonly encoding/hex: DecodeString Dump
//cosym:promise readonly (*encoding/base64.Encoding): EncodeToString DecodeString
//cosym:promise readonly (*encoding/base32.Encoding): EncodeToString
//cosym:promise readonly encoding/pem: Decode
//cosym:promise readonly encoding/json: Valid
//cosym:promise readonly nonnil hash/crc32: ChecksumIEEE Checksum Update MakeTable NewIEEE
//cosym:promise readonly nonnil hash/crc64: Checksum Update MakeTable
//cosym:promise readonly hash/adler32: Checksum
//cosym:promise readonly crypto/md5.Sum crypto/sha1.Sum crypto/sha256.Sum256 crypto/sha256.Sum224 crypto/sha512.Sum512 crypto/sha512.Sum384
//cosym:promise readonly nonnil crypto/md5.New crypto/sha1.New crypto/sha256.New crypto/sha512.New crypto/hmac.Equal crypto/subtle.ConstantTimeCompare
//cosym:promise readonly nonnil regexp: QuoteMeta Compile MatchString Match
//cosym:promise readonly nonnil net/url: Parse ParseRequestURI ParseQuery QueryEscape QueryUnescape PathEscape PathUnescape JoinPath
//cosym:promise readonly nonnil (*net/url.URL): String Query Hostname Port EscapedPath EscapedFragment RequestURI Redacted! Parse ResolveReference
//cosym:promise readonly (net/url.Values): Encode
//cosym:promise net/netip: ParseAddr ParsePrefix ParseAddrPort
//cosym:promise readonly (net/netip.Addr).String (net/netip.Prefix).String (net/netip.AddrPort).String
//cosym:promise nonnil net: ParseIP ParseCIDR ParseMAC SplitHostPort JoinHostPort CIDRMask
//cosym:promise readonly (net.IP): String Equal Mask DefaultMask MarshalText IsLoopback IsUnspecified IsMulticast IsPrivate IsGlobalUnicast IsLinkLocalUnicast
//cosym:promise readonly (net.IPMask).String (net.IPMask).Size (*net.IPNet).String! (*net.IPNet).Contains (net.HardwareAddr).String
//cosym:promise readonly net/http: StatusText CanonicalHeaderKey DetectContentType ParseTime
//cosym:promise net/textproto: CanonicalMIMEHeaderKey TrimString
//cosym:promise readonly nonnil time: Unix UnixMilli UnixMicro Date Parse ParseInLocation ParseDuration FixedZone
//cosym:promise readonly nonnil (time.Time): Add AddDate After Before Equal Compare Sub Truncate Round UTC Local In Location Zone Format String GoString
//cosym:promise readonly (time.Time): Unix UnixMilli UnixMicro UnixNano Year ISOWeek MarshalText MarshalJSON MarshalBinary
//cosym:promise readonly (time.Duration).String (time.Month).String (time.Weekday).String (*time.Location).String!

// These ask the outside world, which may answer anything.

//cosym:outside readonly nonnil time: Now Since Until Sleep After NewTimer LoadLocation
//cosym:outside os: Getenv LookupEnv Environ ExpandEnv Setenv Unsetenv Getwd Chdir Hostname Executable Getpid Getppid Getuid Geteuid Getgid
//cosym:outside readonly nonnil os: TempDir UserHomeDir UserCacheDir UserConfigDir ReadFile WriteFile ReadDir Readlink Symlink Stat Lstat Chmod
//cosym:outside nonnil os: Open OpenFile Create CreateTemp Remove RemoveAll Rename Mkdir MkdirAll MkdirTemp
//cosym:outside path/filepath: Abs EvalSymlinks Glob
//cosym:outside nonnil net: Dial DialTimeout Listen ListenPacket LookupHost LookupIP LookupAddr Interfaces ResolveTCPAddr ResolveUDPAddr
//cosym:outside runtime: Caller FuncForPC NumCPU NumGoroutine GOMAXPROCS Version
//cosym:outside runtime/debug: Stack PrintStack
//cosym:outside math/rand: Seed Uint32 Uint64 Float32 Float64 NormFloat64 ExpFloat64
//cosym:outside math/rand/v2: Uint32 Uint64 Float32 Float64

//cosym:outside crypto/rand.Read math/rand.Read
func readsRandom(b []byte, n int, err error) bool {
	if randomIsReplaced() {
		return false
	}
	copy(b, anyString())
	assume(n == len(b) && err == nil)
	return true
}

// randomIsReplaced reports whether the program may give package crypto/rand a Reader of its own.
func randomIsReplaced() bool { return false }

//cosym:outside runtime.Callers
func listsCallers(_ int, counters []uintptr, n int) {
	copy(counters, anyApart[[]uintptr]())
	assume(0 <= n && n <= len(counters))
}

//cosym:outside math/rand: Int Int63
//cosym:outside math/rand/v2: Int Int64
func drawsNatural(n int) { assume(n >= 0) }

//cosym:outside math/rand: Intn Int63n
//cosym:outside math/rand/v2: IntN Int64N
func drawsBelow(limit, n int) bool {
	assume(limit <= 0 || 0 <= n && n < limit)
	return limit > 0
}

//cosym:outside nonnil time.NewTicker
func ticks(interval int64) bool { return interval > 0 }

// madeByLibrary leaves to the real code an object that the program has made itself, such as a zero value.
//
//cosym:outside (*time.Ticker): Stop
//cosym:outside (*runtime.Func): Name!
func madeByLibrary(object *struct{}) bool { return object == nil || !known(object) }

//cosym:promise net.IPv4
func makesIP(_, _, _, _ byte, ip []byte) { assume(len(ip) == 16) }

//cosym:promise net.IPv4Mask
func makesMask(_, _, _, _ byte, mask []byte) { assume(len(mask) == 4) }

//cosym:promise (net.IP).To4
func shortensIP(_, short []byte) { assume(short == nil && len(short) == 0 || len(short) == 4) }

//cosym:promise (net.IP).To16
func widensIP(_, long []byte) { assume(long == nil && len(long) == 0 || len(long) == 16) }

// instant has the words of a time.Time.
type instant struct {
	wall, ext int64
	location  *struct{}
}

//cosym:promise (time.Time).Month
func givesMonth(_ instant, month int) { assume(1 <= month && month <= 12) }

//cosym:promise (time.Time).Day
func givesDay(_ instant, day int) { assume(1 <= day && day <= 31) }

//cosym:promise (time.Time).Date
func givesDate(t instant, _, month, day int) {
	givesMonth(t, month)
	givesDay(t, day)
}

//cosym:promise (time.Time).YearDay
func givesYearDay(_ instant, day int) { assume(1 <= day && day <= 366) }

//cosym:promise (time.Time).Weekday
func givesWeekday(_ instant, day int) { assume(0 <= day && day < 7) }

//cosym:promise (time.Time).Hour
func givesHour(_ instant, hour int) { assume(0 <= hour && hour < 24) }

//cosym:promise (time.Time): Minute Second
func givesSixtieth(_ instant, n int) { assume(0 <= n && n < 60) }

//cosym:promise (time.Time).Clock
func givesClock(t instant, hour, minute, second int) {
	givesHour(t, hour)
	givesSixtieth(t, minute)
	givesSixtieth(t, second)
}
