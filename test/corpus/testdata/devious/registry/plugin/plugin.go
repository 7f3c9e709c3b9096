package plugin

import "devious/registry/table"

func init() { table.Register("plugin") }
