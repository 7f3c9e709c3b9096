package models

// What the promises for packages strings, bytes and their kin say about results.

type text interface{ string | []byte }

// splitInto bounds the pieces of a text by the limit that was asked for, if that is not negative.
func splitInto(length, separator, limit, pieces int) {
	assume(pieces <= length+1 && (limit < 0 || pieces <= limit) && (separator == 0 || limit == 0 || pieces > 0))
}

//cosym:promise strings: Split SplitAfter
func splits(s, separator string, pieces []string) { splitInto(len(s), len(separator), -1, len(pieces)) }

//cosym:promise strings: SplitN SplitAfterN
func splitsN(s, separator string, limit int, pieces []string) {
	splitInto(len(s), len(separator), limit, len(pieces))
}

//cosym:promise bytes: Split SplitAfter
func splitsBytes(s, separator []byte, pieces [][]byte) {
	splitInto(len(s), len(separator), -1, len(pieces))
}

//cosym:promise bytes: SplitN SplitAfterN
func splitsBytesN(s, separator []byte, limit int, pieces [][]byte) {
	splitInto(len(s), len(separator), limit, len(pieces))
}

//cosym:promise strings.Fields
func splitsFields(s string, fields []string) { assume(len(fields) <= len(s)) }

//cosym:promise bytes.Fields
func splitsFieldsOfBytes(s []byte, fields [][]byte) { assume(len(fields) <= len(s)) }

//cosym:promise strings: ToLower ToUpper ToTitle Title
func changesCase(s, changed string) {
	assume(len(changed) <= 3*len(s) && len(s) <= 3*len(changed))
}

//cosym:promise strings.EqualFold
func folds(a, b string, equal bool) { assume(!equal || len(a) <= 3*len(b) && len(b) <= 3*len(a)) }

//cosym:promise strings.Count
func counts(s, part string, n int) { assume(0 <= n && n <= len(s)+1 && (part == "" || n <= len(s))) }

//cosym:promise bytes.Count
func countsBytes(s, part []byte, n int) {
	assume(0 <= n && n <= len(s)+1 && (len(part) == 0 || n <= len(s)))
}

//cosym:promise unicode/utf8.RuneCountInString
func countsRunes(s string, n int) { assume(0 <= n && n <= len(s) && len(s) <= 4*n) }

//cosym:promise unicode/utf8.RuneCount
func countsRunesOfBytes(s []byte, n int) { assume(0 <= n && n <= len(s) && len(s) <= 4*n) }

func endsInRune[T text](s T, r rune, size int) {
	switch last := len(s) - 1; {
	case last < 0:
		assume(r == replacement && size == 0)
	case s[last] < 0x80:
		assume(r == rune(s[last]) && size == 1)
	default:
		assume(0x80 <= r && r <= maxRune && 1 <= size && size <= 4 && size <= len(s))
	}
}

//cosym:promise unicode/utf8.DecodeLastRuneInString
func decodesLast(s string, r rune, size int) { endsInRune(s, r, size) }

//cosym:promise unicode/utf8.DecodeLastRune
func decodesLastOfBytes(s []byte, r rune, size int) { endsInRune(s, r, size) }

// mayHave reports whether a set of characters may have the one that starts with a byte.
func mayHave(set string, c byte) bool {
	if !known(len(set)) || len(set) > 32 {
		return len(set) > 0
	}
	has := false
	for i := range len(set) {
		has = has || set[i] == c || set[i] >= 0x80 && c >= 0x80
	}
	return has
}

func foundAny[T text](s T, set string, i int) {
	assume(i == -1 || 0 <= i && i < len(s) && mayHave(set, s[i]))
}

//cosym:promise strings: IndexAny LastIndexAny
func findsAny(s, set string, i int) { foundAny(s, set, i) }

//cosym:promise bytes: IndexAny LastIndexAny
func findsAnyOfBytes(s []byte, set string, i int) { foundAny(s, set, i) }

//cosym:promise strings.IndexRune
func findsRune(s string, r rune, i int) {
	assume(i == -1 || 0 <= i && i < len(s) && (r >= 0x80 || rune(s[i]) == r))
}

//cosym:promise bytes.IndexRune
func findsRuneOfBytes(s []byte, r rune, i int) {
	assume(i == -1 || 0 <= i && i < len(s) && (r >= 0x80 || rune(s[i]) == r))
}

// somePart is a part of a text that keeps its start or its end if asked to.
func somePart[T text](s T, keepStart, keepEnd bool) T {
	from, to := 0, len(s)
	if !keepStart {
		from = anyLength()
	}
	if !keepEnd {
		to = anyLength()
	}
	assume(from <= to && to <= len(s))
	return s[from:to]
}

//cosym:promise strings: TrimSpace Trim
func trims(s string) (bool, string) { return true, somePart(s, false, false) }

//cosym:promise strings.TrimLeft
func trimsLeft(s string) (bool, string) { return true, somePart(s, false, true) }

//cosym:promise strings.TrimRight
func trimsRight(s string) (bool, string) { return true, somePart(s, true, false) }

// orNil allows for the functions that give nil for an empty result.
func orNil(b []byte) []byte {
	if len(b) == 0 && anyBool() {
		return nil
	}
	return b
}

//cosym:promise bytes: TrimSpace Trim
func trimsBytes(s []byte) (bool, []byte) { return true, orNil(somePart(s, false, false)) }

//cosym:promise bytes.TrimLeft
func trimsBytesLeft(s []byte) (bool, []byte) { return true, orNil(somePart(s, false, true)) }

//cosym:promise bytes.TrimRight
func trimsBytesRight(s []byte) (bool, []byte) { return true, somePart(s, true, false) }

// testRunes stands for the calls of a predicate on some of a text's runes.
func testRunes(length int, test func(rune) bool) {
	for length > 0 && anyBool() {
		r := anyRune()
		assume(0 <= r && r <= maxRune)
		test(r)
	}
}

//cosym:promise strings: IndexFunc LastIndexFunc
func findsByTest(s string, test func(rune) bool, i int) {
	testRunes(len(s), test)
	assume(-1 <= i && i < len(s))
}

//cosym:promise strings.FieldsFunc
func splitsByTest(s string, test func(rune) bool, fields []string) {
	testRunes(len(s), test)
	splitsFields(s, fields)
}

//cosym:promise strings: TrimFunc TrimLeftFunc TrimRightFunc
func trimsByTest(s string, test func(rune) bool) (bool, string) {
	testRunes(len(s), test)
	return trims(s)
}

//cosym:promise strings.Map
func mapsRunes(change func(rune) rune, s string) {
	testRunes(len(s), func(r rune) bool { return change(r) < 0 })
}

//cosym:promise strings.Repeat
func repeats(s string, count int, repeated string) bool {
	if count < 0 || count > 1<<48 || len(s) > 1 && (count > 1<<24 || len(s) > 1<<24) {
		return false
	}
	assume(len(repeated) == len(s)*count)
	return true
}

//cosym:promise nonnil strings.NewReplacer
func pairsUp(pairs []string) bool { return len(pairs)%2 == 0 }

//cosym:promise path: Clean Base Dir
//cosym:promise path/filepath: Clean Base Dir
//cosym:promise strconv: Quote QuoteToASCII
func givesSomething(_, result string) { assume(result != "") }

//cosym:promise encoding/hex.EncodeToString
func doubles(b []byte, encoded string) { assume(len(encoded) == 2*len(b)) }

//cosym:promise sort.Ints
func sortsInts(list []int) { copy(list, anyApart[[]int]()) }

//cosym:promise sort.Strings
func sortsStrings(list []string) { copy(list, anyApart[[]string]()) }

//cosym:promise sort: Slice SliceStable
func sortsSlice(slice any, less func(i, j int) bool) bool {
	if !known(tagOf(slice)) {
		return false
	}
	list := hold(slice)
	if kindOf(list) != sliceKind {
		return false
	}
	for n := lengthOf(list); n > 1 && anyBool(); {
		i, j := anyLength(), anyLength()
		if assume(i < n && j < n); less(i, j) || anyBool() {
			exchange(partOf(list, i), partOf(list, j))
		}
	}
	return true
}

//cosym:promise sort: Sort Stable
func sortsData(data interface {
	Len() int
	Less(i, j int) bool
	Swap(i, j int)
},
) {
	for n := data.Len(); n > 1 && anyBool(); {
		i, j := anyInt(), anyInt()
		if assume(0 <= i && i < n && 0 <= j && j < n); anyBool() {
			data.Less(i, j)
		} else {
			data.Swap(i, j)
		}
	}
}
