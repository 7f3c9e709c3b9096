package models

import (
	"bufio"
	"io"
)

func refill(b *bufio.Reader) {
	drain(held(b, *inner[io.Reader](b, "rd")))
	forgetPrivate(b)
}

// unreads turns away a Reader with no stream, which may be a zero value and so have no buffer either.
//
//cosym:promise (*bufio.Reader): UnreadByte UnreadRune
func unreads(b *bufio.Reader) bool {
	if held(b, *inner[io.Reader](b, "rd")) == nil {
		return false
	}
	forgetPrivate(b)
	return true
}

//cosym:promise (*bufio.Reader).Read
func readsBuffered(b *bufio.Reader, into []byte, n int) (bool, int, error) {
	refill(b)
	copy(into, anyString())
	return true, n, anyError()
}

//cosym:promise (*bufio.Reader).ReadByte
func readsByte(b *bufio.Reader, c byte) (bool, byte, error) {
	refill(b)
	return true, c, anyError()
}

//cosym:promise (*bufio.Reader).ReadRune
func readsRune(b *bufio.Reader, r rune, size int) (bool, rune, int, error) {
	refill(b)
	assume(0 <= r && r <= maxRune && 0 <= size && size <= 4)
	return true, r, size, anyError()
}

//cosym:promise (*bufio.Reader).ReadString
func readsString(b *bufio.Reader, end byte, line string) (bool, string, error) {
	refill(b)
	err := anyError()
	assume(err != nil || line != "" && line[len(line)-1] == end)
	return true, line, err
}

// buffered is a part of a reader's buffer, and so may be the memory of anything.
func buffered() []byte { return anyShared[[]byte]() }

//cosym:promise (*bufio.Reader): ReadBytes ReadSlice
func readsBytes(b *bufio.Reader, end byte) (bool, []byte, error) {
	refill(b)
	line, err := buffered(), anyError()
	assume(err != nil || len(line) > 0 && line[len(line)-1] == end)
	return true, line, err
}

//cosym:promise (*bufio.Reader).ReadLine
func readsLine(b *bufio.Reader) (bool, []byte, bool, error) {
	refill(b)
	return true, buffered(), anyBool(), anyError()
}

//cosym:promise (*bufio.Reader).Peek
func peeks(b *bufio.Reader, n int) (bool, []byte, error) {
	refill(b)
	next, err := buffered(), anyError()
	assume(err != nil || len(next) == n)
	return true, next, err
}

//cosym:promise (*bufio.Reader).Discard
func discards(b *bufio.Reader, _, n int) (bool, int, error) {
	refill(b)
	return true, n, anyError()
}

// scans covers the split functions of package bufio. A Scanner from outside the run has one of those, unless the program sets others.
//
//cosym:promise (*bufio.Scanner).Scan
func scans(s *bufio.Scanner) bool {
	if split := firstWord(*inner[bufio.SplitFunc](s, "split")); (known(s) || setsSplit()) && split != firstWord(bufio.ScanLines) &&
		split != firstWord(bufio.ScanWords) && split != firstWord(bufio.ScanRunes) && split != firstWord(bufio.ScanBytes) {
		return false
	}
	drain(held(s, *inner[io.Reader](s, "r")))
	forgetPrivate(s)
	return true
}

// setsSplit reports whether code outside the standard library gives a Scanner a split function of its own.
func setsSplit() bool { return false }

func flush(b *bufio.Writer) error {
	for w := held(b, *inner[io.Writer](b, "wr")); anyBool(); {
		text := anyString()
		n, _ := w.Write([]byte(text))
		checkCount(n, len(text))
	}
	forgetPrivate(b)
	return anyError()
}

//cosym:promise (*bufio.Writer): Flush WriteByte
func flushes(b *bufio.Writer) (bool, error) { return true, flush(b) }

//cosym:promise (*bufio.Writer).WriteRune
func writesRune(b *bufio.Writer, _ rune, n int) (bool, int, error) { return true, n, flush(b) }

//cosym:promise (*bufio.Writer).Write
func writesBuffered(b *bufio.Writer, p []byte, n int) (bool, int, error) {
	// What does not fit the buffer goes to the writer as it is, and one of the program's own may change it.
	if w := held(b, *inner[io.Writer](b, "wr")); !supplied(w) && anyBool() {
		rest := somePart(p, false, true)
		n, _ := w.Write(rest)
		checkCount(n, len(rest))
	}
	err := flush(b)
	promiseWholeCount(len(p), n, err)
	return true, n, err
}

//cosym:promise (*bufio.Writer).WriteString
func writesStringBuffered(b *bufio.Writer, s string, n int) (bool, int, error) {
	if w, ok := (*inner[io.Writer](b, "wr")).(io.StringWriter); ok && anyBool() {
		text := anyString()
		n, _ := w.WriteString(text)
		checkCount(n, len(text))
	}
	err := flush(b)
	promiseWholeCount(len(s), n, err)
	return true, n, err
}
