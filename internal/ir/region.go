package ir

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"

	"cosym/internal/term"
)

// MaxLength bounds every length, and so every row that a pointer holds.
const MaxLength = 1 << 48

// Role says what a word is for.
type Role uint8

// The roles.
const (
	Scalar    Role = iota
	Length         // a count of elements, at most MaxLength
	Row            // the row of a pointer, at most MaxLength
	Reference      // a column, or nil
	Storage        // a column that the program never tests for nil
	Text           // Storage that leads only to immutable scalars
	Code           // the ID of a Func, or 0
	Tag            // the ID of a Type, or 0
)

// Region is the type of a word, in a register or in memory. Regions are compared by identity.
type Region struct {
	Name string
	ID   uint64
	Sort term.Sort
	Role Role
	// Immutable words are written once, right after their object is allocated.
	Immutable bool
	// Kept words are left as they were by the callbacks among the inputs.
	Kept bool
	// Universal marks a Tag whose static type admits every type.
	Universal bool
	// Typed marks a Reference whose static type says what it points to.
	Typed bool
	// Limit, if not 0, bounds a Length in place of MaxLength.
	Limit uint64
	// Format, if not empty, names the word from the name of its whole value, as "len(%s)" does.
	Format string
}

// NewRegion makes a region. Distinct regions need distinct names.
func NewRegion(name string, sort term.Sort, role Role, immutable bool) *Region {
	return &Region{Name: name, ID: Hash([]byte(name)), Sort: sort, Role: role, Immutable: immutable}
}

// Word names the region's word of a value that has the given name.
func (r *Region) Word(value string) string {
	if r.Format == "" {
		return value
	} else if strings.HasPrefix(r.Format, "%s.") {
		value = strings.TrimPrefix(value, "*") // selecting a field follows the pointer
	}
	return fmt.Sprintf(r.Format, value)
}

// Nullable reports whether the word is zero for a nil value.
func (r *Region) Nullable() bool { return r.Role == Reference || r.Role == Code || r.Role == Tag }

// Leads reports whether mutable memory may be reachable through the word.
func (r *Region) Leads() bool { return r.Role == Reference || r.Role == Storage }

// RowSort is the sort of the rows and counts that address the region. Runs of
// Integers have Integer rows, so that a language without wraparound never meets it.
func (r *Region) RowSort() term.Sort {
	if r.Immutable && r.Sort == term.Integer {
		return term.Integer
	}
	return term.I64
}

// Row is a constant row of the region.
func (r *Region) Row(i uint64) term.Term { return term.Const(r.RowSort(), i) }

// Zero is the word in new memory.
func (r *Region) Zero() term.Term { return term.Const(r.Sort, 0) }

// Hash derives a positive 62-bit ID from content. IDs that depend on content
// alone keep runs repeatable, whichever worker meets a thing first.
func Hash(content []byte) uint64 {
	sum := sha256.Sum256(content)
	return binary.LittleEndian.Uint64(sum[:])>>3 | 1<<61
}
