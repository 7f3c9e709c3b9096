// Package promised relies on what the standard library promises, and on what it does not.
package promised

import (
	"bufio"
	"bytes"
	"context"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math/big"
	"net/url"
	"os"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"time"
)

func FirstPiece(s string) string { return strings.Split(s, ",")[0] }

func FirstPieceBy(s, separator string) string { return strings.Split(s, separator)[0] }

func SecondPiece(s string) string { return strings.SplitN(s, "=", 2)[1] }

func FirstField(s string) string {
	if fields := strings.Fields(strings.ToLower(s)); len(fields) > 0 {
		return fields[0]
	}
	return ""
}

func Lowered(s string) byte {
	if len(s) < 3 {
		return 0
	}
	return strings.ToLower(s)[2]
}

func Trimmed(s string) byte {
	if s == "" {
		return 0
	}
	return strings.TrimSpace(s)[0]
}

func ConstantPieces() string { return strings.Split("a,b,c", ",")[2] }

func Small(s string) int {
	var table [256]int
	n, _ := strconv.ParseUint(s, 10, 8)
	return table[n]
}

func Signed(s string) int {
	var table [100]int
	if n, err := strconv.Atoi(s); err == nil && n < len(table) {
		return table[n]
	}
	return 0
}

func Reason(s string) string {
	if _, err := strconv.Atoi(s); err != nil {
		return err.(*strconv.NumError).Func + err.Error()
	}
	return ""
}

func Digest(b []byte) string {
	if len(b) < 4 {
		return ""
	}
	return hex.EncodeToString(b)[:8]
}

var pair = regexp.MustCompile(`(\w+)=(\w*)`)

func Value(s string) string {
	if groups := pair.FindStringSubmatch(s); groups != nil {
		return groups[2]
	}
	return ""
}

func Beyond(s string) string {
	if groups := pair.FindStringSubmatch(s); groups != nil {
		return groups[3]
	}
	return ""
}

func Uncompiled(s string) bool {
	var re regexp.Regexp
	return re.MatchString(s)
}

var months = [12]string{"j", "f", "m", "a", "m", "j", "j", "a", "s", "o", "n", "d"}

func Month(s string) string {
	t, err := time.Parse("2006-01", s)
	if err != nil {
		return err.Error()
	}
	return months[t.Month()-1]
}

func NextMonth(seconds uint32) string { return months[time.Unix(int64(seconds), 0).UTC().Month()] }

func Host(s string) string {
	u, err := url.Parse(s)
	if err != nil {
		return ""
	}
	return u.Hostname() + u.Query().Get("q")
}

func HostUnchecked(s string) string {
	u, _ := url.Parse(s)
	return u.Host
}

func Lines(text string) (count int) {
	for lines := bufio.NewScanner(strings.NewReader(text)); lines.Scan(); {
		if line := lines.Text(); line != "" && line[0] != '#' {
			count++
		}
	}
	return count
}

type brittle struct{ calls int }

func (b *brittle) Read(p []byte) (int, error) {
	if b.calls++; b.calls == 3 {
		panic("third read")
	}
	return copy(p, "x"), nil
}

func OwnReader() { _, _ = io.ReadAll(new(brittle)) }

func OwnBufferedReader() { _, _ = bufio.NewReader(new(brittle)).ReadString('\n') }

func Chomp(text string) string {
	line, err := bufio.NewReader(strings.NewReader(text)).ReadString('\n')
	if err != nil {
		return ""
	}
	return line[:len(line)-1]
}

func Column(text string) string {
	r := csv.NewReader(strings.NewReader(text))
	r.FieldsPerRecord = 3
	record, err := r.Read()
	if err != nil {
		return ""
	}
	return record[2]
}

type settings struct {
	Name  string
	Ports []int
}

func Port(data []byte) int {
	var s settings
	if json.Unmarshal(data, &s) != nil || len(s.Ports) == 0 {
		return 0
	}
	return s.Ports[0]
}

func Contents(name string) int {
	content, err := os.ReadFile(name)
	if errors.Is(err, os.ErrNotExist) {
		log.Printf("no %s: %v", name, err)
		return 0
	} else if err != nil || len(content) == 0 {
		return 0
	}
	return int(content[0])
}

func Sorted(list []int) int {
	sort.Slice(list, func(i, j int) bool { return list[i] < list[j] })
	if slices.Sort(list); len(list) == 0 {
		return 0
	}
	return list[0]
}

func SortedByOthers(list, keys []int) {
	sort.Slice(list, func(i, j int) bool { return keys[i] < keys[j] })
}

func SortedIndex(a, b uint8) int {
	list, table := []int{int(a % 4), int(b) - 9}, [256]int{}
	sort.Ints(list)
	return table[list[0]]
}

func Ratio(a, b int64) string {
	if b == 0 {
		return ""
	}
	return new(big.Int).Quo(big.NewInt(a), big.NewInt(b)).String()
}

func RatioUnchecked(a, b int64) string {
	return new(big.Int).Quo(big.NewInt(a), big.NewInt(b)).String()
}

func Joined(words []string) string {
	var b bytes.Buffer
	for _, w := range words {
		fmt.Fprintf(&b, "%s,", w)
	}
	return b.String()
}

func Waits(delay time.Duration) error {
	ctx, cancel := context.WithTimeout(context.Background(), delay)
	defer cancel()
	<-ctx.Done()
	return ctx.Err()
}

var (
	guard sync.RWMutex
	names []string
)

func Each(visit func(string)) {
	guard.RLock()
	defer guard.RUnlock()
	for _, name := range names {
		if visit != nil {
			visit(name)
		}
	}
}

func Add(name string) {
	guard.Lock()
	names = append(names, name)
	guard.Unlock()
}

func Mismatched() {
	var m sync.RWMutex
	m.RLock()
	m.Unlock()
}

func Stamped(b []byte) (time.Time, byte) { return time.Now(), b[3] }

type boastful struct{}

func (boastful) Read(p []byte) (int, error) { return -1, nil }

func NegativeCount() { _, _ = bufio.NewReader(boastful{}).ReadByte() }

func Rewritten(c byte) int {
	text, table := []byte{'a'}, ['b']int{}
	for _, groups := range regexp.MustCompile(`a`).FindAllSubmatch(text, 1) {
		if len(groups) > 0 && len(groups[0]) > 0 {
			groups[0][0] = c
		}
	}
	return table[text[0]]
}
