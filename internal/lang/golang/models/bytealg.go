package models

// Package bytealg is assembly. Each function has a short exact body, and a contract for proofs.

func indexOfByte[T string | []byte](s T, c byte) int {
	for i := 0; i < len(s); i++ {
		if s[i] == c {
			return i
		}
	}
	return -1
}

// someIndexOfByte is an index of c in s, or -1 if c is at neither end.
func someIndexOfByte[T string | []byte](s T, c byte) int {
	i := anyInt()
	assume(-1 <= i && i < len(s))
	if i >= 0 {
		assume(s[i] == c)
	} else if len(s) > 0 {
		assume(s[0] != c && s[len(s)-1] != c)
	}
	return i
}

//cosym:model internal/bytealg.IndexByteString
func indexByte(s string, c byte) int { return indexOfByte(s, c) }

//cosym:model internal/bytealg.IndexByte
func indexByteOfBytes(s []byte, c byte) int { return indexOfByte(s, c) }

//cosym:contract cosym/models.indexByte internal/bytealg.LastIndexByteString
func indexByteContract(s string, c byte) int { return someIndexOfByte(s, c) }

//cosym:contract cosym/models.indexByteOfBytes internal/bytealg.LastIndexByte
func indexByteOfBytesContract(s []byte, c byte) int { return someIndexOfByte(s, c) }

func lastIndexByte(s string, c byte) int {
	i := len(s) - 1
	for i >= 0 && s[i] != c {
		i--
	}
	return i
}

func countOf[T string | []byte](s T, c byte) (n int) {
	for i := 0; i < len(s); i++ {
		if s[i] == c {
			n++
		}
	}
	return n
}

//cosym:model internal/bytealg.CountString
func countByte(s string, c byte) int { return countOf(s, c) }

//cosym:model internal/bytealg.Count
func countByteOfBytes(s []byte, c byte) int { return countOf(s, c) }

//cosym:model internal/bytealg.CompareString
func compareText(a, b string) int {
	switch {
	case textLess(a, b):
		return -1
	case textLess(b, a):
		return 1
	}
	return 0
}

//cosym:model internal/bytealg.Compare
func compareBytes(a, b []byte) int { return compareText(string(a), string(b)) }

//cosym:model strings.Index internal/stringslite.Index internal/bytealg.IndexString
func index(s, part string) int {
	for i := 0; i <= len(s)-len(part); i++ {
		if s[i:i+len(part)] == part {
			return i
		}
	}
	return -1
}

//cosym:model strings.LastIndex
func lastIndex(s, part string) int {
	for i := len(s) - len(part); i >= 0; i-- {
		if s[i:i+len(part)] == part {
			return i
		}
	}
	return -1
}

//cosym:contract cosym/models.index
func indexContract(s, part string) int {
	if len(part) == 0 {
		return 0
	}
	return lastIndexContract(s, part)
}

//cosym:contract cosym/models.lastIndex
func lastIndexContract(s, part string) int {
	switch len(part) {
	case 0:
		return len(s)
	case 1:
		return someIndexOfByte(s, part[0])
	}
	i := anyInt()
	if i != -1 {
		assume(0 <= i && i <= len(s)-len(part))
		assume(s[i] == part[0] && s[i+len(part)-1] == part[len(part)-1])
	}
	return i
}

//cosym:model bytes.Index internal/bytealg.Index
func indexOfBytes(s, part []byte) int { return index(string(s), string(part)) }

//cosym:model bytes.LastIndex
func lastIndexOfBytes(s, part []byte) int { return lastIndex(string(s), string(part)) }

//cosym:model internal/bytealg.MakeNoZero
func makeNoZero(n int) []byte { return make([]byte, n) }
