// Package deep hides failures behind magic numbers, checksums and the library's parsers.
package deep

import (
	"bufio"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/adler32"
	"hash/crc32"
	"io"
	"regexp"
	"strconv"
	"strings"
)

var errBad = errors.New("bad input")

var kinds = [4]string{"none", "text", "image", "sound"}

func Checksummed(frame []byte) (string, error) {
	if len(frame) < 12 || string(frame[:4]) != "FRM\x02" {
		return "", errBad
	}
	body := frame[8:]
	if crc32.ChecksumIEEE(body) != binary.BigEndian.Uint32(frame[4:]) {
		return "", errBad
	}
	if body[0] != 0x7e || body[1] != 0x33 {
		return "", errBad
	}
	return kinds[body[2]&7], nil
}

func Trailer(frame []byte) (int, error) {
	if len(frame) < 24 {
		return 0, errBad
	}
	body := frame[:len(frame)-4]
	if adler32.Checksum(body) != binary.LittleEndian.Uint32(frame[len(body):]) || body[3] != 'Z' {
		return 0, errBad
	}
	return 100 / (int(body[5]) - 77), nil
}

func Chunks(r io.Reader) (total int, err error) {
	var head [6]byte
	if _, err := io.ReadFull(r, head[:]); err != nil || string(head[:]) != "CHUNKS" {
		return 0, errBad
	}
	for {
		var size uint16
		if err := binary.Read(r, binary.BigEndian, &size); err != nil {
			return total, nil
		}
		chunk := make([]byte, size)
		if _, err := io.ReadFull(r, chunk); err != nil {
			return 0, err
		}
		if len(chunk) > 3 && string(chunk[:3]) == "idx" {
			total += int(chunk[chunk[3]])
		}
	}
}

func Wrapped(token string) (byte, error) {
	raw, err := base64.StdEncoding.DecodeString(token)
	if err != nil || !strings.HasPrefix(string(raw), "v1:") {
		return 0, errBad
	}
	return raw[3], nil
}

var commands = map[string]int{"push": 1, "pop": 2, "rotate": 3}

func Script(r io.Reader) (depth int, err error) {
	var stack []int
	for lines := bufio.NewScanner(r); lines.Scan(); {
		switch words := strings.Fields(lines.Text()); {
		case len(words) == 0:
		case commands[words[0]] == 1:
			stack = append(stack, 0)
		case commands[words[0]] == 3 && len(stack) > 0:
			stack[0], stack[1] = stack[1], stack[0]
		}
	}
	return len(stack), nil
}

var size = regexp.MustCompile(`^(\d+)x(\d+)@(\d+)$`)

func Scale(text string) (int, error) {
	groups := size.FindStringSubmatch(text)
	if groups == nil {
		return 0, errBad
	}
	width, _ := strconv.Atoi(groups[1])
	by, _ := strconv.Atoi(groups[3])
	return width / by, nil
}

type order struct {
	Lines []*struct{ Count int } `json:"lines"`
}

func Cookie(value string) (total int, err error) {
	raw, err := base64.StdEncoding.DecodeString(value)
	if err != nil {
		return 0, err
	}
	var o order
	if err := json.Unmarshal(raw, &o); err != nil {
		return 0, err
	}
	for _, line := range o.Lines {
		total += line.Count
	}
	return total, nil
}

func Aliases(text string) (int, error) {
	values := map[string]*int{}
	for line := range strings.SplitSeq(text, ";") {
		switch name, target, isAlias := strings.Cut(line, ">"); {
		case name == "":
			return 0, errBad
		case name[0] == '!':
			values[name[1:]] = nil
		case isAlias && name != target:
			if value, known := values[target]; known && values[name] != nil {
				return *value, nil
			}
		default:
			values[name] = new(int)
		}
	}
	return 0, nil
}
