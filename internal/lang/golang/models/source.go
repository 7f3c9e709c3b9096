package models

import "embed"

// Source is this package's own text.
//
//go:embed *.go
var Source embed.FS
