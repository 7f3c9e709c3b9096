// Package store has no callers but those in view.
package store

type Table struct{ Rows map[int]int }

func New() *Table { return &Table{map[int]int{}} }

func (t *Table) Set(key int) { t.Rows[key] = 1 } // want proved

func Head(s []int) int { return s[0] } // want proved

func Second(s []int) int { return s[1] } // want unknown

func Unused(s []int) int { return s[0] } // want unknown

func AsValue(s []int) int { return s[0] } // want unknown

func WhilePanicking(p *int) int { return *p } // want unknown

func AfterNoPanic(p *int) int { return *p } // want proved
