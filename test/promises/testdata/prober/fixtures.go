package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base32"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"errors"
	"hash/crc32"
	"hash/crc64"
	"io"
	"log"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// The prober and the engine both run this file. Each function whose name starts with "some" makes an argument.
// One with "Value" in its name is for a parameter of type any, and one with "Huge" is kept from costly functions.

// calls counts those that the library makes of the code here.
var calls int

func allowed() { panic("the contract allows what the library did") }

func floatOf(bits uint64) float64 { return math.Float64frombits(bits) }
func bitsOf(x float64) uint64     { return math.Float64bits(x) }

func isEnd(err error) bool { return err == io.EOF }

func isOfPath(err error) bool {
	_, is := err.(*os.PathError)
	return is
}

func isOfNumber(err error) bool {
	_, is := err.(*strconv.NumError)
	return is
}

// stream is read until its Text ends. It may overstate its counts, or panic.
type stream struct {
	Text   string
	Extra  int
	Panics bool
}

func (s *stream) enter() {
	calls++
	if s.Panics {
		panic("a broken stream")
	}
}

func (s *stream) Read(p []byte) (int, error) {
	s.enter()
	n := copy(p, s.Text)
	s.Text = s.Text[n:]
	if n == 0 && len(p) > 0 {
		return 0, io.EOF
	}
	return n + s.Extra, nil
}

// Write changes what it is given, which the library must not rely on it to leave alone.
func (s *stream) Write(p []byte) (int, error) {
	s.enter()
	clear(p)
	return len(p) + s.Extra, nil
}

const lines = "{\"N\":7,\"B\":\"YQ==\"}\na,b\n\xffé\r\n\"x"

func someStream() *stream          { return &stream{Text: lines} }
func someEmptyStream() *stream     { return &stream{} }
func someBoastingStream() *stream  { return &stream{Text: lines, Extra: 1 << 20} }
func somePanickingStream() *stream { return &stream{Panics: true} }

func someReader() *bufio.Reader         { return bufio.NewReaderSize(someStream(), 16) }
func someEmptyReader() *bufio.Reader    { return bufio.NewReaderSize(someEmptyStream(), 16) }
func someBrokenReader() *bufio.Reader   { return bufio.NewReaderSize(somePanickingStream(), 16) }
func someBoastingReader() *bufio.Reader { return bufio.NewReaderSize(someBoastingStream(), 16) }
func someWriter() *bufio.Writer         { return bufio.NewWriterSize(someStream(), 2) }
func someBrokenWriter() *bufio.Writer   { return bufio.NewWriterSize(somePanickingStream(), 2) }
func someBoastingWriter() *bufio.Writer { return bufio.NewWriterSize(someBoastingStream(), 2) }
func someScanner() *bufio.Scanner       { return bufio.NewScanner(someStream()) }
func someBrokenScanner() *bufio.Scanner { return bufio.NewScanner(somePanickingStream()) }

func someUsedReader() *bufio.Reader {
	r := someReader()
	_, _, _ = r.ReadRune()
	return r
}

func someUsedWriter() *bufio.Writer {
	w := someWriter()
	_ = w.WriteByte('a')
	return w
}

func someBuffer() *bytes.Buffer     { return bytes.NewBufferString("ab") }
func someRecords() *csv.Reader      { return csv.NewReader(&stream{Text: "a,b\nc\n"}) }
func someBadRecords() *csv.Reader   { return csv.NewReader(someStream()) }
func someTable() *csv.Writer        { return csv.NewWriter(someStream()) }
func someDecoder() *json.Decoder    { return json.NewDecoder(someStream()) }
func someEncoder() *json.Encoder    { return json.NewEncoder(someStream()) }
func someLogger() *log.Logger       { return log.New(someStream(), "", 0) }
func someBrokenLogger() *log.Logger { return log.New(somePanickingStream(), "", 0) }

func somePattern() *regexp.Regexp      { return regexp.MustCompile(`(a)|(?P<n>\W+)`) }
func someEmptyPattern() *regexp.Regexp { return regexp.MustCompile(``) }
func someReplacer() *strings.Replacer  { return strings.NewReplacer("a", "", "", "b") }
func someBase64() *base64.Encoding     { return base64.StdEncoding }
func someRawBase64() *base64.Encoding  { return base64.RawURLEncoding.Strict() }
func someBase32() *base32.Encoding     { return base32.HexEncoding }
func someTable32() *crc32.Table        { return crc32.MakeTable(crc32.Castagnoli) }
func someTable64() *crc64.Table        { return crc64.MakeTable(crc64.ISO) }

func someCase() unicode.SpecialCase {
	return unicode.SpecialCase{{Lo: 'a', Hi: 'z', Delta: [3]rune{1 << 30, -200, 0}}}
}

func someZone() *time.Location    { return time.UTC }
func someFarZone() *time.Location { return time.FixedZone("", -1<<40) }
func someStart() time.Time        { return time.Time{} }
func someTime() time.Time         { return time.Unix(1e9, 5) }
func someLastTime() time.Time     { return time.Unix(math.MaxInt64, 0) }
func someFirstTime() time.Time    { return time.Unix(math.MinInt64, -1) }
func someFarTime() time.Time      { return someTime().In(someFarZone()) }
func someTimer() *time.Timer      { return time.NewTimer(time.Hour) }
func someTicker() *time.Ticker    { return time.NewTicker(time.Hour) }

func someNothing() *big.Int     { return new(big.Int) }
func someNegative() *big.Int    { return big.NewInt(-7) }
func someSmall() *big.Int       { return big.NewInt(2) }
func someHugeNumber() *big.Int  { return new(big.Int).SetBytes([]byte("a number of several words")) }
func someNoFraction() *big.Rat  { return new(big.Rat) }
func someFraction() *big.Rat    { return new(big.Rat).SetInt64(-3) }
func someURL() *url.URL         { return &url.URL{User: url.UserPassword("", "%")} }
func someEmptyURL() *url.URL    { return &url.URL{} }
func someNetwork() *net.IPNet   { return &net.IPNet{} }
func someIP() net.IP            { return net.IPv4(10, 0, 0, 1) }
func someMask() net.IPMask      { return net.IPv4Mask(255, 0, 0, 0) }
func someNoAddress() netip.Addr { return netip.Addr{} }

func someAddress() netip.Addr {
	address, _ := netip.ParseAddr("::1%z")
	return address
}

func somePrefix() netip.Prefix     { return netip.PrefixFrom(netip.AddrFrom4([4]byte{10}), 8) }
func someNoPrefix() netip.Prefix   { return netip.Prefix{} }
func someEndpoint() netip.AddrPort { return netip.AddrPortFrom(someAddress(), 1) }

func someContext() context.Context { return context.Background() }
func someFunction() *runtime.Func  { return runtime.FuncForPC(0) }
func someError() error             { return errors.New("") }
func somePathError() error         { return &os.PathError{Err: io.EOF} }

func someFile() *os.File {
	f, _ := os.CreateTemp("", "")
	_, _ = f.WriteAt([]byte(lines), 0)
	return f
}

func someClosedFile() *os.File {
	f := someFile()
	_ = f.Close()
	return f
}

func someTest() func(rune) bool {
	return func(r rune) bool {
		calls++
		return r == 'a' || r == 0xFFFD
	}
}

func somePanickingTest() func(rune) bool { return func(r rune) bool { return 1/(r-0xFFFD) == 0 } }
func someMapping() func(rune) rune       { return func(r rune) rune { return 0x110000 / (r - 'a') } }
func someOrder() func(int, int) bool     { return func(i, j int) bool { return i > j } }
func someComparison() func(int, int) int { return func(x, y int) int { return 7/x - y } }

// list sorts, and counts the calls.
type list []int

func (l list) Len() int           { return len(l) }
func (l list) Less(i, j int) bool { calls++; return l[i] < l[j] }
func (l list) Swap(i, j int)      { l[i], l[j] = l[j], l[i] }

type record struct {
	N    int
	B    []byte
	Next *record
}

func someListValue() list            { return list{3, 1, 2} }
func someNumberValue() int           { return 7 }
func someRecordValue() *record       { return &record{} }
func someFilledValue() *record       { return &record{N: 1, B: []byte{1, 2}, Next: &record{}} }
func someMissingValue() *record      { return nil }
func someMapValue() map[string]int   { return map[string]int{"a": 1} }
func someErrorTargetValue() *error   { return new(error) }
func someUnencodableValue() chan int { return nil }
