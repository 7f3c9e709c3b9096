package main

import (
	"cmp"
	"runtime/debug"
)

// version is set by a release's build, with -ldflags "-X main.version=...".
var version string

// currentVersion falls back on what the go command has recorded: a tag, or a date and a commit.
func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(version, info.Main.Version, "devel")
	}
	return cmp.Or(version, "devel")
}
