package registry

import (
	_ "devious/registry/plugin"
	"devious/registry/table"
)

func init() { table.Register("own") }

func Both() {
	if names := table.Names(); len(names) == 2 && names[1] == "own" {
		panic("both")
	}
}

func Third() string { return table.Names()[2] }
