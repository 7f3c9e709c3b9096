package models

import (
	"encoding/base32"
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"hash/crc64"
	"math"
	"math/big"
	"math/rand/v2"
	"net"
	"net/netip"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
)

type promisedFunc struct {
	Promise
	real, terms any
}

var pieces = []string{
	"", "a", "A", " ", "\t", "\n", ",", ".", "/", "..", "%", "%zz", "=", "&", ";", "[", "]", `\`, `"`, "*", "?", ":", "-", "+", "$1", "${", "0", "7", "19", "1e9",
	"\xff", "\xe2\x82", "é", "ı", "ſ", "K", "ⱥ", "Ⱥ", "\U0001F600", "\ufffd", "::1", "10.0.0.1", "/8", "http://u:p@h:1", "2006-01-02", "1h", "&amp", "&#x", "-----BEGIN ",
}

var numbers = []int64{0, 1, -1, 2, 3, 8, 10, 16, 32, 36, 37, 64, 'a', 'f', 0x80, 0xD800, 0xFFFD, 0x110000, math.MaxInt32, math.MinInt64, math.MaxInt64}

// objects are those that only their constructors can make.
var objects = []any{
	regexp.MustCompile(`(a)|(?P<n>\W+)`), regexp.MustCompile(``), strings.NewReplacer("a", "", "", "b"), new(strings.Replacer),
	base64.StdEncoding, base64.RawURLEncoding.Strict(), new(base64.Encoding), base32.HexEncoding, crc32.IEEETable, new(crc32.Table), new(crc64.Table),
	time.UTC, time.FixedZone("", -1<<40), new(time.Location), time.Time{}, time.Unix(math.MaxInt64, 0), time.Unix(math.MinInt64, -1), time.Unix(1e9, 5),
	new(big.Int), big.NewInt(-7), new(big.Int).Lsh(big.NewInt(3), 200), new(big.Rat), big.NewRat(-1, 3), url.UserPassword("", "%"),
	netip.Addr{}, netip.MustParseAddr("::1%z"), netip.Prefix{}, netip.MustParsePrefix("10.0.0.1/8"), netip.AddrPort{}, net.ParseIP("1.2.3.4"), unicode.TurkishCase,
}

// draw makes an argument, and reports whether it knows how.
func draw(random *rand.Rand, t reflect.Type) (v reflect.Value, ok bool) {
	v = reflect.New(t).Elem()
	if made := slices.DeleteFunc(slices.Clone(objects), func(o any) bool { return reflect.TypeOf(o) != t }); len(made) > 0 && (t.Kind() != reflect.Slice || t.Elem().Kind() != reflect.Uint8 || random.IntN(2) == 0) {
		if v.Set(reflect.ValueOf(made[random.IntN(len(made))])); t == reflect.TypeFor[*big.Int]() {
			v.Set(reflect.ValueOf(new(big.Int).Set(v.Interface().(*big.Int))))
		}
		return v, true
	}
	text := ""
	for range random.IntN(5) {
		text += pieces[random.IntN(len(pieces))]
	}
	switch n := numbers[random.IntN(len(numbers))]; {
	case v.CanInt():
		v.SetInt(n)
	case v.CanUint():
		v.SetUint(uint64(n))
	case v.CanFloat():
		v.SetFloat([]float64{float64(n), 0.5, math.NaN(), math.Inf(-1), 5e-324}[random.IntN(5)])
	case t.Kind() == reflect.Bool:
		v.SetBool(n%2 == 0)
	case t.Kind() == reflect.String, t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		v.Set(reflect.ValueOf(text).Convert(t))
	case t.Kind() == reflect.Slice:
		for range random.IntN(4) {
			element, _ := draw(random, t.Elem())
			v.Set(reflect.Append(v, element))
		}
	case t.Kind() == reflect.Map:
		key, _ := draw(random, t.Key())
		value, _ := draw(random, t.Elem())
		v.Set(reflect.MakeMap(t))
		v.SetMapIndex(key, value)
	case t == reflect.TypeFor[*url.URL](), t == reflect.TypeFor[*net.IPNet]():
		v.Set(reflect.New(t.Elem()))
		for _, field := range v.Elem().Fields() {
			if part, _ := draw(random, field.Type()); field.CanSet() {
				field.Set(part)
			}
		}
	default:
		return v, false
	}
	return v, true
}

// TestKept calls each function on odd arguments. It must not fail, and its results must be what is promised.
func TestKept(t *testing.T) {
	for _, p := range promised {
		real, random := reflect.ValueOf(p.real), rand.New(rand.NewPCG(1, 2))
		for range 400 {
			var args []reflect.Value
			for param := range real.Type().Ins() {
				if arg, ok := draw(random, param); ok {
					args = append(args, arg)
				}
			}
			if p.Outside || len(args) < real.Type().NumIn() || isLeftOut(p.Name) {
				break
			} else if problem := keeps(p, real, args); problem != "" {
				t.Errorf("%s%#v: %s", p.Name, args, problem)
				break
			}
		}
	}
}

// isLeftOut knows the calls that would run out of memory, and those whose terms only the engine can run.
func isLeftOut(name string) bool {
	return slices.ContainsFunc([]string{"Repeat", "FormatFloat", "AppendFloat", "AppendInt", "AppendUint", "FloatString", "SetString", ".Exp", ".Quo", ".Rem", ".Div", ".Mod"},
		func(part string) bool { return strings.Contains(name, part) && !strings.HasPrefix(name, "math.") })
}

func keeps(p promisedFunc, real reflect.Value, args []reflect.Value) (problem string) {
	results, failure := call(real, args)
	if failure != nil {
		results = nil
		for result := range real.Type().Outs() {
			results = append(results, reflect.Zero(result))
		}
	}
	broken := false
	if p.terms != nil {
		terms, operands := reflect.ValueOf(p.terms), slices.Concat(args, results)
		operands = operands[:terms.Type().NumIn()]
		for i := range operands {
			if !operands[i].CanConvert(terms.Type().In(i)) {
				return fmt.Sprintf("its terms take a %s for a %s", terms.Type().In(i), operands[i].Type())
			}
			operands[i] = operands[i].Convert(terms.Type().In(i))
		}
		refuted = &broken
		if covered := terms.Call(operands); len(covered) > 0 && !covered[0].Bool() {
			return ""
		}
	}
	if failure != nil {
		return fmt.Sprint("it panics: ", failure)
	} else if broken {
		return fmt.Sprintf("it gives %#v, against its terms", results)
	}
	for _, result := range results {
		if last := results[len(results)-1]; last.Type() == reflect.TypeFor[error]() && (result == last || !last.IsNil()) || p.GivesNil {
			break
		} else if k := result.Kind(); (k == reflect.Pointer || k == reflect.Map || k == reflect.Interface) && result.IsNil() {
			return "it gives nil with no error"
		}
	}
	return ""
}

func call(f reflect.Value, args []reflect.Value) (results []reflect.Value, failure any) {
	defer func() { failure = recover() }()
	if f.Type().IsVariadic() {
		return f.CallSlice(args), nil
	}
	return f.Call(args), nil
}
